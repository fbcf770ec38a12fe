import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nlg_core.errors import InputError
from nlg_core.reports.language.conditions import Condition, parse_conditions, write_conditions
from nlg_core.reports.language.template import Slot, escape, parse_parts

FACTS = {"sales": "110", "target": "100", "loss": "-4", "rating": "Buy", "tags": ["a", "b"]}


@pytest.mark.parametrize(
    ("text", "holds"),
    [
        ("sales > target", True),
        ("sales > 20", True),  # as numbers, not as text
        ("sales <= target", False),
        ("abs(change(sales, target)) = 0.1", True),
        ("change(sales, loss) > 0", False),  # there is no percentage of a loss
        ("rating in ('buy', 'hold') and loss < 0", True),
        ("rating != 'Buy'", False),
        ("missing != 'x'", False),
        ("missing < 1", False),
        ("missing is empty and sales is not empty", True),
        ("count(tags) = 2", True),
    ],
)
def test_a_condition_is_judged(text, holds):
    assert all(condition.holds(FACTS) for condition in parse_conditions(text)) is holds


@pytest.mark.parametrize("text", ["sales", "sales >", "1 < 2", "root(sales) > 1", "abs(a, b) > 1"])
def test_a_malformed_condition_is_refused(text):
    with pytest.raises(InputError):
        parse_conditions(text)


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.sets(st.text("ab '(),=<and", min_size=1), min_size=1, max_size=3))
def test_any_values_survive_being_written_in_conditions(values):
    conditions = (Condition("a", "in", values=tuple(sorted(values))), Condition("b", ">", "0"))
    assert parse_conditions(write_conditions(conditions)) == conditions


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.text("a {}|\\", min_size=1))
def test_any_literal_text_survives_being_written_in_a_template(text):
    assert parse_parts(escape(text) + "{x|commas}") == (text, Slot("x", ("commas",)))


@pytest.mark.parametrize("text", ["{a", "a}", "{}", "{a b}"])
def test_a_malformed_template_is_refused(text):
    with pytest.raises(InputError):
        parse_parts(text)
