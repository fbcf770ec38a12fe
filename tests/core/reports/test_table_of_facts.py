"""The table of facts, against each record's own values; and the kinds of its columns."""

import random

import numpy as np
import pytest

from nlg_core.reports.facts.catalogue import Catalogue
from nlg_core.reports.facts.column import as_spelt
from nlg_core.reports.facts.kinds import are_comparable, kind_of
from nlg_core.reports.facts.table import Table
from nlg_core.reports.fields.profile import BARE, Field, Profile
from nlg_core.reports.language.conditions import parse_condition
from nlg_core.reports.language.expressions import as_number, getter

CELLS = ["0", "-0.0", "1", "0.1", "0.3", "-7.25", "1e3", "123456789012345", "many", None]
EXPRESSIONS = """a; 2.5; abs(a); difference(a, b); change(a, b); ratio(a, b); turn(a, b)
; sum(a, b, 1); count(missing)
; product(difference(a, b), ratio(b, 3)); max(a, b); min(a, c); max(tags); count(tags); count(rows)
; sum(rows[].x); max(rows[].x, a); ratio(min(rows[].x), sum(rows[].x)); count_above(rows[].x, a)
; count_below(rows[].x, rows[].y); max_by(rows[].name, rows[].x); min_by(rows[].y, rows[].x, 2)
; lookup(rows[].x, rows[].name, word, 1); winner(word, tags, a, b); loser(a, b, a, b); missing
; iso_week(day); difference(fiscal_year(day, 7), 1)"""
CONDITIONS = """a > b; a = b; a != 0; word = a; word in ('ALPHA', 'gamma'); tags != 'x'; c is empty
; ratio(a, b) is not empty; sum(rows[].x) >= 1 or word = 'beta' and a < 1; day > '2024-06-01'"""


def listed(text):
    return [part.strip() for part in text.split(";")]


def record(chance):
    def cell():
        return chance.choice([chance.choice(CELLS), f"{chance.uniform(-99, 99):.2f}"])

    facts = {"a": cell(), "b": cell(), "c": chance.choice([None, "4"])}
    facts["word"] = chance.choice(["alpha", "Beta", "many", None])
    facts["tags"] = chance.choice(["x", "3", ["1", "2"], ["x", "2"], None])
    facts["day"] = chance.choice(["2024-12-30", "2024-03-01", "2024-07", None])
    facts["rows"] = [str(n + 1) for n in range(chance.randint(0, 4))] or None
    for row in facts["rows"] or ():
        facts[f"rows[{row}].name"] = chance.choice(["Alpha", "beta", "gamma", "delta", None])
        facts |= {f"rows[{row}].{n}": chance.choice([cell(), "5", "8", "-1"]) for n in "xy"}
    return {name: value for name, value in facts.items() if value}


@pytest.fixture(scope="module", params=["with words", "numbers alone"])
def rows(request):
    chance = random.Random(0)
    found = [record(chance) for _ in range(500)]
    plain = [facts for facts in found if "many" not in facts.values()]
    return found if request.param == "with words" else plain


@pytest.mark.parametrize("expression", listed(EXPRESSIONS))
def test_a_column_has_each_records_own_value(rows, expression):
    table, wanted = Table.of(rows), list(map(getter(expression), rows))
    column = table.column(expression)
    assert column.python(column.codes) == wanted
    numbers = np.array(list(map(as_number, wanted)), float)
    np.testing.assert_array_equal(table.numbers(expression), numbers)


@pytest.mark.parametrize("condition", [*map(parse_condition, listed(CONDITIONS))], ids=str)
def test_a_condition_holds_where_it_does_of_the_record(rows, condition):
    assert Table.of(rows).holds(condition).tolist() == list(map(condition.holds, rows))


def test_a_computed_number_has_twelve_digits():
    chance = np.random.default_rng(0)
    numbers = chance.normal(size=20_000) * 10.0 ** chance.integers(-30, 30, 20_000)
    ties = (chance.integers(10**11, 10**12, 2000) + 0.5) / 10.0 ** chance.integers(0, 14, 2000)
    numbers = np.concatenate([numbers, ties, 10.0 ** np.arange(-15, 15), [0.3 - 0.1, 0]])
    assert as_spelt(numbers).tolist() == [float(f"{n:.12g}") for n in numbers.tolist()]


UNITS = {"price": "$", "cost": "$", "rain": "%", "high": BARE}
PROFILE = Profile(
    fields={name: Field(type="number", typical=50, high=n) for n, name in enumerate([*UNITS, "x"])},
    units=UNITS,
    period_step=7,
)


@pytest.mark.parametrize(
    ("expression", "kind"),
    [
        ("difference(price, year_ago(cost))", "$"),
        ("difference(x, price)", "$"),
        ("difference(price, in_a_row(price))", None),
        ("abs(change(price, rain))", None),
        ("ratio(price, rain)", ""),
    ],
)
def test_only_like_is_taken_from_like(expression, kind):
    assert kind_of(expression, PROFILE) == kind


def test_the_catalogue_pairs_no_unlike_facts():
    catalogue = Catalogue(Table.of([dict.fromkeys(PROFILE.fields, "1.5")]), PROFILE)
    found = catalogue.formulas([], ["in_a_row(price)", "year_ago(price)"])
    assert {"difference(price, cost)", "change(price, year_ago(price))"} <= set(found)
    unlike = [f for f in found if "price" in f and ("rain" in f or "in_a_row" in f)]
    assert {f.partition("(")[0] for f in unlike} == {"ratio", "product", "in_a_row"}
    assert not are_comparable("high", "rain", PROFILE) and are_comparable("x", "rain", PROFILE)


@pytest.mark.parametrize(("others", "loose"), [(1, False), (20, True)])
def test_a_yardstick_by_name_hints_less_the_more_fields_it_could_measure(others, loose):
    names = ["sales_goal", "sales", *(f"{chr(97 + n)}x" for n in range(others))]
    profile = Profile(fields={name: Field(type="number", typical=5) for name in names})
    found = Catalogue(Table.of([]), profile).comparisons(names, [], ())
    assert {("sales", "sales_goal", False), ("ax", "sales_goal", loose)} <= set(found)
