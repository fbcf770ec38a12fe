"""The one spelling of a value that a file has as text. Its column settles what is doubtful."""

import re
from datetime import datetime
from functools import cached_property

from nlg_core.ingest.cells.dates import Date, parse_date
from nlg_core.ingest.cells.figures import Figures
from nlg_core.ingest.cells.known import Known, KnownField
from nlg_core.ingest.cells.numbers import parse_number
from nlg_core.ingest.cells.sample import TRUTHS, AmbiguousError, Sample, only
from nlg_core.ingest.cells.stand_ins import DASHES, EMPTY, is_stand_in, is_zero_amount
from nlg_core.ingest.cells.times import spell_moment
from nlg_core.settings.corpus import CorpusSettings

_ERRORS = {"#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!", "#SPILL!", "#CALC!"}
SPECIAL = EMPTY | _ERRORS | {"NA"}

# The patterns that say which cells need work are also run by Arrow, so they keep to RE2's syntax.
SETTLED = (
    r"[0-9]+|-[1-9][0-9]*|-?(?:[0-9]+\.(?:[1-9]|[0-9]{2})|[0-9]{1,7}\.[0-9]{4,7}|0\.[0-9]{3,14})"
    r"|[0-9]{4}-[0-9]{2}-[0-9]{2}"
)
"""Already in our spelling. 1.234 may be a thousand and more, and 1.0 may be 1."""
THREE_DECIMALS = r"-?[0-9]{1,11}\.[0-9]{3}"
SUSPECT = (
    r"[-+(.$€£¥−–\d]|(?i:(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?[- ]\d"
    r"|(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? (?:\d|[a-z.]+ \d)|(?:yes|no|true|false)$)"
)
"""How a number, a date or an answer starts."""
_ENDS_IN_ZERO = re.compile(r"-?[0-9]+\.[0-9]*0")
_NEEDS_WORK = re.compile(rf"(?!(?:{SETTLED})$)(?:{SUSPECT})")


class Speller:
    """Spells the text cells of one column. `ValueError` means that a cell can't be used."""

    def __init__(self, name: str, sample: Sample, corpus: CorpusSettings, known: Known) -> None:
        self._name, self._sample, self._corpus = name, sample, corpus
        self._known = known
        self.figures = Figures(name, sample, corpus, known)

    @cached_property
    def _field(self) -> KnownField | None:
        return self._known(self._name)

    def __call__(self, text: str) -> str:
        if len(text) > 50:
            return text
        if text in SPECIAL or is_stand_in(text) or is_zero_amount(text):
            return self._special(text)
        if not _NEEDS_WORK.match(text):
            return self.figures.trim(text) if _ENDS_IN_ZERO.fullmatch(text) else text
        if truth := TRUTHS.get(text.lower()):
            return (
                truth if truth == text or self._sample.evidence(self._name, text).truths else text
            )
        if number := parse_number(text):
            return self.figures.spell(text, number)
        if (day := parse_date(text)) and self._sample.evidence(self._name, text).dates:
            spelt = self._date(text, day)
            return self.moment(datetime.fromisoformat(spelt)) if " " in spelt else spelt
        return text

    def moment(self, moment: datetime) -> str:
        """The spelling of a timestamp."""
        return spell_moment(moment, self._corpus.timezone, self._has_days_alone)

    def _has_days_alone(self) -> bool:
        known = self._field.has_days_alone if self._field else None
        return self._sample.column(self._name).has_days_alone if known is None else known

    def is_missing(self, stand_in: str) -> bool:
        """Whether a word such as `TBD` is no value of the bank's field. A corpus keeps it."""
        return bool(self._field and not self._field.has_value(stand_in))

    def _special(self, text: str) -> str:
        if text in _ERRORS:
            raise ValueError(f"it holds the spreadsheet error {text}")
        field, column = self._field, self._sample.column(self._name)
        if text in DASHES and (field.is_number if field else column.has_figures):
            return self.figures.dash(text)
        if is_zero_amount(text):
            return self.figures.zero(text)
        if text == "NA":
            return "" if self._na_is_empty() else text
        if text == "None" and not field:
            return text if column.has_words and not self._sample.none_is_empty else ""
        return "" if (text in EMPTY and text != "None") or self.is_missing(text) else text

    def _na_is_empty(self) -> bool:
        """Among codes in capitals it is Namibia or North America."""
        if not (field := self._field):
            return self._sample.na_is_empty(self._name)
        codes = field.has_codes
        among_codes = self._sample.column(self._name).has_codes if codes is None else codes
        return not among_codes and not field.has_value("NA")

    def _date(self, text: str, day: Date) -> str:
        if day.short_year and not self._corpus.dates:
            raise AmbiguousError(
                f"{text} has no century. Save years with four digits, or set "
                '`dates = "day-first"` or `"month-first"` under [corpus] (`--dates` for `init`), '
                "which reads them as 1969 to 2068. If it is no date, list the column in `verbatim`."
            )
        if len(day.readings) == 2 and len(set(day.readings.values())) == 1:
            return day.readings["day-first"]
        orders = self._sample.evidence(self._name, text).orders or self._sample.orders
        order = self._corpus.dates or only(orders or ({"day-first"} if day.dotted else set()))
        if order in day.readings:
            return day.readings[order]
        if order:
            raise ValueError(f"{text} is not a {order} date")
        if len(day.readings) == 1:
            return next(iter(day.readings.values()))
        raise AmbiguousError(
            f"{text} could be {' or '.join(day.readings.values())}. "
            'Set `dates = "day-first"` or `dates = "month-first"` under [corpus] '
            "(`--dates` for `init`)."
        )
