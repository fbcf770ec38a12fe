import pytest

from nlg_core.corpus.records import Record
from nlg_core.errors import InputError
from nlg_core.reports.fields.derived import add_derived


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"staff": "lots"}, "staff must be a number, but is 'lots'"),
        ({"listed": "maybe"}, "listed must be yes or no"),
        ({"stake": 40}, "stake is 40, outside its range 0 to 1"),
        ({"company": None}, "company is required"),
    ],
)
def test_a_bad_value_fails_its_row_alone(firms, norvik, change, reason):
    bad, good = firms.reports([norvik | change, norvik])
    assert (bad.status, bad.text, good.status) == ("failed", "", "ok")
    assert reason in bad.reason


@pytest.mark.parametrize("change", [{"return": 0.5}, {"staff": 0}])
def test_a_value_far_from_the_history_is_a_warning(firms, norvik, change):
    report = firms.report(norvik | change)
    assert report.text
    assert any(
        w.startswith(f"{next(iter(change))} is") and "far outside" in w for w in report.warnings
    )


def test_a_missing_column_is_an_error_only_if_required(firms_project, phrasemill, tmp_path):
    path = tmp_path / "records.csv"
    path.write_text("compnay,staff\nNorvik Ltd.,5200\n")
    refused = phrasemill("report", path, "-p", firms_project)
    assert (refused.code, "Is 'compnay' meant?" in refused.err) == (2, True)
    path.write_text("company,staff\nNorvik Ltd.,5200\n")
    warned = phrasemill("report", path, "-p", firms_project)
    assert (warned.code, "no column 'sales'" in warned.err) == (0, True)


def test_derived_fields_are_computed_row_by_row():
    records = [
        Record("1", {"a": "6", "b": "4"}),
        Record("2", {"a": "6"}),
        Record("3", {"a": "1", "b": "0"}),
    ]
    derived = {"share": "a / b", "big": "share > 1"}
    first, second, third = add_derived(records, derived, {"a": "number", "b": "number"})
    assert (first.fields["share"], first.fields["big"]) == ("1.5", "yes")
    assert second.fields == {"a": "6"}
    assert "share" not in third.fields


@pytest.mark.parametrize("sql", ["sum(a)", "a - avg(a) OVER ()", "c + 1", "a +"])
def test_a_derived_field_may_not_read_other_records_or_unknown_fields(sql):
    with pytest.raises(InputError, match=r"reports\.derived\.x"):
        add_derived([Record("1", {"a": "6"})], {"x": sql}, {"a": "number"})
