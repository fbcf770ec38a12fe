"""What a check finds in a draft, and what it leaves alone."""

from itertools import pairwise

import pytest
from corpora import build_project, history, made_up_name

import nlg_core
from nlg_core.reports.check.verify.model import Checks

CHANGE = "change(sales, prior_sales)"


@pytest.fixture
def edited(mill, row):
    """The result for the row's text with some words replaced."""

    def edited(old, new):
        assert old in row["text"]
        (checked,) = mill.verify([row | {"text": row["text"].replace(old, new)}])
        for finding in (finding for finding in checked.findings if finding.kind != "missing"):
            assert checked.text[finding.start : finding.end] == finding.text
        return checked

    return edited


def found(checked, kind="contradicted"):
    return [finding[3:] for finding in checked.findings if finding.kind == kind]


def test_true_texts_are_ok(mill, row, new_months):
    assert [checked.findings for checked in mill.verify([row, *new_months])] == [[]] * 41


@pytest.mark.parametrize("variety", [0, 1])
def test_so_are_the_banks_own(mill, new_months, variety):
    reports = zip(new_months, mill.reports(new_months, variety=variety), strict=True)
    results = mill.verify(row | {"text": report.text} for row, report in reports)
    assert {checked.status for checked in results} == {"ok"}


def test_a_text_of_another_record_is_wrong(mill, new_months):
    others = pairwise(new_months)
    results = mill.verify(row | {"text": other["text"]} for row, other in others)
    assert {checked.status for checked in results} == {"wrong"}


@pytest.mark.parametrize(
    ("old", "new", "field", "expected"),
    [
        ("2.51 million", "2.15 million", "sales", "2.51 million"),
        ("2.51 million", "2.51 billion", "sales", "2.51 million"),
        ("2.51 million", "2.00 million", "sales", "2.51 million"),  # which another field has
        ("25.4", "24.5", CHANGE, "25.4"),
        ("42", "forty", "staff", "42"),
        ("March 5, 2024", "March 6, 2024", "day", "March 5, 2024"),
        ("York", "Leeds", "town", "York"),
        ("York", "Timbuktu", "town", "York"),
        ("Norvik Stores", "Kelmore Stores", "shop", "Norvik Stores"),
        ("small", "large", "size", "small"),
    ],
)
def test_a_value_that_differs_is_given_with_the_right_one(edited, old, new, field, expected):
    checked = edited(old, new)
    ((text, *rest),) = found(checked)
    assert (checked.status, text in new, rest) == ("wrong", True, [field, expected])


@pytest.mark.parametrize("verb", ["fell", "dropped", "slumped", "declined"])
def test_the_wrong_direction_in_any_word(edited, verb):
    expected = "sales > prior_sales: 2508000 and 2000000"
    assert found(edited("rose", verb)) == [(verb, "sales", expected)]


def test_the_wording_of_another_category(edited):
    checked = edited("must walk", "can park outside")
    assert [finding[1:] for finding in found(checked)] == [("parking", "no")]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("$2.51 million", "$2.5 million"),
        ("$2.51 million", "$2,508,000"),
        ("$2.51 million", "about $2.5 million"),
        ("$2.51 million", "more than $2.5 million"),
        ("25.4%", "25%"),
        ("42", "forty-two"),
        ("42", "over 40"),
        ("March 5, 2024", "5 March 2024"),
        ("rose", "climbed"),
    ],
)
def test_rounding_hedges_and_other_spellings_are_allowed(edited, old, new):
    assert edited(old, new).findings == []


@pytest.mark.parametrize(
    ("old", "new"), [("42", "over 50"), ("42", "fewer than 40"), ("2.51", "more than $3")]
)
def test_a_false_hedge_is_not(edited, old, new):
    assert edited("$" * (old == "2.51") + old, new).status == "wrong"


def test_a_wrong_figure_is_found_in_wording_that_the_history_never_had(edited):
    checked = edited("rose 25.4% to $2.51", "totalled $2.15")
    assert found(checked) == [("2.15 million", "sales", "2.51 million")]


