"""The one spelling of a value that a file has as text. Its column settles what is doubtful."""

import re
from datetime import datetime

from nlg_core.ingest.cells.dates import Date, parse_date
from nlg_core.ingest.cells.figures import Figures
from nlg_core.ingest.cells.known import Known
from nlg_core.ingest.cells.numbers import parse_number
from nlg_core.ingest.cells.sample import EMPTY, TRUTHS, AmbiguousError, Sample, only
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
_NEEDS_WORK = re.compile(rf"(?!(?:{SETTLED})$)(?:{SUSPECT})")


class Speller:
    """Spells the text cells of one column. `ValueError` means that a cell can't be used."""

    def __init__(self, name: str, sample: Sample, corpus: CorpusSettings, known: Known) -> None:
        self._name, self._sample, self._corpus = name, sample, corpus
        self.figures = Figures(name, sample, corpus, known)

    def __call__(self, text: str) -> str:
        if text in SPECIAL:
            return self._special(text)
        if len(text) > 50 or not _NEEDS_WORK.match(text):
            return text
        if truth := TRUTHS.get(text.lower()):
            return (
                truth if truth == text or self._sample.evidence(self._name, text).truths else text
            )
        if number := parse_number(text):
            return self.figures.spell(text, number)
        if (day := parse_date(text)) and self._sample.evidence(self._name, text).dates:
            spelt = self._date(text, day)
            if " " in spelt:
                return spell_moment(datetime.fromisoformat(spelt), self._corpus.timezone)
            return spelt
        return text

    def _special(self, text: str) -> str:
        if text in _ERRORS:
            raise ValueError(f"it holds the spreadsheet error {text}")
        return text if text == "NA" and not self._sample.na_is_empty(self._name) else ""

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
        order = self._corpus.dates or only(orders or ({"day-first"} if day.dotted else set()))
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
