"""Take records that a run is given into the series."""

import tempfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager

import numpy as np
import pyarrow.compute as pc

from nlg_core.ingest.cells.chunk import Chunk
from nlg_core.reports.facts.column import Column, as_texts
from nlg_core.reports.write.columns.checks import Checks

_KEPT_IN_MEMORY = 32 << 20  # bytes of a batch that waits for its second reading


def trusted(chunk: Chunk, names: Sequence[str], checks: Checks) -> Chunk:
    """Some fields, less each value that would fail its own row or give it a warning."""
    fields, usable = {}, np.ones(chunk.size, bool)
    usable[list(chunk.problems)] = False
    for name in chunk.fields.keys() & names:
        column = Column.of(chunk.fields[name])
        passed = checks.passed(name, column)[column.codes] & usable
        fields[name] = pc.if_else(passed, as_texts(chunk.fields[name], chunk.size), None)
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