@pytest.mark.parametrize(
    "sentence",
    [
        "Online sales rose 3.1% to $0.40 million.",
        "Last year sales fell 3.1% to $1.40 million.",
        "Sales will rise 10.0% to $2.76 million.",
        "Sales did not fall.",
        "Costs fell.",
        "Sales rose by $508,000.",
        "Sales rose from $2.00 million.",
        "It employs 7 drivers.",
        "The roof leaks.",
        "It sold 900 umbrellas.",
    ],
)
def test_what_it_cannot_tell_is_unsupported(edited, row, sentence):
    checked = edited("must walk.", f"must walk. {sentence}")
    assert (checked.status, {f.kind for f in checked.findings}) == ("doubtful", {"unsupported"})
    assert min(finding.start for finding in checked.findings) > len(row["text"])


def test_a_value_that_the_record_lacks_is_unsupported(mill, row):
    (checked,) = mill.verify([row | {"staff": None}])
    assert [(finding.kind, finding.text) for finding in checked.findings] == [
        ("unsupported", "employs 42 people")
    ]


def test_a_fact_that_writers_always_state_is_missed(edited):
    checked = edited(" It employs 42 people.", "")
    assert (checked.status, found(checked, "missing")) == ("doubtful", [(None, "staff", "42")])


def test_places_are_those_of_the_text_as_it_was_given(edited):
    checked = edited("It employs 42", "<p>It   employs\n<b>24</b>")
    assert found(checked) == [("24", "staff", "42")]


def test_a_row_that_cannot_be_read_fails_alone(mill, row):
    results = list(mill.verify([row | {"staff": "lots"}, row | {"text": ""}, row]))
    assert [checked.status for checked in results] == ["failed", "failed", "ok"]
    assert "staff must be a number" in results[0].reason


def test_declared_wording_needs_no_history(project, row, tmp_path):
    (tmp_path / "phrasemill.toml").write_text(
        f'kind = "reports"\nstore = "{project}/store"\n'
        '[[reports.wording]]\nwords = "big team"\nwhen = "staff > 60"'
    )
    row["text"] += " It has a big team."
    with nlg_core.Mill(tmp_path) as mill:
        small, big = mill.verify(
            [row, row | {"staff": 70, "text": row["text"].replace("42", "70")}]
        )
    assert (found(small), big.status) == ([("big team", "staff", "42")], "ok")


def test_a_figure_must_be_that_of_the_child_row_that_is_named(tmp_path):
    def fund(chance):
        weights = sorted(chance.sample(range(11, 99), 2), reverse=True)
        rows = [{"name": f"{made_up_name(chance)} Ltd", "weight": n / 10} for n in weights]
        return {"fund": f"{made_up_name(chance)} Fund", "holdings": rows}

    def note(row, _chance):
        held = (f"{own['name']} makes up {own['weight']}% of assets." for own in row["holdings"])
        return " ".join([f"{row['fund']} is open.", *held])

    *past, row = history(fund, note, 61)
    first, second = (str(own["weight"]) for own in row["holdings"])
    with nlg_core.Mill(build_project(tmp_path, past)) as mill:
        true, false = mill.verify([row, row | {"text": row["text"].replace(second, first)}])
    assert (true.status, found(false)) == ("ok", [(first, "holdings[2].weight", second)])


def test_the_figures_of_an_outline_need_no_history(tmp_path):
    (tmp_path / "phrasemill.toml").write_text('kind = "reports"')
    (tmp_path / "outline.txt").write_text("{shop} sold {sales|round:1} tons.")
    texts = [f"Elm sold {sales} tons." for sales in ("12.3", "12.34", "13.2")]
    with nlg_core.Mill(tmp_path) as mill:
        results = mill.verify({"shop": "Elm", "sales": 12.34, "text": text} for text in texts)
        assert list(map(found, results)) == [[], [], [("13.2", "sales", "12.3")]]


def test_a_bank_of_an_earlier_release_asks_for_a_build(tmp_path):
    with pytest.raises(nlg_core.InputError, match="Run `phrasemill build`"):
        Checks.load(tmp_path)
