"""The stage that searches for held-out sentences' keywords, and grades what it finds."""

import random
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

from nlg_core.sentences.arrays import Array
from nlg_core.sentences.bank import SentenceBank
from nlg_core.sentences.beam.encoding import Encoder
from nlg_core.sentences.beam.features import FEATURES, describe
from nlg_core.sentences.beam.lexicon import Lexicon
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
_KEYWORDS_SHARE = 0.8  # of a grade


class _Said(NamedTuple):
    """A sentence's words, roles and links."""

    asked: set[object]  # those of the keywords alone
    added: set[object]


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
    return sized and phrases[-1].slot == "end" and len(_names(phrases)) >= max(KEYWORDS)


def _names(phrases: list[Phrase]) -> list[str]:
    words = (word for phrase in phrases for word in phrase.words if word.is_content)
    names = (word.lexeme for word in words if word.lexeme[-2:] in ("/N", "/V", "/J"))
    return list(dict.fromkeys(name for name in names if name[0] != "<"))


def _keywords(lexicon: Lexicon, offers: list[Offer], chance: random.Random) -> tuple[str, ...]:
    """Some of a sentence's lemmas. Like a request's, they belong together: most are linked."""
    heads = {offer.phrase.lexeme for offer in offers}
    links = [(lexicon.name(offer.governor), offer.phrase.lexeme) for offer in offers]
    names = _names([offer.phrase for offer in offers])
    drawn: list[str] = []
    for _ in range(chance.choice(KEYWORDS)):
        left = [name for name in names if name not in drawn]
        near = [a for a in left if any({a, b} == set(link) for b in drawn for link in links)]
        drawn.append(chance.choice(near or [name for name in left if name in heads] or left))
    return tuple(sorted({name[:-2].split()[0] for name in drawn}))


def _query(bank: SentenceBank, search: BeamSearch, steps: Array, seed: int) -> Array | None:
    offers = search.corpus.offers(steps)
    phrases = [offer.phrase for offer in offers]
    chance = random.Random(f"{seed} {steps[0]}")
    request = constrain(Request(words=_keywords(search.lexicon, offers, chance)))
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


def _contents(problem: Problem, found: Replay) -> Iterator[_Said]:
    """What each sentence says."""
    keywords = {reading.number for reading in problem.topic.readings}
    names = {reading.name for reading in problem.topic.readings}
    for nodes, ties in zip(found.nodes, found.ties.reshape(len(found.nodes), -1), strict=True):
        phrases = [problem.offers[node].phrase for node in nodes[nodes >= 0].tolist()]
        said = _Said(set(), set())
        for phrase in phrases:
            for word in (word for word in phrase.words if word.is_content):
                (said.asked if word.lexeme in names else said.added).add(word.lexeme)
            if phrase.lexeme in names:
                said.asked.add((phrase.lexeme, phrase.relation))
        for head, column in ties[ties["head"] >= 0][["head", "column"]].tolist():
            link = problem.heads[head], *problem.columns[column]
            (said.asked if keywords.issuperset(link[::2]) else said.added).add(link)
        yield said


def _grade(candidate: _Said, real: _Said) -> int:
    """The share of the real sentence that a candidate says.

    Giving a keyword another role or link counts against it. A filler can seldom be the real one,
    so a different filler doesn't, or the ranker would learn to say as little as it can.
    """
    right, wrong = len(candidate.asked & real.asked), len(candidate.asked ^ real.asked)
    extra = len(candidate.added & real.added) / max(1, len(real.added))
    alike = _KEYWORDS_SHARE * right / max(1, right + wrong) + (1 - _KEYWORDS_SHARE) * extra
    return round(GRADES * alike)
