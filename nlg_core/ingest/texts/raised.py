"""Raised text, which joined to its neighbour would change a figure: 10⁶ is not 106."""

import re

_PLAIN, _RAISED = "0123456789+-−–=()n", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻⁼⁽⁾ⁿ"
_PART_OF_WORD = re.compile(r"st|nd|rd|th|[®©™°]|")
_NOTE_MARK = re.compile(r"[(\[]?(?:\d{1,3}(?:[,–-] ?\d{1,3})*|[a-z]|[ivx]+|[*†‡§]+)[)\]]?")
_POWER = re.compile(r"[-+−–]?\d+[-+−]?|n")
_BASE = re.compile(r"(?<![\w.,$€£¥])(?:\d|10)$|(?<![^\W\d])(?:[kcm]?m|ft|mi|yd|[A-Za-z])$")


def raise_text(text: str) -> str | None:
    """Text in Unicode's raised characters, or None if it has no such form."""
    text = text.strip()
    if _PART_OF_WORD.fullmatch(text):
        return text
    return text.translate(str.maketrans(_PLAIN, _RAISED)) if set(text) <= set(_PLAIN) else None


def raised_or_note(before: str, text: str) -> str:
    """What raised text adds to a document, where it is a note's mark unless it can be a power."""
    mark, space = text.strip(), " " * text[-1:].isspace()
    if _POWER.fullmatch(mark) and _BASE.search(before[-8:]):
        return f"{raise_text(mark)}{space}"
    return space if _NOTE_MARK.fullmatch(mark) else text
