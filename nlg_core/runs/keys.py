"""Checks on the entities and periods of a whole run, made as its records pass."""

from collections.abc import Iterable, Iterator

import numpy as np
from numpy.typing import NDArray

from nlg_core.errors import InputError
from nlg_core.ingest.cells.chunk import coded
from nlg_core.reports.write.batch import Batch
from nlg_core.runs.within import is_within


def only_period(batches: Iterable[Batch], period: str) -> Iterator[Batch]:
    """The records within one period. One with no period stays, so that it fails in sight."""
    latest, found = "", False
    for batch in batches:
        periods = coded(batch.records.periods, len(batch))
        fits = {own: is_within(own, period) for own in periods.values if own}
        found, latest = found or any(fits.values()), max([latest, *fits])
        kept = np.array([not own or fits[own] for own in periods.values])[periods.codes]
        if kept.any():
            yield batch if kept.all() else batch.take(np.flatnonzero(kept).tolist())
    if latest and not found:
        raise InputError(
            f"No record has the period {period}; the latest is {latest}. Give --period as the "
            "records spell it, or set `period` and `period_format` under [delivery]."
        )


def refuse_duplicates(batches: Iterable[Batch]) -> Iterator[Batch]:
    """Pass the records on, unless two records share an entity and a period."""
    seen = _Hashes()
    for batch in batches:
        keys = [coded(c, len(batch)) for c in (batch.records.entities, batch.records.periods)]
        given = [np.array([v is not None for v in key.values])[key.codes] for key in keys]
        rows = np.flatnonzero(given[0] & given[1])
        entities, periods = (
            np.fromiter(map(hash, key.values), np.int64)[key.codes[rows]] for key in keys
        )
        # An odd factor loses no bit, and keeps (a, b) apart from (b, a).
        if (place := seen.add(entities * 0x5851F42D4C957F2D + periods)) is not None:
            entity, period = (key[rows[place]] for key in keys)
            raise InputError(
                f"More than one record has the entity '{entity}' and the period "
                f"'{period}'. Nothing was delivered: remove the duplicate and run again."
            )
        yield batch


class _Hashes:
    """A set at eight bytes a member: sorted arrays, each over twice as long as the next."""

    def __init__(self) -> None:
        self._runs: list[NDArray[np.int64]] = []

    def add(self, hashes: NDArray[np.int64]) -> int | None:
        """The place of the first that was seen before, if any was."""
        order = np.argsort(hashes, kind="stable")
        new = hashes[order]
        again = np.zeros(len(new), bool)
        again[1:] = new[1:] == new[:-1]
        for run in self._runs:
            again |= run.take(run.searchsorted(new), mode="clip") == new
        while self._runs and len(self._runs[-1]) <= 2 * len(new):
            new = np.concatenate([self._runs.pop(), new])
            new.sort(kind="stable")
        self._runs += [new] if len(new) else []
        return int(order[again].min()) if again.any() else None
