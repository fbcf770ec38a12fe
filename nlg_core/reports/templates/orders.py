"""Learn an order among a category's values from the words for moving between them.

"Upgraded" and "downgraded" put ratings on a line; other pairs of words put values on a circle.
Either way each value gets a place in degrees, and the words then depend on a `turn`.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from nlg_core.reports.fields.facts import parts_of
from nlg_core.reports.fields.pairs import in_reading_order
from nlg_core.reports.fields.profile import Profile
from nlg_core.reports.templates.evidence import Evidence
from nlg_core.reports.templates.tree import is_content, token

Move = tuple[str, str]  # the value now, and the value before
Array = NDArray[np.float64]

_FEWEST_USES = 5
_ACCURACY = 0.88


def category_pairs(profile: Profile) -> list[tuple[str, str]]:
    """Pairs of categories that take the same values."""
    values = {n: set(f.values) for n, f in profile.fields.items() if f.type == "category"}
    pairs = [
        (a, b) if in_reading_order(a, b) else (b, a)
        for a, b in combinations(values, 2)
        if len(values[a] & values[b]) >= 0.6 * max(len(values[a]), len(values[b]), 2)
    ]
    return pairs + [(name, f"previous({name})") for name in values]


def learn_places(evidence: Evidence) -> dict[str, dict[str, float]]:
    """The places of each ordered field's values."""
    places: dict[str, dict[str, float]] = {}
    for now, before in category_pairs(evidence.profile):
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
    folds = np.arange(len(moves)) % 5

    def accuracy(circle: bool) -> float:
        fits = [_angles(now[folds != k], before[folds != k], circle) for k in range(5)]
        turns = [_turns(fits[k], now[folds == k], before[folds == k]) for k in range(5)]
        return float(np.mean(np.sin(np.concatenate(turns)) > 0))

    # On a circle, two steps up could pass for one step down, so a line is preferred.
    line, circle = accuracy(False), accuracy(True)
    if max(line, circle) < _ACCURACY:
        return {}
    angles = np.degrees(_angles(now, before, circle > line + 0.03))
    return {part: round(float(angle), 1) for part, angle in zip(parts, angles, strict=True)}


def _turns(angles: Array, now: Array, before: Array) -> Array:
    points = np.exp(1j * angles)
    return np.asarray(np.angle(now @ points) - np.angle(before @ points))


def _angles(now: Array, before: Array, circle: bool) -> Array:
    """Places that make every move a short positive turn."""
    if not circle:
        ranks = np.linalg.lstsq(now - before, np.ones(len(now)), rcond=None)[0]
        return np.asarray(ranks / (np.ptp(ranks) or 1) * 0.9 * np.pi)
    # Angular synchronisation: the top eigenvector of the moves, each taken as a fixed turn.
    links = now.T @ before * np.exp(0.25j * np.pi)
    weights = np.sqrt((now + before).sum(axis=0) + 1e-9)
    hermitian = (links + links.conj().T) / np.outer(weights, weights)
    angles = np.angle(np.linalg.eigh(hermitian)[1][:, -1])
    for _ in range(200):
        turns = _turns(angles, now, before)
        pull = np.cos(turns) / (1 + np.exp(6 * np.sin(turns))) - 0.05 * np.sin(turns)
        angles = angles + 0.5 * (pull @ (now - before)) / weights**2
    return np.asarray(angles)
