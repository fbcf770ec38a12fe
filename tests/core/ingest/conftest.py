from types import SimpleNamespace

import pyarrow.parquet as pq
import pytest

from nlg_core.ingest.pipeline import ingest
from nlg_core.ingest.records import read_records
from nlg_core.settings.corpus import CorpusSettings
from nlg_core.store.runner import LocalRunner


@pytest.fixture
def save(tmp_path):
    def save(name, content):
        (path := tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return save


@pytest.fixture
def read(save):
    """The records of a file with this content."""

    def read(content, name="records.csv", **settings):
        return list(read_records(save(name, content), CorpusSettings(**settings)))

    return read


@pytest.fixture
def ingested(tmp_path):
    """What ingesting a path in the test's folder gives."""

    def ingested(path, **settings):
        runner = LocalRunner(tmp_path / ".cache")
        shards, summary, _ = ingest(runner, CorpusSettings(path=path, **settings), tmp_path)
        documents, paragraphs = (
            [row for shard in shards for row in pq.read_table(shard / name).to_pylist()]
            for name in ("documents.parquet", "paragraphs.parquet")
        )
        return SimpleNamespace(
            shards=shards,
            summary=summary,
            runner=runner,
            drops=runner.drops(),
            documents=documents,
            texts=[row["text"] for row in paragraphs],
            passages=[(row["section"], row["text"]) for row in paragraphs],
        )

    return ingested
