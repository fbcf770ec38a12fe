"""A clause that moves with a figure doesn't state it: "costs rose 3% as fuel prices rose"."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np

from nlg_core.reports.learn.bind.texts import Word
from nlg_core.reports.learn.rules.evidence import Evidence
from nlg_core.reports.learn.sentences.tree import ancestors, subject_of
from nlg_core.reports.learn.sentences.units import Pattern


def unmark_echoes(patterns: Sequence[Pattern], evidence: Evidence) -> None:
    """Unmark a comparison in a clause with no slot, if its texts make it in one that has some."""
    shown: dict[str, list[int]] = defaultdict(list)
    bare: list[tuple[Pattern, Word, str]] = []
    for pattern in (pattern for pattern in patterns if not pattern.flat):
        for word, fact, has_slot in _comparisons(pattern.words):
            if has_slot:
                shown[fact] += pattern.units
            else:
                bare.append((pattern, word, fact))
    stated = {fact: evidence.flags(evidence.rows(units)) for fact, units in shown.items()}
    for pattern, word, fact in bare:
        if fact in stated and np.mean(stated[fact][evidence.rows(pattern.units)]) > 0.5:
            word.verdict = word.verdict._replace(ruled=False, predicted=False, says=())


def _comparisons(words: list[Word]) -> Iterator[tuple[Word, str, bool]]:
    """Each word that states one, and whether its clause has a slot or leans on a pronoun."""
    stating = [(n, f) for n, word in enumerate(words) for f in word.verdict.says if " ~ " in f]
    filled = {_clause(words, n) for n, word in enumerate(words) if stating and word.slot}
    for index, fact in stating:
        subject = subject_of(words, clause := _clause(words, index))
        own = subject is not None and words[subject].tag.startswith("NN")
        yield words[index], fact, clause in filled or not own


def _clause(words: list[Word], index: int) -> int:
    """The nearest head that has a subject."""
    path = ancestors(words, index)
    return next((head for head in path if subject_of(words, head) is not None), path[-1])
