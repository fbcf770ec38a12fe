"""Mend the capitals that a few writers give to an ordinary word: "a customer Rating of 5"."""

from collections import Counter
from collections.abc import Sequence

from nlg_core.reports.learn import thresholds
from nlg_core.reports.learn.bind.texts import Word
from nlg_core.reports.learn.sentences.tree import token
from nlg_core.reports.learn.sentences.units import Unit


def lower_stray_capitals(units: Sequence[Unit]) -> None:
    """A lone capital is stray if most writers have a small letter between the same two words."""
    capitals = [
        (unit.words[index], _context(unit.words, index))
        for unit in units
        for index in _lone_capitals(unit.words)
    ]
    titled = Counter(context for _, context in capitals)
    spellings = {word.text.lower() for word, _ in capitals}
    small = Counter(
        _context(unit.words, index)
        for unit in units
        for index, word in enumerate(unit.words)
        if index and word.text in spellings
    )
    for word, context in capitals:
        if small[context] >= thresholds.CUE * (small[context] + titled[context]):
            word.text = word.text.lower()


def _lone_capitals(words: list[Word]) -> set[int]:
    titled = {n for n, word in enumerate(words) if n and not word.slot and word.text.istitle()}
    return {index for index in titled if titled.isdisjoint((index - 1, index + 1))}


def _context(words: list[Word], index: int) -> tuple[str, ...]:
    return tuple(map(token, words[index - 1 : index + 2]))
