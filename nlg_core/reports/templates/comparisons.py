"""Learn wording that depends on a sign, on a comparison of two facts, or on its size."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from nlg_core.reports.align.texts import Word
from nlg_core.reports.fields.pairs import is_yardstick, name_words
from nlg_core.reports.language import english
from nlg_core.reports.language.conditions import Condition
from nlg_core.reports.language.expressions import inputs
from nlg_core.reports.templates.evidence import Evidence, Finding, Rows, surprise
from nlg_core.reports.templates.measures import (
    UNKNOWN,
    UNORDERED,
    Measure,
    find_measures,
    written_together,
)
from nlg_core.reports.templates.sizes import best_bound, seen_ranges
from nlg_core.reports.templates.surroundings import Key, mirror, slot_inputs, word_keys
from nlg_core.reports.templates.tree import is_content, is_in, token
from nlg_core.reports.templates.units import Pattern

_PRECISION = 0.9
_PREDICATES = ("VB", "JJ", "RB", "IN", "RP")


@dataclass
class _Learned:
    signs: dict[Measure, int] = field(default_factory=dict)  # shown by the evidence
    conditions: list[Condition] = field(default_factory=list)
    sized: bool = False


def _bands(word: Word) -> list[Condition]:
    """The conditions that hold a word to a range of one number."""
    return [c for c in word.conditions if c.operator in ("<=", ">=") and len(c.inputs) == 1]


def _is_understood(word: Word, learned: _Learned) -> bool:
    """Whether a word says no more than its conditions do."""
    if is_in(word, english.CONTINUITY):  # "still below target" is also about last time
        return any(name_words(m.second) & {*english.EARLIER, "prev", "old"} for m in learned.signs)
    if token(word) in ("high", "low"):  # "a season high" is measured against more than one figure
        return False
    compares = is_in(word, english.COMPARISONS) or word.tag in ("JJR", "RBR")
    return compares and (learned.sized or not is_in(word, english.DEGREE))


class Comparisons:
    """The words of a corpus that depend on how two facts stand."""

    def __init__(self, patterns: Sequence[Pattern], evidence: Evidence) -> None:
        self._evidence = evidence
        slots = {w.slot.expression for pattern in patterns for w in pattern.words if w.slot}
        neighbours = written_together(patterns)
        self._measures = find_measures(evidence, {*map(inputs, slots), *neighbours})
        self._signs = np.array([m.signs for m in self._measures], dtype=np.int8).T
        self._lookalikes: dict[str, list[Measure]] = defaultdict(list)
        for measure in self._measures:
            alike = is_yardstick(measure.second) or measure.of_twins
            if alike and not measure.turn and (measure.signs == 1).mean() < 0.3:
                for name in measure.facts:
                    self._lookalikes[name].append(measure)
        self._uses: dict[Key, list[int]] = defaultdict(list)
        for pattern in patterns if self._measures else ():
            for index, word in enumerate(pattern.words):
                for key in word_keys(pattern.words, index) if is_content(word) else ():
                    self._uses[key] += pattern.units
        self._learned = {key: self._test(key) for key, uses in self._uses.items() if len(uses) >= 4}
        # Where some wording depends on a measure, other wording may, with too few uses to show it.
        derived = {frozenset(pair) for pair in (*map(inputs, slots), *neighbours)}
        shown = {measure for learned in self._learned.values() for measure in learned}
        self._live = [
            m for m in self._measures if m in shown or (m.facts in derived and m.second != "0")
        ]
        self._results: dict[tuple[Key, tuple[tuple[Measure, int], ...]], _Learned] = {}
        self._findings: dict[tuple[str, Condition], Rows] = {}

    def _nearness(self, key: Key, measure: Measure) -> int:
        """How many of a measure's facts a word stands by. Between two sides' names, any may do."""
        near, twins = slot_inputs(key), self._evidence.twins
        if measure.of_twins and len(near & twins.keys()) == 2:
            fields = self._evidence.profile.fields
            if all(fields[name].type != "number" for name in near & twins.keys()):
                return 1
        return len(measure.facts & near)

    def _test(self, key: Key) -> dict[Measure, int]:
        """The signs that a key's uses share beyond chance, each beyond those before it."""
        rows = self._evidence.rows(self._uses[key])
        peers = self._evidence.peers(rows)
        counts = np.stack([(self._signs[rows] == sign).sum(axis=0) for sign in range(3)])
        known = counts.sum(axis=0)
        shares = counts.max(axis=0) / np.maximum(known, 1)
        found: dict[Measure, int] = {}
        hopeful = np.flatnonzero((shares >= _PRECISION) & (known >= 0.6 * len(rows)))
        for index in sorted(
            hopeful, key=lambda n: (-round(shares[n] * 25), -self._nearness(key, self._measures[n]))
        ):
            measure, sign = self._measures[index], int(counts[:, index].argmax())
            signs = measure.signs[peers & self._within(measure, rows) if measure.loose else peers]
            expected = int(np.sum(signs == sign)) / max(1, int(np.sum(signs != UNKNOWN)))
            independent = self._evidence.support(rows[measure.signs[rows] != UNKNOWN])
            needed = 4 if self._nearness(key, measure) else 5 + math.log(len(self._measures))
            if expected < 0.95 and surprise(independent, shares[index], expected) >= needed:
                found[measure] = sign
                peers = peers & (measure.signs == sign)
        return found

    def _within(self, measure: Measure, rows: Rows) -> NDArray[np.bool_]:
        """Marks the rows whose two figures are in the ranges that some rows' are.

        "Overcast" needs much cloud. That the cloud is then above the temperature adds nothing.
        """
        inside = np.ones(len(measure.signs), dtype=bool)
        for values in map(self._evidence.numbers, measure.facts):
            low, high = np.nanquantile(values[rows], (0.02, 0.98), method="nearest")
            inside &= (values >= low) & (values <= high)
        return inside

    def mark(self, words: list[Word]) -> None:
        """Give words their conditions, and vouch for words of comparison whose sense is known."""
        named = slot_inputs([token(word) for word in words])
        for index, word in enumerate(words):
            if not is_content(word) or not self._measures or (word.vouched and not _bands(word)):
                continue
            keys = word_keys(words, index)
            signs = dict(self._learned.get(keys[0], {}))
            for key in keys[1:] if not signs else ():
                # A wider key speaks for this use only if it is about this sentence's facts.
                wider = self._learned.get(key, {})
                signs |= {
                    m: s
                    for m, s in wider.items()
                    if m.facts & named and self._agrees(keys[0], m, s)
                }
            learned = self._learn(keys, word, signs or self._by_sense(keys[0], word, words, named))
            compared = {name for m in learned.signs if not m.loose for name in m.facts}
            # "Profit" needs a sign, and not the band of values that it happened to be seen with.
            needless = [band for band in _bands(word) if band.left in compared]
            if word.vouched and not needless:
                continue
            if not is_in(word, english.DEGREE | english.JUDGEMENTS):
                word.conditions = tuple(c for c in word.conditions if c not in needless)
            word.conditions += tuple(learned.conditions)
            if learned.signs:
                word.compares = next(iter(learned.signs)).name
                relevant = self._is_relevant(words, index, keys[0], learned)
                word.vouched |= relevant and _is_understood(word, learned)

    def mark_coincidences(self, pattern: Pattern) -> None:
        """Where a figure always equalled its yardstick or twin, either may be what the words give.

        "Leakage was on target at {target}%" is true only while the two are equal.
        """
        rows = self._evidence.rows(pattern.units)
        for word in pattern.words if not pattern.flat else ():
            for measure in self._lookalikes.get(word.slot.expression, ()) if word.slot else ():
                if (measure.signs[rows] == 1).all():
                    word.conditions += (measure.condition(1),)

    def _is_relevant(self, words: list[Word], index: int, key: Key, learned: _Learned) -> bool:
        """Whether a word compares the figure that it stands by.

        Winners tend to "climb to 3rd", but the score can't show that a position changed.
        """
        fields = ((name, self._evidence.profile.field(name)) for name in slot_inputs(key))
        figures = {name for name, field in fields if field and field.type == "number"}
        measures = [measure for measure in learned.signs if measure.facts & figures]
        if not measures or [token(word) for word in words[index + 1 : index + 2]] != ["to"]:
            return bool(measures) or not figures
        return any(is_yardstick(m.second) or m.second == "0" for m in measures)

    def _agrees(self, key: Key, measure: Measure, sign: int) -> bool:
        signs = measure.signs[self._evidence.rows(self._uses[key])]
        return bool(np.mean(signs == sign) >= 0.8)

    def _by_sense(
        self, key: Key, word: Word, words: list[Word], named: set[str]
    ) -> dict[Measure, int]:
        """With few uses, take "rose" at its word where the sentence shows what is compared."""
        senses = zip((english.DOWN, english.LEVEL, english.UP), range(3), strict=True)
        sign = next((sign for sense, sign in senses if is_in(word, sense)), None)
        rows = self._evidence.rows(self._uses[key])
        if sign is None or key[1].startswith("not ") or self._evidence.support(rows) < 2:
            return {}
        said = {stem for w in words if not w.slot for stem in english.stems(token(w))}
        following = [token(w) for w in words[words.index(word) + 1 :]]
        amount = next((t for t in following if t not in ("by", "$", "£", "€")), "")
        found = {}
        for measure in self._measures:
            if measure.second == "0":  # "rose 3%", but not "rose to 3%"
                shown = amount == f"{{{measure.first}}}" and word.tag[:2] not in ("JJ", "NN")
            else:
                yardstick = name_words(measure.second) - name_words(measure.first)
                shown = measure.first in named and is_yardstick(measure.second)
                shown &= measure.second in named or bool(yardstick & said)
                shown &= measure.turn != UNORDERED or sign == 1
            # Whether more is better depends on the figure.
            either = is_in(word, english.MERIT) and self._evidence.support(rows) >= 4
            for sense in (sign, 2 - sign) if either else (sign,):
                if (
                    shown
                    and measure.facts & slot_inputs(key)
                    and (measure.signs[rows] == sense).all()
                ):
                    found[measure] = sense
        return found

    def _learn(self, keys: list[Key], word: Word, signs: dict[Measure, int]) -> _Learned:
        memo = keys[0], tuple(signs.items())
        if memo not in self._results:
            rows = self._evidence.rows(self._uses[keys[0]])
            learned = self._results[memo] = _Learned(signs)
            cautious = self._shared_signs(keys[0], rows) if word.tag[:2] in _PREDICATES else {}
            learned.conditions = [m.condition(sign) for m, sign in (cautious | signs).items()]
            self._add_size(learned, word, keys, cautious)
            wording = " ".join(part for part in keys[0] if part)
            self._findings |= {(wording, condition): rows for condition in learned.conditions}
        return self._results[memo]

    def _shared_signs(self, key: Key, rows: Rows) -> dict[Measure, int]:
        shared = {}
        for measure in self._live:
            counts = np.bincount(measure.signs[rows], minlength=4)
            agreed = not counts[UNKNOWN] and counts.max() >= 0.97 * len(rows)
            if agreed and self._nearness(key, measure):
                shared[measure] = int(counts.argmax())
        return shared

    def _add_size(
        self, learned: _Learned, word: Word, keys: list[Key], cautious: dict[Measure, int]
    ) -> None:
        evidence, signs, least = self._evidence, learned.signs, 2.5
        if not signs and is_in(word, english.LEVEL):
            near = slot_inputs(keys[0])
            signs, least = {m: UNKNOWN for m in self._live if m.facts & near}, 5
        elif is_in(word, english.COMPARISONS) and not is_in(word, english.DEGREE):
            least = 9
        else:
            signs = {m: sign for m, sign in cautious.items() if m.of_twins} | signs
        # The widest key that shows the same thing has the most to say about size.
        same = [k for k in keys if signs and self._learned.get(k, {}).items() >= signs.items()]
        widest = max(same, key=lambda key: len(self._uses[key]), default=keys[0])
        for key in dict.fromkeys([widest, keys[0]]):
            rows = evidence.rows(self._uses[key] + self._uses.get(mirror(key, evidence.twins), []))
            if bound := best_bound(evidence, rows, signs, least):
                learned.conditions.append(bound[1])
                learned.sized = True
                if signs[bound[0]] == UNKNOWN:
                    learned.signs = {bound[0]: 1}
                return
        if least < 5:
            learned.conditions += seen_ranges(evidence, rows, signs)

    def findings(self) -> Iterator[Finding]:
        """Every condition given out, with its support."""
        for (wording, condition), rows in self._findings.items():
            yield self._evidence.finding(wording, condition, rows)
