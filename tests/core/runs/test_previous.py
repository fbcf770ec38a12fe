"""Where a record's previous period comes from."""

import json
import random
import shutil

import duckdb
import pytest
import shops

import nlg_core
from nlg_core.reports.write import writer
from nlg_core.runs.reports import ReportCall, open_report_run
from nlg_core.settings.project import Project

CURATION = """
[[add]]
text = "It sold {sales} items, against {previous(sales)} a month before."
"""
MONTHS = ("2024-09", "2024-10", "2024-11", "2025-01")  # the history ends in August
ROWS = shops.records(MONTHS, shops.SHOPS[:3])
SALES = {(row["shop"], row["month"]): row["sales"] for row in shops.history() + ROWS}
BEFORE = {"2024-09": "2024-08", "2024-10": "2024-09", "2024-11": "2024-10", "2025-01": None}


@pytest.fixture(scope="module")
def comparing(built_shop_reports, tmp_path_factory):
    folder = tmp_path_factory.mktemp("comparing") / "shops"
    shutil.copytree(built_shop_reports, folder, symlinks=True)
    (folder / "curation.toml").write_text(CURATION)
    nlg_core.build(folder)
    return folder


@pytest.fixture
def use(comparing, tmp_path, monkeypatch):
    """Sets `previous` for the bank that compares, in the current folder."""
    (tmp_path / "store").symlink_to(comparing / "store")
    monkeypatch.chdir(tmp_path)
    shops.write_csv(tmp_path / "records.csv", ROWS)

    def use(previous, more=""):
        table = f"[reports]\nprevious = {json.dumps(previous)}\n{more}"
        (tmp_path / "phrasemill.toml").write_text(shops.REPORTS + table)
        return tmp_path

    return use


def compared(text):
    return text.partition("against ")[2].partition(" ")[0] or None


def found(rows):
    with nlg_core.Mill() as mill:
        return [compared(report.text) for report in mill.reports(iter(rows))]


def expected(rows):
    return [SALES.get((row["shop"], BEFORE[row["month"]])) for row in rows]


def test_by_default_the_batch_joins_the_series(use):
    (use("bank") / "phrasemill.toml").write_text(shops.REPORTS)
    assert found(ROWS) == expected(ROWS)


def test_the_bank_can_give_it_alone(use):
    use("bank")
    assert found(ROWS) == expected(ROWS[:3]) + [None] * 9


@pytest.mark.parametrize("bulk_rows", [1, 1000])
def test_the_batch_gives_it_in_any_order(use, bulk_rows, monkeypatch):
    use("batch")
    monkeypatch.setattr(writer, "BULK_ROWS", bulk_rows)
    rows = random.Random(0).sample(ROWS, len(ROWS))
    assert found(rows) == expected(rows)
    assert sum(map(bool, expected(rows))) == 9


def test_a_run_of_one_period_sees_the_others(use, phrasemill):
    use("batch")
    rows = phrasemill("report", "records.csv", "--period", "2024-11").rows
    assert [compared(row["text"]) for row in rows] == expected(ROWS[6:9])


def test_a_shard_sees_the_other_shards(use):
    folder = use("batch")
    for number, row in enumerate(ROWS[::-1]):
        shops.write_csv(folder / f"part-{number:02}.csv", [row])
    call = ReportCall(records="part-*.csv", out="out.jsonl", base=folder)
    with open_report_run(Project.load(folder), call) as run, pytest.MonkeyPatch.context() as patch:
        patch.setattr(type(run.author), "shard_rows", 2)
        shards = run.split(folder)
        run.join([shard.write() for shard in shards])
    rows = map(json.loads, (folder / "out.jsonl").read_text().splitlines())
    assert len(shards) == 6
    assert [compared(row["text"]) for row in rows] == expected(ROWS[::-1])


def test_a_source_gives_it_to_a_record_alone_and_in_a_query(use, phrasemill):
    folder = use("sent.duckdb#SELECT * FROM sent WHERE month < $period")
    with duckdb.connect("sent.duckdb") as connection:
        connection.read_csv("records.csv").create("sent")
    shops.write_csv(folder / "one.csv", ROWS[6:7])
    assert phrasemill("report", "one.csv", "--period", "2024-11", "--out", "o.jsonl").code == 0
    assert [compared(json.loads((folder / "o.jsonl").read_text())["text"])] == expected(ROWS[6:7])
    manifest = json.loads((folder / "o.jsonl.manifest.json").read_text())
    assert list(manifest["previous"]) == ["source", "sha256"]
    use("records.csv")
    with nlg_core.Mill() as mill, duckdb.connect() as connection:
        mill.register(connection)
        texts = connection.sql("SELECT report(r).text FROM 'one.csv' r").fetchall()
    assert [compared(text) for (text,) in texts] == expected(ROWS[6:7])


@pytest.mark.parametrize("attached", [False, True])
def test_the_source_may_be_the_file_that_the_query_runs_in(use, attached):
    use("own.duckdb#SELECT * FROM sent")
    with nlg_core.Mill() as mill, duckdb.connect(":memory:" if attached else "own.duckdb") as own:
        own.execute("ATTACH IF NOT EXISTS 'own.duckdb' AS own" if attached else "SELECT 1")
        own.execute("CREATE TABLE own.sent AS FROM 'records.csv'")
        mill.register(own)
        texts = own.sql("SELECT report(r).text FROM own.sent r").fetchall()
        own.execute("DELETE FROM own.sent")  # the connection is still open for writing
    assert [compared(text) for (text,) in texts] == expected(ROWS)


def test_a_given_record_overrules_the_banks(use):
    use("batch")
    assert found([ROWS[0], ROWS[0] | {"month": "2024-08", "sales": "555"}])[0] == "555"


@pytest.mark.parametrize("sales", ["many", "#REF!", "90000000", None])
def test_a_value_that_fails_or_is_doubted_is_not_compared_with(use, sales):
    use("batch")
    assert found([ROWS[0], ROWS[0] | {"month": "2024-08", "sales": sales}])[0] is None


def test_records_that_disagree_give_none_and_those_that_agree_do(use, caplog):
    use("batch")
    assert found([ROWS[3], ROWS[0], ROWS[0]])[0] == ROWS[0]["sales"]
    assert not caplog.records
    assert found([ROWS[3], ROWS[0], ROWS[0] | {"sales": "555"}, ROWS[0]])[0] is None
    assert "disagree" in caplog.text


def test_the_rows_of_a_query_do_not_see_each_other(use):
    use("batch")
    with nlg_core.Mill() as mill, duckdb.connect() as connection:
        mill.register(connection)
        texts = connection.sql("SELECT report(r).text FROM 'records.csv' r").fetchall()
    assert [compared(text) for (text,) in texts] == expected(ROWS[:3]) + [None] * 9


@pytest.mark.parametrize(
    ("previous", "out", "message"),
    [
        ("bacth", "out.csv", '"bank", "batch" or a source'),
        ("keyless.csv", "out.csv", "no column 'month'"),
        ("keyless.csv", "keyless.csv", "replace its own input"),
    ],
)
def test_a_wrong_source_stops_the_run(use, phrasemill, previous, out, message):
    shops.write_csv(use(previous) / "keyless.csv", [{"shop": "Elm Toys", "sales": "300"}])
    outcome = phrasemill("report", "records.csv", "--out", out)
    assert outcome.code == 2 and message in " ".join(outcome.err.split())
