"""Shards, and the join of documents with their records."""

import json
from pathlib import Path

import duckdb
import pyarrow.parquet as pq
import pytest

from nlg_core.errors import InputError
from nlg_core.ingest.keys import keys_from_name
from nlg_core.ingest.pipeline import preview
from nlg_core.ingest.sources import relocate
from nlg_core.settings.corpus import CorpusSettings
from nlg_core.store import database

JOIN = {"records": "table.csv", "on": ["fund", "period"], "entity": "fund", "period": "period"}


@pytest.mark.parametrize(
    ("name", "pattern", "keys"),
    [
        ("alder_2024-03.docx", None, ("alder", "2024-03")),
        ("big_cap_2024_03.md", None, ("big_cap", "2024_03")),
        ("2024-03 Big Cap.html", None, ("Big Cap", "2024-03")),
        ("top-100-March-2024.md.gz", None, ("top-100", "March-2024")),
        ("alder/2024Q1.md", None, ("alder", "2024Q1")),
        ("alder_p7.md", None, ("alder", "p7")),
        ("H1_2024-03.md", None, ("H1", "2024-03")),
        ("alder.md", None, None),
        ("Note big-cap-2024-03 v2.docx", "note {fund}-{period} v*", ("big-cap", "2024-03")),
        ("old/alder/2024-03.md", "{fund}/{period}.md", ("alder", "2024-03")),
        ("alder.md", "{fund}_{period}", None),
    ],
)
def test_keys_from_a_file_name(name, pattern, keys):
    found = keys_from_name(name, pattern, ["fund", "period"], "period")
    assert (found and (found["fund"], found["period"])) == keys


@pytest.mark.parametrize("period", ["2024-03", "March 2024", "31/03/2024"])
def test_a_document_finds_its_record_however_the_keys_are_spelt(ingested, save, period):
    save("docs/big-cap_2024-03.md", "It rose.")
    save("table.csv", f"Fund,Period,size\nAlder,{period},1\nBig Cap,{period},2\n")
    (document,) = ingested("docs", **JOIN).documents
    assert (document["entity"], document["period"][:7]) == ("Big Cap", "2024-03")
    fields = json.loads(document["fields"])
    assert (fields["fund"], fields["size"]) == ("Big Cap", "2")


def test_documents_without_one_record_are_listed(ingested, save):
    for name in ("alder_2024-01", "alder_2024-02", "alder_2024-03", "notes"):
        save(f"docs/{name}.md", "It rose.")
    save("table.csv", "fund,period,size\nalder,2024-01,1\nalder,2024-03,2\nalder,2024-03,3\n")
    corpus = ingested("docs/*.md", **JOIN)
    assert [document["source"] for document in corpus.documents] == ["alder_2024-01.md"]
    unmatched_documents = pq.read_table(corpus.summary / "tables/unmatched_documents.parquet")
    assert [tuple(row.values()) for row in unmatched_documents.to_pylist()] == [
        ("alder_2024-02.md", "fund=alder, period=2024-02", "no record"),
        ("alder_2024-03.md", "fund=alder, period=2024-03", "several records"),
        ("notes.md", "", "no keys"),
    ]
    (warning,) = json.loads((corpus.summary / "manifest.json").read_text())["warnings"]
    assert "alder_2024-02.md" in warning
    bank = duckdb.connect()
    bank.from_arrow(unmatched_documents).create("unmatched_documents")
    database.run(bank, "ingest/comments")
    assert all(comment for (comment,) in bank.sql("SELECT comment FROM duckdb_columns").fetchall())


def test_no_match_at_all_is_an_error_that_shows_the_keys(save, tmp_path):
    save("docs/note_alder_2024-01.md", "It rose.")
    save("table.csv", "fund,period\nalder,2024-01\n")
    with pytest.raises(InputError, match=r"fund=note_alder.*`pattern`"):
        preview(CorpusSettings(path="docs", **JOIN), tmp_path)
    (record,) = preview(
        CorpusSettings(path="docs", pattern="note_{fund}_{period}", **JOIN), tmp_path
    )
    assert record.id == "alder/2024-01"


def test_a_table_of_texts_joins_by_its_columns(ingested, save):
    save("texts.csv", "id,text\n007,It rose.\n8,It fell.\n")
    save("table.jsonl", '{"id": 8, "top": [{"name": "X"}]}\n{"id": 7, "size": 1}')
    documents = ingested("texts.csv", records="table.jsonl", on=["id"]).documents
    fields = [json.loads(document["fields"]) for document in documents]
    assert fields == [{"size": "1"}, {"top": [{"name": "X"}]}]


def test_a_pattern_alone_gives_the_entity_and_period(ingested, save):
    save("docs/alder March 2024.md", "It rose.")
    with pytest.raises(InputError, match="no columns for `entity`"):
        ingested("docs", entity="fund")
    (document,) = ingested(
        "docs", pattern="{fund} {month}", entity="fund", period="month"
    ).documents
    assert (document["entity"], document["period"]) == ("alder", "2024-03")


def test_an_edited_record_reaches_the_shards(ingested, save):
    save("docs/alder_2024-01.md", "It rose.")
    for size in ("1", "2"):
        save("table.csv", f"fund,period,size\nalder,2024-01,{size}\n")
        assert json.loads(ingested("docs", **JOIN).documents[0]["fields"])["size"] == size
    assert ingested("docs", **JOIN).runner.counts["read_files"].ran == 0


def test_texts_of_one_record_are_all_kept_under_ids_of_their_own(ingested, save):
    save("in/a.csv", "id,text\nr,One went.\nr,Two went.\nr#2,Three went.\n")
    save("in/b.csv", "id,text\nr,Four went.\n")
    save("in/c.png", "")
    corpus = ingested("in")
    assert [document["record_id"] for document in corpus.documents] == ["r", "r", "r#2", "r"]
    assert len({document["document_id"] for document in corpus.documents}) == 4
    assert corpus.drops == {"file of no known format": 1}


def test_adding_a_document_leaves_most_shards_as_they_were(ingested, save, monkeypatch):
    monkeypatch.setattr("nlg_core.ingest.sharding.SHARD_CHARACTERS", 500)
    rows = [f"r{number},Shop {number} sold bread.\n" for number in range(500)]

    def shards(rows):
        save("a.csv", "id,text\n" + "".join(rows))
        return {(shard / "paragraphs.parquet").read_bytes() for shard in ingested("a.csv").shards}

    before, after = shards(rows), shards(["new,A new shop opened in the spring.\n", *rows])
    assert len(before) > 12
    assert len(after - before) <= 2


@pytest.mark.parametrize(
    ("source", "moved"),
    [
        ("docs/*.md", "../docs/*.md"),
        ("/data/a.csv", "/data/a.csv"),
        ("book.xlsx#Shops", "../book.xlsx#Shops"),
        ("w.duckdb#q.sql", "../w.duckdb#../q.sql"),
        ("env:URL#SELECT a / b FROM t", "env:URL#SELECT a / b FROM t"),
    ],
)
def test_relocating_a_source(source, moved):
    assert relocate(source, Path("/home"), Path("/home/project")) == moved
