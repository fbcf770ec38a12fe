"""Spelt records, column by column."""

from collections.abc import Iterator, Sequence
from itertools import chain, compress, repeat
from typing import Any, NamedTuple, Self

import numpy as np
import orjson

from nlg_core.corpus.records import Record
from nlg_core.ingest.tables.blocks import Cells, as_list, take
from nlg_core.work.coded import Coded


class Chunk(NamedTuple):
    """Some records. An empty cell is None."""

    ids: Cells
    entities: Cells | None
    periods: Cells | None
    fields: dict[str, Cells]
    problems: dict[int, str]
    orders: Sequence[Sequence[str]] = ()
    """The fields that each record may have, in its own order, where those differ."""

    @classmethod
    def of(cls, records: Sequence[Record]) -> Self:
        """The inverse of `records`."""
        orders = [tuple(record.fields) for record in records]
        distinct = dict.fromkeys(orders)
        names = dict.fromkeys(chain.from_iterable(distinct))
        return cls(
            [record.id for record in records],
            [record.entity for record in records],
            [record.period for record in records],
            {name: [record.fields.get(name) for record in records] for name in names},
            {at: record.problem for at, record in enumerate(records) if record.problem},
            orders if len(distinct) > 1 else (),
        )

    @property
    def size(self) -> int:
        """How many records it has."""
        return len(self.ids)

    def records(self) -> Iterator[Record]:
        """A record with a problem has no fields."""
        size, columns = len(self.ids), {name: values_in(c) for name, c in self.fields.items()}
        rows: Iterator[dict[str, Any]]
        if self.orders or not columns:
            rows = (
                {name: value for name in order if (value := columns[name][at])}
                for at, order in enumerate(self.orders or [()] * size)
            )
        else:
            names, values = repeat(list(columns)), zip(*columns.values(), strict=True)
            filled = zip(*columns.values(), strict=True)
            rows = map(dict, map(compress, map(zip, names, values), filled))
        if self.problems:
            rows = ({} if at in self.problems else row for at, row in enumerate(rows))
        keys = (repeat(None) if c is None else values_in(c) for c in (self.entities, self.periods))
        return map(Record, as_list(self.ids), rows, *keys, map(self.problems.get, range(size)))

    def take(self, rows: list[int] | range) -> "Chunk":
        """Some of the records."""
        entities, periods = (c if c is None else take(c, rows) for c in self[1:3])
        found = enumerate(map(self.problems.get, rows)) if self.problems else ()
        return Chunk(
            take(self.ids, rows),
            entities,
            periods,
            {name: take(cells, rows) for name, cells in self.fields.items()},
            {at: problem for at, problem in found if problem},
            [self.orders[row] for row in rows] if self.orders else (),
        )

    def pack(self) -> bytes:
        """As an Arrow stream. Columns that are Python's lists go in its metadata, as JSON."""
        import pyarrow as pa

        columns = [*self[:3], *self.fields.values()]
        arrays = {str(at): c for at, c in enumerate(columns) if isinstance(c, pa.Array)}
        lists = [None if isinstance(cells, pa.Array) else cells for cells in columns]
        rest = orjson.dumps([list(self.fields), lists, list(self.problems.items()), self.orders])
        table, sink = pa.table(arrays, metadata={"rest": rest}), pa.BufferOutputStream()
        with pa.ipc.new_stream(sink, table.schema) as stream:
            stream.write_table(table)
        return bytes(sink.getvalue())

    @classmethod
    def unpack(cls, packed: bytes) -> Self:
        """The inverse of `pack`."""
        import pyarrow as pa

        table = pa.ipc.open_stream(packed).read_all()
        names, columns, problems, orders = orjson.loads(table.schema.metadata[b"rest"])
        for at in table.column_names:
            columns[int(at)] = table[at].combine_chunks()
        ids, entities, periods, *cells = columns
        fields = dict(zip(names, cells, strict=True))
        return cls(ids, entities, periods, fields, dict(problems), orders)


def coded(cells: Cells | None, size: int) -> Coded[str | None]:
    """A chunk's entities or periods, with no value twice."""
    if cells is None:
        return Coded([None], np.zeros(size, np.intp))
    if isinstance(cells, list):
        return Coded(cells, np.arange(size)).merged()
    encoded = cells.dictionary_encode(null_encoding="encode")
    return Coded(encoded.dictionary.to_pylist(), encoded.indices.to_numpy().astype(np.intp))


def is_nested(cells: Cells) -> bool:
    """Whether a column is child rows in Arrow: lists of structs of text."""
    return not isinstance(cells, list) and bool(cells.type.num_fields)


def values_in(cells: Cells) -> list[Any]:
    """A column as Python's values. One that recurs becomes one object."""
    if is_nested(cells):
        lists = (rows or () for rows in as_list(cells))
        return [[{n: v for n, v in row.items() if v} for row in rows] or None for rows in lists]
    if isinstance(cells, list) or len(cells[:256].unique()) > 128:
        return as_list(cells)
    encoded = cells.dictionary_encode(null_encoding="encode")
    return list(
        map(encoded.dictionary.to_pylist().__getitem__, encoded.indices.to_numpy().tolist())
    )
