"""Spelt records, column by column, and their two forms: `Record`s and an Arrow batch."""

from collections.abc import Iterator, Sequence
from itertools import compress, repeat
from typing import TYPE_CHECKING, Any, NamedTuple

import orjson

from nlg_core.corpus.records import Record
from nlg_core.ingest.tables.blocks import Cells, as_list

if TYPE_CHECKING:
    import pyarrow as pa

_KEYS = ("id", "entity", "period")


class Chunk(NamedTuple):
    """Some records. An empty cell is None."""

    ids: Cells
    entities: Cells | None
    periods: Cells | None
    fields: dict[str, Cells]
    problems: dict[int, str]
    orders: Sequence[Sequence[str]] = ()
    """The fields that each record may have, in its own order, where those differ."""

    def records(self) -> Iterator[Record]:
        """A record with a problem has no fields."""
        size, columns = len(self.ids), {name: _values(c) for name, c in self.fields.items()}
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
        keys = (repeat(None) if c is None else _values(c) for c in (self.entities, self.periods))
        return map(Record, as_list(self.ids), rows, *keys, map(self.problems.get, range(size)))

    def to_arrow(self) -> "pa.RecordBatch":
        """The form that `read_batches` describes."""
        import pyarrow as pa

        size, texts, lists = len(self.ids), {}, {}
        for name, cells in self.fields.items():
            if isinstance(cells, list) and list in map(type, cells):
                lists[name] = [orjson.dumps(c) if type(c) is list else None for c in cells]
                cells = [None if type(cell) is list else cell for cell in cells]
            texts[name] = cells
        found = list(map(self.problems.get, range(size))) if self.problems else None
        keys = dict(zip(_KEYS, (self.ids, self.entities, self.periods), strict=True))
        columns = {name: _array(cells, size) for name, cells in (keys | {"problem": found}).items()}
        failed = columns["problem"].is_valid() if self.problems else None
        structs = {"fields": _struct(texts, size, failed), "lists": _struct(lists, size, failed)}
        return pa.record_batch(columns | structs)


def records_of(batch: "pa.RecordBatch") -> Iterator[Record]:
    """The records of a batch from `read_batches`, or of any rows taken from one."""
    fields, lists = (
        dict(zip(batch[name].type.names, batch[name].flatten(), strict=True))
        for name in ("fields", "lists")
    )
    for name, cells in lists.items():
        pairs = zip(cells.to_pylist(), fields[name].to_pylist(), strict=True)
        fields[name] = [orjson.loads(items) if items else text for items, text in pairs]
    problems = {at: problem for at, problem in enumerate(batch["problem"].to_pylist()) if problem}
    return Chunk(batch["id"], batch["entity"], batch["period"], fields, problems).records()


def _values(cells: Cells) -> list[Any]:
    """A value that recurs becomes one Python object."""
    if isinstance(cells, list) or len(cells[:256].unique()) > 128:
        return as_list(cells)
    encoded = cells.dictionary_encode(null_encoding="encode")
    return list(
        map(encoded.dictionary.to_pylist().__getitem__, encoded.indices.to_numpy().tolist())
    )


def _array(cells: Cells | None, size: int) -> "pa.Array":
    import pyarrow as pa

    if cells is None:
        return pa.nulls(size, pa.string())
    return pa.array(cells, pa.string()) if isinstance(cells, list) else cells


def _struct(columns: dict[str, Cells], size: int, failed: Any) -> "pa.StructArray":
    import pyarrow as pa
    import pyarrow.compute as pc

    if not columns:
        return pa.repeat(pa.scalar({}, pa.struct([])), size)
    arrays = [_array(cells, size) for cells in columns.values()]
    if failed is not None:
        arrays = [pc.if_else(failed, None, cells) for cells in arrays]
    return pa.StructArray.from_arrays(arrays, list(columns))
