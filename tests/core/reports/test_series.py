"""Facts from other records, against plain loops over the same numbers."""

import random
from datetime import date, timedelta

import pytest

from nlg_core import InputError
from nlg_core.corpus.records import Record
from nlg_core.ingest.cells.chunk import Chunk
from nlg_core.reports.facts.known import derive_in_series
from nlg_core.reports.facts.periods import Calendar
from nlg_core.reports.facts.series import Series
from nlg_core.reports.language.context import OF_A_FIELD
from nlg_core.reports.language.expressions import getter
from nlg_core.settings.reports import ReportSettings

NAMES = [*(f"{function}(x)" for function in OF_A_FIELD), "previous(x, 5)", "highest_since(x, 3)"]
NAMES += ["moving_average(x, 4)"]


def month(number):
    return f"{2020 + number // 12}-{number % 12 + 1:02}"


def facts_of(records, names, known=None):
    known = known or records
    series = Series(Calendar.of(known), ["x"], [[Chunk.of(known)]])
    return [row.fields for row in series.around(Chunk.of(records)).columns(names).records()]


def series_of(periods, values=None, entity="a"):
    values = values or range(1, len(periods) + 1)
    return [Record(p, {"x": str(x)}, entity, p) for p, x in zip(periods, values, strict=True)]


def over_time(values, now):
    """`values` maps a month's number to its figure."""
    own, back = values[now], []
    while now - len(back) - 1 in values:
        back.append(values[now - len(back) - 1])
    moves = [(a > b) - (a < b) for a, b in zip([own, *back], back, strict=False)]
    turn = next((n for n, move in enumerate(moves) if move != moves[0]), 0)
    again = next((n for n, move in enumerate(moves) if n and move == moves[0]), 0)
    months = range(now - now % 12, now + 1)
    found = {
        "previous(x)": values.get(now - 1),
        "previous(x, 5)": values.get(now - 5),
        "year_ago(x)": values.get(now - 12),
        "moving_average(x, 4)": f"{(own + sum(back[:3])) / 4:g}" if len(back) >= 3 else None,
        "in_a_row(x)": turn if turn > 1 else None,
        "first_in(x)": again if again > 1 else None,
        "year_to_date(x)": sum(map(values.get, months)) if set(months) <= set(values) else None,
    }
    for end, sign in (("high", 1), ("low", -1)):
        ago = next((n for n, x in enumerate(back, 1) if sign * x >= sign * own), 0)
        whole = len(back) >= 12 and now - len(back) == min(values)
        found[f"record_{end}(x)"] = "no" if ago else "yes" if whole else None
        found[f"{end}est_in(x)"] = ago if ago > 1 else None
        found[f"{end}est_since(x)"] = month(now - ago) if ago > 1 else None
    return found | {
        "highest_since(x, 3)": ((found["highest_in(x)"] or 9) <= 3 and found["highest_since(x)"])
        or None
    }


@pytest.mark.parametrize("seed", range(12))
def test_facts_over_time_are_those_of_a_plain_loop(seed):
    chance = random.Random(seed)
    table = {
        entity: {
            n: chance.randint(-3, 6) + drift * n
            for n in range(chance.randint(0, 5), 50)
            if chance.random() > gaps
        }
        for entity, gaps, drift in (("a", 0, 1), ("b", 0.08, 0), ("c", 0, -1), ("d", 0.02, 0))
    }
    keys = [(entity, n) for entity in table for n in table[entity]]
    chance.shuffle(keys)
    records = [Record("", {"x": str(table[e][n])}, e, month(n)) for e, n in keys]
    for (entity, now), found in zip(keys, facts_of(records, NAMES), strict=True):
        for name, value in over_time(table[entity], now).items():
            assert found.get(name) == (None if value is None else str(value)), (name, entity, now)


def test_facts_among_peers_are_those_of_a_plain_loop():
    chance = random.Random(0)
    table = {(e, month(n)): chance.randint(1, 20) for e in "abcde" for n in range(20)}
    records = [Record("", {"x": str(x)}, *key) for key, x in table.items()]
    for record, found in zip(records, facts_of(records, NAMES), strict=True):
        own, peers = int(record.fields["x"]), [table[e, record.period] for e in "abcde"]
        rank = None if peers.count(own) > 1 else sum(x >= own for x in peers)
        assert found.get("rank(x)") == (rank and str(rank))
        assert found.get("rank_from_bottom(x)") == (rank and str(6 - rank))
        assert float(found["share(x)"]) == pytest.approx(own / sum(peers))
        assert float(found["peer_average(x)"]) == pytest.approx(sum(peers) / 5)


def test_nothing_is_the_largest_of_a_part_of_the_table():
    history = [
        Record("", {"x": str(n)}, e, month(m)) for n, e in enumerate("abc") for m in range(4)
    ]
    new = [Record("", {"x": "9"}, "a", month(4)), Record("", {"x": "1"}, "b", month(4))]
    for third in ([], [Record("", {}, "c", month(4))], [Record("", {"x": "1"}, "d", month(4))]):
        series = Series(Calendar.of(history), ["x"], [[Chunk.of(history + new + third)]])
        assert series.around(Chunk.of(new)).columns(["rank(x)"]).fields["rank(x)"].null_count == 2


