"""Mend the capitals that a few writers give to an ordinary word: "a customer Rating of 5"."""

from collections import Counter
from collections.abc import Iterator, Sequence

from nlg_core.reports.learn import thresholds
from nlg_core.reports.learn.bind.texts import Word
from nlg_core.reports.learn.sentences.tree import token
from nlg_core.reports.learn.sentences.units import Unit

Context = tuple[str, ...]  # a word between its two neighbours


def lower_stray_capitals(units: Sequence[Unit]) -> None:
    """A capital is stray if most writers have a small letter between the same two words."""
    capitals = [use for unit in units for use in _in_context(unit.words, titled=True)]
    titled = Counter(context for _, context in capitals)
    small = Counter(
        context
        for unit in units
        for _, context in _in_context(unit.words, titled=False)
        if context in titled
    )
    for word, context in capitals:
        if small[context] >= thresholds.CUE * (small[context] + titled[context]):
            word.text = word.text.lower()


def _in_context(words: list[Word], *, titled: bool) -> Iterator[tuple[Word, Context]]:
    for index, word in enumerate(words[1:], 1):
        if not word.slot and (word.text.istitle() if titled else word.text.islower()):
            yield word, tuple(map(token, words[index - 1 : index + 2]))
