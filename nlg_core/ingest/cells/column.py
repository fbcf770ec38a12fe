"""The values of one column: text, typed values, lists and child rows."""

import json
import unicodedata
from contextlib import suppress
from decimal import Decimal
from typing import Any

from nlg_core.ingest import limits
from nlg_core.ingest.cells.known import Known
from nlg_core.ingest.cells.names import field_name, field_path
from nlg_core.ingest.cells.sample import AmbiguousError, Sample
from nlg_core.ingest.cells.spelling import Speller
from nlg_core.ingest.cells.stand_ins import is_stand_in
from nlg_core.ingest.cells.typed import spell_typed
from nlg_core.ingest.files import is_undecoded
from nlg_core.ingest.tables.rows import Percentage, flatten
from nlg_core.ingest.texts.prose import tidy
from nlg_core.settings.corpus import CorpusSettings

_REMEMBERED = 20_000


class UndecodedError(Exception):
    """A cell's bytes don't fit the encoding. The whole table is refused."""


class Column(dict[str, Any]):
    """Maps a cell to its spelling, or to "" if it is empty. `ValueError` means an unusable cell.

    It is a dictionary so that a value seen before costs one look-up.
    """

    def __init__(
        self, name: str, sample: Sample, corpus: CorpusSettings, verbatim: bool, known: Known
    ) -> None:
        self.name, self.verbatim = name, verbatim
        self._sample, self._corpus, self._known = sample, corpus, known
        self._speller = Speller(name, sample, corpus, known)
        self.figures = self._speller.figures
        # A name is kept as written, but `TBD` is no more an entity than it is any other value.
        self._is_name = name == field_name(corpus.entity or "") and not _is_listed(name, corpus)
        self._children: dict[str, Column] = {}

    def __missing__(self, cell: str) -> Any:
        if len(cell) > limits.CELL_CHARACTERS:
            raise ValueError(f"it is past the limit of {limits.CELL_CHARACTERS:,} characters")
        if is_undecoded(cell):
            raise UndecodedError
        text = cell.strip() if _is_tidy(cell) else tidy(cell)
        if text.startswith(('[{"', '["', "[]")) and not self.verbatim:
            with suppress(json.JSONDecodeError, RecursionError):  # a list, as CSV exports have it
                return self.spell(json.loads(text, parse_float=Decimal))
        value = text if self.verbatim else self._speller(text)
        if self._is_name and text != "NA" and is_stand_in(text) and self._speller.is_missing(text):
            value = ""
        if len(self) >= _REMEMBERED:
            self.clear()
        if len(cell) < 200:
            self[cell] = value
        return value

    def spell_all(self, cells: list[Any]) -> list[Any]:
        """The spelling of each cell: None if it is empty, and the error if it has one."""
        return [None if cell is None else self._try(cell) for cell in cells]

    def _try(self, cell: Any) -> Any:
        try:
            return (self[cell] if type(cell) is str else self.spell(cell)) or None
        except (ValueError, AmbiguousError, UndecodedError) as error:
            return error.with_traceback(None)

    def spell(self, cell: Any) -> Any:
        """The spelling of a cell of any type."""
        if isinstance(cell, str):
            return self[str(cell)]
        if isinstance(cell, Decimal):
            return self._decimal(cell)
        if not isinstance(cell, list | tuple) and not getattr(cell, "ndim", 0):
            return spell_typed(cell, self._speller.moment)
        if len(cell) > limits.LIST_ITEMS:
            raise ValueError(f"it is past the limit of {limits.LIST_ITEMS:,} items")
        items = list(filter(None, map(self._item, cell)))
        if len(set(map(type, items))) > 1:
            raise ValueError("its list mixes values and objects")
        return items

    def _decimal(self, cell: Decimal) -> str:
        if isinstance(cell, Percentage):
            cell = self.figures.percentage(cell)
        return self.figures.trim(spell_typed(cell, self._speller.moment), typed=True)

    def _item(self, item: Any) -> Any:
        if not isinstance(item, dict):
            return self._scalar(item)
        cells = ((field_name(name), cell) for name, cell in flatten(item).items())
        return {name: value for name, cell in cells if (value := self.child(name)._scalar(cell))}

    def _scalar(self, cell: Any) -> str:
        value = None if isinstance(cell, list | tuple) else self.spell(cell)
        if not isinstance(value, str):
            raise ValueError("it has a list inside a list; flatten it")
        return value

    def child(self, name: str) -> "Column":
        """A column of its child rows."""
        if name not in self._children:
            path = f"{self.name}[].{name}"
            verbatim = self.verbatim or _is_listed(path, self._corpus)
            self._children[name] = Column(path, self._sample, self._corpus, verbatim, self._known)
        return self._children[name]


def _is_listed(name: str, corpus: CorpusSettings) -> bool:
    return name in map(field_path, corpus.verbatim)


def _is_tidy(text: str) -> bool:
    return text.isprintable() and "  " not in text and unicodedata.is_normalized("NFC", text)
