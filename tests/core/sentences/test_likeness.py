"""The compiled search for a link's nearest others, against the same in plain Python."""

import numpy as np
import pytest

from nlg_core.sentences.bank import SentenceBank
from nlg_core.sentences.beam.lexicon import CLASSES, Lexicon
from nlg_core.sentences.beam.likeness import like_dependents, like_heads

HEADS = ["eat/V", "carry/V", "sleep/V", "apple/N", "zorblax/V"]
COLUMNS = [("object", "cake/N"), ("object", "farmer/N"), ("in", "barn/N"), ("under", "cake/N")]


@pytest.fixture(scope="module")
def lexicon(village_bank):
    return Lexicon(SentenceBank(village_bank))


def numbered(lexicon):
    relations = [lexicon.relations.get(name, -1) for name, _ in COLUMNS]
    return np.array(relations), np.array([lexicon.number(word) for _, word in COLUMNS])


def words(lexicon, kind):
    names = map(lexicon.name, range(len(lexicon.frequencies)))
    return [lexicon.number(name) for name in names if name[0] != "<" and name[-2:] == f"/{kind}"]


def best_three(cosines):
    return sum(sorted([*cosines, 0, 0, 0])[-3:]) / 3


def test_a_word_is_compared_with_the_others_that_a_head_has(lexicon):
    heads, vectors = list(map(lexicon.number, HEADS)), lexicon.vectors

    def expected(head, relation, word):
        others = [n for n in words(lexicon, "N") if lexicon.link(head, relation, n)[0]]
        return best_three(vectors[n] @ vectors[word] for n in others if n != word)

    wanted = [[expected(h, r, lexicon.number(w)) for r, w in COLUMNS] for h in heads]
    found = like_dependents(lexicon, np.array(heads), *numbered(lexicon))
    assert found == pytest.approx(np.array(wanted), abs=1e-5)
    assert found[0, 0] > found[0, 1]  # a cake is more like what is eaten than a farmer is


def test_a_phrase_is_judged_by_the_heads_that_have_it(lexicon):
    cosines = np.random.default_rng(0).uniform(-0.2, 1, len(lexicon.frequencies))

    def expected(kind, relation, word):
        heads = [n for n in words(lexicon, kind) if lexicon.link(n, relation, word)[0]]
        return best_three(cosines[heads])

    wanted = [[expected(kind, r, lexicon.number(w)) for r, w in COLUMNS] for kind in CLASSES]
    found = like_heads(lexicon, cosines, *numbered(lexicon))
    assert found.any() and found == pytest.approx(np.array(wanted), abs=1e-5)
