"""Model-written stock notes, in which a range or a bound takes other words than one figure."""

import random

import pytest
from corpora import build_project, history, made_up_name, with_texts

import nlg_core
from nlg_core.reports.language.expressions import getter


def boot(chance):
    low, day = chance.randint(30, 44), chance.randint(2, 21)
    sizes = [f"{low}", f"{low}-{low + 3}", f"{low} and over", f"{low}; {low + 2}"]
    days = [f"{day}", f"{day}-{day + chance.randint(2, 6)}"]
    record = {"boot": f"{made_up_name(chance)} Boot", "price": chance.randint(101, 399)}
    return record | {"sizes": chance.choice(sizes), "day": chance.choice(days)}


def sentences(row):
    sizes = row["sizes"].replace("; ", " and ")
    stock = "The size in stock is" if sizes.isdigit() else "The sizes in stock are"
    return [
        f"{row['boot']} costs ${row['price']}.",
        f"{stock} {sizes}.",
        f"Delivery is {'on' if row['day'].isdigit() else 'within'} day {row['day']}.",
    ]


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    past = history(boot, lambda row, _: " ".join(sentences(row)), 240)
    return build_project(tmp_path_factory.mktemp("boots"), past)


@pytest.fixture(scope="module")
def notes(project):
    records = [boot(random.Random(seed)) for seed in range(1000, 1060)]
    with nlg_core.Mill(project) as mill:
        return with_texts(mill, records, "rank") + with_texts(mill, records, "random")


def test_a_range_in_a_list_has_the_plural_that_writers_gave_it(notes):
    for row, text in notes:
        assert sentences(row)[1] in text


def test_a_range_and_a_figure_each_keep_their_own_words(notes):
    for row, text in notes:
        assert sentences(row)[2] in text


def test_a_shape_that_writers_never_had_gets_neither_wording(project):
    record = boot(random.Random(1)) | {"day": "after 30"}
    with nlg_core.Mill(project) as mill:
        [(_, text)] = with_texts(mill, [record], "rank")
    assert text == " ".join(sentences(record)[:2])


@pytest.mark.parametrize(
    ("value", "expected"),
    [
        ("8.0.31 and Prior", "N and prior"),
        ("<0.5", "<N"),
        ("1,200-1,500", "N-N"),
        ("as needed", "words"),
        ("flour, eggs, milk", "series"),
        ("tea or milk", "series"),
        (["9:30"], "N"),
        (["8", "9"], "list"),
    ],
)
def test_a_shape_has_a_mark_for_each_figure(value, expected):
    assert getter("shape(x)")({"x": value}) == expected
