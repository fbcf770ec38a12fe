"""Write a number in a learned format."""

import re
from dataclasses import dataclass, fields, replace
from decimal import ROUND_CEILING, ROUND_FLOOR, ROUND_HALF_UP, Context, Decimal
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
HEDGES = {"over": ROUND_FLOOR, "under": ROUND_CEILING, "nearly": ROUND_HALF_UP}


@dataclass(frozen=True, slots=True)
class NumberFormat:
    """The steps of a slot that apply to a number. With none, it stands as in the record."""

    abs: bool = False
    times: str = ""
    plus: str = ""  # added after `times`
    step: str = ""  # rounded to a multiple of this
    hedge: str = ""  # a key of HEDGES: how the exact number stands to the rounded one
    scaled: str = ""  # a key of SCALES
    round: str = ""  # decimal places
    digits: str = ""  # significant digits
    trim: bool | str = False  # no zeros at the end of the decimals; "whole": only if all are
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
        if self.hedge == "nearly" and self.as_read(value) < self.exact(value):
            return None
        number = self._stepped(self.exact(value))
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

    @property
    def rounds(self) -> bool:
        """Whether it may show a number less exactly than it is."""
        return bool(self.step or self.round or self.digits)

    def finer(self) -> "NumberFormat":
        """The format with one more digit."""
        if self.step:
            step = Decimal(1).scaleb((Decimal(self.step) / 2).adjusted())
            places = self.round and str(max(int(self.round), -step.adjusted()))
            return replace(self, step=f"{step:f}", round=places)
        if self.digits:
            return replace(self, digits=str(int(self.digits) + 1))
        return replace(self, round=self.round and str(int(self.round) + 1))

    def exact(self, value: str) -> Decimal:
        """A number in the unit that it is written in."""
        number = Decimal(value)
        if self.times:
            number = _EXACT.multiply(number, Decimal(self.times)).normalize(_EXACT)
        if self.plus:
            number = _EXACT.add(number, Decimal(self.plus))
        return number.copy_abs() if self.abs else number

    def as_read(self, value: str) -> Decimal:
        """The number that a reader takes from the text."""
        shown, power = self._shown(self._stepped(self.exact(value)))
        return shown.scaleb(power, _EXACT)

    @property
    def _rounding(self) -> str:
        return HEDGES.get(self.hedge, ROUND_HALF_UP)

    def _stepped(self, number: Decimal) -> Decimal:
        if not self.step:
            return number
        steps = _EXACT.divide(number, Decimal(self.step)).to_integral_value(self._rounding)
        return _EXACT.multiply(steps, Decimal(self.step))

    def _shown(self, number: Decimal) -> tuple[Decimal, int]:
        """The digits, and the power of ten that a word stands for."""
        shown, scale = self._rounded(number, scaled=False), 0
        for power in SCALES.get(self.scaled, ()):
            # Judged after rounding, so that 999.96 million becomes 1.0 billion.
            if abs(number) >= 10**power or (scale and abs(shown) >= 1000):
                shown, scale = self._rounded(number.scaleb(-power, _EXACT), scaled=True), power
        # Such a format's decimals are for greater figures: "46 vans", and not "46.0".
        whole = shown == int(shown) and (self.scaled or (self.digits and not self.times))
        if not scale and (whole or (self.scaled and abs(shown) >= 1000)):
            shown = shown.to_integral_value(self._rounding)
        return shown, scale

    def _in_digits(self, number: Decimal) -> str:
        shown, power = self._shown(number)
        suffix = SCALES[self.scaled][power] if power else ""
        text = format(shown.copy_abs(), ",f" if self.commas or self.scaled else "f")
        if self.trim and "." in text and (self.trim is True or shown == int(shown)):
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
        return number.quantize(Decimal(1).scaleb(-places), self._rounding, context=_EXACT)


def ordinal_ending(number: int) -> str:
    """`st`, `nd`, `rd` or `th`."""
    return "th" if 10 < number % 100 < 14 else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")


@cache
def spell(number: int, ordinal: bool = False) -> str:
    """A whole number in words: `one hundred sixteenth`."""
    from num2words import num2words

    words: str = num2words(number, to="ordinal" if ordinal else "cardinal")
    return words.replace(" and ", " ")


@cache
def number_words() -> frozenset[str]:
    """The words that numbers are spelt with, less "one", "first" and "second", which mean more."""
    numbers = [*range(3, 20), *range(20, 101, 10)]
    return frozenset(spell(n, ordinal).split()[-1] for n in numbers for ordinal in (False, True))
