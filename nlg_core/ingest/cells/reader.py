"""Turn a table's rows into records."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import chain, compress, islice, repeat
from typing import Any, NamedTuple

from nlg_core.corpus.records import Record
from nlg_core.errors import InputError
from nlg_core.ingest import limits
from nlg_core.ingest.cells.column import UndecodedError
from nlg_core.ingest.cells.dates import sortable_period
from nlg_core.ingest.cells.header import Header
from nlg_core.ingest.cells.names import field_name, require_column
from nlg_core.ingest.cells.sample import EMPTY, Sample
from nlg_core.ingest.cells.spelling import AmbiguousError
from nlg_core.ingest.files import check_decoded, wrong_encoding
from nlg_core.ingest.tables.rows import Row, Table
from nlg_core.settings.corpus import CorpusSettings

_SAMPLE_CHARACTERS = 32 << 20
_CHUNK_ROWS = 256

_Fields = dict[str, Any]


class Chunk(NamedTuple):
    """Some records, as a list for each attribute of `Record`."""

    ids: list[str]
    fields: list[_Fields]
    entities: list[str | None]
    periods: list[str | None]
    problems: list[str | None]


class RecordReader:
    """Reads one table, after a look at its first rows."""

    def __init__(self, table: Table, corpus: CorpusSettings) -> None:
        self._table, self._corpus = table, corpus
        self._top = _first_rows(table.rows)
        self._header = Header(table.label, Sample(self._top, table.separator), corpus)
        headers = dict.fromkeys([table.names, *(names for _, names, _, _ in self._top)])
        names = chain.from_iterable(map(self._header.names, headers))
        self._names = list(dict.fromkeys(filter(None, names)))
        if self._top and not self._names:
            number, _, _, problem = self._top[0]
            raise InputError(f"{self._place(number)}: {problem or 'it has no named column'}.")

    @property
    def fields(self) -> list[str]:
        """The columns that are fields."""
        keys = {self._header.text, None if self._header.id_is_field else self._header.id}
        return [name for name in self._names if name not in keys]

    def require(self, *settings: str) -> None:
        """Refuse a table without the columns that these settings name."""
        for setting in settings if self._names else ():
            value = getattr(self._corpus, setting) or ()
            for name in [value] if isinstance(value, str) else value:
                require_column(self._table.label, field_name(name), self._names, setting)

    def read(self, first: int = 1, prefix: str = "") -> Iterator[Chunk]:
        """The records. One without an id gets its number, counted from `first`, after `prefix`."""
        return (chunk for _, chunk in self._read(first, prefix))

    def read_texts(self, prefix: str) -> Iterator[tuple[Record, str]]:
        """Each row's record and its text, which is "" where there is none."""
        self.require("text")
        for rows, chunk in self._read(1, prefix):
            for row, record in zip(rows, map(Record, *chunk), strict=True):
                yield record, "" if record.problem else self._text(row)

    def _read(self, first: int, prefix: str) -> Iterator[tuple[list[Row], Chunk]]:
        waiting = chain(self._top, self._table.rows)
        # The sample ends early where rows are large, and then so do the chunks.
        size = max(1, _CHUNK_ROWS * len(self._top) // limits.SAMPLE_ROWS)
        while rows := list(islice(waiting, size)):
            fields = self._by_column(rows)
            problems: list[str | None] = [None] * len(rows)
            if fields is None:
                fields, problems = map(list, zip(*map(self._by_cell, rows), strict=True))
            yield rows, self._chunk(fields, problems, first, prefix)
            first += len(rows)

    def _by_column(self, rows: Sequence[Row]) -> list[_Fields] | None:
        """The quick way, for rows with the same columns and nothing wrong."""
        _, headers, cells, problems = zip(*rows, strict=True)
        if any(problems) or headers.count(headers[0]) < len(rows):
            return None
        layout, grid = self._header.layout(headers[0]), list(zip(*cells, strict=False))
        names = [column.name for _, column in layout.fields]
        with suppress(ValueError, AmbiguousError, UndecodedError):
            columns = [column.spell_all(grid[at]) for at, column in layout.fields]
            if columns and not any(list in map(type, columns[at]) for at in self._keys(names)):
                values = list(zip(*columns, strict=True))
                return list(map(dict, map(compress, map(zip, repeat(names), values), values)))
        return None

    def _keys(self, names: list[str]) -> list[int]:
        keys = (self._header.id, self._header.entity, self._header.period)
        return [at for at, name in enumerate(names) if name in keys]

    def _by_cell(self, row: Row) -> tuple[_Fields, str | None]:
        """A row's values and its problem. A bad row is still read, for its id."""
        number, header, cells, problem = row
        values, keys = {}, (self._header.id, self._header.entity, self._header.period)
        for at, column in self._header.layout(header).fields:
            try:
                cell = cells[at] if at < len(cells) else ""
                value = column[cell] if type(cell) is str else column.spell(cell)
                if type(value) is list and column.name in keys:
                    raise ValueError("it holds a list")
                if value:
                    values[column.name] = value
            except ValueError as error:
                problem = problem or f"column {column.name} can't be used: {error}"
            except UndecodedError:
                raise wrong_encoding(
                    self._place(number, column.name), self._corpus.encoding
                ) from None
            except AmbiguousError as error:
                if not row[3]:
                    raise InputError(f"{self._place(number, column.name)}: {error}") from None
        return values, problem and f"{self._place(number)}: {problem}"

    def _chunk(
        self, fields: list[_Fields], problems: list[str | None], first: int, prefix: str
    ) -> Chunk:
        header, blank = self._header, [None] * len(fields)
        ids: list[Any] = list(
            map(dict.get if header.id_is_field else dict.pop, fields, repeat(header.id), blank)
        )
        if not all(ids):
            ids = [own or f"{prefix}{number}" for number, own in enumerate(ids, first)]
        entities = list(map(dict.get, fields, repeat(header.entity)))
        periods = list(map(dict.get, fields, repeat(header.period)))
        if header.period:
            periods = [period and sortable_period(period) for period in periods]
        if any(problems):
            fields = [{} if problem else own for own, problem in zip(fields, problems, strict=True)]
        return Chunk(ids, fields, entities, periods, problems)

    def _text(self, row: Row) -> str:
        number, header, cells, _ = row
        at = self._header.layout(header).text
        cell = None if at is None else cells[at]
        parts = cell if isinstance(cell, list) else [cell]
        text = "\n\n".join(part for part in parts if isinstance(part, str))
        check_decoded(text, self._place(number, self._header.text), self._corpus.encoding)
        return "" if text.strip() in EMPTY else text

    def _place(self, row: int, column: str = "") -> str:
        return f"{self._table.label}, row {row}" + (column and f", column {column}")


def _first_rows(rows: Iterator[Row]) -> list[Row]:
    top, size = [], 0
    for row in islice(rows, limits.SAMPLE_ROWS):
        top.append(row)
        size += sum(len(cell) + 8 for cell in row[2] if isinstance(cell, str | list))
        if size > _SAMPLE_CHARACTERS:
            break
    return top
