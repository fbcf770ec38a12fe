"""Turn a table's rows into records."""

from collections.abc import Iterator, Sequence
from itertools import chain, islice
from typing import Any, NamedTuple

from nlg_core.errors import InputError
from nlg_core.ingest import limits
from nlg_core.ingest.cells.column import AmbiguousError, Column, UndecodedError
from nlg_core.ingest.cells.dates import sortable_period
from nlg_core.ingest.cells.names import field_name, require_column
from nlg_core.ingest.cells.sample import Sample
from nlg_core.ingest.files import check_decoded, wrong_encoding
from nlg_core.ingest.tables.rows import Row, Table
from nlg_core.records import Record
from nlg_core.settings.corpus import CorpusSettings

_SAMPLE_CHARACTERS = 32 << 20


class _Layout(NamedTuple):
    """Where a row's cells go."""

    fields: list[tuple[int, str, Column]]
    text: int | None


class RecordReader:
    """Reads one table, after a look at its first rows."""

    def __init__(self, table: Table, corpus: CorpusSettings) -> None:
        self._table, self._corpus = table, corpus
        self._top = _first_rows(table.rows)
        self._sample = Sample(self._top)
        self._id, self._text = field_name(corpus.id or "id"), field_name(corpus.text)
        self._entity, self._period = (
            field_name(corpus.entity or ""),
            field_name(corpus.period or ""),
        )
        self._id_is_field = self._id in (self._entity, self._period, *map(field_name, corpus.on))
        self._verbatim = {self._id, self._entity, *map(field_name, corpus.verbatim)} - {
            self._period
        }
        self._verbatim |= set(map(field_name, corpus.verbatim))
        self._columns: dict[str, Column] = {}
        headers = dict.fromkeys([table.names, *(names for _, names, _, _ in self._top)])
        names = (name for header in headers for name in self._names(header))
        self.names = list(dict.fromkeys(filter(None, names)))
        if self._top and not self.names:
            raise InputError(f"{self._place(self._top[0][0])}: {self._top[0][3] or 'it is empty'}.")

    @property
    def fields(self) -> list[str]:
        """The columns that are fields."""
        keys = {self._text} if self._id_is_field else {self._text, self._id}
        return [name for name in self.names if name not in keys]

    def require(self, *settings: str) -> None:
        """Refuse a table without the columns that these settings name."""
        for setting in settings if self.names else ():
            value = getattr(self._corpus, setting) or ()
            for name in [value] if isinstance(value, str) else value:
                require_column(self._table.label, field_name(name), self.names, setting)

    def read(self, first: int = 1, prefix: str = "") -> Iterator[tuple[Record, Any]]:
        """Each row's record and raw text. A row without an id is numbered, from `first`."""
        layouts: dict[tuple[str, ...], _Layout] = {}
        header, fields, text_at = None, [], None
        id_name, entity_name, period_name = self._id, self._entity, self._period
        take = dict.get if self._id_is_field else dict.pop
        for count, (row, names, cells, problem) in enumerate(
            chain(self._top, self._table.rows), first
        ):
            if names is not header:
                if names not in layouts:
                    if len(layouts) > limits.SAMPLE_ROWS:
                        layouts.clear()
                    layouts[names] = self._layout(names)
                header, (fields, text_at) = names, layouts[names]
            values: dict[str, Any] = {}
            try:
                for at, name, column in fields:
                    cell = cells[at]
                    if value := column[cell] if type(cell) is str else column.typed(cell):
                        values[name] = value
            except (ValueError, IndexError, AmbiguousError, UndecodedError):
                values, problem = self._salvage(row, fields, cells, problem)
            key = take(values, id_name, None)
            entity = values.get(entity_name) if entity_name else None
            period = values.get(period_name) if period_name else None
            if list in (type(key), type(entity), type(period)):
                key, entity, period, problem = (
                    None,
                    None,
                    None,
                    "its id, entity or period is a list",
                )
            if problem:
                values, problem = {}, f"{self._place(row)}: {problem}"
            record = Record(
                key or f"{prefix}{count}",
                values,
                entity,
                period and sortable_period(period),
                problem,
            )
            self.row = row
            yield record, None if text_at is None or problem else cells[text_at]

    def read_texts(self, prefix: str = "") -> Iterator[tuple[Record, str]]:
        """Each row's record and its text, which is "" where there is none."""
        self.require("text")
        for record, cell in self.read(prefix=prefix):
            parts = cell if isinstance(cell, list) else [cell]
            text = "\n\n".join(part for part in parts if isinstance(part, str))
            check_decoded(
                text, f"{self._place(self.row)}, column {self._text}", self._corpus.encoding
            )
            yield record, text

    def _place(self, row: int) -> str:
        return f"{self._table.label}, row {row}"

    def _names(self, header: tuple[str, ...]) -> list[str]:
        check_decoded(
            "".join(map(str, header)), f"{self._table.label}, header", self._corpus.encoding
        )
        names = [field_name(str(name)) for name in header]
        if len(names) > limits.COLUMNS or len(self._columns) > limits.COLUMNS:
            raise InputError(
                f"{self._table.label} is past the limit of {limits.COLUMNS:,} columns."
            )
        seen: set[str] = set()
        for name in filter(None, names):
            if name in seen:
                raise InputError(f"{self._table.label} has two columns named {name!r}. Rename one.")
            seen.add(name)
        return names

    def _layout(self, header: tuple[str, ...]) -> _Layout:
        names = self._names(header)
        fields = [
            (at, name, self._column(name))
            for at, name in enumerate(names)
            if name not in ("", self._text)
        ]
        return _Layout(fields, names.index(self._text) if self._text in names else None)

    def _column(self, name: str) -> Column:
        if name not in self._columns:
            verbatim, separator = name in self._verbatim, self._table.separator
            self._columns[name] = Column(name, self._sample, self._corpus, separator, verbatim)
        return self._columns[name]

    def _salvage(
        self,
        row: int,
        fields: list[tuple[int, str, Column]],
        cells: Sequence[Any],
        problem: str | None,
    ) -> tuple[dict[str, Any], str | None]:
        """Read a bad row cell by cell, to name its column and keep its id."""
        values, broken = {}, problem is not None
        for at, name, column in fields:
            place = f"{self._place(row)}, column {name}"
            try:
                values[name] = column.typed(cells[at]) if at < len(cells) else ""
            except ValueError as error:
                problem = problem or f"column {name} can't be used: {error}"
            except UndecodedError:
                raise wrong_encoding(place, self._corpus.encoding) from None
            except AmbiguousError as error:
                if not broken:
                    raise InputError(f"{place}: {error}") from None
        return {name: value for name, value in values.items() if value}, problem


def _first_rows(rows: Iterator[Row]) -> list[Row]:
    top, size = [], 0
    for row in islice(rows, limits.SAMPLE_ROWS):
        top.append(row)
        size += sum(len(cell) for cell in row[2] if isinstance(cell, str | list))
        if size > _SAMPLE_CHARACTERS:
            break
    return top
