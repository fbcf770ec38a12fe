"""Turn a table's blocks into spelt records."""

from collections.abc import Iterator, Mapping
from itertools import chain
from operator import countOf
from typing import Any

from nlg_core.corpus.records import Record
from nlg_core.errors import InputError
from nlg_core.ingest.cells.chunk import Chunk, is_nested, values_in
from nlg_core.ingest.cells.column import Column, UndecodedError
from nlg_core.ingest.cells.dates import sortable_period
from nlg_core.ingest.cells.figures import DASH_REMEDY
from nlg_core.ingest.cells.header import Header, ignored_columns
from nlg_core.ingest.cells.known import Known, nothing_known
from nlg_core.ingest.cells.names import field_name, require_column
from nlg_core.ingest.cells.sample import AmbiguousError, Sample, first_blocks
from nlg_core.ingest.cells.stand_ins import EMPTY
from nlg_core.ingest.files import check_decoded, wrong_encoding
from nlg_core.ingest.tables.blocks import HIDDEN_ROW, Block, Cells, Table, as_list
from nlg_core.ingest.tables.rows import Unusable
from nlg_core.settings.corpus import CorpusSettings

_BULK_ROWS = 2_000  # from which a list of texts is spelt sooner as an array
_DASHES = "column whose dashes may be zeros: "


class RecordReader:
    """Reads one table, after a look at its first rows."""

    def __init__(self, table: Table, corpus: CorpusSettings, known: Known = nothing_known) -> None:
        self._table, self._corpus = table, corpus
        self._top = first_blocks(table.blocks)
        self._sample = Sample(self._top, table.separator, ignored_columns(corpus))
        self._header = Header(table.label, self._sample, corpus, known)
        headers = dict.fromkeys([table.names, *(block.names for block in self._top)])
        names = chain.from_iterable(map(self._header.names, headers))
        self._names = list(dict.fromkeys(filter(None, names)))
        if self._top and not self._names:
            problem = self._top[0].problems.get(0, "it has no named column")
            raise InputError(f"{self._place(self._top[0], 0)}: {problem}.")

    @property
    def columns(self) -> list[str]:
        """Those that are fields, and that of the texts."""
        return [n for n in self._names if self._header.is_field(n) or n == self._header.text]

    def left_out(self) -> dict[str, int]:
        """What reading has passed over so far, by reason."""
        dashes = {_DASHES + name: 1 for name in sorted(self._sample.unclear_dashes)}
        return {**self._table.left_out, **dashes}

    def require(self, *settings: str) -> None:
        """Refuse a table without the columns that these settings name."""
        for setting in settings if self._names else ():
            value = getattr(self._corpus, setting) or ()
            for name in [value] if isinstance(value, str) else value:
                require_column(self._table.label, field_name(name), self._names, setting)

    def read(self, first: int = 1, prefix: str = "") -> Iterator[Chunk]:
        """The records. One without an id gets its number, counted from `first`, after `prefix`."""
        for block in chain(self._top, self._table.blocks):
            yield self._chunk(block, first, prefix)
            first += len(block.numbers)

    def read_texts(self, prefix: str) -> Iterator[tuple[Record, str]]:
        """Each row's record and its text, which is "" where there is none."""
        self.require("text")
        first, name = 1, self._header.text
        for block in chain(self._top, self._table.blocks):
            columns = dict(zip(self._header.names(block.names), block.columns, strict=True))
            texts = as_list(columns.get(name, [None] * len(block.numbers)))
            for at, cell in enumerate(texts):
                if isinstance(cell, Unusable):
                    block.problems.setdefault(at, f"column {name} can't be used: {cell.reason}")
            for at, record in enumerate(self._chunk(block, first, prefix).records()):
                yield record, "" if record.problem else self._text(texts[at], block, at)
            first += len(texts)

    def _chunk(self, block: Block, first: int, prefix: str) -> Chunk:
        header, problems, blank = self._header, dict(block.problems), [None] * len(block.numbers)
        columns = {
            name: self._without_errors(name, _spell(header.column(name), cells), block, problems)
            for name, cells in zip(header.names(block.names), block.columns, strict=True)
            if name not in ("", header.text)
        }
        ids = columns.get(header.id, blank)
        if not all(ids) if isinstance(ids, list) else ids.null_count:
            ids = [own or f"{prefix}{number}" for number, own in enumerate(as_list(ids), first)]
        return Chunk(
            ids,
            columns.get(header.entity),
            _sortable(columns[header.period]) if header.period in columns else None,
            {name: cells for name, cells in columns.items() if header.is_field(name)},
            {at: f"{self._place(block, at)}: {problem}" for at, problem in problems.items()},
            list(map(header.fields, block.headers)),
        )

    def _without_errors(
        self, name: str, cells: Cells, block: Block, problems: dict[int, str]
    ) -> Cells:
        """Give each error to its row. A bad row's other cells are still read, for its id."""
        is_key = name in (self._header.id, self._header.entity, self._header.period)
        cells = values_in(cells) if is_key and is_nested(cells) else cells
        allowed = {str, type(None)} if is_key else {str, list, type(None)}
        if not isinstance(cells, list) or allowed.issuperset(map(type, cells)):
            return cells
        for at, error in enumerate(cells):
            if type(error) in allowed:
                continue
            if isinstance(error, UndecodedError):
                raise wrong_encoding(self._place(block, at, name), self._corpus.encoding)
            if isinstance(error, AmbiguousError) and at not in block.problems:
                raise InputError(f"{self._place(block, at, name)}: {error}")
            reason = "it holds a list" if type(error) is list else error
            problems.setdefault(at, f"column {name} can't be used: {reason}")
            cells[at] = None
        return cells

    def _text(self, cell: Any, block: Block, at: int) -> str:
        parts = cell if isinstance(cell, list) else [cell]
        text = "\n\n".join(part for part in parts if isinstance(part, str))
        check_decoded(text, self._place(block, at, self._header.text), self._corpus.encoding)
        return "" if text.strip() in EMPTY else text

    def _place(self, block: Block, at: int, column: str = "") -> str:
        return f"{self._table.label}, row {block.numbers[at]}" + (column and f", column {column}")


def describe_left_out(label: str, counts: Mapping[str, int]) -> list[str]:
    """The warnings for what `RecordReader.left_out` counts."""
    notes = []
    if hidden := counts.get(HIDDEN_ROW):
        notes.append(f"{label} has {hidden:,} hidden row(s), which are left out.")
    if names := [reason.removeprefix(_DASHES) for reason in counts if reason.startswith(_DASHES)]:
        notes.append(
            f"{label} has dashes among the figures of {', '.join(names)}. They are read as empty, "
            f"as nothing shows that they are zeros. {DASH_REMEDY}"
        )
    return notes


def _spell(column: Column, cells: Cells) -> Cells:
    if isinstance(cells, list) and countOf(map(type, cells), str) < _BULK_ROWS:
        return column.spell_all(cells)
    from nlg_core.ingest.cells.bulk import spell_cells

    return spell_cells(column, cells)


def _sortable(periods: Cells) -> Cells:
    if isinstance(periods, list):
        return [period and sortable_period(period) for period in periods]
    from nlg_core.ingest.cells.bulk import map_distinct

    return map_distinct(sortable_period, periods)
