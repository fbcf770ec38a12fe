import random
from pathlib import Path

import kenlm
import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from nlg_core.sentences.ngrams.estimate import estimate
from nlg_core.sentences.ngrams.kenlm_file import ModelFile
from nlg_core.sentences.ngrams.lookup import log_probability
from nlg_core.sentences.workspace import workspace

KNOWN = Path(__file__).parents[2] / "fixtures/kneser_ney"


@pytest.fixture(scope="module", params=[("words", 3), ("tags", 4)])
def models(request, tmp_path_factory):
    """Our file, estimated from two shards, and the ARPA file that KenLM's trainer wrote."""
    name, order = request.param
    folder = tmp_path_factory.mktemp(name)
    rows = [["<s>", *line.split(), "</s>"] for line in (KNOWN / f"{name}.txt").open()]
    paths = [str(folder / f"{shard}.parquet") for shard in range(2)]
    for shard, path in enumerate(paths):
        pq.write_table(pa.table({"symbols": (rows[:50], rows[50:])[shard]}), path)
    with workspace(folder) as connection:
        estimate(connection, paths, order, folder / "model.klm")
    return folder / "model.klm", KNOWN / f"{name}.arpa"


def listed(arpa):
    for line in arpa.read_text().splitlines():
        if "\t" in line:
            probability, ngram, *_ = line.split("\t")
            yield ngram.split(), float(probability)


def test_kenlm_reads_every_probability_that_its_trainer_gives(models):
    ours, known = kenlm.Model(str(models[0])), list(listed(models[1]))
    assert len(known) > 100
    for words, expected in known:
        if words != ["<s>"]:
            *_, (probability, length, _) = ours.full_scores(" ".join(words), bos=False, eos=False)
            assert (probability, length) == (pytest.approx(expected, abs=1e-4), len(words))


def test_backing_off_agrees_with_the_trainers_model(models):
    ours, theirs = (kenlm.Model(str(path)) for path in models)
    mapped, chance = ModelFile(models[0]), random.Random(0)
    words = [ngram[0] for ngram, _ in listed(models[1]) if ngram[0][0] != "<"] + ["unseen"] * 20
    for _ in range(500):
        sentence = chance.choices(words, k=chance.randint(0, 8))
        expected = pytest.approx(theirs.score(" ".join(sentence)), abs=1e-4)
        ids = np.array([mapped.id(word) for word in ("<s>", *sentence, "</s>")], np.int32)
        assert ours.score(" ".join(sentence)) == expected
        assert log_probability(mapped.tables, ids, 1, len(ids)) == expected
