"""The comparisons that a corpus's wording could depend on."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from nlg_core.reports.fields.pairs import are_comparable, in_reading_order, is_yardstick, pair_name
from nlg_core.reports.language.conditions import Condition
from nlg_core.reports.language.expressions import field_of
from nlg_core.reports.templates.evidence import Evidence
from nlg_core.reports.templates.orders import category_pairs
from nlg_core.reports.templates.units import Pattern

OPERATORS = ("<", "=", ">")
UNKNOWN = 3
UNORDERED = "unordered"
_MOST_FIELDS = 60


@dataclass(frozen=True, eq=False)
class Measure:
    """Two facts, or a fact and zero, and how they stand in each row."""

    first: str
    second: str  # "0" for a sign
    signs: NDArray[np.int64]  # an index into OPERATORS, or UNKNOWN
    turn: str = ""  # for categories: the expression whose sign it is, or UNORDERED
    of_twins: bool = False  # the same figure of two sides
    loose: bool = False  # only their size suggests comparing them

    @property
    def name(self) -> str:
        """The name under which a plan tracks it."""
        return pair_name(self.first, self.second) if self.second != "0" else f"{self.first} ~ 0"

    @property
    def facts(self) -> frozenset[str]:
        """The facts compared."""
        return frozenset((self.first, self.second)) - {"0"}

    @property
    def sizes(self) -> tuple[str, ...]:
        """The expressions for how far apart the two are."""
        if self.turn == UNORDERED:
            return ()
        if self.turn or self.second == "0":
            return (f"abs({self.turn or self.first})",)
        return tuple(f"abs({f}({self.first}, {self.second}))" for f in ("difference", "change"))

    def condition(self, sign: int) -> Condition:
        """The condition that the two stand this way."""
        if self.turn == UNORDERED and sign != 1:
            return Condition(self.first, "!=", self.second)
        if self.turn and sign != 1:
            return Condition(self.turn, OPERATORS[sign], "0")
        return Condition(self.first, OPERATORS[sign], self.second)


def written_together(patterns: Sequence[Pattern]) -> set[tuple[str, str]]:
    """The two sides of scores and ranges, less the pairs that a chance match made."""
    pairs: Counter[tuple[str, str]] = Counter()
    uses: Counter[str] = Counter()
    for pattern in patterns:
        words = pattern.words
        uses.update({word.slot.expression: len(pattern.units) for word in words if word.slot})
        for a, dash, b in zip(words, words[1:], words[2:], strict=False):
            if a.slot and b.slot and dash.text in ("-", "–", ":") and a.slot != b.slot:
                pairs[a.slot.expression, b.slot.expression] += len(pattern.units)
    return {pair for pair, count in pairs.items() if count >= 0.1 * max(uses[n] for n in pair)}


def find_measures(evidence: Evidence, together: set[tuple[str, ...]]) -> list[Measure]:
    """Like-sized numbers, those that are written together, signs, and ordered categories."""
    profile, present = evidence.profile, evidence.present
    numeric = [n for n, f in profile.fields.items() if f.type == "number" and n in present]
    numeric = sorted(numeric, key=lambda name: -len(present[name]))[:_MOST_FIELDS]
    pairs = {(a, b) for a, b in combinations(numeric, 2) if are_comparable(a, b, profile)}
    # One side's shots are like the other's tackles in size, but no wording compares them.
    twins = evidence.twins
    pairs = {(a, b) for a, b in pairs if twins.get(a) == b or not twins.keys() >= {a, b}}
    unrelated = (p for p in pairs if not any(map(is_yardstick, p)) and twins.get(p[0]) != p[1])
    loose = set(map(frozenset, unrelated)) - set(map(frozenset, together))
    pairs |= {(name, f"previous({name})") for name in numeric if f"previous({name})" in present}
    pairs |= {
        (p[0], p[1])
        for p in together
        if len(p) == 2 and set(map(field_of, p)) <= set(numeric) and p[0] != p[1]
    }
    ordered = sorted({pair if in_reading_order(*pair) else pair[::-1] for pair in pairs})
    ordered += [(name, "0") for name in numeric]
    measures = []
    for a, b in ordered:
        if b == "0" or len(np.intersect1d(present[a], present[b])) >= 3:
            signs = _signs(evidence.numbers(a) - evidence.numbers(b))
            measures.append(Measure(a, b, signs, "", twins.get(a) == b, {a, b} in loose))
    for a, b in category_pairs(profile):
        turn = f"turn(place({a}), place({b}))"
        if b in present:
            same = np.array([a in f and f.get(a) == f.get(b) for f in evidence.facts])
            both = np.array([a in f and b in f for f in evidence.facts])
            # Without a learned order, all that can be told is whether the value changed.
            known = field_of(b) in profile.places
            signs = _signs(evidence.numbers(turn)) if known else np.where(both, 0, UNKNOWN)
            measures.append(Measure(a, b, np.where(same, 1, signs), turn if known else UNORDERED))
    return measures


def _signs(differences: NDArray[np.float64]) -> NDArray[np.int64]:
    return np.asarray(np.nan_to_num(np.sign(differences) + 1, nan=UNKNOWN), dtype=np.int64)
