"""One beam search, from constraints to sentences."""

import itertools
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from nlg_core.sentences import english
from nlg_core.sentences.arrays import Array
from nlg_core.sentences.bank import SentenceBank
from nlg_core.sentences.beam import grammar, kernel, weights
from nlg_core.sentences.beam.affinity import Affinity
from nlg_core.sentences.beam.cast import Cast
from nlg_core.sentences.beam.encoding import PhraseEncoder, encode_arcs
from nlg_core.sentences.beam.evidence import CHOICE_LINKS
from nlg_core.sentences.beam.lexicon import Lexicon
from nlg_core.sentences.beam.nouns import NounPhrases
from nlg_core.sentences.beam.phrases import Stock
from nlg_core.sentences.beam.small_words import add_small_words
from nlg_core.sentences.beam.verbs import add_verbs
from nlg_core.sentences.constraints import Constraints
from nlg_core.sentences.drafts import Draft, DraftChunk, DraftLink
from nlg_core.sentences.request import MAX_TOKENS, RequestError
from nlg_core.sentences.spelling import marked
from nlg_core.sentences.templates import BEGIN, END, MARK_TAGS
from nlg_core.settings.sentences import BeamSettings

_MARGIN, _RELAXED_MARGIN = 5.0, 14.0
_ROUNDS = 60
_FROM_A_ROUND = 3


class _Setup(NamedTuple):
    """Everything about one request that the compiled search reads, and what its numbers mean."""

    cast: Cast
    relations: list[str]
    stock: Stock
    encoder: PhraseEncoder
    network: kernel.Network
    goal: kernel.Goal
    moods: tuple[int, ...]
    relaxed: bool


class BeamSearch:
    """The search over one bank."""

    def __init__(self, bank: SentenceBank, settings: BeamSettings) -> None:
        self._bank, self._settings = bank, settings
        self._lexicon, self._model = Lexicon(bank), bank.model("words")
        shape = (MAX_TOKENS + 1, kernel.BINS * kernel.BIN_SIZE)
        self._hypotheses = np.zeros(shape, kernel.HYPOTHESIS)

    def drafts(self, constraints: Constraints, seed: int) -> Iterator[Draft]:
        """The best sentences, then those of new searches in which the words used so far cost more."""
        for relaxed in (False, True):
            setup = self._prepare(constraints, seed, relaxed)
            if paths := self._search(setup):
                break
        else:
            raise RequestError(
                "No sentence with a subject and a verb meets these constraints. Widen `tokens` or "
                "`chunk_count`, drop a position or an order, or try --search evolve."
            )
        costs = setup.network.phrases["cost"].copy()
        for _ in range(_ROUNDS):
            yield from (self._draft(setup, path, costs) for path in paths)
            _discourage(setup, paths[0])
            if not (paths := self._search(setup)):
                return

    def _prepare(self, constraints: Constraints, seed: int, relaxed: bool) -> _Setup:
        cast = Cast(self._bank, self._lexicon, constraints, seed, relaxed)
        affinity = Affinity(self._lexicon, cast, relaxed)
        stock = Stock(constraints.forbidden)
        NounPhrases(self._lexicon, cast, affinity, stock).add_all()
        add_verbs(self._lexicon, cast, stock)
        add_small_words(cast, affinity, stock, {chunk.tag for chunk in constraints.chunks})
        encoder = PhraseEncoder(constraints, self._model, affinity.relations)
        _add_loose_words(constraints, stock, encoder)
        network = kernel.Network(
            *encode_arcs(cast, affinity.relations, stock),
            *encoder.encode(stock.phrases),
            affinity.table,
            grammar.STATES.index(grammar.END),
            self._model.id(END),
            weights.REPEAT,
        )
        goal, moods = self._goal(constraints), _moods(constraints)
        return _Setup(cast, affinity.relations, stock, encoder, network, goal, moods, relaxed)

    def _goal(self, constraints: Constraints) -> kernel.Goal:
        places = []
        for wanted in (constraints.needs, constraints.chunks):
            at = np.full(MAX_TOKENS + 1, -1)
            for i, one in enumerate(wanted):
                at[one.at] = i if one.at >= 0 else -1
            after = np.array([one.after for one in wanted], np.int64)
            places.append((at, after, sum(1 << i for i, one in enumerate(wanted) if one.at < 0)))
        least, most = constraints.chunk_count
        pinned = any(chunk.at >= 0 for chunk in constraints.chunks)
        counts = pinned or least > 3 or most < constraints.tokens[1]
        words = self._bank.kenlm("words")
        credit = [
            -max(
                -6,
                *(
                    words.score(word, bos=False, eos=False)
                    for word in (need.key, marked(need.key, "VB"))
                ),
            )
            for need in constraints.needs
        ]
        tokens, chunk_count = constraints.tokens, constraints.chunk_count
        early = np.arange(MAX_TOKENS + 1) <= tokens[0] + weights.SLACK
        reward = np.where(early, weights.TOKEN, weights.LATE_TOKEN).cumsum() - weights.TOKEN
        return kernel.Goal(
            tokens, chunk_count, *places[0], *places[1], counts, np.array(credit, float), reward
        )

    def _search(self, setup: _Setup) -> list[Array]:
        """The best few finished sentences, each as its hypotheses from the first."""
        size = setup.goal.tokens[1] + 1
        hypotheses = self._hypotheses[:size]
        beam = kernel.Beam(
            hypotheses,
            np.full(hypotheses.shape, -np.inf),
            np.full((size, kernel.RIVALRIES), -np.inf),
            np.zeros(len(grammar.ARCS), kernel.HYPOTHESIS),
            np.zeros(2 * MAX_TOKENS, np.int32),
            _RELAXED_MARGIN if setup.relaxed else _MARGIN,
            self._settings.width * (3 if setup.relaxed else 1),
        )
        for row, mood in enumerate(setup.moods):
            hypotheses[0, row] = self._start(setup.cast, mood)
            beam.scores[0, row] = beam.best[0, 0] = 0
        kernel.search(setup.network, setup.goal, beam, self._model.tables)
        flat, scores = hypotheses.reshape(-1), beam.scores.reshape(-1)
        alive = np.flatnonzero(scores > -np.inf)
        ended = alive[flat["state"][alive] == setup.network.end_state]
        paths = []
        for row in ended[np.argsort(-scores[ended], kind="stable")[:_FROM_A_ROUND]]:
            rows = [row]
            while flat[rows[-1]]["parent"] >= 0:
                rows.append(flat[rows[-1]]["parent"])
            paths.append(flat[rows[::-1]])
        return paths

    def _start(self, cast: Cast, mood: int) -> Array:
        start = np.zeros((), kernel.HYPOTHESIS)
        start["parent"], start["flags"], start["agreement"] = -1, mood, grammar.FREE
        start["state"] = grammar.STATES.index(grammar.START)
        start["subject"] = start["verb"] = start["noun"] = cast.index[grammar.ANY]
        start["before"] = start["last"] = self._model.id(BEGIN)
        return start

    def _draft(self, setup: _Setup, path: Array, costs: Array) -> Draft:
        phrases = [setup.stock.phrases[index] for index in path["phrase"][1:]]
        chunks, spelled = [], []
        for phrase in phrases:
            for tag, pieces in phrase.chunks:
                texts = [piece.text for piece in pieces]
                template = self._bank.nearest_template(tag, texts, [piece.tag for piece in pieces])
                chunks.append(
                    DraftChunk(tag, tuple(" ".join(texts).split()), template, phrase.source_id)
                )
                spelled += [word for piece in pieces for word in setup.encoder.spell(piece)]
        parts = {
            "words": self._bank.kenlm("words").score(" ".join(spelled)),
            "links": float(path[-1]["links"]),
            "phrases": float(costs[path["phrase"][1:]].sum()),
            "length": float(setup.goal.reward[sum(len(chunk.words) for chunk in chunks)]),
        }
        steering = (setup.network.phrases["cost"] - np.nan_to_num(costs))[path["phrase"][1:]].sum()
        total = float(path[-1]["score"] - setup.goal.credit.sum() - steering)
        return Draft(
            chunks, parts | {"grammar": total - sum(parts.values())}, self._links(setup, path)
        )

    def _links(self, setup: _Setup, path: Array) -> list[DraftLink]:
        links, entries = [], setup.cast.entries
        for before, step in itertools.pairwise(path):
            place = setup.stock.phrases[step["phrase"]].entry
            for tie in grammar.ARCS[step["arc"]].ties:
                held = entries[before[("subject", "verb", "noun")[tie.register]]]
                new = entries[place if place >= 0 else before["noun"]]
                head, dependent = (new, held) if tie.upward else (held, new)
                awaited = tie.relation == grammar.PREPOSITION
                relation = setup.relations[before["link"]] if awaited else tie.relation
                if relation not in CHOICE_LINKS and held.name != grammar.ANY:
                    found = self._lexicon.link(head.number, relation, dependent.number)
                    links.append(DraftLink(head.name, relation, dependent.name, *found))
        return links


