"""Which rows a run takes, and what it does to the outputs that are there already."""

import json

import duckdb
import pytest
import shops


def test_a_day_has_all_its_times(shop_reports, phrasemill):
    times = ["2025-05-12 00:00", "2025-05-12 09:45", "2025-05-13 00:00"]
    shops.write_csv(shop_reports / "all.csv", shops.records(times, ["Elm Toys"]))
    rows = phrasemill("report", "all.csv", "--period", "2025-05-12").rows
    assert [row["period"] for row in rows] == ["2025-05-12", "2025-05-12 09:45"]


@pytest.mark.parametrize("in_a_file", [True, False])
@pytest.mark.parametrize(
    ("query", "months"),
    [
        ("FROM sales", {"2025-02"}),
        ("FROM sales -- WHERE month = $period", {"2025-02"}),
        ("FROM sales WHERE month <= $period_end", {"2025-02"}),
        ("FROM sales WHERE month <= $period", {"2025-01", "2025-02"}),
    ],
)
def test_only_a_query_that_uses_the_period_chooses_its_own_rows(
    shop_reports, phrasemill, query, months, in_a_file
):
    records = shops.records(["2025-01", "2025-02", "2025-03"], ["Elm Toys"])
    with duckdb.connect("warehouse.duckdb") as warehouse:
        warehouse.read_csv(shops.write_csv(shop_reports / "all.csv", records)).create("sales")
    (shop_reports / "sales.sql").write_text(query)
    source = f"warehouse.duckdb#{'sales.sql' if in_a_file else query}"
    outcome = phrasemill("report", source, "--period", "2025-02", "--param", "period_end=2025-03")
    assert {row["period"] for row in outcome.rows} == months, outcome.err


@pytest.mark.parametrize(
    ("kind", "command", "empty"),
    [
        ("shop_reports", ("report", "empty.csv"), "id,shop,month,town,sales,staff\n"),
        ("shop_sentences", ("sentence", "--batch", "empty.jsonl"), ""),
    ],
)
def test_an_empty_input_replaces_nothing_unless_it_may(kind, command, empty, request, phrasemill):
    folder = request.getfixturevalue(kind)
    (folder / command[-1]).write_text(empty)
    (out := folder / "out.jsonl").write_text("last week")
    outcome = phrasemill(*command, "--out", out)
    assert (outcome.code, out.read_text()) == (1, "last week")
    assert "`min_rows = 0`" in outcome.err
    shops.add_settings(folder, "[delivery]\nmin_rows = 0")
    assert (phrasemill(*command, "--out", out).code, out.read_text()) == (0, "")


def test_a_failed_records_old_document_is_set_aside(shop_reports, phrasemill):
    def deliver(records):
        shops.write_csv(shop_reports / "records.csv", records)
        phrasemill("report", "records.csv", "--out", "out/{entity}/report.md")
        return {str(path.relative_to(out)): path.read_text() for path in out.glob("*/*")}

    out = shop_reports / "out"
    old = deliver(shops.records(["2025-01"], ["Ash", "Elm", "Oak"]))
    ash, elm, fir = shops.records(["2025-02"], ["Ash", "Elm", "Fir"])
    new = deliver([ash, elm | {"sales": "lots"}, fir | {"sales": "lots"}])
    assert new.keys() == {"Ash/report.md", "Elm/report.md.stale", "Oak/report.md"}
    assert new["Elm/report.md.stale"] == old["Elm/report.md"]
    assert json.loads((out / "run.manifest.json").read_text())["documents"] == ["Ash/report.md"]

    mended = deliver([elm | {"month": "2025-03", "sales": "lots"}, elm])  # one path, one text
    assert mended.keys() == old.keys() and elm["sales"] in mended["Elm/report.md"]


def test_a_period_with_one_record_can_name_its_document(shop_reports, phrasemill):
    records = shops.records(["2025-01", "2025-02"], ["Elm Toys"])
    shops.write_csv(shop_reports / "all.csv", records)
    outcome = phrasemill("report", "all.csv", "--period", "2025-02", "--out", "out/{period}.md")
    assert outcome.code == 0, outcome.err
    written = {path.name: path.read_text() for path in (shop_reports / "out").iterdir()}
    assert written.keys() == {"2025-02.md", "2025-02.manifest.json"}
    assert records[1]["sales"] in written["2025-02.md"]
