"""The formats of one output table.

Rows are encoded a batch at a time, so that workers can do it, and the chunks are joined in order.
"""

import csv
import io
from collections.abc import Iterable, Sequence
from itertools import islice, repeat
from pathlib import Path
from typing import TYPE_CHECKING, Any

import orjson

from nlg_core.output.cells import spreadsheet_cell

if TYPE_CHECKING:
    import pyarrow as pa

Columns = dict[str, Sequence[Any]]
"""A batch of rows, as the values of each output field."""

_BATCHES_IN_A_GROUP = 50


class Table:
    """A format whose chunks are simply written one after the other."""

    def __init__(self, names: Sequence[str]) -> None:
        self.names = names

    def encode(self, columns: Columns) -> bytes:
        raise NotImplementedError

    def header(self) -> bytes:
        return b""

    def save(self, path: Path, chunks: Iterable[bytes]) -> None:
        with path.open("wb") as file:
            file.write(self.header())
            file.writelines(chunks)


class JsonLines(Table):
    def encode(self, columns: Columns) -> bytes:
        rows = zip(*(columns[name] for name in self.names), strict=True)
        objects = map(dict, map(zip, repeat(self.names), rows))
        # Each of orjson's results holds kilobytes, so a list of them takes five times as long.
        chunk = io.BytesIO()
        chunk.writelines(
            map(orjson.dumps, objects, repeat(None), repeat(orjson.OPT_APPEND_NEWLINE))
        )
        return chunk.getvalue()


class PlainText(Table):
    """The texts alone, for a person at a terminal."""

    def encode(self, columns: Columns) -> bytes:
        gap = "\n\n" if "unsaid" in columns else "\n"
        return "".join(text + gap for text in columns["text"] if text).encode()


class Csv(Table):
    def header(self) -> bytes:
        return (",".join(self.names) + "\r\n").encode()

    def encode(self, columns: Columns) -> bytes:
        cells = (map(spreadsheet_cell, columns[name]) for name in self.names)
        text = io.StringIO()
        # All text is quoted, so a spreadsheet that splits at semicolons starts no new cell in it.
        csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(zip(*cells, strict=True))
        return text.getvalue().encode()


class Parquet(Table):
    """Its chunks are Arrow messages, which `save` turns into row groups."""

    def encode(self, columns: Columns) -> bytes:
        import pyarrow as pa

        if "trace" in self.names:
            traces = [orjson.dumps(trace).decode() if trace else None for trace in columns["trace"]]
            columns = columns | {"trace": traces}
        batch = pa.record_batch([columns[name] for name in self.names], schema=self._schema())
        return bytes(batch.serialize())

    def save(self, path: Path, chunks: Iterable[bytes]) -> None:
        import pyarrow as pa
        import pyarrow.parquet as pq

        schema = self._schema()
        messages = (m for chunk in chunks for m in pa.ipc.MessageReader.open_stream(chunk))
        batches = (pa.ipc.read_record_batch(message, schema) for message in messages)
        with pq.ParquetWriter(path, schema, compression="zstd") as writer:
            while group := list(islice(batches, _BATCHES_IN_A_GROUP)):
                writer.write_table(pa.Table.from_batches(group))

    def _schema(self) -> "pa.Schema":
        import pyarrow as pa

        types = dict.fromkeys(("unsaid", "warnings", "templates"), pa.list_(pa.string()))
        types |= {"score": pa.float64(), "rank": pa.int32()}
        return pa.schema([(name, types.get(name, pa.string())) for name in self.names])


TABLES: dict[str, type[Table]] = {"jsonl": JsonLines, "csv": Csv, "parquet": Parquet}
