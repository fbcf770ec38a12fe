"""Numbers as spreadsheets of every country write them."""

import re
import struct
import unicodedata
from decimal import Context, Decimal
from typing import NamedTuple

_GROUPS = r"[1-9]\d{{0,2}}(?:{0}\d{{3}})+"
_INDIAN = r"[1-9]\d?(?:,\d\d)+,\d{3}"
_SPACED = _GROUPS.format("[ '’]")
_EXPONENT = r"(?:[eE][-+]\d{1,3})?"
_DIGITS = {
    ".": re.compile(rf"(?:\d*|{_GROUPS.format(',')}|{_INDIAN}|{_SPACED})(?:\.\d+)?{_EXPONENT}"),
    ",": re.compile(rf"(?:\d+|{_GROUPS.format('[.]')}|{_SPACED})(?:,\d+)?{_EXPONENT}"),
}
_PARTS = re.compile(
    r"([-+(]?)([$€£¥]?) ?(-?)(\.?\d(?:[\d.,'’ ]*\d)?(?:[eE][-+]\d+)?) ?([%$€£¥]?)(\)?)"
)
_LARGEST_EXPONENT = 400
# A double is printed with up to 17 digits, and is sure of 15.
_PRINTED, _SURE = 17, 15


class Number(NamedTuple):
    """A cell that may be a number."""

    sign: str
    currency: str
    digits: str
    unit: str
    marks: str
    """The decimal marks with which it makes sense."""

    def spell(self, mark: str) -> str:
        """With a point, and no separators between thousands."""
        digits = re.sub(r"[ '’.]" if mark == "," else r"[ '’,]", "", self.digits).replace(",", ".")
        if "e" in digits.lower():
            digits = plain(Decimal(digits).normalize())
        return f"{self.sign}{self.currency}{'0' * digits.startswith('.')}{digits}{self.unit}"


def parse_number(text: str) -> Number | None:
    """The parts of `-1.234,5`, `(1,200)`, `$3.50` or `8,1 %`; None for anything else."""
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text) if re.search("[\uff10-\uff19]", text) else text
        text = text.replace("−", "-").replace("–", "-")
    found = _PARTS.fullmatch(text)
    if not found or (found[1] == "(") != (found[6] == ")") or (found[1] and found[3]):
        return None
    marks = "".join(mark for mark, form in _DIGITS.items() if form.fullmatch(found[4]))
    sign = "-" if found[1] == "(" else found[1] or found[3]
    return Number(sign, found[2], found[4], found[5], marks) if marks else None


def plain(number: Decimal) -> str:
    """A number without an exponent."""
    if not number.is_finite() or abs(number.adjusted()) > _LARGEST_EXPONENT:
        raise ValueError(f"{number} is not a number that can be written")
    return format(number, "f")


def without_noise(number: str) -> str:
    """A plain number without what binary arithmetic added: 0.3 for 0.30000000000000004."""
    whole, _, fraction = number.partition(".")
    if len(fraction) < 3 or not _SURE <= len((whole + fraction).lstrip("-0")) <= _PRINTED:
        return number
    exact = Decimal(number)
    # Subtracting loses more digits: 100.1 - 100 is 0.09999999999999432.
    if len((short := _rounded(exact, 12)).as_tuple().digits) <= 7 and len(fraction) > 6:
        return plain(short)
    if len(fraction) > 6 and _single(exact) == float(exact):  # a float32 that was widened
        shorter = (_rounded(exact, digits) for digits in range(1, 10))
        return plain(next(short for short in shorter if _single(short) == float(exact)))
    return plain(_rounded(exact, _SURE))


def _rounded(number: Decimal, digits: int) -> Decimal:
    return number.normalize(Context(prec=digits))


def _single(number: Decimal) -> float:
    return float(struct.unpack("f", struct.pack("f", number))[0])
