"""The stage that searches for held-out sentences' keywords, and grades what it finds."""

import math
import random
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from nlg_core.sentences.arrays import Array
from nlg_core.sentences.bank import SentenceBank
from nlg_core.sentences.beam.encoding import Encoder
from nlg_core.sentences.beam.features import FEATURES, describe
from nlg_core.sentences.beam.network import Route
from nlg_core.sentences.beam.phrases import Phrase
from nlg_core.sentences.beam.problem import Problem
from nlg_core.sentences.beam.replay import Replay, replay
from nlg_core.sentences.beam.retrieval import Corpus, Offer
from nlg_core.sentences.beam.search import BeamSearch
from nlg_core.sentences.beam.shapes import STATEMENT
from nlg_core.sentences.beam.supply import Reach
from nlg_core.sentences.constraints import Constraints, constrain
from nlg_core.sentences.request import Request
from nlg_core.settings.sentences import BeamSettings

GRADES = 10
KEYWORDS = (2, 3, 3, 4)

_TOKENS = range(8, 21)
_WIDTH = 300


def rehearse(out: Path, share: list[int], parts: list[Path], seed: int) -> None:
    """Write the features and grades of some held-out sentences' candidates, the real one first.

    `share` is the start, stop and step of the sentences to take, and `parts` make up the bank.
    """
    bank = SentenceBank(*parts)
    search = BeamSearch(bank, BeamSettings(width=_WIDTH), rehearsal=True)
    sentences = held_out_sentences(search.corpus, seed)[slice(*share)]
    queries = [q for steps in sentences if (q := _query(bank, search, steps, seed)) is not None]
    rows = np.concatenate([np.zeros((0, len(FEATURES) + 1), np.float32), *queries])
    np.save(out / "features.npy", rows[:, :-1])
    np.save(out / "grades.npy", rows[:, -1].astype(np.int32))
    np.save(out / "sizes.npy", np.array(list(map(len, queries)), np.int32))


def held_out_sentences(corpus: Corpus, seed: int) -> list[Array]:
    """The steps of each held-out sentence that the beam could have written, in a seeded order."""
    steps = np.flatnonzero(corpus.steps["held_out"] & corpus.steps["whole"])
    sources = corpus.steps["source_id"][steps]
    sentences = np.split(steps, np.flatnonzero(sources[1:] != sources[:-1]) + 1)
    random.Random(seed).shuffle(sentences)
    return [one for one in sentences if _is_model([o.phrase for o in corpus.offers(one)])]


def _is_model(phrases: list[Phrase]) -> bool:
    sized = sum(len(phrase.words) for phrase in phrases) in _TOKENS
    return sized and phrases[-1].slot == "end" and len(_lemmas(phrases)) >= max(KEYWORDS)


def _lemmas(phrases: list[Phrase]) -> list[str]:
    words = (word for phrase in phrases for word in phrase.words if word.is_content)
    names = (word.lexeme for word in words if word.lexeme[-2:] in ("/N", "/V", "/J"))
    return list(dict.fromkeys(name[:-2].split()[0] for name in names if name[0] != "<"))


def _query(bank: SentenceBank, search: BeamSearch, steps: Array, seed: int) -> Array | None:
    phrases = [offer.phrase for offer in search.corpus.offers(steps)]
    chance = random.Random(f"{seed} {steps[0]}")
    request = constrain(
        Request(words=tuple(chance.sample(_lemmas(phrases), chance.choice(KEYWORDS))))
    )
    problem = search.pose(request, request.seed(seed), Reach.CORPUS)
    if not problem or not (paths := search.find(problem, request, Reach.CORPUS)):
        return None
    if not (real := _real(bank, search, problem, request, phrases)):
        return None
    found = replay(problem, paths)
    [wanted] = _contents(*real)
    grades = [GRADES, *(_grade(one, wanted) for one in _contents(problem, found))]
    return np.column_stack([np.vstack([describe(*real), describe(problem, found)]), grades])


def _real(
    bank: SentenceBank,
    search: BeamSearch,
    posed: Problem,
    request: Constraints,
    phrases: list[Phrase],
) -> tuple[Problem, Replay] | None:
    """The real sentence as the search would score it, unless it has a shape too rare to keep."""
    shapes, state = posed.shapes, posed.shapes.states[STATEMENT]
    for phrase in phrases:
        slot = shapes.slots.get(phrase.slot)
        if slot is None or (state := shapes.following[state, slot]) < 0:
            return None
    encoder = Encoder(search.lexicon, search.wording, posed.vetting, request)
    offers = [(Offer(phrase, step=i), 0.0) for i, phrase in enumerate(phrases)]
    words = bank.model("words")
    problem = Problem(
        search.lexicon, posed.topic, encoder, shapes, [STATEMENT], offers, words, True
    )
    nodes = np.argsort([offer.step for offer in problem.offers]).tolist()
    return problem, replay(problem, [Route(problem.starts[0], nodes)])


def _contents(problem: Problem, found: Replay) -> Iterator[tuple[set[object], int]]:
    """What each sentence says, and its length: its heads, their roles and their links."""
    for nodes, ties in zip(found.nodes, found.ties.reshape(len(found.nodes), -1), strict=True):
        phrases = [problem.offers[node].phrase for node in nodes[nodes >= 0].tolist()]
        items: set[object] = {
            word.lexeme for one in phrases for word in one.words if word.is_content
        }
        items |= {
            (phrase.lexeme, phrase.role, phrase.relation) for phrase in phrases if phrase.lexeme
        }
        for head, column in ties[ties["head"] >= 0][["head", "column"]].tolist():
            items.add((problem.heads[head], problem.columns[column]))
        yield items, sum(len(phrase.words) for phrase in phrases)


def _grade(candidate: tuple[set[object], int], real: tuple[set[object], int]) -> int:
    """How much the two sentences say alike, as Dice's coefficient, less for a different length."""
    lengths = min(candidate[1], real[1]) / max(candidate[1], real[1])
    alike = 2 * len(candidate[0] & real[0]) / (len(candidate[0]) + len(real[0]))
    return round(GRADES * alike * math.sqrt(lengths))
