"""Give a figure more digits where rounding would change what a sentence claims."""

import re
from collections.abc import Callable
from typing import Any

from nlg_core.reports.language.numbers import NumberFormat
from nlg_core.reports.language.template import Slot

MOST_EXTRA = 6  # digits; a difference that they don't show is a float's noise
PERCENT = re.compile(r" ?(?:%|per ?cent\b|pct\b)")
_OUT_OF = re.compile(r"(?:/| (?:\w+ )?out of )(\d+)\b")
_DISTORTED = 2  # times the true gap, or that fraction of it


def landmarks_of(slot: Slot, after: str) -> tuple[str, ...]:
    """The figures that say more than their size, for a slot before some text: none, and all."""
    if slot.step("plus"):  # zero on a shifted scale is a figure like any other
        return ()
    if hedge := slot.step("hedge"):  # "nearly 100%" is true, and "over 0" says nothing
        return ("0",) if hedge == "over" else ()
    if scale := _OUT_OF.match(after):
        return "0", scale[1]
    return ("0", "100") if PERCENT.match(after) else ("0",)


def finer_formats(style: NumberFormat) -> list[NumberFormat]:
    """A format, then the same with each further digit."""
    styles = [style]
    for _ in range(MOST_EXTRA):
        styles.append(styles[-1].finer())
    return styles


def clear_of(style: NumberFormat, landmarks: tuple[str, ...]) -> Callable[[str], str | None]:
    """A function that writes a number, and never as a landmark that it is not."""
    if not landmarks or not style.rounds:
        return style.write
    is_landmark = re.compile(rf"[-+]?0*(?:{'|'.join(landmarks)})(?:\.0*)?|zero").fullmatch
    styles = finer_formats(style)[1:]

    def write(value: str) -> str | None:
        text = style.write(value)
        if text is None or not is_landmark(text) or style.exact(value) == style.as_read(value):
            return text
        finer = (other.write(value) for other in styles)
        return next((found for found in finer if found and not is_landmark(found)), text)

    return write


def is_fair(ratio: Any) -> Any:
    """Whether a gap may read as so many times what it is. `ratio` may be an array."""
    return (ratio >= 1 / _DISTORTED) & (ratio <= _DISTORTED)


def extra_digits(styles: list[tuple[NumberFormat, NumberFormat]], first: str, second: str) -> int:
    """Which of ever finer pairs of formats first shows the gap between two figures fairly."""
    gap = styles[0][0].exact(first) - styles[0][1].exact(second)
    for extra, (a, b) in enumerate(styles if gap else ()):
        if is_fair((a.as_read(first) - b.as_read(second)) / gap):
            return extra
    return 0
