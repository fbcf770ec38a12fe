"""The log of runs, and the manual's queries on it."""

import json
import re
import subprocess
import sys
from collections import Counter
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
import shops

import nlg_core
from nlg_core.store import run_log
from nlg_core.store.store import Store

PAGE = (Path(__file__).parents[3] / "docs" / "runs.md").read_text(encoding="utf-8")
LAST_MONTH, REJECTED, PARTIAL = re.findall(r"```sql\n(.*?)```", PAGE, re.DOTALL)


@pytest.fixture
def sql(phrasemill):
    return lambda query: json.loads(phrasemill("sql", query, "--format", "json").out)


def uses_in(rows):
    return Counter(key for row in rows for key in set(row["templates"]))


def test_an_empty_log_has_its_views(shop_reports, sql):
    assert [sql(query) for query in (LAST_MONTH, REJECTED, PARTIAL, "FROM run_unsaid")] == [[]] * 4


def test_a_run_is_logged_with_its_counts_and_nothing_of_its_records(shop_reports, phrasemill, sql):
    records = shops.records()
    records[0]["sales"], records[1]["owner"] = "many", "Ines"
    shops.write_csv(Path("new.csv"), [{"owner": ""} | record for record in records])
    phrasemill("report", "new.csv", "--out", "out.jsonl", "--period", "2025-01")
    rows = [json.loads(line) for line in Path("out.jsonl").read_text().splitlines()]
    manifest = json.loads(Path("out.jsonl.manifest.json").read_text())

    (run,) = sql("SELECT * EXCLUDE delivered FROM runs")
    assert run == {
        "run_id": manifest["run_id"],
        "bank": rows[0]["bank"],
        "period": "2025-01",
        "output": str(shop_reports / "out.jsonl"),
        "total": 20,
        "ok": 18,
        "partial": 1,
        "failed": 1,
        "with_warnings": 0,
    }
    assert {row["template_id"]: row["uses"] for row in sql("FROM run_templates")} == uses_in(rows)
    assert sql("SELECT field, records FROM run_unsaid") == [{"field": "owner", "records": 1}]
    logged = str(pq.read_table(shop_reports / "store" / "runs").to_pylist())
    assert not [word for word in ("Ines", "many", *shops.SHOPS, *shops.TOWNS) if word in logged]


def test_rows_that_are_written_in_bulk_are_counted_alike(shop_reports, phrasemill, sql):
    shops.write_csv(Path("many.csv"), shops.records(shops=[f"Shop {n}" for n in range(700)]))
    rows = phrasemill("report", "many.csv").rows
    assert {row["template_id"]: row["uses"] for row in sql("FROM run_templates")} == uses_in(rows)


def test_the_lines_of_an_outline_are_logged_as_templates(shop_reports, phrasemill, sql):
    Path("outline.txt").write_text("{shop} trades in {town}.")
    phrasemill("report", "records.csv")
    expected = [{"template": "{shop} trades in {town}.", "uses": 20}]
    assert sql("SELECT template, uses FROM run_templates") == expected


def test_a_run_that_its_gate_stops_is_not_logged(shop_reports, phrasemill, sql):
    assert phrasemill("report", "records.csv", "--min-rows", 21).code == 1
    assert sql("FROM runs") == []


def test_the_manuals_queries(shop_reports, phrasemill, sql):
    old = phrasemill("report", "records.csv").rows
    (path,) = (shop_reports / "store" / "runs").iterdir()
    table = pq.read_table(path)
    then = datetime.now(UTC).replace(day=1, tzinfo=None) - timedelta(days=10)
    at = table.column_names.index("delivered")
    pq.write_table(table.set_column(at, "delivered", pa.array([then])), path)
    shops.write_csv(Path("new.csv"), [r | {"owner": "Ines"} for r in shops.records()[:5]])
    new = phrasemill("report", "new.csv").rows

    assert sorted(row["reports"] for row in sql(LAST_MONTH)) == sorted(uses_in(old).values())
    assert [row["partial_pct"] for row in sql(PARTIAL)] == [0, 100]
    assert sql(REJECTED) == []
    rejected = new[0]["templates"][-1]
    assert phrasemill("curate", "reject", rejected).code == 0
    nlg_core.build(shop_reports)
    assert [row["uses"] for row in sql(REJECTED)] == [uses_in(r)[rejected] for r in (old, new)]


APPEND = """
import json, os, sys
from pathlib import Path
from nlg_core.store import run_log
from nlg_core.store.store import Store

if sys.argv[2] == "killed":
    run_log.flush = lambda *paths: os.kill(os.getpid(), 9)
for number in range(10):
    entry = json.loads(sys.argv[3]) | {"run_id": f"{sys.argv[2]}-{number}"}
    run_log.append(Store(Path(sys.argv[1])), entry)
"""


def test_runs_at_once_and_a_killed_one_leave_it_whole(shop_reports, phrasemill):
    phrasemill("report", "records.csv")
    entry = json.dumps(pq.read_table("store/runs").to_pylist()[0], default=str)
    folder = shop_reports.rename(shop_reports.with_name("it's [here]"))
    writers = [
        subprocess.Popen([sys.executable, "-c", APPEND, folder / "store", name, entry])
        for name in ("a", "killed", "b")
    ]
    assert [writer.wait() for writer in writers] == [0, -9, 0]
    with nlg_core.Mill(folder) as mill:
        assert mill.sql("SELECT sum(total) AS total FROM runs") == [{"total": 21 * 20}]


def test_a_log_that_cannot_be_written_only_warns(tmp_path, caplog):
    (tmp_path / "runs").touch()
    run_log.append(Store(tmp_path), {"run_id": "a"})
    assert "not in the log of runs" in caplog.text
