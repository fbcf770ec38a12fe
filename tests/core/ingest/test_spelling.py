from datetime import UTC, datetime
from decimal import Decimal
from zoneinfo import ZoneInfo

import numpy as np
import pytest

from nlg_core.errors import InputError
from nlg_core.ingest.cells.dates import sortable_period
from nlg_core.ingest.records import make_records
from nlg_core.ingest.units import find_units
from nlg_core.settings.corpus import CorpusSettings


def spell(cells, **settings):
    records = make_records([{"x": cell} for cell in cells], CorpusSettings(**settings))
    return [record.fields.get("x") for record in records]


@pytest.mark.parametrize(
    "cells",
    [
        ["007", "0600", "1.10", "25.0", "1.234"],
        ["NA", "NO", "SE"],
        ["NO"],
        ["Null", "Nan", "No", "none", "May", "True North"],
        ["12E3", "1.2.10", "12/30", "17L/35R", "2024-13-45", "SEPT2", "1-2"],
        ["14 July 1789", "The Mill", "Cocum"],
        ["+47", "+46"],
        ["1,2,3", "4,5,6"],
        ["8.1%", "$3.50", "March 2024"],
        ["{name}", "{{ x }}", "<b>Bo</b> &amp; Co", "'); DROP TABLE t; --", "=1+1", "O’Hara “Q”"],
    ],
)
def test_codes_and_names_stay_as_written(cells):
    assert spell(cells) == cells


@pytest.mark.parametrize(
    ("cells", "spelt"),
    [
        (["1,234", "980"], ["1234", "980"]),
        (["1,234", "2,5", "3,75"], ["1.234", "2.5", "3.75"]),
        (["1.234", "2,5", "1.000,5"], ["1234", "2.5", "1000.5"]),
        (["12,34,567", "1'000.50"], ["1234567", "1000.50"]),
        (["(1,200.00)", "+3.5", "−2", ".5"], ["-1200.00", "3.5", "-2", "0.5"]),
        (["8,1 %", "-0,4%"], ["8.1%", "-0.4%"]),
        (["$1,200.50", "-$3"], ["$1200.50", "-$3"]),
        (["NA", "Italian"], [None, "Italian"]),
        (["YES", "NO", "NA"], ["yes", "no", None]),
        (["1895", "5 May 1897"], ["1895", "1897-05-05"]),
        (["Monday, 5 February 2024", "05-Feb-2024"], ["2024-02-05"] * 2),
        (["13/02/2024 09:45"], ["2024-02-13 09:45"]),
    ],
)
def test_one_spelling(cells, spelt):
    assert spell(cells) == spelt


def test_an_ambiguous_date_names_its_place_and_the_remedy(read):
    text = "id,opened\na,05/05/2024\nb,01/02/2024\n"
    with pytest.raises(
        InputError, match=r"records.csv, row 3, column opened: 01/02/2024 .* `dates"
    ):
        read(text)
    assert read(text, dates="day-first")[1].fields == {"opened": "2024-02-01"}
    assert read(text, dates="month-first")[1].fields == {"opened": "2024-01-02"}
    assert read(text, verbatim=["opened"])[1].fields == {"opened": "01/02/2024"}


def test_a_year_without_its_century_needs_the_setting():
    with pytest.raises(InputError, match="no century"):
        spell(["1/31/24"])
    assert spell(["1/31/24"], dates="month-first") == ["2024-01-31"]


def test_an_ambiguous_number_names_its_place_and_the_remedy(read):
    text = "id;size\na;1.234\n"
    with pytest.raises(
        InputError, match=r"row 2, column size: 1.234 could be 1.234 or 1234.*decimal"
    ):
        read(text)
    assert read(text, decimal=",")[0].fields == {"size": "1234"}
    assert read("id;size;rate\na;1.234;0,5\n")[0].fields == {"size": "1234", "rate": "0.5"}


@pytest.mark.parametrize(
    "text",
    [
        'size\n1.234\n"45,5"\n',
        'size,rate\n1.234,"45,5"\n2.345,3\n',
        "size;rate\n1.234;0.66\n45,5;0.5\n",
    ],
)
def test_a_stray_comma_makes_no_thousands(read, text):
    with pytest.raises(InputError, match=r"1\.234 could be 1\.234 or 1234"):
        read(text)


@pytest.mark.parametrize(
    ("cells", "spelt"),
    [
        (["227.0000", "45.0000"], ["227", "45"]),
        (["2025.00"], ["2025"]),
        (["1.1000", "0.6600", "3.0000"], ["1.10", "0.66", "3.00"]),
        (["8.100", "-0.400"], ["8.1", "-0.4"]),
        (["1.10", "2.50"], ["1.10", "2.50"]),
    ],
)
def test_a_decimal_type_adds_no_places_that_its_column_does_not_need(cells, spelt):
    assert spell(map(Decimal, cells)) == spelt


def test_none_is_a_word_unless_the_table_writes_it_for_empty_cells(read):
    text = "damage,cost\nNone,{}\nMinor,120\n"
    assert read(text.format(""))[0].fields == {"damage": "None"}
    assert read(text.format("None"))[0].fields == {}


