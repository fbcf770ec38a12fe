"""Reading and changing the curation file."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from nlg_core.errors import InputError
from nlg_core.reports.curation.file import editing
from nlg_core.reports.curation.model import Entry, Rejection, read_curation

BY_HAND = '''# House style.
[[add]]
text = 'Sold {sales}.'  # as finance says it

[settings]
ban = ["posted"]  # too informal

[[reject]]
text = """
[[add]]
{odd}"""

# Keep this one short.
[[add]]
text = "In {town}."
'''


@pytest.fixture
def path(tmp_path):
    (path := tmp_path / "curation.toml").write_text(BY_HAND)
    return path


def test_changes_keep_comments_and_order(path):
    with editing(path) as file:
        file.replace("add", file.curation.add[0], Entry(text="Moved {sales}."))
        file.remove("reject", file.curation.reject[0])
        file.set({"ban": ["posted", "hiked"]})
        file.append("reject", Rejection(text='A "{b}" \\{c\\}.'), "t1")
    assert path.read_text() == (
        "# House style.\n"
        '[[add]]\ntext = "Moved {sales}."  # as finance says it\n\n'
        '[settings]\nban = ["posted", "hiked"]  # too informal\n\n'
        '# Keep this one short.\n[[add]]\ntext = "In {town}."\n\n'
        '[[reject]] # t1\ntext = "A \\"{b}\\" \\\\{c\\\\}."\n'
    )


def test_a_failed_change_leaves_the_file(path):
    with pytest.raises(InputError), editing(path) as file:
        file.append("add", Entry(text="{fine}"))
        file.set({"prefer": "tiny"})
    assert path.read_text() == BY_HAND
    assert list(path.parent.iterdir()) == [path]


def test_changes_at_the_same_time_all_land(path):
    def add(number):
        with editing(path) as file:
            file.append("add", Entry(text=f"{{field_{number}}}"))

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(add, range(12)))
    assert len(read_curation(path).add) == 14


def test_a_file_saved_on_windows_is_the_same(path):
    plain = read_curation(path)
    path.write_bytes(b"\xef\xbb\xbf" + BY_HAND.replace("\n", "\r\n").encode())
    assert read_curation(path) == plain


def test_inline_tables_are_read_but_not_rewritten(path):
    path.write_text('reject = [{ text = "{a}" }]\n')
    with pytest.raises(InputError, match="inline"), editing(path) as file:
        file.remove("reject", file.curation.reject[0])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('[[aprove]]\ntext = "{a}"', "Did you mean `approve`"),
        ('[[add]]\ntext = "{a}"\n[[add]]\ntext = "{a}"\nwhne = ""', "add 2 whne.*`when`"),
        ('[[add]]\ntext = "{a"', "add 1 text: The braces"),
        ('[[add]]\ntext = "{a}"\nwhen = "a is big"', "add 1 when: Can't read the condition"),
        ('[[add]]\ntext = "{a}"\nwhen = "a = \'b"', "quotation marks"),
        ("[[add", "not valid TOML"),
    ],
)
def test_mistakes_are_named(path, text, message):
    path.write_text(text)
    with pytest.raises(InputError, match=message):
        read_curation(path)
