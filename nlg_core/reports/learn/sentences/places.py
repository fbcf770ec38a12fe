"""A value's place: the words that lead up to it, with all figures alike."""

import re

from nlg_core.reports.learn.bind.texts import Word
from nlg_core.reports.learn.sentences.phrases import EDGE
from nlg_core.reports.learn.sentences.tree import is_content, token

FIGURE = "#"
NUMBERED_NAME = re.compile(r"[A-Z]\D* \d+")
_SIGNS = "-−+±/"


def _is_figure(word: Word) -> bool:
    """A tagger may take "Pier 61" for a number, which would part it from the names in its place."""
    if word.slot and not word.slot.step("date") and NUMBERED_NAME.fullmatch(word.text):
        return False
    return word.text.lstrip(_SIGNS)[:1].isdigit() or word.tag == "CD"


def shape_of(words: list[Word]) -> list[str]:
    """The tokens with all figures alike, and an edge that serves for both ends."""
    return [*(FIGURE if _is_figure(word) else token(word) for word in words), EDGE]


def leads_up(word: Word) -> bool:
    """Whether a place starts at a word. A currency's sign is in too many places for that."""
    return bool(word.slot) or (is_content(word) and word.text[0].isalnum())


def opens_a_range(words: list[Word], index: int) -> bool:
    """Such a figure may be too low: "between 3 and 9" is true wherever "between 5 and 9" is."""
    return list(map(token, words[max(0, index - 1) : index + 2 : 2])) == ["between", "and"]


def place_of(words: list[Word], shape: list[str], index: int) -> tuple[str, ...]:
    """The kind of value, and the tokens back to the last content word or slot."""
    start = index - 1
    while start >= 0 and not leads_up(words[start]):
        start -= 1
    kind = FIGURE if shape[index] == FIGURE else ""
    between = shape[start + 1 : index]
    if kind:  # a figure's sign is a word of its own only where the figure was bound: "+/-0.9"
        return kind, shape[start], *(t for t in between if t == "-" or t.strip(_SIGNS))
    return kind, shape[start], *(t for t in between if t != "the")
