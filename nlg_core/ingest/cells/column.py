"""The values of one column: text, typed values, lists and child rows."""

import json
import unicodedata
from collections.abc import Sequence
from contextlib import suppress
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from typing import Any
from uuid import UUID

from nlg_core.ingest import limits
from nlg_core.ingest.cells.names import field_name, field_path
from nlg_core.ingest.cells.numbers import plain
from nlg_core.ingest.cells.sample import Sample
from nlg_core.ingest.cells.spelling import Speller, are_settled
from nlg_core.ingest.files import is_undecoded
from nlg_core.ingest.tables.rows import flatten
from nlg_core.ingest.texts.prose import tidy
from nlg_core.settings.corpus import CorpusSettings

_REMEMBERED = 20_000
_CATEGORIES = 200


class UndecodedError(Exception):
    """A cell's bytes don't fit the encoding. The whole table is refused."""


class Column(dict[str, Any]):
    """Maps a cell to its spelling, or to "" if it is empty. `ValueError` means an unusable cell.

    It is a dictionary so that a value seen before costs one look-up.
    """

    def __init__(self, name: str, sample: Sample, corpus: CorpusSettings, verbatim: bool) -> None:
        self.name = name
        self._sample, self._corpus, self._verbatim = sample, corpus, verbatim
        self._speller = Speller(name, sample, corpus)
        self._children: dict[str, Column] = {}

    def __missing__(self, cell: str) -> Any:
        if len(cell) > limits.CELL_CHARACTERS:
            raise ValueError(f"it is past the limit of {limits.CELL_CHARACTERS:,} characters")
        if is_undecoded(cell):
            raise UndecodedError
        text = cell.strip() if _is_tidy(cell) else tidy(cell)
        if text.startswith(('[{"', '["', "[]")) and not self._verbatim:
            with suppress(json.JSONDecodeError, RecursionError):  # a list, as CSV exports have it
                return self.spell(json.loads(text, parse_float=Decimal))
        value = text if self._verbatim else self._speller(text)
        if len(self) >= _REMEMBERED:
            self.clear()
        if len(cell) < 200:
            self[cell] = value
        return value

    def spell_all(self, cells: tuple[Any, ...]) -> Sequence[Any]:
        """The spellings of many cells. Those that seldom recur are checked in bulk."""
        try:
            joined = f"|{'|'.join(cells)}|"
        except TypeError:
            return list(map(self.spell, cells))
        if len(self) > _CATEGORIES and len(joined) < limits.CELL_CHARACTERS:
            trimmed = _is_tidy(joined) and " |" not in joined and "| " not in joined
            if trimmed and (self._verbatim or are_settled(cells, joined)):
                return cells
        return list(map(self.__getitem__, cells))

    def spell(self, cell: Any) -> Any:
        """The spelling of a cell of any type."""
        if isinstance(cell, str):
            return self[str(cell)]
        if not isinstance(cell, list | tuple):
            return _spell_typed(cell)
        if len(cell) > limits.LIST_ITEMS:
            raise ValueError(f"it is past the limit of {limits.LIST_ITEMS:,} items")
        items = list(filter(None, map(self._item, cell)))
        if len(set(map(type, items))) > 1:
            raise ValueError("its list mixes values and objects")
        return items

    def _item(self, item: Any) -> Any:
        if not isinstance(item, dict):
            return self._scalar(item)
        cells = ((field_name(name), cell) for name, cell in flatten(item).items())
        return {name: value for name, cell in cells if (value := self._child(name)._scalar(cell))}

    def _scalar(self, cell: Any) -> str:
        value = None if isinstance(cell, list | tuple) else self.spell(cell)
        if not isinstance(value, str):
            raise ValueError("it has a list inside a list; flatten it")
        return value

    def _child(self, name: str) -> "Column":
        if name not in self._children:
            path = f"{self.name}[].{name}"
            verbatim = self._verbatim or path in map(field_path, self._corpus.verbatim)
            self._children[name] = Column(path, self._sample, self._corpus, verbatim)
        return self._children[name]


def _is_tidy(text: str) -> bool:
    return text.isprintable() and "  " not in text and unicodedata.is_normalized("NFC", text)


def _spell_typed(cell: Any) -> str:
    if cell is None:
        return ""
    if isinstance(cell, bool):
        return "yes" if cell else "no"
    if isinstance(cell, float):
        digits = f"{cell:.15g}"  # those that a double is sure of
        return _spell_typed(Decimal(digits)) if "e" in digits or "n" in digits else digits
    if isinstance(cell, int):
        return str(cell)
    if isinstance(cell, Decimal):
        return "" if cell.is_nan() else plain(cell)
    if str(cell) in ("NaT", "<NA>"):  # as pandas has an empty cell
        return ""
    if isinstance(cell, datetime) and cell.time() == time():
        return cell.date().isoformat()
    if isinstance(cell, time) and not cell.second:
        return cell.isoformat("minutes")
    if isinstance(cell, date | time | timedelta | UUID):
        return str(cell)
    if getattr(cell, "ndim", None) == 0:  # NumPy's scalars
        return _spell_typed(Decimal(str(cell)) if cell.dtype.kind == "f" else cell.item())
    raise ValueError(f"it holds {type(cell).__name__}, which can't be written; cast it to text")
