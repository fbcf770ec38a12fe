"""The one spelling of each cell of a column."""

import json
import re
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from typing import Any
from uuid import UUID

from nlg_core.ingest import limits
from nlg_core.ingest.cells.dates import Date, parse_date
from nlg_core.ingest.cells.names import field_name
from nlg_core.ingest.cells.numbers import Number, parse_number, plain
from nlg_core.ingest.cells.sample import EMPTY, TRUTHS, Sample
from nlg_core.ingest.files import is_undecoded
from nlg_core.ingest.tables.rows import flatten
from nlg_core.ingest.texts.prose import tidy
from nlg_core.settings.corpus import CorpusSettings

_ERRORS = {"#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!", "#SPILL!", "#CALC!"}
_SPECIAL = EMPTY | _ERRORS | {"NA"}
# Spelt as we spell them. 1.234 is left out, for it may be a thousand and more.
_SETTLED = re.compile(r"-?[0-9]+|-?[0-9]+\.(?:[0-9]{1,2}|[0-9]{4,})|[0-9]{4}-[0-9]{2}-[0-9]{2}")
_MAY_BE_FIGURE = re.compile(r"[-+(.$€£¥−–\d]|[A-Za-z]{3,9}[.,]?[- ].*\d{4}")
_REMEMBERED = 20_000


class AmbiguousError(Exception):
    """A cell has two readings, and only a setting can choose. The whole table is refused."""


class UndecodedError(Exception):
    """A cell's bytes don't fit the encoding. The whole table is refused."""


