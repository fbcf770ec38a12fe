"""The best test of one feature for some uses, and its evidence on rows that it wasn't fitted to."""

import math
from typing import NamedTuple

import numpy as np

from nlg_core.reports.learn import thresholds
from nlg_core.reports.learn.rules.evidence import Flags, Rows, distinct
from nlg_core.reports.learn.rules.features import Feature

FOLDS = 5
_AS_TELLING = 0.9  # of a test's evidence, at which time alone explains the uses as well
_MORE_TELLING = 1.5  # the same, for a number that does not drift


class Split(NamedTuple):
    """The levels of a feature at which something is used."""

    feature: Feature
    admitted: Flags
    evidence: float
    excluded: float  # the share of the population that fails it

    @property
    def passing(self) -> Flags:
        """Marks the rows at those levels."""
        return self.admitted[self.feature.codes]


def find_split(feature: Feature, uses: Rows, population: Rows, *, needed: bool) -> Split | None:
    """If the test is to be `needed`, there must be hardly any use where it fails."""
    used, seen = (_by_fold(feature, rows) for rows in (uses, population))
    found: tuple[Flags, float] | None
    if feature.none and seen[:, 0].any():
        whole = _split(feature, used, seen, needed, 0)
        if whole and (not needed or whole[0][0] or whole[0][1:][seen.sum(axis=0)[1:] > 0].all()):
            found = whole
        else:  # that the field is there at all must not pass for evidence about its values
            found = _split(feature, used, seen, needed, 1)
            if whole and not (found and found[1] > thresholds.FAR_COST):
                found = np.arange(feature.size) > 0, whole[1]
    else:
        found = _split(feature, used, seen, needed, 1)
    tested = len(uses) if feature.none else max(used[:, 1:].sum(), thresholds.MOSTLY * len(uses))
    if not found or (needed and used.sum(axis=0) @ found[0] < thresholds.PRECISION * tested):
        return None
    # A price that drifts tells the years apart, and so do house styles that came and went.
    rivals = (
        _split(e, _by_fold(e, uses), _by_fold(e, population), needed, 1) for e in feature.eras
    )
    bar = found[1] * (_AS_TELLING if feature.drifts else _MORE_TELLING)
    if any(rival and rival[1] >= bar for rival in rivals):
        return None
    independent = len(distinct(feature.groups[uses])) / len(uses)
    excluded = seen.sum(axis=0) @ ~found[0] / len(population)
    return Split(feature, found[0], found[1] * independent, float(excluded))


def _split(
    feature: Feature, used: Rows, seen: Rows, needed: bool, first: int
) -> tuple[Flags, float] | None:
    """The levels from `first` that have the uses, and the surprise in the folds left out."""
    lacking, (used, seen) = (used[:, 0].sum(), seen[:, 0].sum()), (used[:, first:], seen[:, first:])
    all_used, all_seen = used.sum(axis=0), seen.sum(axis=0)
    total, chances = all_used.sum(), all_seen.sum()
    if not 0 < total < chances:
        return None
    # All rows, and then all but each fold.
    used_in, seen_in = (np.vstack([n.sum(axis=0), n.sum(axis=0) - n]) for n in (used, seen))
    fitted = _admit(feature, used_in, seen_in, needed)
    admitted, unseen = fitted[0], fitted[1:]
    hits, inside = all_used @ admitted, all_seen @ admitted
    if not hits or inside == chances:
        return None
    rate, elsewhere = hits / inside, (total - hits) / (chances - inside)
    if needed and elsewhere > thresholds.SLIP * rate:
        return None
    # Nothing is true of a figure that isn't there, but whether writers speak can go either way.
    without = not needed and lacking[0] > (rate + elsewhere) / 2 * lacking[1]
    levels = np.concatenate([[without][:first], admitted]).astype(bool)
    hits, inside = float((used * unseen).sum()), float((seen * unseen).sum())
    rest, share = chances - total, inside / chances
    evidence = thresholds.surprise(total, hits / total, share)
    return levels, evidence + thresholds.surprise(rest, 1 - (inside - hits) / rest, 1 - share)


def _by_fold(feature: Feature, rows: Rows) -> Rows:
    cells = feature.folds[rows] * feature.size + feature.codes[rows]
    return np.bincount(cells, minlength=FOLDS * feature.size).reshape(FOLDS, -1)


def _admit(feature: Feature, used: Rows, seen: Rows, needed: bool) -> Flags:
    """For each row of counts, the levels whose rate of use is over a bar."""
    total, chances = used.sum(axis=1), seen.sum(axis=1)
    bar, undivided = total / np.maximum(chances, 1), np.zeros(len(used), dtype=bool)
    for _ in range(2):
        hits, inside = _within(chosen := _over(feature, used, seen, bar), used, seen)
        undivided |= (hits == 0) | (inside == chances)
        rate, elsewhere = hits / (inside + 1), (total - hits + 0.5) / (chances - inside + 1)
        bar = thresholds.SLIP * rate if needed else np.array(list(map(_even_odds, rate, elsewhere)))
    chosen = _over(feature, used, seen, bar)
    if feature.is_ordered:
        # An end stays open unless the history would have shown a use beyond it.
        hits, inside = _within(chosen, used, seen)
        reached = chosen.cumsum(axis=1)
        for beyond in (reached == 0, (reached == reached[:, -1:]) & ~chosen):
            unshown = (seen * beyond).sum(axis=1) * hits < np.maximum(1, inside)
            chosen |= beyond & (unshown & (reached[:, -1] > 0))[:, None]
    return np.asarray((chosen | undivided[:, None]) & (total > 0)[:, None])


def _within(chosen: Flags, used: Rows, seen: Rows) -> tuple[Rows, Rows]:
    return (used * chosen).sum(axis=1), (seen * chosen).sum(axis=1)


def _over(feature: Feature, used: Rows, seen: Rows, bar: np.ndarray) -> Flags:
    """The levels that gain on the bar or, for a number, the run of them that gains most."""
    gains = used - bar[:, None] * seen
    if not feature.is_ordered:
        return np.asarray(gains > 0)
    totals = np.zeros((len(gains), gains.shape[1] + 1))
    np.cumsum(gains, axis=1, out=totals[:, 1:])
    lowest, levels = np.minimum.accumulate(totals, axis=1), np.arange(totals.shape[1])
    end = (totals - lowest).argmax(axis=1)[:, None]
    start = (levels * ((totals == lowest) & (levels <= end))).max(axis=1)[:, None]
    return np.asarray((levels[:-1] >= start) & (levels[:-1] < end))


def _even_odds(high: float, low: float) -> float:
    """The rate at which a level fits a high rate as well as a low one."""
    if high <= low:
        return high
    return math.log((1 - low) / (1 - high)) / math.log(high * (1 - low) / (low * (1 - high)))
