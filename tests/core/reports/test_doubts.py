import random

import pytest

from nlg_core.corpus.records import Record
from nlg_core.reports.fields.contract import Contract
from nlg_core.reports.fields.profile import Profile, profile_fields
from nlg_core.settings.reports import ReportSettings


@pytest.fixture(scope="module")
def profile():
    chance, records = random.Random(0), []
    for number in range(120):
        week = number // 15
        fields = {
            "firm": f"Firm {number}",
            "revenue": chance.randint(115, 9000) * 10**6,
            "debt": -chance.randint(200, 900),
            "faults": chance.randint(0, 40),
            "deals": chance.choices([1, 2, 3], [20, 6, 1])[0],
            "growth": chance.randint(-20, 20),
            "rating": chance.choice(["Buy", "Hold", "Sell"]),
            "currency": "USD",
            "quarter": chance.randint(1, 4),
            "year": chance.randint(2023, 2025),
            "season": chance.choice(["2023/24", "2024/25"]),
            "week": f"Week {week}",
            "town": chance.choice(["Oslo", "Lima"]) if number > 5 else f"Town {number}",
            "day": f"2025-03-{chance.randint(10, 28)}",
        }
        records.append(Record(str(number), {k: str(v) for k, v in fields.items()}, None, str(week)))
    return profile_fields(records, ReportSettings(), by_type=False)


def warnings(profile, name, value, **contract):
    settings = ReportSettings.model_validate({"fields": {name: contract}})
    problem, found = Contract(profile, settings).check(Record("1", {name: value}))
    assert problem is None
    return found


@pytest.mark.parametrize(
    ("name", "values", "words"),
    [
        ("revenue", ["152.7", "152700", "0", "-5000000", "9e13"], "far outside"),
        ("debt", ["-0.4", "0", "300"], "far outside"),
        ("faults", ["-1"], "far outside"),
        ("day", ["1925-03-12", "2052-03-12"], "far outside the history's 2025 to 2025"),
        ("rating", ["NA", "TBD", "?", "Strong Buy"], "has only Buy, Hold, Sell"),
        ("currency", ["EUR"], "has only USD"),
        ("quarter", ["5"], "has only 1, 2, 3, 4"),
        ("firm", ["TBD", "n/a", "???", "#REF!", "Unknown"], "looks like a missing value"),
    ],
)
def test_a_value_unlike_the_history_is_doubted(profile, name, values, words):
    for value in values:
        [warning] = warnings(profile, name, value)
        assert warning.startswith(f"{name} is ")
        assert words in warning


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("revenue", ["40000000", "20000000000"]),
        ("faults", ["0", "55"]),
        ("deals", ["0", "4"]),
        ("growth", ["0", "0.01", "-35"]),
        ("rating", ["buy"]),
        ("year", ["2026"]),
        ("season", ["2025/26"]),
        ("week", ["Week 8"]),
        ("town", ["Bergen"]),
        ("firm", ["Nan Foods", "Na"]),
        ("day", ["2027-01-01"]),
    ],
)
def test_a_value_that_is_only_new_is_not(profile, name, values):
    assert [warnings(profile, name, value) for value in values] == [[]] * len(values)


def test_the_project_file_can_allow_a_value(profile):
    assert warnings(profile, "rating", "Strong Buy", type="text") == []
    assert warnings(profile, "rating", "Unrated", empty="Unrated") == []
    assert warnings(profile, "revenue", "0", range=[0, 1e12]) == []


def test_a_bank_without_the_newer_statistics_still_doubts(profile):
    newer = {"fields": {"__all__": {"closed", "years", "below"}}}
    older = Profile.model_validate_json(profile.model_dump_json(exclude=newer))
    assert warnings(older, "rating", "TBD")
    assert warnings(older, "revenue", "152.7")
    assert not warnings(older, "season", "2025/26")
