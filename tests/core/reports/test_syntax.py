import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nlg_core.errors import InputError
from nlg_core.reports.language.conditions import Condition, parse_conditions, write_conditions
from nlg_core.reports.language.formats import Names, slot_writer
from nlg_core.reports.language.template import Slot, escape, parse_parts

FACTS = {"sales": "110", "target": "100", "loss": "-4", "rating": "Buy", "tags": ["a", "b"]}
FACTS |= {"day": "2025-05-13", "stamp": "2025-05-01 09:30"}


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
        ("missing > 1 or sales > target", True),
        ("loss < 0 or sales < 0 and rating = 'Sell'", True),
        ("(loss < 0 or sales < 0) and rating = 'Sell'", False),
        ("rating = 'Buy or Sell' or (loss > 0 or missing is not empty)", False),
        ("max(missing, loss, target) = 100 and min(missing, loss) = -4", True),
        ("sum(sales, target, loss) = 206", True),
        ("sum(sales, target, missing) > 0", False),
        ("day > '2025-05-01' and day <= '2025-05-13' and day > stamp", True),
        ("stamp > '2025-05-01'", False),
        ("day >= '2025-05' and day < '2026'", True),
        ("rating < '2025-05-01'", False),
    ],
)
def test_a_condition_is_judged(text, holds):
    assert all(condition.holds(FACTS) for condition in parse_conditions(text)) is holds


@pytest.mark.parametrize(
    "text",
    ["sales", "sales >", "1 < 2", "root(sales) > 1", "abs(a, b) > 1", "a > 1 or", "(a > 1", "()"],
)
def test_a_malformed_condition_is_refused(text):
    with pytest.raises(InputError):
        parse_conditions(text)


@pytest.mark.parametrize(
    ("text", "remedy"),
    [
        ('rating = "Sell"', "single quotes"),
        ("margin > 30%", "without %"),
        ("a > $5", "currency"),
        ("day > '1 May'", "date written like"),
    ],
)
def test_a_common_slip_is_named(text, remedy):
    with pytest.raises(InputError, match=remedy):
        parse_conditions(text)


@pytest.mark.parametrize("text", ["a > 1 and b > 1 or c > 1", "(a > 1 or b = 'x') and c is empty"])
def test_an_or_is_written_as_it_was_read(text):
    assert write_conditions(parse_conditions(text)) == text


@pytest.mark.parametrize(
    ("slot", "value", "text"),
    [
        ("{x|times:1.15078|step:5}", "45", "50"),
        ("{x|times:1.8|plus:32|round:0}", "-5", "23"),
        ("{x|compass:16}", "285", "west-northwest"),
        ("{x|compass:8}", "350", "north"),
        ("{x|compass}", "se", "southeast"),
        ("{x|point:16}", "200", "SSW"),
        ("{x|compass:16}", "999", None),
        ("{x|bands:64..82=1,83..95=2}", "85", "2"),
        ("{x|bands:64..82=1,83..95=2}", "96", None),
        ("{x|time:h:mm a.m.}", "00:15", "12:15 a.m."),
        ("{x|time:ham}", "21:30", "9:30pm"),
        ("{x|zone:-6|time:hmm AM}", "2017-06-28 03:00Z", "900 PM"),
        ("{x|zone:-6|date:d MMMM}", "2017-06-28 05:00+02:00", "27 June"),
    ],
)
def test_a_formula_is_worked_out(slot, value, text):
    assert slot_writer(parse_parts(slot)[0], Names())({"x": value}) == text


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
