"""Find the words that are always in a kind of sentence, and yet only one of a choice.

Writers have "from last week's revised level" and "from last week's unrevised level of 5". Each
sentence that gives the level has "unrevised", since that is why it does. And one with two days may
always have "morning", after one day or the other.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from nlg_core.reports.language import english
from nlg_core.reports.learn import thresholds
from nlg_core.reports.learn.admit.usage import lemma_of
from nlg_core.reports.learn.bind.texts import Word
from nlg_core.reports.learn.sentences.phrases import EDGE
from nlg_core.reports.learn.sentences.tree import is_content, is_digit_slot, is_in, token
from nlg_core.reports.learn.sentences.units import Pattern

Place = tuple[str, ...]


def _places(words: list[Word]) -> Iterator[tuple[int, Place, str]]:
    """Each word straight after a slot or in what follows a figure, with the next slot, if any."""
    tokens, last = [*map(token, words), EDGE], None
    for index, word in enumerate(words):
        if word.slot:
            last = word
        elif last and last.slot and is_content(word):
            ahead = next((other.slot.key for other in words[index:] if other.slot), "")
            if words[index - 1] is last:
                yield index, (last.slot.key, word.tag), ahead
            elif is_digit_slot(last):
                yield index, (last.slot.key, tokens[index - 1], tokens[index + 1]), ahead


def _prepositions(words: list[Word]) -> Iterator[tuple[int, Place]]:
    """Each with the two words after it, unless one of them is a slot."""
    for index, word in enumerate(words[1:-2], 1):
        following = words[index + 1 : index + 3]
        if word.tag == "IN" and not any(other.slot for other in following):
            yield index, tuple(map(token, following))


class Contested:
    """The words that stand in each place of one corpus."""

    def __init__(self, patterns: Sequence[Pattern]) -> None:
        self._uses: dict[tuple[Place, str], Counter[str]] = defaultdict(Counter)
        self._compared, self._plain = Counter[Place](), Counter[Place]()  # by their preposition
        for pattern in patterns:
            for index, place, ahead in _places(pattern.words):
                self._uses[place, ahead][lemma_of(pattern.words[index])] += len(pattern.units)
            for index, following in _prepositions(pattern.words):
                compares = is_in(pattern.words[index], english.COMPARISONS)
                (self._compared if compares else self._plain)[following] += len(pattern.units)

    def levels(self, words: list[Word]) -> Iterator[int]:
        """The "at" of "are at the average", where writers often have "3% above" it."""
        for index, following in _prepositions(words):
            word = words[index]
            ruled = word.verdict.declared or (word.verdict.predicted and word.verdict.conditions)
            bare = words[index - 1].lemma == "be" and not (is_content(word) or ruled)
            least = max(thresholds.FEWEST, thresholds.SLIP * self._plain[following])
            if bare and self._compared[following] >= least:
                yield index

    def find(self, words: list[Word]) -> Iterator[tuple[int, str]]:
        """The words with a common rival, each with the slot before it.

        A word that leads up to another slot is no rival.
        """
        for index, place, ahead in _places(words):
            # Any verb may follow a name, so there a rival must lead up to this very slot.
            slots = {ahead} if words[index - 1].slot else {ahead, ""}
            uses = [self._uses.get((place, slot), Counter()) for slot in slots]
            own = sum(counts[lemma_of(words[index])] for counts in uses)
            if own < thresholds.CUE * sum(counts.total() for counts in uses):
                yield index, place[0]
