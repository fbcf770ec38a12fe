"""Find the ruled phrases that are how writers state a fact, and don't merely go with it.

"Perfect for barbecues" goes with a garden, but stands beside "has a garden". The wordings of a
fact stand in place of each other, and between them they cover most of its texts.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from nlg_core.reports.fields.pairs import pair_name
from nlg_core.reports.learn import thresholds
from nlg_core.reports.learn.rules.evidence import Evidence, Flags
from nlg_core.reports.learn.rules.features import Feature
from nlg_core.reports.learn.rules.rulings import Ruling
from nlg_core.reports.learn.sentences.index import Index, reads
from nlg_core.reports.learn.sentences.phrases import GAP, Phrase, is_slot, is_whole, parts_of
from nlg_core.reports.learn.sentences.tree import is_content

Spans = dict[Phrase, dict[int, tuple[int, ...]]]  # phrase -> pattern -> the indices of its words

_BESIDE = 0.35  # of what independence would give


class _Claim(NamedTuple):
    """The words of a pattern that state a fact."""

    pattern: int
    span: tuple[int, ...]


def find_statements(
    rulings: dict[Phrase, Ruling], spans: Spans, index: Index, evidence: Evidence
) -> dict[Ruling, list[Feature]]:
    """The features whose facts each phrase states."""
    unclear = set(_with_two_senses(rulings))
    rulings = {phrase: ruling for phrase, ruling in rulings.items() if phrase not in unclear}
    candidates: dict[str, dict[Ruling, Feature]] = defaultdict(dict)
    for ruling in rulings.values():
        for feature in _told(ruling, rulings):
            candidates[feature.fact].setdefault(ruling, feature)
    found: dict[Ruling, list[Feature]] = defaultdict(list)
    for fact, own in candidates.items():
        for ruling in _Fact(fact, own, spans, index, evidence).statements():
            found[ruling].append(own[ruling])
    # A longer phrase that narrows a stated fact states it too: "late evening".
    for ruling in (r for r in rulings.values() if r.own and r not in found and is_whole(r.phrase)):
        parts = (
            found.get(rulings[part], []) for part in parts_of(ruling.phrase) if part in rulings
        )
        if GAP not in ruling.phrase and any(ruling.features[0] in own for own in parts):
            found[ruling].append(ruling.features[0])
    return dict(found)


def find_implied(
    stated: dict[Ruling, list[Feature]], features: Sequence[Feature], evidence: Evidence
) -> Iterator[tuple[Ruling, Feature, Flags]]:
    """Wording that also stands for a value which its rule didn't need.

    "A clean sweep" may be predicted by two prizes of three, as the third always came with them.
    But writers word the third in all other texts and not in these, so the phrase says it too.
    """
    for feature in (feature for feature in features if feature.kind == "value"):
        stating = [r.rows for r, own in stated.items() if any(f.fact == feature.fact for f in own)]
        worded = evidence.flags(np.concatenate([np.zeros(0, np.int64), *stating]))
        for ruling in (r for r in stated if r.predicted) if stating else ():
            level = np.argmax(counts := np.bincount(feature.codes[ruling.rows]))
            same = feature.codes == level
            others = same & ~evidence.flags(ruling.rows)
            if (
                level
                and counts[level] >= thresholds.EXACT * len(ruling.rows)
                and thresholds.surprise(evidence.support(ruling.rows), 1, same.mean())
                > 2 * thresholds.FAR_COST
                and worded[ruling.rows].mean() < thresholds.SLIP
                and (not others.any() or worded[others].mean() >= thresholds.MOSTLY)
            ):
                yield ruling, feature, np.arange(feature.size) == level


def _is_vague(ruling: Ruling, feature: Feature) -> bool:
    """Whether a phrase's rule leaves most of a fact's values open."""
    levels, every = (
        np.count_nonzero(np.bincount(codes))
        for codes in (feature.codes[ruling.chances], feature.codes)
    )
    return not feature.is_ordered and bool(levels > max(1, 0.5 * every))


def _with_two_senses(rulings: dict[Phrase, Ruling]) -> Iterator[Phrase]:
    """The "low" of "low risk" and "low fees" goes with most fees. Only its phrases tell which."""
    valued = {p: r for p, r in rulings.items() if r.features and r.features[0].kind == "value"}
    for phrase, ruling in valued.items():
        for part in (valued[p] for p in parts_of(phrase) if p in valued and GAP not in phrase):
            other = part.features[0].fact != ruling.features[0].fact
            common = len(ruling.rows) >= thresholds.RIVAL * len(part.rows)
            if other and common and not part.predicted and _is_vague(part, part.features[0]):
                yield part.phrase


def _told(ruling: Ruling, rulings: dict[Phrase, Ruling]) -> list[Feature]:
    """The features that a phrase tells of, beyond what its parts do."""
    # A word may go with other fields more strongly than with the one value that it names.
    single = {condition.left for condition in ruling.own if len(condition.values) == 1}
    phrase, features = (
        ruling.phrase,
        [
            feature
            for place, feature in enumerate(ruling.features)
            if ruling.predicted or not place or feature.left in single
        ],
    )
    parts = (rulings[p] for p in parts_of(phrase) if p in rulings and not is_slot(p[0]))
    known = {feature.fact for part in parts for feature in part.features}
    if GAP in phrase:  # a slot beside a word shows what it compares, and no more
        worded = sum(map(is_slot, phrase)) == 1
        return [f for f in features if worded and " ~ " in f.fact and f.fact not in known]
    worded = is_whole(phrase) and not is_slot(phrase[0]) and not ruling.either
    return [feature for feature in features if worded and feature.fact not in known]


def _is_gloss(keys: Sequence[str], slot: str) -> bool:
    at = keys.index(slot)
    return list(keys[max(0, at - 1) : at + 2]) == ["(", slot, ")"]


class _Fact:
    """Goes through a fact's phrases, best first, and lets each text state it once."""

    def __init__(
        self,
        fact: str,
        features: dict[Ruling, Feature],
        spans: Spans,
        index: Index,
        evidence: Evidence,
    ) -> None:
        self._features, self._spans, self._index, self._evidence = features, spans, index, evidence
        slots = index.slot_keys
        own = {key for key in slots if key[1:-1].partition("|")[0] == fact}
        # In brackets, a code only glosses the words before it: "cash on delivery (COD)".
        open_ = (n for key in own for n in index.phrases[key,] if not _is_gloss(index.keys[n], key))
        self._slotted = evidence.flags(evidence.rows(index.units(open_)))
        self._shown = self._rows_with(
            [k for k in slots if len(reads(k)) == 2 and pair_name(*reads(k)) == fact]
        )
        self._claims: dict[int, _Claim] = {}  # by row
        self._marked: dict[int, set[int]] = defaultdict(set)  # by pattern
        for ruling in features:
            for pattern, span in spans[ruling.phrase].items():
                self._marked[pattern].update(span)

    def _rows_with(self, keys: list[str]) -> Flags:
        patterns = (number for key in keys for number in self._index.phrases[key,])
        return self._evidence.flags(self._evidence.rows(self._index.units(patterns)))

    def _is_vague(self, ruling: Ruling) -> bool:
        return _is_vague(ruling, self._features[ruling])

    def statements(self) -> Iterator[Ruling]:
        """Those that are not mostly beside a better one, where writers do state the fact."""
        accepted, covered = [], self._slotted.copy()
        for ruling in sorted(
            self._features, key=lambda r: (self._is_vague(r), not r.predicted, -len(r.rows))
        ):
            if not len(ruling.chances):  # its parts' rules contradict each other
                continue
            chance = covered[ruling.chances].mean()
            if self._beside(ruling) <= (
                0.5 if ruling.predicted else _BESIDE * chance + thresholds.RIVAL
            ):
                accepted.append(ruling)
                covered[ruling.rows] = True
                self._claim(ruling)
        covered |= self._shown
        yield from (r for r in accepted if r.predicted or self._is_habit(r, covered))

    def _is_habit(self, ruling: Ruling, covered: Flags) -> bool:
        """A class that is worded for other values too need only be worded in most texts."""
        feature, others = self._features[ruling], ~self._evidence.meet(ruling.own)
        rivalled = covered[others & (feature.codes > 0)].sum() > thresholds.SLIP * np.sum(
            others & (feature.codes > 0)
        )
        sure = rivalled and feature.kind != "range" and not self._is_vague(ruling)
        tied = self._evidence.is_tied(ruling.rows, ruling.chances, strictly=False)
        return (
            bool(
                covered[ruling.chances].mean() >= (thresholds.MOSTLY if sure else thresholds.ALWAYS)
            )
            and not tied
        )

    def _uses(self, ruling: Ruling) -> Iterator[tuple[int, _Claim]]:
        for pattern, span in self._spans[ruling.phrase].items():
            for unit in self._index.patterns[pattern].units:
                yield self._evidence.units[unit].view, _Claim(pattern, span)

    def _beside(self, ruling: Ruling) -> float:
        """The share of a phrase's uses in texts that state the fact in other words."""
        claims = ((row, own, self._claims.get(row, own)) for row, own in self._uses(ruling))
        beside = [
            self._slotted[row]
            or own.pattern != first.pattern
            or not set(own.span) <= set(first.span)
            for row, own, first in claims
        ]
        return float(np.mean(beside))

    def _claim(self, ruling: Ruling) -> None:
        """A word that seldom stands alone, like "friendly", claims its neighbours too."""
        uses = list(self._uses(ruling))
        wide = {claim: self._widen(claim) for claim in {claim for _, claim in uses}}
        needs_company = np.mean([wide[claim] != claim for _, claim in uses]) >= thresholds.RELIABLE
        for row, claim in uses:
            self._claims.setdefault(row, wide[claim] if needs_company else claim)

    def _widen(self, claim: _Claim) -> _Claim:
        words, marked = self._index.patterns[claim.pattern].words, self._marked[claim.pattern]
        span = set(claim.span)
        for start, step in ((claim.span[0], -1), (claim.span[-1], 1)):
            for place in range(start + step, -1 if step < 0 else len(words), step):
                word = words[place]
                if place in marked:
                    span.add(place)
                elif is_content(word) or word.slot or word.text in (",", "and"):
                    break
        return _Claim(claim.pattern, tuple(sorted(span)))
