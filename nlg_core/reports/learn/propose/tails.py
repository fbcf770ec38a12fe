"""Find the comparisons with other periods that close a sentence: ", $0.04 more than last week".

A record may lack that period, and parsers seldom see that such a phrase is one adjunct.
"""

from collections.abc import Iterator

from nlg_core.reports.language.context import context_fact
from nlg_core.reports.language.expressions import inputs
from nlg_core.reports.learn.bind.texts import Word
from nlg_core.reports.learn.sentences.tree import FINITE, is_content, token


def tails(words: list[Word]) -> Iterator[int]:
    """Where each starts, at its comma or conjunction."""
    verbs = [at for at, word in enumerate(words) if word.tag in FINITE and not word.slot]
    if not verbs:
        return
    breaks = [at for at, word in enumerate(words) if token(word) == "," or word.tag == "CC"]
    for before, start in zip([0, *breaks], breaks, strict=False):
        earlier, tail = words[before:start], words[start + 1 :]
        if start < verbs[-1] or start == before + 1 or not _is_comparison(tail):
            continue
        # "3% and 4% above" has one word for both figures.
        whole = any(map(_compares, earlier)) or not any(map(_looks_back, earlier))
        if whole and any(word.slot for word in words[verbs[-1] : start]):
            yield start


def _is_comparison(words: list[Word]) -> bool:
    content = (w for w in words if w.slot or (is_content(w) and w.text.isalpha() and w.tag != "CC"))
    first = next(content, None)
    opens = first is not None and (_looks_back(first) or _compares(first))
    return opens and any(map(_looks_back, words)) and any(map(_compares, words))


def _compares(word: Word) -> bool:
    return any(" ~ " in fact for fact in word.verdict.says)


def _looks_back(word: Word) -> bool:
    return bool(word.slot and any(map(context_fact, inputs(word.slot.expression))))
