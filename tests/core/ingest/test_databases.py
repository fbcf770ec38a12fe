"""The same queries on a DuckDB file and on a real PostgreSQL server."""

import json
import os
import shutil
import socket
import subprocess
import tempfile
import traceback
from pathlib import Path
from urllib.parse import quote

import duckdb
import pytest

from nlg_core.corpus.records import Record
from nlg_core.errors import InputError, PhrasemillError
from nlg_core.ingest.records import read_records, read_with_columns
from nlg_core.settings.corpus import CorpusSettings

PASSWORD = "s3cret:p@ss"
SCHEMA = """
CREATE TYPE mood AS ENUM ('calm', 'on edge');
CREATE TABLE funds (
    id TEXT, period DATE, size DECIMAL(8, 2), is_open BOOLEAN, tags TEXT[], text TEXT
);
INSERT INTO funds VALUES
    ('a', '2024-01-31', 1.10, true, ARRAY['x', 'y'], 'It rose.'),
    ('b', '2024-02-29', NULL, false, NULL, 'It fell.');
"""
A = Record("a", {"period": "2024-01-31", "size": "1.10", "is_open": "yes", "tags": ["x", "y"]})
B = Record("b", {"period": "2024-02-29", "is_open": "no"})


@pytest.fixture(scope="session")
def postgres():
    """The URL of a server on loopback that asks for a password."""
    import psycopg

    initdb = max(Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=shutil.which("initdb"))
    if not initdb:
        pytest.skip("PostgreSQL is not installed")
    user = "postgres" if os.geteuid() == 0 else None  # it refuses to run as root
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "password").write_text(PASSWORD)
        if user:
            shutil.chown(folder, user)

        def run(program, *arguments):
            command = [Path(initdb).with_name(program), "-D", "data", *arguments]
            subprocess.run(command, cwd=folder, user=user, check=True, stdout=subprocess.DEVNULL)

        run(
            "initdb",
            "-U",
            "mill",
            "--pwfile",
            "password",
            "-A",
            "scram-sha-256",
            "-E",
            "UTF8",
            "-N",
        )
        run("pg_ctl", "-l", "log", "-o", f"-h 127.0.0.1 -p {port} -k ''", "-w", "start")
        try:
            url = f"postgresql://mill:{quote(PASSWORD)}@127.0.0.1:{port}/postgres"
            with psycopg.connect(url) as connection:
                connection.execute(SCHEMA)
            yield url
        finally:
            run("pg_ctl", "-m", "immediate", "-w", "stop")


@pytest.fixture(params=["duckdb", "postgres"])
def place(request, tmp_path, monkeypatch):
    if request.param == "postgres":
        monkeypatch.setenv("WAREHOUSE", request.getfixturevalue("postgres"))
        return "env:WAREHOUSE"
    with duckdb.connect(tmp_path / "warehouse.duckdb") as connection:
        connection.execute(SCHEMA)
    return str(tmp_path / "warehouse.duckdb")


def test_a_table(place):
    assert list(read_records(f"{place}#funds")) == [A, B]
    assert read_with_columns(f"{place}#funds", CorpusSettings())[0] == [
        "period",
        "size",
        "is_open",
        "tags",
        "text",
    ]


@pytest.mark.parametrize("condition", ["period = $period", "period = $period::date"])
def test_a_query_file_with_parameters(place, save, tmp_path, condition):
    query = (
        f"-- it's for $nothing\nSELECT * FROM funds WHERE {condition} AND id NOT LIKE '% $x :y';"
    )
    save("month.sql", query)
    params = {"period": "2024-02-29", "unused": "1"}
    assert list(read_records(f"{place}#month.sql", root=tmp_path, params=params)) == [B]


def test_a_parameter_stays_a_value(place):
    source = f"{place}#SELECT * FROM funds WHERE id = $fund"
    assert list(read_records(source, params={"fund": "a' OR '1' = '1"})) == []
    with pytest.raises(InputError, match="--param fund=VALUE"):
        list(read_records(source))


def test_child_rows(place):
    nested = "json_agg(json_build_object('name', id, 'size', size) ORDER BY id)"
    if place.endswith("duckdb"):
        nested = "list({'name': id, 'size': size} ORDER BY id)"
    (record,) = read_records(f"{place}#SELECT {nested} AS top FROM funds")
    assert record.fields == {"top": [{"name": "a", "size": "1.10"}, {"name": "b"}]}


def test_a_time_with_a_zone_falls_in_the_projects_month(place):
    corpus = CorpusSettings(period="seen", timezone="America/New_York")
    (record,) = read_records(f"{place}#SELECT TIMESTAMPTZ '2024-02-01 02:30+00' AS seen", corpus)
    assert record.period == "2024-01-31 21:30-05:00"


@pytest.mark.parametrize("zone", ["UTC", "Asia/Tokyo", "America/New_York"])
def test_the_connections_zone_changes_no_value(postgres, monkeypatch, zone):
    query = (
        "SELECT TIMESTAMPTZ '2025-05-19 00:00+09' AS late, TIMESTAMPTZ '2025-05-19 00:00+00' AS day"
        ", ARRAY[TIMESTAMPTZ '2025-05-19 00:00+09'] AS list"
    )
    monkeypatch.setenv("WAREHOUSE", postgres)
    monkeypatch.setenv("PGTZ", zone)
    expected = {"late": "2025-05-18 15:00Z", "day": "2025-05-19", "list": ["2025-05-18 15:00Z"]}
    with duckdb.connect() as connection:
        connection.execute(f"SET TimeZone = '{zone}'")
        for source in (f"env:WAREHOUSE#{query}", connection.sql(query)):
            assert [record.fields for record in read_records(source)] == [expected]


