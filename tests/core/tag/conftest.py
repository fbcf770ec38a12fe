import csv
import sys

import pytest
import treebank
from processes import run

from nlg_core.ingest.pipeline import ingest
from nlg_core.settings.corpus import CorpusSettings
from nlg_core.settings.tagger import TaggerSettings
from nlg_core.store.runner import LocalRunner
from nlg_core.tag.pipeline import tag


@pytest.fixture(scope="session")
def stanza_folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("stanza")
    training = run(sys.executable, treebank.__file__, folder, cwd=folder, OMP_NUM_THREADS="1")
    assert training.returncode == 0, training.stderr
    return folder


@pytest.fixture
def tag_corpus(tmp_path):
    """Ingest and tag texts by their ids, and return the shards with the runner."""

    def tag_corpus(texts, tagger=None, cache="cache", workers=None):
        with (tmp_path / "corpus.csv").open("w", newline="", encoding="utf-8") as file:
            csv.writer(file).writerows([("id", "text"), *texts.items()])
        runner = LocalRunner(tmp_path / cache, workers)
        shards = ingest(runner, CorpusSettings(path="corpus.csv"), tmp_path).shards
        return tag(runner, shards, tagger or TaggerSettings(), tmp_path), runner

    return tag_corpus
