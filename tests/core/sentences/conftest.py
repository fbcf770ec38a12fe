import pytest
import treebank
import village

import nlg_core
from nlg_core.corpus.shards import Token
from nlg_core.sentences.writer import SentenceOptions, SentenceWriter
from nlg_core.settings.sentences import EvolveSettings, SentenceSettings


@pytest.fixture(scope="session")
def village_bank(tmp_path_factory):
    folder = village.make_project(tmp_path_factory.mktemp("village"))
    nlg_core.build(folder)
    return (folder / "store/current").resolve()


@pytest.fixture(scope="session")
def village_writer(village_bank):
    quick = EvolveSettings(population=200, generations=30)
    return SentenceWriter(village_bank, SentenceSettings(evolve=quick))


@pytest.fixture(scope="session")
def write(village_writer):
    """The rows for one request."""
    return lambda request, **options: list(
        village_writer.write([request], SentenceOptions(**options))
    )


@pytest.fixture(scope="session")
def parse():
    """The tokens of a sentence in `treebank`'s notation."""

    def tokens(tree):
        found, end = [], -1
        for joint, text, tag, head, relation, lemma, entity in treebank.words(tree):
            start = end + (joint == " ")
            end = start + len(text)
            found.append(Token(text, start, end, lemma, tag, entity, head - 1, relation))
        return found

    return tokens