def test_a_server_with_another_style_of_dates(postgres, monkeypatch):
    monkeypatch.setenv("WAREHOUSE", postgres)
    monkeypatch.setenv("PGDATESTYLE", "SQL, DMY")
    query = "SELECT TIMESTAMPTZ '2024-02-01 02:30+00' AS seen, DATE '01/02/2024' AS day"
    (record,) = read_records(f"env:WAREHOUSE#{query}")
    assert record.fields == {"seen": "2024-02-01 02:30Z", "day": "2024-02-01"}


@pytest.mark.parametrize("command", ["report", "check"])
def test_a_run_sends_its_query_once(postgres, shop_reports, phrasemill, monkeypatch, command):
    from sqlalchemy import Engine, event

    sent = []

    def note(_connection, _cursor, statement, *_):
        sent.append(statement)

    monkeypatch.setenv("WAREHOUSE", postgres)
    query = "SELECT 'Elm Toys' AS shop, '2025-01' AS month, 'York' AS town, 300 AS sales"
    event.listen(Engine, "before_cursor_execute", note)
    try:
        outcome = phrasemill(command, f"env:WAREHOUSE#{query}")
    finally:
        event.remove(Engine, "before_cursor_execute", note)
    assert "no column 'staff'" in outcome.err
    assert sent.count(query) == 1


@pytest.mark.parametrize(
    ("value", "spelt"),
    [
        ("INTERVAL '1 month'", "1 month"),
        ("INTERVAL '14 months 3 days 04:05:06'", "1 year 2 months 3 days 4:05:06"),
        ("INTERVAL '-90 minutes'", "-1:30:00"),
        ("INTERVAL '-2 days'", "-2 days"),
        ("ARRAY[INTERVAL '2 years']", ["2 years"]),
        ("ARRAY['calm', 'on edge']::mood[]", ["calm", "on edge"]),
        ("'calm'::mood", "calm"),
        ("ARRAY[2.3::REAL]", ["2.3"]),
        ("0.1::FLOAT8 + 0.2::FLOAT8", "0.3"),
    ],
)
def test_the_databases_own_types(place, value, spelt):
    (record,) = read_records(f"{place}#SELECT {value} AS x")
    assert record.fields == {"x": spelt}


@pytest.mark.parametrize("kind", ["DATE", "TIMESTAMP", "TIMESTAMPTZ"])
def test_an_infinite_date_fails_its_row_alone(place, kind):
    rows = "('infinity'), ('2024-01-31 12:00'), ('-infinity')"
    first, good, last = read_records(f"{place}#SELECT x::{kind} AS x FROM (VALUES {rows}) t(x)")
    assert good.fields["x"].startswith("2024-0")
    assert "infinite" in first.problem
    assert "infinite" in last.problem


@pytest.mark.parametrize("query", ["SELECT * FROM fnuds", "DELETE FROM funds RETURNING *", ""])
def test_a_wrong_or_writing_query_is_refused(place, query):
    with pytest.raises(InputError, match=r"failed|Say what to read"):
        list(read_records(f"{place}#{query}"))
    assert len(list(read_records(f"{place}#funds"))) == 2


def test_a_corpus_in_a_database_is_cached_by_its_rows_and_leaves_no_secret(
    place, ingested, tmp_path
):
    corpus = ingested(f"{place}#funds", period="period")
    assert corpus.texts == ["It rose.", "It fell."]
    assert json.loads(corpus.documents[0]["fields"]) == A.fields
    assert ingested(f"{place}#funds", period="period").runner.counts["read_files"].ran == 0
    assert not any(b"s3cret" in path.read_bytes() for path in tmp_path.rglob("*") if path.is_file())


def test_the_url_can_come_from_a_block(postgres):
    assert list(read_records("block:dw#funds", secrets={"dw": postgres}.get)) == [A, B]


@pytest.mark.parametrize("password", ["s3cret-wrong", PASSWORD])  # the second is not escaped
def test_no_error_shows_the_password(postgres, monkeypatch, password):
    monkeypatch.setenv("WAREHOUSE", postgres.replace(quote(PASSWORD), password))
    with pytest.raises(PhrasemillError, match="env:WAREHOUSE") as caught:
        list(read_records("env:WAREHOUSE#funds"))
    shown = "".join(traceback.format_exception(caught.value))
    assert "s3cret" not in shown
    assert "ss@" not in shown


@pytest.mark.parametrize(
    "url", ["postgresql://mill:s3cret@127.0.0.1/x", "mssql://127.0.0.1/?PWD=s3cret"]
)
def test_a_password_in_the_source_is_refused(url):
    with pytest.raises(InputError, match="environment variable") as caught:
        list(read_records(f"{url}#funds"))
    assert "s3cret" not in str(caught.value)


def test_an_unset_variable_is_named(monkeypatch):
    monkeypatch.delenv("WAREHOUSE", raising=False)
    with pytest.raises(InputError, match="Set the environment variable WAREHOUSE"):
        list(read_records("env:WAREHOUSE#funds"))
