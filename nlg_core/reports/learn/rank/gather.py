"""Gather the ranker's statistics from the corpus, or from all of it but some records."""

import zlib
from collections import Counter, defaultdict
from itertools import permutations
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
from numpy.typing import NDArray

from nlg_core.reports.fields.facts import views
from nlg_core.reports.learn.bind.texts import read_texts
from nlg_core.reports.learn.rank.counts import count_sequences, slot_order, tokens_of
from nlg_core.reports.learn.rank.overlap import Grams, expected_overlap
from nlg_core.reports.model import said_names
from nlg_core.reports.write.plan.inventory import Inventory
from nlg_core.reports.write.ranker.statistics import POSITIONS, Floats, Statistics, log_rate


def _numbered(values: list[object]) -> NDArray[np.int64]:
    numbers: dict[object, int] = {}
    return np.array([numbers.setdefault(value, len(numbers)) for value in values], dtype=np.int64)


class Gatherer:
    """Reads the templates stage's folder once, for any number of foldings."""

    def __init__(self, folder: Path, inventory: Inventory) -> None:
        self.inventory = inventory
        templates, general = inventory.templates, inventory.profile.general
        self.index = {template.template_id: n for n, template in enumerate(templates)}
        self.tokens = [tokens_of(template.text) for template in templates]
        self.texts = read_texts(folder, sentences=False)
        self.signatures = [
            inventory.signature(views(t.facts, inventory.profile)) for t in self.texts
        ]
        uses = pq.read_table(folder / "uses.parquet")
        self.uses = uses.filter(
            pa.array([key in self.index for key in uses["template_id"].to_pylist()], pa.bool_())
        )
        records = {(text.record.id, text.record.period) for text in self.texts}
        self._writers = max(2.0, len(self.texts) / max(1, len(records)))
        self._grams = Grams(self.tokens)
        sentences: dict[tuple[int, int], list[list[str]]] = defaultdict(list)
        self._said: dict[int, tuple[tuple[str, ...], ...]] = defaultdict(tuple)
        for row in pq.read_table(folder / "tokens.parquet").to_pylist():
            self._said[row["text"]] += (
                tuple(map(general, row["says"]) if row["item"] else row["says"]),
            )
            sentences[row["text"], row["item"] or 0].append(row["tokens"])
        masks = [{(item or ("", 0))[1]: mask for item, mask in s} for s in self.signatures]
        self._gram_texts = self._grams.in_texts(list(sentences.values()))
        self._gram_masks = [masks[text][item] for text, item in sentences]
        self._gram_owners = np.array([text for text, _ in sentences], dtype=np.int64)
        self.concepts = _numbered([template.concept_id for template in templates])
        subject = inventory.profile.subject
        self._groups = _numbered(
            [(*t.says, t.topic == subject, str(t.follows), *t.needs) for t in templates]
        )
        bits = [{1 << zlib.crc32(word.encode()) % 64 for word in t.predicates} for t in templates]
        self._words = np.array(list(map(sum, bits)), dtype=np.uint64)
        led = (f"{{{subject}}}",)
        starts = [tuple(t[: 1 if t[0][0] == "{" else 2]) if t else () for t in self.tokens]
        self._openings = _numbered([led, *starts])[1:]

    def gather(self, kept: NDArray[np.bool_]) -> tuple[Statistics, dict[str, pa.Table]]:
        """The statistics of the texts marked, as arrays and as tables."""
        uses = self.uses.filter(pa.array(kept[self.uses["text"].to_numpy()]))
        tables = count_sequences(uses, self.inventory.templates)
        rows = np.flatnonzero(kept[self._gram_owners])
        masks = [self._gram_masks[row] for row in rows]
        overlap, chances = expected_overlap(
            self.inventory, self._grams, self._gram_texts[rows], masks, self._writers
        )
        own = self._own(uses, tables["slot_sequences"], overlap, chances)
        seen = np.bincount(self._numbers(uses["template_id"]), minlength=len(self.index)) > 0
        written = np.array(
            [t.origin == "written" or t.approved for t in self.inventory.templates], bool
        )
        prior = np.where(seen | written, overlap.mean(axis=1) + 0.05 * log_rate(own), -np.inf)
        moves = tables["transitions"]
        keys = self._numbers(moves["previous_template_id"]) * len(self.index) + self._numbers(
            moves["template_id"]
        )
        pair_keys, places = np.unique(np.append(keys, len(self.index) ** 2), return_inverse=True)
        pair_counts = np.bincount(places, np.append(moves["frequency"].to_numpy(), 0)).astype(
            np.float32
        )
        placed, after = self._placed(tables), self._concept_after(tables)
        arrays = (
            prior.astype(np.float32),
            own,
            placed,
            after,
            pair_keys,
            pair_counts,
            self._field_ranks(kept),
        )
        return Statistics(self.concepts, self._groups, self._openings, self._words, *arrays), tables

    def _numbers(self, keys: pa.ChunkedArray) -> NDArray[np.int64]:
        return np.array([self.index[key] for key in keys.to_pylist()], dtype=np.int64)

    def _own(self, uses: pa.Table, orders: pa.Table, overlap: Floats, chances: Floats) -> Floats:
        size, templates = len(self.index), self.inventory.templates
        numbers = self._numbers(uses["template_id"])
        derived = np.bincount(numbers, minlength=size)
        whole = np.bincount(
            numbers[uses["stands_for"].to_numpy(zero_copy_only=False)], minlength=size
        )
        chances = chances + 5 + 0.01 * len(self.texts)  # so that a narrow template isn't flattered
        order_counts = {tuple(row["slots"]): row["frequency"] for row in orders.to_pylist()}
        columns = [
            np.log1p(whole),
            whole / chances,
            derived / chances,
            *overlap.T,
            [len(tokens) for tokens in self.tokens],
            [len(template.worded) for template in templates],
            [bool(template.topic) for template in templates],
            np.array([order_counts.get(tuple(slot_order(t)), 0) for t in self.tokens]) / chances,
        ]
        return np.array(columns, dtype=np.float32).T.copy()

    def _placed(self, tables: dict[str, pa.Table]) -> Floats:
        size, count = len(self.index), int(self.concepts.max(initial=0)) + 1
        counts = np.zeros((POSITIONS, size), np.float32)
        table = tables["template_positions"]
        positions = np.minimum(table["position"].to_numpy(), POSITIONS - 1)
        np.add.at(
            counts, (positions, self._numbers(table["template_id"])), table["frequency"].to_numpy()
        )
        lengths = np.array([len(tokens) for tokens in self.tokens])
        slots = np.array([len(slot_order(tokens)) for tokens in self.tokens])
        grams = self._grams.templates
        owners = np.repeat(np.arange(size), np.diff(grams.indptr))
        cells = np.unique(
            self.concepts[owners] * grams.shape[1] + grams.indices, return_inverse=True
        )[1]
        placed = []
        for here in counts:
            totals = np.bincount(self.concepts, here, count)[self.concepts]
            mean_slots = np.bincount(self.concepts, here * slots, count)[
                self.concepts
            ] / np.maximum(totals, 1)
            shares = np.bincount(cells, here[owners])[cells] / (totals[owners] + 1)
            columns = [
                here / (totals + 1),
                totals / (here.sum() + 1),
                totals / (np.bincount(self.concepts, counts.sum(axis=0), count)[self.concepts] + 1),
                lengths - (here @ lengths) / max(1, here.sum()),
                slots - mean_slots,
                *self._grams.means(shares).T[:3],
            ]
            placed.append(np.array(columns, dtype=np.float32).T)
        return np.array(placed, dtype=np.float32)

    def _concept_after(self, tables: dict[str, pa.Table]) -> Floats:
        count = int(self.concepts.max(initial=0)) + 1
        after = np.zeros((POSITIONS, count + 1, count), np.float32)
        for row in tables["template_positions"].to_pylist():
            after[0, count, self.concepts[self.index[row["template_id"]]]] += row["frequency"] * (
                row["position"] == 0
            )
        moves = tables["transitions"]
        before, now = (
            self.concepts[self._numbers(moves[name])]
            for name in ("previous_template_id", "template_id")
        )
        np.add.at(
            after,
            (np.minimum(moves["position"].to_numpy(), POSITIONS - 1), before, now),
            moves["frequency"].to_numpy(),
        )
        after /= after.sum(axis=2, keepdims=True) + 1
        return after

    def _field_ranks(self, kept: NDArray[np.bool_]) -> Floats:
        """How often writers say each name before each other, whether or not in a usable way."""
        names = {name: n for n, name in enumerate(said_names(self.inventory.templates))}
        orders: Counter[tuple[int, int]] = Counter()
        for sequence, count in Counter(
            said for text, said in self._said.items() if kept[text]
        ).items():
            first: dict[int, int] = {}
            for place, said in enumerate(sequence):
                first = {names[name]: place for name in said if name in names} | first
            for a, b in permutations(first, 2):
                orders[a, b] += count * (first[a] < first[b])
        before = np.full((len(names), len(names)), 0.5, np.float32)
        for pair, count in orders.items():
            before[pair] += count
        return np.asarray(before / (before + before.T))
