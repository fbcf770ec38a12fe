"""Learn an order among a category's values from the words for moving between them.

"Upgraded" and "downgraded" put ratings on a line, and compass points lie on a circle. Either way
each value gets a place in degrees, and the words then depend on a `turn`.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from nlg_core.reports.fields.facts import parts_of
from nlg_core.reports.fields.pairs import in_reading_order, is_yardstick
from nlg_core.reports.fields.profile import Profile
from nlg_core.reports.language.bands import POINTS
from nlg_core.reports.learn import thresholds
from nlg_core.reports.learn.rules.evidence import Evidence
from nlg_core.reports.learn.sentences.tree import is_content, token

Move = tuple[str, str]  # the value now, and the value before
Array = NDArray[np.float64]

_FEWEST_USES = 5


def category_pairs(profile: Profile) -> list[tuple[str, str]]:
    """Pairs of categories that take the same values."""
    values = {n: set(f.values) for n, f in profile.fields.items() if f.type == "category"}
    pairs = [
        (a, b) if in_reading_order(a, b) else (b, a)
        for a, b in combinations(values, 2)
        if len(values[a] & values[b]) >= 0.6 * max(len(values[a]), len(values[b]), 2)
        if is_yardstick(a) != is_yardstick(b) or {a, b} == _with_values(values, a)
    ]
    return pairs + [(name, f"previous({name})") for name in values]


def _with_values(values: dict[str, set[str]], name: str) -> set[str]:
    """Three fields on one scale are three ratings, but a lone pair is a before and an after."""
    return {other for other in values if len(values[other] & values[name]) > 1}


def learn_places(evidence: Evidence) -> dict[str, dict[str, float]]:
    """The places of each ordered field's values."""
    places: dict[str, dict[str, float]] = {}
    for now, before in category_pairs(evidence.profile):
        parts = [
            p.upper() for value in evidence.profile.fields[now].values for p in parts_of(value)
        ]
        if before in evidence.present and sum(map(POINTS.__contains__, parts)) > 0.6 * len(parts):
            places[now] = {point.lower(): 22.5 * n for n, point in enumerate(POINTS)}
            places |= {before: places[now]} if before in evidence.profile.fields else {}
            continue
        moves: dict[str, Counter[Move]] = defaultdict(Counter)
        for unit in evidence.units if before in evidence.present else ():
            move = (
                str(evidence.facts[unit.view].get(now, "")),
                str(evidence.facts[unit.view].get(before, "")),
            )
            if all(move) and move[0] != move[1] and f"{{{now}}}" in map(token, unit.words):
                for word in {token(word) for word in unit.words if is_content(word)}:
                    moves[word][move] += 1
        words = sorted(word for word in moves if moves[word].total() >= _FEWEST_USES)
        rivals = max(
            combinations(words, 2),
            key=lambda w: _opposition(moves[w[0]], moves[w[1]]),
            default=None,
        )
        if rivals and (order := _fit(*(sorted(moves[word].elements()) for word in rivals))):
            places |= {name: order for name in (now, before) if name in evidence.profile.fields}
    return places


def _opposition(one: Counter[Move], other: Counter[Move]) -> float:
    """High where one word is used for a move and the other for its reverse."""
    reverse = sum(min(count, other[move[::-1]]) for move, count in one.items())
    return reverse - 2 * (one & other).total()


def _fit(forward: Sequence[Move], backward: Sequence[Move]) -> dict[str, float]:
    moves = [*forward, *(move[::-1] for move in backward)]
    counts = Counter(part for move in moves for value in move for part in parts_of(value))
    parts = sorted(part for part, count in counts.items() if count >= 4)
    moves = [m for m in moves if all(part in parts for value in m for part in parts_of(value))]
    if len(moves) < 2 * _FEWEST_USES:
        return {}
    now, before = (
        np.array(
            [[parts_of(m[side]).count(p) / len(parts_of(m[side])) for p in parts] for m in moves]
        )
        for side in (0, 1)
    )
    steps, folds = now - before, np.arange(len(moves)) % 5
    right = np.concatenate([steps[folds == k] @ _ranks(steps[folds != k]) > 0 for k in range(5)])
    if right.mean() < thresholds.PRECISION:
        return {}
    ranks = _ranks(steps)
    degrees = ranks / (np.ptp(ranks) or 1) * 160  # under half a turn, so the ends never meet
    return {part: round(float(place), 1) for part, place in zip(parts, degrees, strict=True)}


def _ranks(steps: Array) -> Array:
    """Places on a line that make every move about one step forward."""
    return np.asarray(np.linalg.lstsq(steps, np.ones(len(steps)), rcond=None)[0])
