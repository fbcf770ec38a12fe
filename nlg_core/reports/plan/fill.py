"""Fill laid-out pieces with a record's values, and mend the seams between the two."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from nlg_core.reports.fields.facts import View
from nlg_core.reports.language import english
from nlg_core.reports.language.expressions import Facts, split
from nlg_core.reports.language.formats import Names, slot_writer
from nlg_core.reports.language.template import Slot
from nlg_core.reports.plan.layout import Piece

_MOST_REMEMBERED = 100  # values of a slot
_MOST_LITERALS = 20_000
_LAST_WORD = re.compile(r"(?<![\w-])([^\W\d_]+) ([\"“$£€]?)$")
_FIRST_WORD = re.compile(r" ([^\W\d_]+)(?![\w-])")
_DATE = re.compile(
    rf"(?P<day>\d\d?(?:st|nd|rd|th)? )?(?:{'|'.join(english.MONTHS)})"
    rf"(?P<later_day> \d\d?,)? \d{{4}}"
)
_CURRENCIES = ("$", "£", "€")


def _reword(text: str, start: int, old: str, new: str) -> str:
    cased = new.capitalize() if text[start].isupper() else new
    return text[:start] + cased + text[start + len(old) :]


@lru_cache(maxsize=_MOST_LITERALS)
def _word_before(left: str) -> re.Match[str] | None:
    return _LAST_WORD.search(left)


@lru_cache(maxsize=_MOST_LITERALS)
def _word_after(right: str) -> str:
    """With the space before it."""
    return match[0].lower() if (match := _FIRST_WORD.match(right)) else ""


def _mend_left(left: str, value: str) -> tuple[str, str]:
    """The text before a value, and the value, as they should be together."""
    if left.endswith(_CURRENCIES) and value[:1] in ("-", "+", left[-1]):
        return left[:-1], value if value[0] == left[-1] else value[0] + left[-1] + value[1:]
    if not (before := _word_before(left)):
        return left, value
    word, start, first = before[1].lower(), before.start(), value.partition(" ")[0].lower()
    if not before[2] and (word == first or (word in english.ARTICLES and first == "the")):
        return left[:start], english.capitalise(value) if before[1][0].isupper() else value
    if word in ("in", "on") and (dated := _DATE.fullmatch(value)):
        return _reword(
            left, start, word, "on" if dated["day"] or dated["later_day"] else "in"
        ), value
    return _reword(left, start, word, english.article(value)) if word in (
        "a",
        "an",
    ) else left, value


def _mend_right(value: str, right: str) -> tuple[str, int]:
    """The value as it should be, and how many characters of the text after it to skip."""
    if after := _word_after(right):
        return value, len(after) * f" {value.lower()}".endswith(after)
    if (right[:1] == "." and value.endswith((".", "!", "?"))) or right[:1] == "%" == value[-1:]:
        return value, 1
    if right.startswith(("'s", "’s")) and re.search("[^su']s$", value):
        return value + right[0], 2
    return value, 0


class Seam:
    """A slot with the literal text on either side. Plans share these, and so what they remember."""

    def __init__(self, left: str, slot: Slot, right: str, opens: bool, names: Names) -> None:
        self.left, self._right, self._opens = left, right, opens
        self._write = slot_writer(slot, names)
        # The fact that alone decides the text, if one does.
        self.name = "" if split(slot.expression)[0] or slot.step("each") else slot.expression
        self.known: dict[object, tuple[str, int]] = {}

    def parts(self, facts: Facts, skip: int = 0) -> tuple[str, str, int]:
        """The text before the value, less `skip` characters; the value; and what to skip next."""
        value = self._write(facts)
        if value is None:
            raise ValueError("a plan was filled with a record that it was not made for")
        left, value = _mend_left(
            self.left[skip:], english.capitalise(value) if self._opens else value
        )
        return left, *_mend_right(value, self._right)

    def fill(self, facts: Facts, skip: int) -> tuple[str, int]:
        """As `parts`, with the first two joined."""
        left, value, following = self.parts(facts, skip)
        if (
            len(self.known) < _MOST_REMEMBERED
            and not skip
            and isinstance(fact := facts.get(self.name), str)
        ):
            self.known[fact] = left + value, following
        return left + value, following


Seams = dict[tuple[str, Slot, str, bool], Seam]


class Line:
    """A paragraph or a heading, compiled for filling."""

    def __init__(self, pieces: Sequence[Piece], names: Names, shared: Seams) -> None:
        self.pieces = pieces
        literals, slots = [""], []
        for piece in pieces:
            if isinstance(piece.part, str):
                literals[-1] += piece.part
            else:
                slots.append((piece.part, piece))
                literals.append("")
        self._seams = []
        for (slot, piece), left, right in zip(slots, literals, literals[1:], strict=False):
            key = left, slot, right[:30], piece.opens
            seam = shared.get(key) or shared.setdefault(key, Seam(*key, names))
            self._seams.append((seam, piece.step.view if piece.step else 0))
        self._tail = literals[-1]

    def fill(self, views: Sequence[View]) -> str:
        """The finished text."""
        text, skip = "", 0
        for seam, view in self._seams:
            facts = views[view].facts
            try:
                found = None if skip else seam.known.get(facts.get(seam.name))
            except TypeError:  # a list
                found = None
            piece, skip = found or seam.fill(facts, skip)
            text += piece
        return text + self._tail[skip:]

    def spans(self, views: Sequence[View]) -> Iterator[tuple[str, Piece]]:
        """The same text in spans, each with the piece that it comes from."""
        seams, skip = iter(self._seams), 0
        literals: list[Piece] = []
        for piece in self.pieces:
            if isinstance(piece.part, str):
                literals.append(piece)
                continue
            seam, view = next(seams)
            left, value, following = seam.parts(views[view].facts, skip)
            yield from _share_out(left, literals, skip)
            yield value, piece
            literals, skip = [], following
        yield from _share_out(self._tail[skip:], literals, skip)


def _share_out(text: str, pieces: list[Piece], skip: int) -> Iterator[tuple[str, Piece]]:
    """Divide mended text among the literal pieces that it was joined from. Only its ends differ."""
    start, end = 0, -skip
    for number, piece in enumerate(pieces, 1):
        end = len(text) if number == len(pieces) else end + len(str(piece.part))
        if span := text[start : max(start, end)]:
            yield span, piece
            start = end
