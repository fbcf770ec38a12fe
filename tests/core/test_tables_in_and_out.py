"""The API on DataFrames and inside a user's DuckDB connection."""

import random
import re
import subprocess
import sys
from pathlib import Path

import duckdb
import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
import shops

import nlg_core
from nlg_core.reports.write.plan import plans

TYPED = [record | {"sales": float(record["sales"])} for record in shops.records()]
TABLES = {
    "arrow": pa.Table.from_pylist,
    "stream": lambda rows: pa.Table.from_pylist(rows).to_reader(7),
    "polars": pl.DataFrame,
    "pandas": pd.DataFrame,
    "duckdb": lambda rows: duckdb.connect().from_arrow(pa.Table.from_pylist(rows)),
}


@pytest.fixture
def mill(shop_reports):
    with nlg_core.Mill() as mill:
        yield mill


@pytest.mark.parametrize("kind", TABLES)
def test_a_table_gives_the_reports_of_a_file(mill, kind):
    assert list(mill.reports(TABLES[kind](TYPED))) == list(mill.reports("records.csv"))


@pytest.mark.parametrize("trace", [False, True])
def test_the_table_of_reports_is_a_runs_parquet_file(mill, phrasemill, trace):
    phrasemill("report", "records.csv", "--out", "out.parquet", *["--trace"] * trace)
    table = mill.report_table(pl.DataFrame(TYPED), trace=trace)
    assert len(table) == 20
    assert table.equals(pq.read_table("out.parquet"))
    assert mill.report_table([], trace=trace).schema == table.schema


def test_reports_inside_a_query(mill):
    rows = [*TYPED, TYPED[0] | {"id": "bad", "staff": "many"}] * 120  # more than one vector
    connection = duckdb.connect()
    connection.from_arrow(pa.Table.from_pylist(rows)).create("records")
    mill.register(connection, variety=1)
    mill.register(connection)
    found = connection.sql("SELECT id, report(r).text, report(r).status FROM records r").fetchall()
    assert found == [(report.id, report.text, report.status) for report in mill.reports(rows)]
    assert {status for _, _, status in found} == {"ok", "failed"}
    with pytest.raises(duckdb.Error, match="takes a whole row"):
        connection.sql("SELECT report(shop) FROM records").fetchall()
    with pytest.raises(nlg_core.InputError, match="variety"):
        mill.register(connection, variety=2)


def test_two_functions_of_one_mill_in_a_query_on_several_threads(mill, monkeypatch):
    monkeypatch.setattr(plans, "_MOST_REMEMBERED", 1)  # as a bank of many plans fills its memory
    chance = random.Random(0)
    rows = [
        {name: cell for name, cell in row.items() if chance.random() < 0.8} | {"id": str(number)}
        for number, row in enumerate(TYPED * 150)
    ]
    table = pa.Table.from_pylist([dict.fromkeys(TYPED[0]) | row for row in rows])
    connection = duckdb.connect(config={"threads": 4})
    connection.register("records", pa.Table.from_batches(table.to_batches(60)))
    mill.register(connection, "one")
    mill.register(connection, "other")
    query = (
        "SELECT id, one(r).text FROM records r UNION ALL SELECT id, other(r).text FROM records r"
    )
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    try:
        found = connection.sql(query).fetchall()
    finally:
        sys.setswitchinterval(interval)
    assert sorted(found) == sorted([(report.id, report.text) for report in mill.reports(rows)] * 2)


def test_an_ignored_column_is_not_read(shop_reports):
    shops.add_settings(shop_reports, "[reports.fields.note]\nignored = true")
    notes = ["#REF!", "01/02/2024", b"\x89PNG", [[1]]]
    with nlg_core.Mill() as mill:
        reports = mill.reports(row | {"note": n} for row, n in zip(TYPED, notes, strict=False))
        assert list(reports) == list(mill.reports(TYPED[:4]))


def test_a_folder_adds_only_a_column_that_the_bank_knows(mill, shop_reports):
    (folder := shop_reports / "run=7" / "town=York").mkdir(parents=True)
    rows = [{name: cell for name, cell in TYPED[0].items() if name != "town"}]
    reports = mill.reports(shops.write_csv(folder / "records.csv", rows))
    assert list(reports) == [mill.report(TYPED[0] | {"town": "York"})]


def test_the_manuals_dbt_model(mill):
    """dbt-duckdb calls the model with its connection, and reads the result like this."""
    manual = (Path(__file__).parents[2] / "docs/python-api.md").read_text(encoding="utf-8")
    (code,) = (
        block for block in re.findall(r"```python\n(.*?)```", manual, re.S) if "dbt" in block
    )
    exec(code.replace("phrasemill-demo/earnings", "."), scope := {})
    session = duckdb.connect()

    class Dbt:
        def ref(self, _name):
            return session.read_csv("records.csv")

    texts = session.from_arrow(scope["model"](Dbt(), session)).select("text").fetchall()
    assert texts == [(report.text,) for report in mill.reports("records.csv")]


def test_one_report_takes_variety(mill):
    texts = [mill.report(TYPED[0], variety=1, seed=seed).text for seed in range(12)]
    assert len(set(texts)) > 1
    assert texts[5] == next(mill.reports(TYPED, variety=1, seed=5)).text


@pytest.mark.parametrize("read_only", [True, False])
def test_sql_works_while_this_process_has_the_bank_open(mill, read_only):
    query = "SELECT count(*) AS n FROM top_templates"
    with duckdb.connect("store/current/bank.duckdb", read_only=read_only) as own:
        assert mill.sql(query) == [{"n": own.sql(query).fetchall()[0][0]}]


def test_sql_works_while_another_process_may_write_to_the_bank(shop_reports, phrasemill):
    query = "SELECT count(*) FROM top_templates"
    expected = phrasemill("sql", query)
    script = "import duckdb; own = duckdb.connect('store/current/bank.duckdb'); input('open\\n')"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen([sys.executable, "-c", script], **pipes) as analyst:
        assert analyst.stdout.readline() == b"open\n"
        assert phrasemill("sql", query) == expected
    assert expected.code == 0


def test_a_bank_from_a_table_needs_no_files(mill, tmp_path):
    folder, history = tmp_path / "notebook", pd.DataFrame(shops.history())
    keys = {"entity": "shop", "period": "month"}
    assert nlg_core.build(folder, history=history, **keys).status == "published"
    with nlg_core.Mill(folder) as own:
        assert list(own.reports(TYPED)) == list(mill.reports(TYPED))
    assert nlg_core.build(folder, history=history, **keys).status == "unchanged"
    assert nlg_core.build(folder).status == "unchanged"
    with pytest.raises(nlg_core.InputError, match="entity='town' is not what"):
        nlg_core.build(folder, history=history, entity="town")
    with pytest.raises(nlg_core.InputError, match="no column 'text'"):
        nlg_core.build(folder, history=history.drop(columns="text"))
    assert nlg_core.build(folder).status == "unchanged"
