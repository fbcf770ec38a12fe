"""Marks that change what a text says: hidden runs, signs, raised text and a wiki's quotes."""

from collections import Counter

import docx
import pytest
from docx.enum.style import WD_STYLE_TYPE
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from nlg_core.ingest.texts.prose import split_prose
from nlg_core.ingest.texts.web import read_html
from nlg_core.ingest.texts.wikitext import read_wikitext
from nlg_core.ingest.texts.word import read_word

NEXT = "</w:p><w:p>"
RAISED = '<w:vertAlign w:val="superscript"/>'


def run(text, look=""):
    return f'<w:r><w:rPr>{look}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def control(content, properties=""):
    return f"<w:sdt><w:sdtPr>{properties}</w:sdtPr><w:sdtContent>{content}</w:sdtContent></w:sdt>"


def sign(font, code):
    return f'<w:r><w:sym w:font="{font}" w:char="{code}"/></w:r>'


@pytest.fixture
def word(tmp_path):
    """The texts of a document with these runs, and what was dropped."""

    def word(*runs):
        document, drops = docx.Document(), Counter()
        document.styles.add_style("Aside", WD_STYLE_TYPE.CHARACTER).font.hidden = True
        document.styles.add_style("Mark", WD_STYLE_TYPE.CHARACTER).font.superscript = True
        body = "".join(part if part.startswith("<") else run(part) for part in runs)
        xml = parse_xml(f"<w:body {nsdecls('w', 'm')}><w:p>{body}</w:p></w:body>")
        document.element.body[:0] = list(xml)
        document.save(tmp_path / "a.docx")
        return [passage.text for passage in read_word(tmp_path / "a.docx", drops)], +drops

    return word


@pytest.mark.parametrize(
    ("look", "shown"),
    [
        *((f'<w:vanish w:val="{off}"/>', True) for off in ("0", "false", "off")),
        ("<w:vanish/>", False),
        ('<w:vanish w:val="true"/>', False),
        ("<w:strike/>", False),
        ('<w:rStyle w:val="Aside"/>', False),
        ('<w:rStyle w:val="Aside"/><w:vanish w:val="0"/>', True),
    ],
)
def test_word_text_is_read_if_it_is_shown(word, look, shown):
    texts, _ = word("It did ", run("not ", look), "rise.")
    assert texts == ["It did not rise." if shown else "It did rise."]


def test_a_placeholder_that_nobody_filled_in_is_no_text(word):
    prompt = control(run("Click or tap here to enter text."), "<w:showingPlcHdr/>")
    filled = ["It rose ", control(run("2%")), " in May."]
    assert word(prompt, NEXT, "It fell ", prompt, " in April.", NEXT, *filled) == (
        ["It rose 2% in May."],
        {"paragraph with an unfilled placeholder": 2},
    )


@pytest.mark.parametrize("look", ['<w:del w:id="1" w:author="Al"/>', "<w:vanish/>"])
def test_a_paragraph_whose_mark_is_not_shown_runs_on(word, look):
    mark = f"<w:pPr><w:rPr>{look}</w:rPr></w:pPr>"
    texts, _ = word(mark, "The fund rose ", NEXT, "2% in May.", NEXT, "It fell in June.")
    assert texts == ["The fund rose 2% in May.", "It fell in June."]


@pytest.mark.parametrize(
    ("part", "text"),
    [
        (sign("Symbol", "F02D"), "−"),
        (sign("Symbol", "00B1"), "±"),
        (sign("Arial", "2212"), "−"),
        (run("\uf02d", '<w:rFonts w:ascii="Symbol"/>'), "−"),
        ("<w:r><w:noBreakHyphen/></w:r>", "-"),
    ],
)
def test_a_sign_in_word_is_kept(word, part, text):
    assert word("It returned ", part, "2.1%.")[0] == [f"It returned {text}2.1%."]


@pytest.mark.parametrize(
    "part", [sign("Wingdings 3", "F071"), "<m:oMath><m:r><m:t>-</m:t></m:r></m:oMath>"]
)
def test_a_paragraph_with_a_sign_that_is_unknown_is_left_out(word, part):
    drops = {"paragraph with an equation or unknown sign": 1}
    assert word("It returned ", part, "2.1%.") == ([], drops)


@pytest.mark.parametrize(
    ("before", "raised", "read"),
    [
        ("2023", "2", "2023"),
        ("4.5%", "1,2", "4.5%"),
        ("$10", "3", "$10"),
        ("sales", "a", "sales"),
        ("the 21", "st", "the 21st"),
        ("10", "6", "10⁶"),
        ("10", "-3", "10⁻³"),
        ("40 km", "2", "40 km²"),
    ],
)
def test_raised_text_is_a_note_an_ending_or_a_power(word, before, raised, read):
    expected = [f"It rose in {read} again."]
    for look in (RAISED, '<w:rStyle w:val="Mark"/>'):
        marks = (run(mark, look) for mark in raised)
        assert word(f"It rose in {before}", *marks, " again.")[0] == expected
    page = f'<p>It rose in {before}<sup><a href="#n">{raised}</a></sup> again.</p>'
    for reader in (read_html, split_prose):
        assert [passage.text for passage in reader(page, Counter())] == expected


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        ("It has 10<sup>6</sup> cells.", "It has 10⁶ cells."),
        ("It has 365<sup>&minus;2</sup> cells.", "It has 365⁻² cells."),
        ("It was the 5<sup>th</sup> ship.", "It was the 5th ship."),
        ("It has 2<sup>x/y</sup> cells.", None),
        ("The ''Titanic'''s crew left.", "The Titanic's crew left."),
        ("The '''Titanic''''s crew left.", "The Titanic's crew left."),
        ("The '''''Titanic''''' left '''port''' and ''sank''.", "The Titanic left port and sank."),
        ("The '''ship''' of l'''amour'' left.", "The ship of l'amour left."),
        ("It is in {{City-state|Troy|Ohio}} today.", None),
        ("It was {{harvtxt|Lee|1990}} who won.", None),
        ("It won{{Cite web|url=x}}{{Citation_needed}}{{sfnp|Lee}} twice.", "It won twice."),
    ],
)
def test_wikitext(markup, text):
    assert [passage.text for passage in read_wikitext(markup, Counter())] == [text] * bool(text)
