from datetime import UTC, date, datetime, timedelta

import pytest

from nlg_core.runs.periods import bind, default_period
from nlg_core.runs.within import is_within
from nlg_core.settings.operations import DeliverySettings
from nlg_core.settings.project import ProjectSettings


@pytest.mark.parametrize(
    ("delivery", "period"),
    [
        ({}, "2025-01-02"),
        ({"period": "day"}, "2025-01-01"),
        ({"period": "week"}, "2024-W52"),
        ({"period": "week", "period_offset": 0}, "2025-W01"),
        ({"period": "week", "period_format": "%Y-%m-%d"}, "2024-12-23"),
        ({"period": "month"}, "2024-12"),
        ({"period": "month", "period_offset": -14}, "2023-11"),
        ({"period": "quarter"}, "2024-Q4"),
        ({"period": "quarter", "period_offset": 1, "period_format": "Q%q %y"}, "Q2 25"),
        ({"period": "year"}, "2024"),
    ],
)
def test_the_default_period(delivery, period):
    assert default_period(date(2025, 1, 2), DeliverySettings(**delivery)) == period


def test_values_follow_the_projects_clock_unless_they_are_given():
    delivery = {"period": "month", "params": {"year": "{date:%Y}", "region": "north"}}
    settings = ProjectSettings(kind="reports", run={"timezone": "Asia/Tokyo"}, delivery=delivery)
    when = datetime(2024, 12, 31, 20, tzinfo=UTC)
    expected = {"date": "2025-01-01", "period": "2024-12", "year": "2025", "region": "north"}
    assert bind(settings, when) == expected
    given = bind(settings, when, "2020-05", {"region": "south"})
    assert given == expected | {"period": "2020-05", "region": "south"}


@pytest.mark.parametrize(
    ("period", "inside", "outside"),
    [
        ("2025-05-12", ["2025-05-12 09:45", "2025-05-12 23:59-05:00"], ["2025-05-13", "2025-05"]),
        ("12 May 2025", ["2025-05-12", "2025-05-12 09:45"], ["2025-12-05", "2025-W20"]),
        ("2025-05-12T09:45", ["2025-05-12 09:45"], ["2025-05-12", "2025-05-12 10:45"]),
        ("2025-05-01", ["2025-05-01 00:01"], ["2025-W18"]),
        ("January 2025", ["2025-01", "2025-W01", "2025-W05"], ["2025-W06", "2025-Q1"]),
        ("2025-02", ["2025-02-28 23:00"], ["2025-W05", "2025-Q1", "2025-02x", "2025-13"]),
        ("Q4 2025", ["2025-Q4", "2025-12"], ["2025-09", "2026-01", "2025-H2", "2025"]),
        ("2025", ["2025-H2", "2025-W01"], ["2026-W01", "20250"]),
        ("FY25", ["fy25", "FY25-P3"], ["FY250", "2025"]),
        ("1", ["1"], ["10", "0001-01"]),
    ],
)
def test_a_period_has_its_parts_however_it_is_spelt(period, inside, outside):
    assert [own for own in inside + outside if is_within(own, period)] == inside


@pytest.mark.parametrize("unit", ["day", "week", "month", "quarter", "year"])
def test_each_day_is_in_its_own_default_period_and_no_other(unit):
    days = [date(2024, 12, 20) + timedelta(days=number) for number in range(0, 400, 3)]
    periods = [default_period(day, DeliverySettings(period=unit, period_offset=0)) for day in days]
    for day, own in zip(days, periods, strict=True):
        assert {period for period in periods if is_within(f"{day} 18:30", period)} == {own}
