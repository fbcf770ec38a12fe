"""Find each record's previous period: in the bank's history, and in any records that are given."""

import logging
import tempfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import chain

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from nlg_core.ingest.cells.chunk import Chunk, coded
from nlg_core.reports.fields.periods import Timeline
from nlg_core.reports.write.columns.checks import Checks
from nlg_core.reports.write.columns.column import Column

logger = logging.getLogger(__name__)

_KEPT_IN_MEMORY = 32 << 20  # bytes of a batch that waits for its second reading


class Earlier:
    """Some fields of many records, by entity and period. A given record overrules the bank's."""

    def __init__(
        self, names: Sequence[str], step: float | None, history: Chunk, given: Iterable[Chunk] = ()
    ) -> None:
        parts: dict[str, list[pa.Array]] = {name: [] for name in names}
        self._timeline = Timeline(step)
        if step is None:
            logger.warning("No record has a previous period: the history has fewer than two.")
        for chunk in chain([history], given):
            self._timeline.add(coded(chunk.entities, chunk.size), coded(chunk.periods, chunk.size))
            for name, own in parts.items():
                own.append(_texts(chunk.fields.get(name), chunk.size))
        self._fields = {name: pa.concat_arrays(parts.pop(name)) for name in names}
        self._unclear = self._contradicted(history.size)

    def before(self, chunk: Chunk) -> Chunk:
        """For each record, the fields of the one before. They are empty where there is none."""
        keys = (coded(cells, chunk.size) for cells in (chunk.entities, chunk.periods))
        rows = self._timeline.before(*keys)
        places = pa.array(rows, mask=(rows < 0) | np.isin(rows, self._unclear))
        fields = {
            name: cells.take(places).cast(pa.string()) for name, cells in self._fields.items()
        }
        return Chunk(chunk.ids, None, None, fields, {})

    def _contradicted(self, first_given: int) -> list[int]:
        """The rows that stand for an entity and a period of which two given records disagree."""
        overruled, standing = self._timeline.overruled()
        overruled, standing = (rows[overruled >= first_given] for rows in (overruled, standing))
        differ = np.zeros(len(standing), bool)
        for cells in self._fields.values():
            a, b = (cells.take(rows).fill_null("") for rows in (overruled, standing))
            differ |= pc.not_equal(a, b).to_numpy(zero_copy_only=False)
        if unclear := np.unique(standing[differ]).tolist():
            message = "Records of one entity and period disagree (%s of these), so none of them is"
            logger.warning(f"{message} used as a previous period.", f"{len(unclear):,}")
        return list(unclear)


def trusted(chunk: Chunk, names: Sequence[str], checks: Checks) -> Chunk:
    """Some fields, less each value that would fail its own row or give it a warning."""
    fields, usable = {}, np.ones(chunk.size, bool)
    usable[list(chunk.problems)] = False
    for name in chunk.fields.keys() & names:
        column = Column.of(chunk.fields[name])
        passed = checks.passed(name, column)[column.codes] & usable
        fields[name] = pc.if_else(passed, _texts(chunk.fields[name], chunk.size), None)
    return chunk._replace(fields=fields)


@contextmanager
def read_twice(chunks: Iterable[Chunk]) -> Iterator[Callable[[], Iterator[Chunk]]]:
    """Keep a stream aside, since a query or an iterator need not give the same records again."""
    with tempfile.SpooledTemporaryFile(_KEPT_IN_MEMORY) as file:
        sizes = [file.write(chunk.pack()) for chunk in chunks]

        def read() -> Iterator[Chunk]:
            file.seek(0)
            return (Chunk.unpack(file.read(size)) for size in sizes)

        yield read


def _texts(cells: object, size: int) -> pa.Array:
    """A list is not a value to compare with."""
    if cells is None:
        return pa.nulls(size, pa.large_string())
    if isinstance(cells, list):
        cells = [cell if isinstance(cell, str) else None for cell in cells]
    return pa.array(cells, pa.large_string())
