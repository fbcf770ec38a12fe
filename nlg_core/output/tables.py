"""The formats of one output table.

Rows are encoded a batch at a time, so that workers can do it, and the chunks are joined in order.
"""

import csv
import io
from collections.abc import Iterable, Sequence
from itertools import repeat
from pathlib import Path
from typing import Any

import orjson

from nlg_core.output.cells import spreadsheet_column
from nlg_core.output.columns import Columns, as_json, is_arrow, record_batch, schema_of, values_of
from nlg_core.store.disk import write_through

Encoded = bytes | memoryview

_ROWS_IN_A_GROUP = 50_000


class Table:
    """A format whose chunks are simply written one after the other."""

    def __init__(self, names: Sequence[str]) -> None:
        self.names = names

    def encode(self, columns: Columns) -> Encoded:
        raise NotImplementedError

    def header(self) -> bytes:
        return b""

    def save(self, path: Path, chunks: Iterable[Encoded]) -> None:
        with path.open("wb") as file:
            file.write(self.header())
            write_through(file, chunks)


class JsonLines(Table):
    def encode(self, columns: Columns) -> Encoded:
        cells = [columns[name] for name in self.names]
        if any(map(is_arrow, cells)):
            from nlg_core.output.lines import join_lines

            first, *keys = (orjson.dumps(name) + b":" for name in self.names)
            around = [b"{" + first, *(b"," + key for key in keys), b"}\n"]
            return join_lines(cells, around, orjson.dumps)
        rows = zip(*cells, strict=True)
        objects = map(dict, map(zip, repeat(self.names), rows))
        # Each of orjson's results holds kilobytes, so a list of them takes five times as long.
        chunk = io.BytesIO()
        chunk.writelines(
            map(orjson.dumps, objects, repeat(None), repeat(orjson.OPT_APPEND_NEWLINE))
        )
        return chunk.getvalue()


class PlainText(Table):
    """The texts alone, for a person at a terminal."""

    def encode(self, columns: Columns) -> Encoded:
        gap = "\n\n" if "unsaid" in columns else "\n"
        return "".join(text + gap for text in values_of(columns["text"]) if text).encode()


class Csv(Table):
    def header(self) -> bytes:
        return (",".join(self.names) + "\r\n").encode()

    def encode(self, columns: Columns) -> Encoded:
        if "trace" in self.names:
            columns = columns | {"trace": as_json(columns["trace"])}
        cells = [spreadsheet_column(columns[name]) for name in self.names]
        if not any(map(is_arrow, cells)):
            return _csv_rows(zip(*cells, strict=True))
        from nlg_core.output.lines import join_lines

        return join_lines(cells, [b"", *[b","] * (len(cells) - 1), b"\r\n"], _csv_cell)


def _csv_cell(value: Any) -> bytes:
    return _csv_rows([("", value)])[3:-2]


def _csv_rows(rows: Iterable[Iterable[Any]]) -> bytes:
    text = io.StringIO()
    # All text is quoted, so a spreadsheet that splits at semicolons starts no new cell in it.
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(rows)
    return text.getvalue().encode()


class Parquet(Table):
    """Its chunks are Arrow messages, which `save` turns into row groups."""

    def encode(self, columns: Columns) -> Encoded:
        return memoryview(record_batch(columns, self.names).serialize())

    def save(self, path: Path, chunks: Iterable[Encoded]) -> None:
        import pyarrow as pa
        import pyarrow.parquet as pq

        schema, group, rows = schema_of(self.names), [], 0
        messages = (m for chunk in chunks for m in pa.ipc.MessageReader.open_stream(chunk))
        with pq.ParquetWriter(path, schema, compression="zstd") as writer:
            for message in messages:
                group.append(pa.ipc.read_record_batch(message, schema))
                if (rows := rows + len(group[-1])) >= _ROWS_IN_A_GROUP:
                    writer.write_table(pa.Table.from_batches(group))
                    group, rows = [], 0
            if group:
                writer.write_table(pa.Table.from_batches(group))


TABLES: dict[str, type[Table]] = {"jsonl": JsonLines, "csv": Csv, "parquet": Parquet}
