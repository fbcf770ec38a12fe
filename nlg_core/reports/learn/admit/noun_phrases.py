"""The Join test for a cut in a noun phrase that is longer than the runs of tokens that it tries.

Writers have "sold under Schedule 2 Part {n}." and "sold as a Schedule 2 Part {n} poison". Any
four tokens of "sold as a Schedule 2 Part {n}." are sound, but its "a" has no noun.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import takewhile

from nlg_core.reports.learn import thresholds
from nlg_core.reports.learn.admit.proposal import Join
from nlg_core.reports.learn.bind.texts import Word
from nlg_core.reports.learn.sentences.tree import outside_brackets, token
from nlg_core.reports.learn.sentences.units import Pattern

_BREAKS = (",", "CC", "IN", "TO", "WDT", "WP")  # with one of these, what is gone came after it


def _is_nominal(word: Word) -> bool:
    return bool(word.slot) or word.tag[:2] in ("NN", "JJ", "CD", "HY")


def _phrases(words: list[Word]) -> Iterator[tuple[int, tuple[str, ...]]]:
    """The tokens after each "a", to the end of its phrase, with the index of the first."""
    for start in (n for n, word in enumerate(words, 1) if token(word) == "a"):
        own = list(takewhile(lambda w: _is_nominal(w) or token(w) == "of", words[start:]))
        yield start, tuple(map(token, own))


class NounPhrases:
    """How often each run of tokens after "a" begins a phrase, and how often it is all of one."""

    def __init__(self, patterns: Sequence[Pattern]) -> None:
        self._whole, self._begun = Counter[tuple[str, ...]](), Counter[tuple[str, ...]]()
        for pattern in patterns:
            for _, phrase in _phrases(pattern.words):
                self._whole[phrase] += len(pattern.units)
                starts = (phrase[:end] for end in range(1, len(phrase) + 1))
                self._begun.update(dict.fromkeys(starts, len(pattern.units)))

    def loses_its_noun(self, words: list[Word], join: Join) -> bool:
        """Whether a noun is cut from such a phrase, and writers seldom end it as it now ends."""
        gone = outside_brackets(join.gone) if join.gone and join.gone[0].tag not in _BREAKS else ()
        return any(word.tag in ("NN", "NNS") for word in gone) and any(
            start <= join.at <= start + len(phrase)
            and self._whole[phrase] <= thresholds.SLIP * self._begun[phrase]
            for start, phrase in _phrases(words)
        )
