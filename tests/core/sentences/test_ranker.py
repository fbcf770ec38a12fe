import json

import lightgbm
import numpy as np
import pytest
import village

import nlg_core
from nlg_core.sentences.bank import SentenceBank
from nlg_core.sentences.beam import training
from nlg_core.sentences.beam.features import FEATURES
from nlg_core.sentences.beam.rehearsal import GRADES
from nlg_core.sentences.beam.search import BeamSearch
from nlg_core.sentences.beam.supply import Reach
from nlg_core.sentences.constraints import constrain
from nlg_core.sentences.request import Request
from nlg_core.settings.sentences import BeamSettings


def ranker_queries(bank):
    return json.loads((bank / "manifest.json").read_text())["sentences"].get("ranker_queries")


def test_a_build_trains_the_ranker_and_the_search_uses_it(tmp_path, monkeypatch):
    monkeypatch.setattr(training, "_SENTENCES_FOR_A_QUERY", 40)
    nlg_core.build(village.make_project(tmp_path))
    assert ranker_queries(tmp_path / "store/current") >= 30
    with nlg_core.Mill(tmp_path) as mill:
        rows = list(mill.sentences([{"words": ["girl", "egg"]}], top=20, trace=True))
    assert len({row.trace["score"]["ranker"] for row in rows}) > 1
    assert [row.score for row in rows] == sorted((row.score for row in rows), reverse=True)


def test_a_small_corpus_keeps_the_searchs_order(village_bank, write):
    assert not ranker_queries(village_bank)
    assert write({"words": ["girl", "egg"]}, trace=True)[0].trace["score"]["ranker"] == 0


def test_the_ranker_finds_what_decides_the_grades():
    features = np.random.default_rng(0).random((6000, len(FEATURES)), np.float32)
    decisive = features[:, list(FEATURES).index("rarest_role_share")]
    grades = (decisive * GRADES).astype(np.int32)
    text = training.fit(features[:5000], grades[:5000], np.full(100, 50), seed=0)
    scores = lightgbm.Booster(model_str=text).predict(features[5000:], num_threads=1)
    assert decisive[5000:][np.argsort(-scores)[:50]].min() > 0.75
    assert text == training.fit(features[:5000], grades[:5000], np.full(100, 50), seed=0)


@pytest.mark.parametrize("rehearsal", [False, True])
def test_a_rehearsal_retrieves_nothing_that_is_held_out(village_bank, rehearsal):
    search = BeamSearch(SentenceBank(village_bank), BeamSettings(), rehearsal)
    problem = search.pose(constrain(Request(words=("girl", "egg"))), 0, Reach.CORPUS)
    retrieved = [offer.step for offer in problem.offers if offer.governor >= 0]
    assert retrieved
    assert search.corpus.steps["held_out"][retrieved].any() != rehearsal


@pytest.mark.parametrize("sentences", [100, 30_000, 150_000, 10**7])
def test_the_shares_of_a_rehearsal_take_each_sentence_once(sentences):
    taken = sorted(i for share in training.rehearsal_shares(sentences) for i in range(*share))
    assert taken == list(range(len(taken)))
    assert bool(taken) == (sentences > 100)
    assert len(taken) <= 400
