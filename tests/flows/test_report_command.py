import csv
import hashlib
import json
from datetime import UTC, datetime

import docx
import duckdb
import pytest
import shops


def read_rows(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


def test_each_record_gets_a_row_in_order(shop_reports, phrasemill):
    outcome = phrasemill("report", "records.csv")
    assert outcome.code == 0
    for record, row in zip(shops.records(), outcome.rows, strict=True):
        assert (row["id"], row["entity"], row["period"]) == (
            record["id"],
            record["shop"],
            "2025-01",
        )
        assert all(record[name] in row["text"] for name in ("shop", "town", "sales", "staff"))
        assert (row["status"], row["unsaid"], row["reason"]) == ("ok", [], None)
        assert row["bank"] == (shop_reports / "store/current").resolve().name
        assert row["templates"]


def test_every_table_format_has_the_same_texts(shop_reports, phrasemill):
    texts = [row["text"] for row in phrasemill("report", "records.csv").rows]
    for ending in ("jsonl", "csv", "parquet"):
        assert (
            phrasemill("report", "records.csv", "--trace", "--out", f"new/out.{ending}").code == 0
        )
        assert [
            text for (text,) in duckdb.sql(f"SELECT text FROM 'new/out.{ending}'").fetchall()
        ] == texts


def test_the_manifest_says_how_to_repeat_the_run(shop_reports, phrasemill):
    phrasemill("report", "records.csv", "--out", "out.jsonl", "--seed", 5)
    manifest = json.loads((shop_reports / "out.jsonl.manifest.json").read_text())
    digest = hashlib.sha256((shop_reports / "records.csv").read_bytes()).hexdigest()
    assert manifest["input"] == {"source": "records.csv", "sha256": digest}
    assert (manifest["bank"], manifest["seed"]) == (
        read_rows(shop_reports / "out.jsonl")[0]["bank"],
        5,
    )
    assert manifest["rows"]["total"] == manifest["rows"]["ok"] == len(shops.SHOPS)


def test_a_text_does_not_depend_on_its_batch(shop_reports, phrasemill):
    options = ("--variety", 1, "--seed", 3)
    whole = phrasemill("report", "records.csv", *options).rows
    shops.write_csv(shop_reports / "few.csv", shops.records()[:-6:-1])
    assert phrasemill("report", "few.csv", *options).rows == whole[:-6:-1]


def test_markup_in_a_value_stays_text(shop_reports, phrasemill):
    name = "=HYPERLINK(\"x\") {town} <b>O'Neil</b>'); DROP TABLE templates; --"
    shops.write_csv(shop_reports / "odd.csv", shops.records(shops=[name]))
    assert name in phrasemill("report", "odd.csv").rows[0]["text"]
    phrasemill("report", "odd.csv", "--out", "out.csv")
    with (shop_reports / "out.csv").open(newline="") as file:
        row = next(csv.DictReader(file))
    assert row["entity"] == f"'{name}"
    assert not any(cell.startswith("=") for cell in row.values())


def test_a_bad_record_fails_alone_and_the_exit_status_shows_it(shop_reports, phrasemill):
    lines = [json.dumps(record) for record in shops.records()[:2]]
    (shop_reports / "bad.jsonl").write_text(f"{lines[0]}\n{{broken\n{lines[1]}\n")
    outcome = phrasemill("report", "bad.jsonl", "--out", "out.jsonl")
    rows = read_rows(shop_reports / "out.jsonl")
    assert (outcome.code, [row["status"] for row in rows]) == (1, ["ok", "failed", "ok"])
    assert rows[1]["reason"] in outcome.err


@pytest.mark.parametrize(
    ("change", "gate", "message"),
    [
        ({}, ("--min-rows", 21), "at least 21"),
        ({"sales": "5000"}, ("--fail-on", "warning"), "1 of the rows have warnings"),
        ({"owner": "Ines"}, ("--fail-on", "partial"), "owner"),
    ],
)
@pytest.mark.parametrize("out", ["out/all.jsonl", "out/{id}.md"])
def test_a_failed_gate_leaves_the_delivery_untouched(
    shop_reports, phrasemill, change, gate, message, out
):
    shops.add_settings(
        shop_reports, "[reports.fields.owner]\nrequired = true" * ("owner" in change)
    )
    records = [record | change if "owner" in change else record for record in shops.records()]
    shops.write_csv(shop_reports / "records.csv", [records[0] | change, *records[1:]])
    (shop_reports / "out").mkdir()
    (shop_reports / "out/all.jsonl").write_text("last week")
    outcome = phrasemill("report", "records.csv", "--out", out, *gate)
    assert (outcome.code, message in outcome.err) == (1, True), outcome.err
    assert {p.name: p.read_text() for p in (shop_reports / "out").iterdir()} == {
        "all.jsonl": "last week"
    }
    assert phrasemill("report", "records.csv", "--out", out).code == 0


def test_duplicate_keys_are_refused(shop_reports, phrasemill):
    shops.write_csv(
        shop_reports / "twice.csv", [*shops.records(), shops.records()[0] | {"id": "x"}]
    )
    outcome = phrasemill("report", "twice.csv", "--out", "out/all.jsonl")
    assert outcome.code == 2
    assert "'Alder Books' and the period '2025-01'" in outcome.err
    assert not (shop_reports / "out").exists()


def test_a_period_picks_its_records_from_a_file(shop_reports, phrasemill):
    shops.write_csv(shop_reports / "all.csv", shops.records(["2025-01", "2025-02"]))
    assert {
        row["period"] for row in phrasemill("report", "all.csv", "--period", "2025-02").rows
    } == {"2025-02"}
    assert "the latest is 2025-02" in phrasemill("report", "all.csv", "--period", "2025-03").err


def test_values_are_bound_into_the_query_and_the_path(shop_reports, phrasemill):
    shop = "x' OR '1'='1"
    shops.write_csv(
        shop_reports / "all.csv", shops.records(["2025-01", "2025-02"], [shop, "Elm Toys"])
    )
    with duckdb.connect("warehouse.duckdb") as warehouse:
        warehouse.sql("CREATE TABLE sales AS FROM 'all.csv'")
    source = "warehouse.duckdb#FROM sales WHERE month = $period AND shop = $shop"
    values = ("--period", "2025-02", "--param", f"shop={shop}", "--param", "team=../north")
    assert phrasemill("report", source, *values, "--out", "{team}/{period}.jsonl").code == 0
    path = shop_reports / "%2E.%2Fnorth/2025-02.jsonl"
    assert [row["id"] for row in read_rows(path)] == [f"{shop} 2025-02"]
    assert (
        len(json.loads(path.with_suffix(".jsonl.manifest.json").read_text())["input"]["sha256"])
        == 64
    )


def test_the_period_defaults_from_the_clock(shop_reports, phrasemill):
    year = datetime.now(UTC).year
    shops.add_settings(shop_reports, '[delivery]\nperiod = "year"')
    shops.write_csv(shop_reports / "all.csv", shops.records([f"{year - 2}-06", f"{year - 1}-06"]))
    phrasemill("report", "all.csv", "--out", "{period}.jsonl")
    assert {row["period"] for row in read_rows(shop_reports / f"{year - 1}.jsonl")} == {
        f"{year - 1}-06"
    }


@pytest.mark.parametrize("ending", ["md", "html", "docx"])
def test_one_file_for_each_record(shop_reports, phrasemill, ending):
    rows = phrasemill("report", "records.csv").rows
    assert (
        phrasemill("report", "records.csv", "--out", f"out/{{period}}/{{entity}}.{ending}").code
        == 0
    )
    assert len(list((shop_reports / "out/2025-01").iterdir())) == len(rows)
    for row in rows:
        path = shop_reports / f"out/2025-01/{row['entity']}.{ending}"
        text = docx.Document(path).paragraphs[0].text if ending == "docx" else path.read_text()
        assert row["text"] in text


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("missing.csv",), "does not exist"),
        (("records.csv", "--out", "out.xlsx"), "must end in .jsonl"),
        (("records.csv", "--out", "out.md"), "{id}.md"),
        (("records.csv", "--out", "{period}.md"), "Two records would be written"),
        (("records.csv", "--out", "{team}.csv"), "--param team=VALUE"),
        (("records.csv", "--out", "records.csv"), "replace its own input"),
        (("records.csv", "--out", "history.csv"), "replace its own input"),
        (("records.csv", "--out", "records.csv/out.csv"), "not a writable folder"),
        (("records.csv", "--param", "team"), "a name, '=' and a value"),
        (("records.csv", "--bank", "v0none"), "banks list"),
        (("records.csv", "--pick", "best"), "'rank', 'random'"),
        (("records.csv", "-p", "nowhere"), "phrasemill init"),
    ],
)
def test_a_wrong_call_exits_2_and_writes_nothing(shop_reports, phrasemill, arguments, message):
    before = {path.name: path.stat().st_size for path in shop_reports.iterdir()}
    outcome = phrasemill("report", *arguments)
    assert (outcome.code, outcome.out, message in outcome.err) == (2, "", True), outcome.err
    assert {path.name: path.stat().st_size for path in shop_reports.iterdir()} == before


def test_a_row_s_warning_is_also_shown_to_whoever_runs_it(shop_reports, phrasemill):
    first, *rest = shops.records()
    shops.write_csv(shop_reports / "records.csv", [first | {"town": "Ely"}, *rest])
    outcome = phrasemill("report", "records.csv")
    assert outcome.code == 0
    assert f"{first['id']}: town is 'Ely'" in outcome.err
