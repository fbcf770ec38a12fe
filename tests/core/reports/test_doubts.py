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
    verdict = Contract(profile, settings).check(Record("1", {name: value}))
    assert verdict.problem is None
    return list(verdict.warnings)


@pytest.mark.parametrize(
    ("name", "values", "words"),
    [
        ("revenue", ["152.7", "152700", "0", "-5000000", "9e13"], "far outside"),
        ("debt", ["-0.4", "0", "300"], "far outside"),
        ("faults", ["-1"], "far outside"),
        ("day", ["1925-03-12", "2052-03-12"], "far outside the history's 2025 to 2025"),
        ("rating", ["Strong Buy"], "has only Buy, Hold, Sell"),
        ("currency", ["EUR"], "has only USD"),
        ("quarter", ["5"], "has only 1, 2, 3, 4"),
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


@pytest.mark.parametrize(
    ("name", "out_of_scale", "only_far"),
    [
        ("revenue", ["152.7", "152700", "9e13"], ["0", "9000000", "50000000000"]),
        ("debt", ["-0.4", "-400000"], ["0", "300"]),
        ("growth", ["810", "-810"], ["150"]),
        ("deals", ["300"], ["35"]),
    ],
)
def test_only_an_order_of_magnitude_is_out_of_scale(profile, name, out_of_scale, only_far):
    contract = Contract(profile, ReportSettings())
    verdicts = {v: contract.check(Record("1", {name: v})) for v in [*out_of_scale, *only_far]}
    assert all(verdict.warnings for verdict in verdicts.values())
    assert [value for value, verdict in verdicts.items() if verdict.if_said] == out_of_scale


def test_a_column_of_child_rows_takes_a_range():
    records = [Record(str(n), {"top": [{"share": f"0.{n}"}]}) for n in range(11, 41)]
    profile = profile_fields(records, ReportSettings(), by_type=False)
    record = Record("new", {"top": [{"share": "27.7"}]})
    ((field, reason),) = Contract(profile, ReportSettings()).check(record).if_said
    assert (field, '[reports.fields."top[].share"]' in reason) == ("top", True)
    settings = ReportSettings.model_validate({"fields": {"top[].share": {"range": [0, 100]}}})
    assert Contract(profile, settings).check(record) == (None, (), ())


def test_the_project_file_can_allow_a_value(profile):
    assert warnings(profile, "rating", "Strong Buy", type="text") == []
    assert warnings(profile, "rating", "Unrated", empty="Unrated") == []
    assert warnings(profile, "revenue", "0", range=[0, 1e12]) == []


def test_a_bank_without_the_newer_statistics_still_doubts(profile):
    newer = {"fields": {"__all__": {"closed", "years", "below"}}}
    older = Profile.model_validate_json(profile.model_dump_json(exclude=newer))
    assert warnings(older, "rating", "Strong Buy")
    assert warnings(older, "revenue", "152.7")
    assert not warnings(older, "season", "2025/26")
