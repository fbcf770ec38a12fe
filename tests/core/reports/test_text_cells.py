"""Model-written recall notices, whose cells hold lists, towns with commas, and cut-off names."""

import random

import pytest
from corpora import build_project, history, made_up_name, with_texts

import nlg_core
from nlg_core.reports.fields.facts import COMMA, COMMA_AND, split_list

STATES = ["Ohio", "Iowa", "Utah", "Texas", "Maine", "Idaho", "Oregon", "Kansas"]


def recall(chance):
    return {
        "firm": f"{made_up_name(chance)} Foods",
        "plant": f"{made_up_name(chance)}, {chance.choice(['Quebec', 'Ontario', 'Alberta'])}",
        "states": ", ".join(chance.sample(STATES, chance.randint(1, 4))),
    }


def notice(row, _=None):
    *first, last = row["states"].split(", ")
    states = f"states are {', '.join(first)} and {last}" if first else f"state is {last}"
    return f"{row['firm']} recalled soup from its plant in {row['plant']}. The affected {states}."


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    return build_project(tmp_path_factory.mktemp("recalls"), history(recall, notice, 200))


@pytest.mark.parametrize("count", [40, 600], ids=["by row", "in bulk"])
def test_a_list_gets_its_and_and_its_plural_but_a_town_keeps_its_comma(project, count):
    records = [recall(random.Random(seed)) for seed in range(1000, 1000 + count)]
    with nlg_core.Mill(project) as mill:
        for row, text in with_texts(mill, records, "rank"):
            assert text == notice(row)


@pytest.mark.parametrize("count", [3, 600], ids=["by row", "in bulk"])
@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("firm", "Alvik Foods (formerly Alv"),
        ("plant", 'Elton "North Works, Quebec'),
        ("states", ["Ohio", "Iowa [north"]),
    ],
)
def test_a_value_that_is_cut_off_fails_only_its_own_row(project, field, value, count):
    records = [recall(random.Random(seed)) for seed in range(count)]
    records[1] |= {field: value}
    with nlg_core.Mill(project) as mill:
        first, cut, *rest = mill.reports(records)
    assert (cut.status, cut.text) == ("failed", "")
    assert cut.reason.startswith(f"{field} is ") and "cut off" in cut.reason
    assert {report.status for report in (first, *rest)} == {"ok"}


@pytest.mark.parametrize("firm", ['Big 12" Foods', "Alvik (UK) Foods", '"Alvik" Foods'])
def test_closed_brackets_and_inches_are_written(project, firm):
    row = recall(random.Random(1)) | {"firm": firm}
    with nlg_core.Mill(project) as mill:
        assert with_texts(mill, [row], "rank") == [(row, notice(row))]


def test_a_field_that_is_declared_as_text_takes_any_value(tmp_path):
    declared, row = '[reports.fields.firm]\ntype = "text"', recall(random.Random(1))
    row["firm"] = "Sad :( Foods"
    with nlg_core.Mill(build_project(tmp_path, history(recall, notice, 200), declared)) as mill:
        assert with_texts(mill, [row], "rank") == [(row, notice(row))]


@pytest.mark.parametrize(
    ("cell", "separator", "items"),
    [
        ("a,b, c", COMMA, ["a", "b", "c"]),
        ("a, b, and c", COMMA, ["a", "b", "c"]),
        ("Cuba, Trinidad and Tobago", COMMA, ["Cuba", "Trinidad and Tobago"]),
        ("salt, oil and figs", COMMA_AND, ["salt", "oil", "figs"]),
        ("salt and pepper", COMMA_AND, ["salt and pepper"]),
        ("red, white or blue", COMMA, ["red, white or blue"]),
        ("Alvik, Inc., Tom Lund, Jr.", COMMA, ["Alvik, Inc.", "Tom Lund, Jr."]),
        ("1,200 m, 800 m", COMMA, ["1,200 m", "800 m"]),
        ("nuts (pecans, almonds), milk", COMMA, ["nuts (pecans, almonds)", "milk"]),
    ],
)
def test_only_some_commas_part_items(cell, separator, items):
    assert split_list(cell, separator) == items
