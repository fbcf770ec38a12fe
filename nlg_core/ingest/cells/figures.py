"""The figures of one column: their decimal mark, their symbol, and a needless `.0`."""

from decimal import Decimal
from functools import cached_property

from nlg_core.ingest.cells.known import Known, KnownField
from nlg_core.ingest.cells.names import field_path
from nlg_core.ingest.cells.numbers import Number, plain, without_noise
from nlg_core.ingest.cells.sample import AmbiguousError, Sample, only
from nlg_core.settings.corpus import CorpusSettings


class Figures:
    """Spells the numbers of one column. `ValueError` means that a cell can't be used."""

    def __init__(self, name: str, sample: Sample, corpus: CorpusSettings, known: Known) -> None:
        self._name, self._sample, self._decimal, self._known = name, sample, corpus.decimal, known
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

    def trim(self, digits: str) -> str:
        """2025 for 2025.0 where the field has whole numbers, as a float column would make it."""
        if not digits.endswith(".0"):
            return digits
        whole = self._field.is_whole if self._field else self._sample.is_whole(self._name)
        return digits if not whole else "0" if digits == "-0.0" else digits[:-2]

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
        mark = self._decimal or only(
            self._sample.evidence(self._name, text).marks
            or self._sample.marks
            or self._usual_marks(text)
        )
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
