"""One evolutionary search, from constraints to sentences."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from nlg_core.sentences.arrays import Array
from nlg_core.sentences.bank import SentenceBank
from nlg_core.sentences.constraints import Constraints
from nlg_core.sentences.drafts import Draft, DraftChunk
from nlg_core.sentences.evolve.filling import Choice, choice, fill, fillers, mend_articles
from nlg_core.sentences.evolve.fitness import PARTS, make_scorer, make_shares
from nlg_core.sentences.evolve.keywords import Keyword, read_keyword
from nlg_core.sentences.evolve.layout import Layout
from nlg_core.sentences.evolve.population import Population, evolve
from nlg_core.sentences.evolve.slots import (
    MEMO_SIZE,
    UNUSABLE,
    Needs,
    Slots,
    host_needs,
    place,
    read_key,
)
from nlg_core.sentences.request import RequestError
from nlg_core.sentences.templates import CHUNK_TAGS, MAX_CHUNK_TOKENS
from nlg_core.settings.sentences import EvolveSettings


class Evolution(NamedTuple):
    """A finished search."""

    population: Population
    history: Array  # the elite's best and mean fitness, from generation 0
    keywords: list[Keyword]
    needs: Needs
    slots: Slots


class EvolveSearch:
    """The search over one bank."""

    def __init__(self, bank: SentenceBank, settings: EvolveSettings) -> None:
        self._bank, self._settings = bank, settings
        self._templates = bank.table("templates")
        self._scorer = make_scorer(bank, settings.weights)
        self._damped = self._templates["frequency"] ** np.float32(settings.damping)

    def drafts(self, constraints: Constraints, seed: int) -> Iterator[Draft]:
        """The last generation's elite with words filled in, the fittest first."""
        evolution = self.run(constraints, seed)
        population = evolution.population
        for row in population.order[: population.elite]:
            yield self._draft(evolution, row, constraints, seed)

    def run(self, constraints: Constraints, seed: int) -> Evolution:
        """Evolve a population that meets the constraints."""
        for loosely in (False, True):
            keywords = [read_keyword(self._bank, need, loosely) for need in constraints.needs]
            needs, slots = self._needs(constraints, keywords), self._slots()
            if fault := self._fault(constraints, needs):
                continue
            population = self._population(constraints.tokens[1])
            history = np.zeros((self._settings.generations + 1, 2))
            if evolve(population, self._scorer, _layout(constraints), slots, needs, history, seed):
                return Evolution(population, history, keywords, needs, slots)
        raise RequestError(
            fault
            or "No arrangement of the bank's templates meets these positions, orders and "
            "lengths together. Widen `tokens` or `chunk_count`, or drop a position."
        )

    def _fault(self, constraints: Constraints, needs: Needs) -> str:
        """Name a word or chunk that no template can supply."""
        for i, need in enumerate(constraints.needs):
            if not (needs.by_template & 1 << i).any():
                return f'The bank has no template with a place for "{need.text}".'
        for index, chunk in enumerate(constraints.chunks):
            held = {i: n.text for i, n in enumerate(constraints.needs) if n.chunk == index}
            wanted = sum(1 << i for i in held)
            fits = needs.by_template & wanted == wanted
            if chunk.tag:
                fits &= self._templates["tag"] == CHUNK_TAGS.index(chunk.tag)
            if not fits.any():
                words = "".join(f' with "{text}"' for text in held.values())
                return f"The bank has no {chunk.tag or 'single'} chunk{words}."
        return ""

    def _needs(self, constraints: Constraints, keywords: list[Keyword]) -> Needs:
        by_symbol = np.where(self._bank.table("symbols")["fillable"], 0, UNUSABLE).astype(np.int32)
        for word in constraints.forbidden:
            for use in self._bank.uses(word):
                if not fillers(self._bank, use.symbol, constraints.forbidden):
                    by_symbol[use.symbol] = UNUSABLE
        for i, keyword in enumerate(keywords):
            by_symbol[keyword.symbols] |= 1 << i
        by_template = np.zeros(len(self._damped), np.int32)
        host_needs(self._templates["symbols"], by_symbol, by_template)
        rows = [(len(need.words), need.at, need.after, need.chunk) for need in constraints.needs]
        width, at, after, chunk = np.array(rows, np.int64).reshape(-1, 4).T.copy()
        pinned = sum(1 << i for i, need in enumerate(constraints.needs) if need.at >= 0)
        return Needs(by_symbol, by_template, width, at, after, chunk, pinned)

    def _slots(self) -> Slots:
        templates = self._templates
        room = 16 * len(self._damped) + 100_000  # memory that is never written to costs nothing
        return Slots(
            templates["tokens"].searchsorted(np.arange(MAX_CHUNK_TOKENS + 2, dtype=np.int32)),
            *(templates["tag"], templates["frequency"], self._damped, templates["symbols"]),
            float(self._settings.damping),
            keys=np.zeros(MEMO_SIZE, np.int64),
            spans=np.zeros((MEMO_SIZE, 2), np.int32),
            choices=np.empty((room, 2), np.int32),
            odds=np.empty(room, np.float32),
            used=np.zeros(2, np.int64),
            placed=np.zeros(MAX_CHUNK_TOKENS, np.int64),
            sums=np.zeros((32, 2)),
            stack=np.empty(len(self._damped), np.int32),
        )

    def _population(self, most_slots: int) -> Population:
        settings, size = self._settings, self._settings.population
        elite = (size + 1) // 2 - round(settings.restarts * size)
        floors = (round(settings.blank_variety * size), round(settings.construction_variety * size))
        genes, configurations = np.zeros((2, size, most_slots), np.int32)
        count, kinds = np.zeros(size, np.int64), np.zeros((size, 2), np.int64)
        shares = make_shares(size, most_slots + 1)
        scores, order = np.zeros(size), np.arange(size)
        return Population(genes, configurations, count, scores, shares, kinds, order, elite, floors)

    def _draft(self, evolution: Evolution, row: int, constraints: Constraints, seed: int) -> Draft:
        population, templates = evolution.population, self._templates
        genes = population.genes[row, : population.length[row]]
        places: list[list[Choice]] = []
        fixed: list[bool] = []
        for template, configuration in zip(genes, population.configurations[row], strict=False):
            wanted, start = read_key(int(evolution.slots.keys[configuration]))
            place(evolution.slots, evolution.needs, int(template), wanted, start)
            symbols = templates["symbols"][template, : templates["tokens"][template]]
            for symbol, need in zip(symbols.tolist(), evolution.slots.placed, strict=False):
                fixed.append(need >= 0)
                if need < 0:
                    places.append(fillers(self._bank, symbol, constraints.forbidden))
                else:
                    keyword = evolution.keywords[need]
                    places.append([choice(self._bank, keyword.text, keyword.tag, "")])
        ends = np.cumsum(templates["tokens"][genes])
        starts = ends - templates["tokens"][genes]
        words = fill(self._bank, places, (starts + templates["head"][genes]).tolist(), seed)
        mend_articles(words, fixed, constraints.forbidden)
        chunks = [
            DraftChunk(
                CHUNK_TAGS[templates["tag"][template]],
                tuple(" ".join(words[start:end]).split()),
                templates["template_id"][template].decode(),
            )
            for template, start, end in zip(genes, starts, ends, strict=True)
        ]
        return Draft(chunks, _parts(population.shares[row, : len(genes) + 1]))


def _parts(shares: Array) -> dict[str, float]:
    parts = dict.fromkeys(PARTS.values(), 0.0)
    for part, term in zip(PARTS.values(), shares.sum(axis=0, dtype=float).tolist(), strict=True):
        parts[part] += term
    return parts


def _layout(constraints: Constraints) -> Layout:
    needs, chunks = constraints.needs, constraints.chunks
    extra = sum(len(need.words) - 1 for need in needs)
    least = max(constraints.tokens[0] - extra, len(needs), 1)
    pinned = sorted((need.at, i) for i, need in enumerate(needs) if need.at >= 0)
    return Layout(
        (least, constraints.tokens[1] - extra),
        constraints.chunk_count,
        MAX_CHUNK_TOKENS,
        np.array([CHUNK_TAGS.index(chunk.tag) if chunk.tag else -1 for chunk in chunks], np.int64),
        np.array([chunk.at for chunk in chunks], np.int64),
        any(chunk.after for chunk in chunks),
        np.array([i for _, i in pinned], np.int64),
        np.zeros((constraints.tokens[1], 5), np.int64),
        np.zeros(len(chunks), np.int64),
    )
