"""Write a number in a learned format."""

import re
from dataclasses import dataclass, fields
from decimal import ROUND_HALF_UP, Context, Decimal
from functools import cache

NUMBER = re.compile(r"[-+]?(?:\d{1,40}(?:\.\d{0,40})?|\.\d{1,40})(?:[eE][-+]?\d{1,2})?")

SCALES = {
    "words": {6: " million", 9: " billion", 12: " trillion"},
    "thousands": {3: " thousand", 6: " million", 9: " billion", 12: " trillion"},
    "short": {6: "m", 9: "bn", 12: "tn"},
    "k": {3: "k", 6: "m", 9: "bn", 12: "tn"},
    "letters": {3: "K", 6: "M", 9: "B", 12: "T"},
}
_EXACT = Context(prec=200, rounding=ROUND_HALF_UP)


@dataclass(frozen=True, slots=True)
class NumberFormat:
    """The steps of a slot that apply to a number. With none, it stands as in the record."""

    abs: bool = False
    times: str = ""
    plus: str = ""  # added after `times`
    step: str = ""  # rounded to a multiple of this
    scaled: str = ""  # a key of SCALES
    round: str = ""  # decimal places
    digits: str = ""  # significant digits
    trim: bool = False  # no zeros at the end of the decimals
    commas: bool = False
    signed: bool = False
    pad: str = ""  # least width, filled with zeros
    ordinal: bool = False
    words: str = ""  # whole numbers below this are spelled out
    clock: bool = False  # 945 as 09:45

    def steps(self) -> tuple[str, ...]:
        """The format in the written syntax."""
        values = ((field.name, getattr(self, field.name)) for field in fields(self))
        return tuple(name if v is True else f"{name}:{v}" for name, v in values if v)

    def write(self, value: str) -> str | None:
        """The value as text, or None where this format can't say it."""
        if not NUMBER.fullmatch(value):
            return None
        number = Decimal(value)
        if self.times:
            number = _EXACT.multiply(number, Decimal(self.times)).normalize(_EXACT)
        if self.plus:
            number = _EXACT.add(number, Decimal(self.plus))
        if self.step:
            steps = _EXACT.divide(number, Decimal(self.step)).to_integral_value(ROUND_HALF_UP)
            number = _EXACT.multiply(steps, Decimal(self.step))
        if self.abs:
            number = number.copy_abs()
        whole = number >= 0 and number == number.to_integral_value()
        if self.clock:
            return f"{number // 100:02f}:{number % 100:02f}" if whole and number <= 2400 else None
        if self.ordinal and not (whole and number):
            return None
        if self.words and whole and number < int(self.words):
            return spell(int(number), self.ordinal)
        if self.ordinal:
            return f"{int(number)}{ordinal_ending(int(number))}"
        return self._in_digits(number)

    def _in_digits(self, number: Decimal) -> str:
        shown, suffix = self._rounded(number, scaled=False), ""
        for power, name in SCALES.get(self.scaled, {}).items():
            # Judged after rounding, so that 999.96 million becomes 1.0 billion.
            if abs(number) >= 10**power or (suffix and abs(shown) >= 1000):
                shown, suffix = self._rounded(number.scaleb(-power, _EXACT), scaled=True), name
        if self.scaled and not suffix and abs(shown) >= 1000:
            shown = shown.to_integral_value(ROUND_HALF_UP)
        text = format(shown.copy_abs(), ",f" if self.commas or self.scaled else "f")
        if self.trim and "." in text:
            text = text.rstrip("0").rstrip(".")
        sign = "-" if shown < 0 else "+" if self.signed and shown > 0 else ""
        return sign + text.zfill(int(self.pad or 0)) + suffix

    def _rounded(self, number: Decimal, *, scaled: bool) -> Decimal:
        if self.digits:
            places = int(self.digits) - 1 - number.adjusted()
            places = max(places, 0) if scaled else places
        elif self.round:
            # 1.4 billion must not pass as "1 billion".
            places = max(int(self.round), int(scaled and abs(number) < 10))
        else:
            return number.normalize(_EXACT) if scaled else number
        return number.quantize(Decimal(1).scaleb(-places), context=_EXACT)


def ordinal_ending(number: int) -> str:
    """`st`, `nd`, `rd` or `th`."""
    return "th" if 10 < number % 100 < 14 else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")


@cache
def spell(number: int, ordinal: bool = False) -> str:
    """A whole number in words: `one hundred sixteenth`."""
    from num2words import num2words

    words: str = num2words(number, to="ordinal" if ordinal else "cardinal")
    return words.replace(" and ", " ")