def test_a_revised_figure_is_judged_as_given_and_later_periods_are_not_read():
    known = series_of([month(n) for n in range(20)], [*range(15), 3, 99, 99, 99, 99])
    (found,) = facts_of(series_of([month(15)], [50]), NAMES, known)
    assert (found["record_high(x)"], found["previous(x)"]) == ("yes", "14")


@pytest.mark.parametrize(
    ("periods", "following", "later"),
    [
        (["2024-10", "2024-11", "2024-12"], "2025-01", "2025-02"),
        (["2024-Q2", "2024-Q3", "2024-Q4"], "2025-Q1", "2025-Q2"),
        (["2024-W50", "2024-W51", "2024-W52"], "2025-W01", "2025-W02"),
        (["2025-04-07", "2025-04-14", "2025-04-21"], "2025-04-28", "2025-05-05"),
        (
            [f"2025-09-{d:02}" for d in range(1, 20) if d % 7 not in (6, 0)],
            "2025-09-22",
            "2025-09-23",
        ),
        (["8", "9", "10"], "11", "12"),
    ],
)
def test_the_previous_period_is_the_one_just_before(periods, following, later):
    new = series_of([following, later, "soon"]) + series_of([following], entity="b")
    found = facts_of(new, ["previous(x)"], series_of(periods))
    assert found == [{"previous(x)": str(len(periods))}, {}, {}, {}]


@pytest.mark.parametrize(("step", "count", "back"), [(7, 120, 52), (1, 500, 366)])
def test_a_year_ago_is_52_weeks_or_the_same_date(step, count, back):
    records = series_of([str(date(2023, 3, 6) + timedelta(step * n)) for n in range(count)])
    assert facts_of(records, ["year_ago(x)"])[-1] == {"year_ago(x)": str(count - back)}


def test_a_later_layer_overrules_only_in_the_columns_that_it_has():
    first = [Record("", {"x": "1", "y": "2"}, "a", month(n)) for n in range(2)]
    layers = [[Chunk.of(first)], [Chunk.of(series_of([month(1)], [7]))]]
    around = Series(Calendar.of(first), "xy", layers).around(Chunk.of(series_of([month(2)])))
    (found,) = around.columns(["previous(x)", "previous(y)"]).records()
    assert found.fields == {"previous(x)": "7", "previous(y)": "2"}


@pytest.mark.parametrize(
    ("sql", "value"),
    [
        ("x - previous(x)", "5"),
        ("x - LAG( x, 2 )", "8"),
        ("'previous(x)'", "previous(x)"),
        ("day - previous(day)", "31"),
        ("dayname(day + 1)", "Tuesday"),
        ("substr(day, 1, 4)", "2024"),
        ("open AND open = 'yes' AND day > '2024-01-01'", "yes"),
        ("twice - previous(twice)", "10"),
    ],
)
def test_a_derived_field_reads_the_series_and_typed_fields(sql, value):
    days = {"2024-02-01": "1", "2024-03-01": "4", "2024-04-01": "9"}
    records = [Record(d, {"x": x, "day": d, "open": "yes"}, None, d) for d, x in days.items()]
    settings = ReportSettings(derived={"twice": "2 * x", "y": sql})
    (found,), _ = derive_in_series(records[2:], records[:2], settings)
    assert found.fields == records[2].fields | {"twice": "18", "y": value}


def test_a_derived_field_is_refused_where_a_run_could_not_compute_it():
    settings = ReportSettings(derived={"gain": "x - previous(x)", "y": "previous(gain)"})
    with pytest.raises(InputError, match="itself reads other records"):
        derive_in_series(series_of(["1", "2"]), [], settings)


@pytest.mark.parametrize(
    ("expression", "value"),
    [
        ("add_months(day, -1)", "2024-02-29"),
        ("add_months(month, -1)", "2023-12"),
        ("add_months(named, -1)", "December"),
        ("add_days(day, 7)", "2024-04-07"),
        ("add_days(month, 7)", None),
        ("hours_between(day, night)", "25.5"),
        ("hours_between(day, zoned)", None),
        ("hours_between(clock, night)", None),
        ("iso_week(day)", "13"),
        ("hour(night)", "1.5"),
        ("fiscal_year(day, 3)", "2025"),
        ("fiscal_quarter(month, 10)", "2"),
        ("min_by(t[].name, t[].gain)", "B"),
        ("max_by(t[].name, t[].gain)", None),  # a tie
        ("max_by(t[].name, t[].gain, 3)", "B"),
        ("count_above(t[].gain, 0)", "2"),
        ("count_below(t[].gain, t[].gain)", "0"),
        ("lookup(t[].gain, t[].name, own)", "4"),
        ("lookup(t[].name, t[].name, own, 1)", "B"),
        ("lookup(t[].name, t[].name, own, -1)", None),
        ("winner(own, named, 1, 2)", "January"),
        ("loser(own, named, 1, 2)", "A"),
        ("winner(own, named, 2, 2)", None),
    ],
)
def test_functions_of_dates_rows_and_sides(expression, value):
    facts = {"day": "2024-03-31", "month": "2024-01", "named": "January", "own": "A"}
    facts |= {"night": "2024-04-01 01:30", "zoned": "2024-04-01T01:30Z", "clock": "01:30"}
    for row, (name, gain) in enumerate(zip("ABC", ("4", "-1", "4"), strict=True), 1):
        facts |= {"t": ["1", "2", "3"], f"t[{row}].name": name, f"t[{row}].gain": gain}
    assert getter(expression)(facts) == value