def _moods(constraints: Constraints) -> tuple[int, ...]:
    """The flags to start with: a question, a statement, or either where a word could open one."""
    asked = {need.key for need in constraints.needs} | {chunk.tag for chunk in constraints.chunks}
    first = {need.key for need in constraints.needs if need.at == 0}
    first |= {"what" for chunk in constraints.chunks if chunk.at == 0 and chunk.tag[:1] == "W"}
    if "?" in asked:
        return (grammar.QUESTION,)
    opens = (
        first & (english.AUXILIARIES | english.MODALS) or (asked | first) & english.QUESTION_WORDS
    )
    return (0, grammar.QUESTION) if opens or asked & {"WNP", "WADVP"} else (0,)


def _add_loose_words(constraints: Constraints, stock: Stock, encoder: PhraseEncoder) -> None:
    """Let a word that the grammar has no place for, such as a symbol, stand beside a clause."""
    placed = 0
    for piece in {p for phrase in stock.phrases for _, chunk in phrase.chunks for p in chunk}:
        placed |= encoder.needs_met(piece)
    for i, need in enumerate(constraints.needs):
        if not placed >> i & 1:
            stock.add_word("loose", need.text if need.text in MARK_TAGS else "O", need.text)


def _discourage(setup: _Setup, path: Array) -> None:
    """Make a sentence's words, links and phrases cost more, so that the next search finds another."""
    phrases, entries = setup.network.phrases, setup.cast.entries
    used = Counter(phrases["entry"][path["phrase"][1:]].tolist())
    for place in (place for place in used if place >= 0):
        share = {"keyword": 0.3, "function": 0.4}.get(entries[place].role, 1.0)
        phrases["cost"][phrases["entry"] == place] += weights.USED_BEFORE * share
    phrases["cost"][path["phrase"][1:]] += weights.USED_BEFORE / 4
