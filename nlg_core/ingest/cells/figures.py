"""The figures of one column: their decimal mark, their symbol, needless zeros, and dashes."""

import re
from collections.abc import Sequence
from decimal import Decimal
from functools import cached_property

from nlg_core.ingest.cells.known import Known, KnownField
from nlg_core.ingest.cells.names import field_path
from nlg_core.ingest.cells.numbers import Number, parse_number, plain, without_noise
from nlg_core.ingest.cells.sample import AmbiguousError, Sample, only
from nlg_core.settings.corpus import CorpusSettings

DASH_REMEDY = 'Set `dash = "zero"` or `dash = "empty"` under [corpus].'


class Figures:
    """Spells the numbers of one column. `ValueError` means that a cell can't be used."""

    def __init__(self, name: str, sample: Sample, corpus: CorpusSettings, known: Known) -> None:
        self._name, self._sample, self._decimal, self._known = name, sample, corpus.decimal, known
        self._dash = corpus.dash
        self._unit = next(
            (u for column, u in corpus.units.items() if field_path(column) == name), None
        )

    @cached_property
    def _field(self) -> KnownField | None:
        return self._known(self._name)

    def spell(self, text: str, number: Number) -> str:
        """The spelling of a text cell that may be this number."""
        evidence, symbol = self._sample.evidence(self._name, text), number.currency + number.unit
        factor = self._factor(symbol, text) if symbol else None
        if not (factor or evidence.numbers):
            return text
        if number.sign == "+":
            if not (factor or self._unit or evidence.signed) or " " in number.digits:
                return text
            number = number._replace(sign="")
        if factor:
            number = number._replace(currency="", unit="")
        digits = self._read(text, number)
        if symbol and not factor:
            return digits
        if factor and factor != 1:
            digits = plain((Decimal(digits) / factor).normalize())
        return self.trim(without_noise(digits))

    @property
    def places(self) -> Sequence[int]:
        """The counts of decimal places that the bank's history shows, from the least."""
        return self._field.places if self._field else ()

    def trim(self, digits: str, *, typed: bool = False) -> str:
        """A number without the zeros that its storage added: 2025 for 2025.0, 1.10 for 1.1000.

        It keeps as many places as the history's numbers have, or else as its column needs. Zeros in
        a text may be meant, so they go only where they are more than the history ever had.
        """
        whole, _, fraction = digits.partition(".")
        if not fraction.endswith("0"):
            return digits
        needed, known = len(fraction.rstrip("0")), self.places
        places = next((count for count in known if count >= needed), None)
        if not typed and known and len(fraction) <= known[-1]:
            return digits
        if places is None:
            places = self._places_in_column(needed, len(fraction), typed)
        return f"{whole}.{fraction[:places]}" if places else "0" if whole == "-0" else whole

    def _places_in_column(self, needed: int, given: int, typed: bool) -> int:
        column = self._sample.column(self._name)
        if not needed and (typed or given == 1) and column.is_whole:
            return 0
        # Two places are cents, and stay.
        return max(needed, column.places, 1) if typed and given > 2 else given

    def dash(self, text: str) -> str:
        """What a dash among figures is read as: zero, or "" for an empty cell."""
        column = self._sample.column(self._name)
        meaning = self._dash or ("empty" if column.has_zero else None)
        if not meaning and self._field:
            meaning = self._field.dash(looks_like_zero=column.dash_looks_like_zero)
            if not meaning:
                raise ValueError(f"{text} could be zero or empty here. {DASH_REMEDY}")
        if not meaning and not column.dash_looks_like_zero:
            self._sample.unclear_dashes.add(self._name)
        elif meaning != "empty":
            return self.zero(text)
        return ""

    def zero(self, dash: str) -> str:
        """Zero, for `-` or `$ -`, with its column's symbol where the figures keep theirs."""
        numbers = [] if self._field else self._sample.column(self._name).numbers
        like = numbers[0] if numbers else parse_number(re.sub("[-–—]", "0", dash))
        if like is None or not (symbol := like.currency + like.unit) or self._factor(symbol, dash):
            return "0"
        return f"{like.currency}0{like.unit}"

    def percentage(self, fraction: Decimal) -> Decimal:
        """The value of a cell that a spreadsheet shows as a percentage."""
        factor = self._field and self._field.symbols.get("%")
        return (fraction * 100 / (factor or (1 if self._unit == "%" else 100))).normalize()

    def _factor(self, symbol: str, text: str) -> Decimal | None:
        """What a figure with this symbol is divided by; None if it stays text."""
        field = self._field
        factor = field.symbols.get(symbol) if field and field.is_number else None
        # $152.7 in a field of millions may be either, but 27.7% has one meaning.
        if factor and (symbol == "%" or factor == 1):
            return factor
        if symbol == self._unit:
            return Decimal(1)
        if field and field.is_number:
            raise ValueError(self._unknown_symbol(symbol, text, field))
        return None

    def _unknown_symbol(self, symbol: str, text: str, field: KnownField) -> str:
        if others := sorted(field.symbols.keys() - {symbol}):
            return f"{text} has {symbol}, but the bank writes {others[0]}; convert it"
        return (
            f"{text} has {symbol}, but the history has plain numbers. Save it as the history "
            f"would have it or, if that only takes the symbol off, set `units = "
            f'{{ "{self._name}" = "{symbol}" }}` under [corpus]'
        )

    def _read(self, text: str, number: Number) -> str:
        readings = {mark: number.spell(mark) for mark in number.marks}
        if self._decimal and self._decimal not in readings:
            if readings.get(".") == text:  # which no other reading fits
                return text
            raise ValueError(f'{text} is not a number with `decimal = "{self._decimal}"`')
        if len(set(readings.values())) == 1:
            return readings[number.marks[0]]
        mark = self._decimal or self._settle_mark(text, readings)
        if not mark:
            raise AmbiguousError(
                f"{text} could be {readings['.']} or {readings[',']}. "
                'Set `decimal = "."` or `decimal = ","` under [corpus] (`--decimal` for `init`).'
            )
        return readings[mark]

    @property
    def has_points(self) -> bool:
        """Whether 1.234 stands as written, whatever its size."""
        if self._decimal:
            return self._decimal == "."
        shown = self._sample.column(self._name).marks or self._sample.marks
        return self._sample.separator != ";" and "," not in shown

    def _settle_mark(self, text: str, readings: dict[str, str]) -> str | None:
        """The decimal mark of a number with two readings, by the file and by the history."""
        column, separator = self._sample.evidence(self._name, text), self._sample.separator
        # Where the comma is the decimal mark, spreadsheets separate by semicolons or tabs.
        if self.has_points and (separator == "," or "," not in text):
            return "."
        if field := self._field:
            point, comma = (field.likeness(_bare(readings[mark])) for mark in ".,")
            if point != comma:
                return "." if point > comma else ","
        if separator != "," and (mark := only(self._sample.marks)):
            return mark
        # One stray 45,5 is no ground for making thousands of other cells.
        shown = column.marks or self._sample.marks
        mark = only(shown)
        return mark if mark == "." or shown.total() > column.in_doubt else None


def _bare(number: str) -> str:
    return re.sub("[$€£¥%]", "", number)