@pytest.mark.parametrize(
    ("cells", "dash"),
    [
        (["-", "1,200", None], "0"),
        (["–", "1,200", "(90)"], "0"),
        (["-", 1200, "n/a"], "0"),
        (["$ -", "$1,200"], "$0"),
        (["-", "1,200", "0", None], None),
        (["-", "Oslo", None], None),
    ],
)
def test_a_dash_is_zero_where_its_column_shows_so(cells, dash, caplog):
    assert spell(cells)[0] == dash
    assert not caplog.records


def test_a_dash_that_nothing_explains_is_named(ingested, save, caplog):
    assert spell(["-", "1,200"]) == [None, "1200"]
    assert 'dash = "zero"' in caplog.text
    assert spell(["-", "1,200"], dash="zero")[0] == "0"
    assert spell(["-", "1,200", None], dash="empty")[0] is None
    save("a.csv", "fees,text\n-,It rose.\n12,It fell.\n")
    assert "figures of fees" in (ingested("a.csv").summary / "manifest.json").read_text()


def test_a_cell_against_the_setting_fails_its_row(read):
    first, second = read("id,day\na,13/02/2024\nb,02/13/2024\n", dates="day-first")
    assert first.problem is None
    assert "row 3: column day can't be used: 02/13/2024 is not a day-first date" in second.problem


def test_a_columns_own_symbol_is_taken_off_and_no_other():
    rows = [
        {"growth": "+8%", "sales": "$1,200", "price": "$3", "top": [{"share": "2.5 %"}]},
        {"growth": "-0.4%", "sales": "($90)", "price": "€3", "size": "4"},
    ]
    units = find_units(make_records(rows))
    assert units == {"growth": "%", "sales": "$", "top[].share": "%"}
    first, second = make_records(rows, CorpusSettings(units=units))
    assert first.fields == {
        "growth": "8",
        "sales": "1200",
        "price": "$3",
        "top": [{"share": "2.5"}],
    }
    assert (second.fields["growth"], second.fields["sales"]) == ("-0.4", "-90")
    assert spell(["€5", "5"], units={"X": "$"}) == ["€5", "5"]


def test_periods_sort_by_time():
    periods = ["Dec 2023", "2024_1", "02/2024", "March 2024", "2024-03-31"]
    assert list(map(sortable_period, periods)) == [
        "2023-12",
        "2024-01",
        "2024-02",
        "2024-03",
        "2024-03-31",
    ]
    assert list(map(sortable_period, ["Q1 2024", "2024w5", "2024"])) == [
        "2024-Q1",
        "2024-W05",
        "2024",
    ]


@pytest.mark.parametrize(
    ("cells", "spelt"),
    [
        (["2025.0", "1.0", "-0.0"], ["2025", "1", "0"]),
        (["25.0", "24.3"], ["25.0", "24.3"]),
        ([2025.0, Decimal("2025.0"), -0.0, np.float32(3)], ["2025", "2025", "0", "3"]),
        (["0.30000000000000004", 0.1 + 0.2, Decimal("0.30000000000000004")], ["0.3"] * 3),
        ([repr(100.1 - 100), 100.1 - 100, "0.0999999999999943"], ["0.1"] * 3),
        ([repr(1 / 3), 1 / 3], ["0.333333333333333"] * 2),
        (["2.299999952316284", float(np.float32(2.3)), np.float32(2.3)], ["2.3"] * 3),
        (["1234567.8900000001", "1.5e-07", 1.5e-07], ["1234567.89", "0.00000015", "0.00000015"]),
        ([1234567890123456.0, "12345678901234567"], ["1234567890123456", "12345678901234567"]),
        (["123456789012345.67", "1.234567890123456789"], None),
    ],
)
def test_a_number_loses_what_a_float_added_and_no_more(cells, spelt):
    assert spell(cells) == (spelt or cells)


LATE = datetime(2025, 2, 1, 2, 30, tzinfo=UTC)


@pytest.mark.parametrize(
    "cell",
    [
        LATE,
        LATE.astimezone(ZoneInfo("Asia/Tokyo")),
        "2025-02-01T02:30:00.000Z",
        "2025-02-01 02:30:00+00",
        "2025-02-01 02:30:00 UTC",
        "1 Feb 2025 3:30 am +0100",
    ],
)
def test_a_time_with_a_zone_is_read_by_the_projects_clock(cell):
    assert spell([cell]) == ["2025-02-01 02:30Z"]
    assert spell([cell], timezone="America/New_York") == ["2025-01-31 21:30-05:00"]


@pytest.mark.parametrize("zone", [None, "America/New_York", "Asia/Tokyo"])
def test_days_that_were_stored_as_midnights_stay_those_days(zone):
    utc = datetime(2025, 2, 1, tzinfo=UTC)
    cells = [utc, utc.astimezone(ZoneInfo("America/Lima")), "2025-02-01T00:00:00+01:00"]
    assert spell(cells, timezone=zone) == ["2025-02-01"] * 3


def test_midnight_among_other_times_is_a_time_and_one_without_a_zone_is_left():
    cells = ["2025-02-01T00:00:00+01:00", "2025-01-31T23:00Z", datetime(2025, 2, 1, 14, 30)]
    assert spell(cells) == ["2025-01-31 23:00Z", "2025-01-31 23:00Z", "2025-02-01 14:30"]
    assert spell(cells, timezone="Europe/Oslo") == ["2025-02-01", "2025-02-01", "2025-02-01 14:30"]
    same = ["2025-02-01 2:30 PM", np.datetime64("2025-02-01T14:30", "ns")]
    assert spell(same) == ["2025-02-01 14:30"] * 2