class Column(dict[str, Any]):
    """Maps a cell to its spelling, or to "" if it is empty. `ValueError` means an unusable cell.

    It is a dictionary so that a value seen before costs one look-up.
    """

    def __init__(
        self, name: str, sample: Sample, corpus: CorpusSettings, separator: str, verbatim: bool
    ) -> None:
        self.name = name
        self._sample, self._corpus, self._separator = sample, corpus, separator
        self._verbatim = verbatim
        self._children: dict[str, Column] = {}

    def __missing__(self, cell: str) -> Any:
        if len(cell) > limits.CELL_CHARACTERS:
            raise ValueError(f"it is past the limit of {limits.CELL_CHARACTERS:,} characters")
        text = cell.strip()
        if not (text.isascii() and text.isprintable()) or "  " in text:
            if is_undecoded(text):
                raise UndecodedError
            text = tidy(text)
        if (
            text.startswith(('[{"', '["', "[]"))
            and not self._verbatim
            and (items := _list(text)) is not None
        ):
            return self.typed(items)
        value = text if self._verbatim else self._spell(text)
        if len(cell) < 200:
            if len(self) >= _REMEMBERED:
                self.clear()
            self[cell] = value
        return value

    def typed(self, cell: Any) -> Any:
        """The spelling of a cell that isn't text."""
        if isinstance(cell, list | tuple):
            if len(cell) > limits.LIST_ITEMS:
                raise ValueError(f"it is past the limit of {limits.LIST_ITEMS:,} items")
            items = list(filter(None, map(self._item, cell)))
            if len(set(map(type, items))) > 1:
                raise ValueError("its list mixes values and objects")
            return items
        return self[str(cell)] if isinstance(cell, str) else _spell_typed(cell)

    def _item(self, item: Any) -> Any:
        if not isinstance(item, dict):
            return self._scalar(item)
        cells = ((field_name(name), cell) for name, cell in flatten(item).items())
        return {name: value for name, cell in cells if (value := self._child(name)._scalar(cell))}

    def _scalar(self, cell: Any) -> str:
        value = None if isinstance(cell, list | tuple) else self.typed(cell)
        if not isinstance(value, str):
            raise ValueError("it has a list inside a list; flatten it")
        return value

    def _child(self, name: str) -> "Column":
        if name not in self._children:
            path = f"{self.name}[].{name}"
            verbatim = self._verbatim or path in self._corpus.verbatim
            self._children[name] = Column(
                path, self._sample, self._corpus, self._separator, verbatim
            )
        return self._children[name]

    def _spell(self, text: str) -> str:
        if text in _SPECIAL:
            return self._spell_special(text)
        if len(text) < 6 and (truth := TRUTHS.get(text.lower())):
            return truth if truth == text or self._sample.evidence(self.name, text).truths else text
        if len(text) > 50 or not _MAY_BE_FIGURE.match(text) or _SETTLED.fullmatch(text):
            return text
        if number := parse_number(text):
            return self._spell_number(text, number)
        if (day := parse_date(text)) and self._sample.evidence(self.name, text).dates:
            return self._spell_date(text, day)
        return text

    def _spell_special(self, text: str) -> str:
        if text in _ERRORS:
            raise ValueError(f"it holds the spreadsheet error {text}")
        if text != "NA":
            return ""
        evidence = self._sample.evidence(self.name, text)
        empty = not evidence.has_codes if evidence.values else self._sample.writes_na
        return (
            ""
            if empty
            or (self.name in self._sample.columns and self._sample.columns[self.name].typed)
            else text
        )

    def _spell_number(self, text: str, number: Number) -> str:
        evidence = self._sample.evidence(self.name, text)
        if not evidence.numbers:
            return text
        if number.sign == "+":
            if not evidence.signed or " " in number.digits:
                return text
            number = number._replace(sign="")
        readings = {mark: number.spell(mark) for mark in number.marks}
        if len(readings) == 2 and readings["."] == readings[","]:
            return readings["."]
        mark = self._corpus.decimal or _only(evidence.marks)
        if mark and mark not in readings and self._corpus.decimal:
            raise ValueError(f'{text} is not a number with `decimal = "{mark}"`')
        if len(readings) == 1:
            return readings[number.marks]
        if not mark and not evidence.marks:
            mark = _only(self._sample.marks) or self._usual_mark(text)
        if not mark:
            raise AmbiguousError(
                f"{text} could be {readings['.']} or {readings[',']}. "
                'Set `decimal = "."` or `decimal = ","` under [corpus].'
            )
        return readings[mark]

    def _usual_mark(self, text: str) -> str | None:
        """Where the comma is the decimal mark, spreadsheets separate by semicolons or tabs."""
        doubt = self._separator == ";" or (self._separator != "," and "," in text)
        return None if doubt else "."

    def _spell_date(self, text: str, day: Date) -> str:
        if day.short_year and not self._corpus.dates:
            raise AmbiguousError(
                f"{text} has no century. Save years with four digits, or set "
                '`dates = "day-first"` or `"month-first"` under [corpus] to read 69 to 68 as '
                "1969 to 2068. If it is no date, list the column in `verbatim`."
            )
        if len(day.readings) == 2 and len(set(day.readings.values())) == 1:
            return day.readings["day-first"]
        orders = self._sample.evidence(self.name, text).orders or self._sample.orders
        order = self._corpus.dates or _only(orders)
        order = order or ("day-first" if day.dotted and not orders else None)
        if order in day.readings:
            return day.readings[order]
        if order:
            raise ValueError(f"{text} is not a {order} date")
        if len(day.readings) == 1:
            return next(iter(day.readings.values()))
        raise AmbiguousError(
            f"{text} could be {' or '.join(day.readings.values())}. "
            'Set `dates = "day-first"` or `dates = "month-first"` under [corpus].'
        )


def _only(found: set[str]) -> str | None:
    return next(iter(found)) if len(found) == 1 else None


def _list(text: str) -> list[Any] | None:
    """Warehouses export a list to CSV as JSON."""
    try:
        items: list[Any] = json.loads(text, parse_float=Decimal)
    except (ValueError, RecursionError):
        return None
    return items


def _spell_typed(cell: Any) -> str:
    if cell is None or cell != cell:  # NaN
        return ""
    if isinstance(cell, bool):
        return "yes" if cell else "no"
    if isinstance(cell, float):
        return plain(Decimal(f"{cell:.15g}"))  # the digits that a double is sure of
    if isinstance(cell, Decimal):
        return plain(cell)
    if isinstance(cell, datetime) and cell.time() == time():
        return cell.date().isoformat()
    if isinstance(cell, time) and not cell.second:
        return cell.isoformat("minutes")
    if isinstance(cell, int | date | time | timedelta | UUID):
        return str(cell)
    if hasattr(cell, "tolist") and not isinstance(value := cell.tolist(), list):  # NumPy's scalars
        return _spell_typed(value)
    raise ValueError(f"it holds {type(cell).__name__}, which can't be written; cast it to text")
