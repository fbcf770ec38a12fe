"""The API on DataFrames and inside a user's DuckDB connection."""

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
