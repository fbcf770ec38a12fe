from datetime import UTC, date, datetime

import pytest

from nlg_core.runs.periods import bind, default_period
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
