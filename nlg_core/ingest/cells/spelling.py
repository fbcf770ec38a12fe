"""The one spelling of a value that a file has as text. Its column settles what is doubtful."""

import re

from nlg_core.ingest.cells.dates import Date, parse_date
from nlg_core.ingest.cells.names import field_path
from nlg_core.ingest.cells.numbers import Number, parse_number
from nlg_core.ingest.cells.sample import EMPTY, TRUTHS, Sample
from nlg_core.settings.corpus import CorpusSettings

_ERRORS = {"#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!", "#SPILL!", "#CALC!"}
_SPECIAL = EMPTY | _ERRORS | {"NA"}
# Already in our spelling. 1.234 is left out, for it may be a thousand and more.
_SETTLED = r"-?(?:[0-9]+(?:\.[0-9]{1,2}|\.[0-9]{4,})?|0\.[0-9]{3})|[0-9]{4}-[0-9]{2}-[0-9]{2}"
_FIGURE = (
    r"[-+(.$€£¥−–\d]|(?i:(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?[- ]\d"
    r"|(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? (?:\d|[a-z.]+ \d))"
)
_NEEDS_WORK = re.compile(rf"\|(?!(?:{_SETTLED})\|)(?:{_FIGURE}|\[|(?i:yes|no|true|false)\|)")


class AmbiguousError(Exception):
    """A cell has two readings, and only a setting can choose. The whole table is refused."""


def are_settled(cells: tuple[str, ...], joined: str) -> bool:
    """Whether `Speller` would leave all these cells as they are. `joined` is `|a|b|`."""
    return _SPECIAL.isdisjoint(cells) and not _NEEDS_WORK.search(joined)


class Speller:
    """Spells the text cells of one column. `ValueError` means that a cell can't be used."""

    def __init__(self, name: str, sample: Sample, corpus: CorpusSettings) -> None:
        self._name, self._sample, self._corpus = name, sample, corpus
        self._unit = next(
            (u for column, u in corpus.units.items() if field_path(column) == name), None
        )

    def __call__(self, text: str) -> str:
        if text in _SPECIAL:
            return self._special(text)
        if len(text) > 50 or not _NEEDS_WORK.match(f"|{text}|"):
            return text
        if truth := TRUTHS.get(text.lower()):
            return (
                truth if truth == text or self._sample.evidence(self._name, text).truths else text
            )
        if number := parse_number(text):
            return self._number(text, number)
        if (day := parse_date(text)) and self._sample.evidence(self._name, text).dates:
            return self._date(text, day)
        return text

    def _special(self, text: str) -> str:
        if text in _ERRORS:
            raise ValueError(f"it holds the spreadsheet error {text}")
        return text if text == "NA" and not self._sample.na_is_empty(self._name) else ""

    def _number(self, text: str, number: Number) -> str:
        evidence, declared = self._sample.evidence(self._name, text), self._corpus.decimal
        if number.currency + number.unit == self._unit:
            number = number._replace(currency="", unit="")
        elif not evidence.numbers:
            return text
        if number.sign == "+":
            if not (evidence.signed or self._unit) or " " in number.digits:
                return text
            number = number._replace(sign="")
        readings = {mark: number.spell(mark) for mark in number.marks}
        if declared and declared not in readings:
            raise ValueError(f'{text} is not a number with `decimal = "{declared}"`')
        if len(set(readings.values())) == 1:
            return readings[number.marks[0]]
        mark = declared or _only(evidence.marks or self._sample.marks or self._usual_marks(text))
        if not mark:
            raise AmbiguousError(
                f"{text} could be {readings['.']} or {readings[',']}. "
                'Set `decimal = "."` or `decimal = ","` under [corpus].'
            )
        return readings[mark]

    def _usual_marks(self, text: str) -> set[str]:
        """Where the comma is the decimal mark, spreadsheets separate by semicolons or tabs."""
        separator = self._sample.separator
        return {".", ","} if separator == ";" or (separator != "," and "," in text) else {"."}

    def _date(self, text: str, day: Date) -> str:
        if day.short_year and not self._corpus.dates:
            raise AmbiguousError(
                f"{text} has no century. Save years with four digits, or set "
                '`dates = "day-first"` or `"month-first"` under [corpus], which reads them as '
                "1969 to 2068. If it is no date, list the column in `verbatim`."
            )
        if len(day.readings) == 2 and len(set(day.readings.values())) == 1:
            return day.readings["day-first"]
        orders = self._sample.evidence(self._name, text).orders or self._sample.orders
        order = self._corpus.dates or _only(orders or ({"day-first"} if day.dotted else set()))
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
