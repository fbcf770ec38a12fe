"""A word of comparison beside a gap is about that gap: "$0.04 less than a year ago".

Its rule from the whole corpus may be of another pair, if "less" mostly stands by last week's gap.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from nlg_core.reports.fields.pairs import pair_name
from nlg_core.reports.language import english
from nlg_core.reports.language.conditions import Condition
from nlg_core.reports.language.expressions import inputs, split
from nlg_core.reports.learn import thresholds
from nlg_core.reports.learn.bind.texts import Verdict, Word
from nlg_core.reports.learn.rules.evidence import Evidence
from nlg_core.reports.learn.rules.rivals import sense
from nlg_core.reports.learn.sentences.tree import is_in, token
from nlg_core.reports.learn.sentences.units import Pattern

_LONGEST_UNIT = 3  # words between a gap and its comparison: "percentage points"
_CONTRASTS = ("but", "yet", "while", "whereas", "though", "although")


class _Measured(NamedTuple):
    """A gap, the word that gives its direction, and the rest of their phrase."""

    gap: str
    word: Word
    phrase: list[Word]
    pattern: Pattern

    @property
    def sign(self) -> int:
        return sense(self.word) - 2


def mark_measured(patterns: Sequence[Pattern], evidence: Evidence) -> None:
    """Give each such word the sign of its own gap, and take other gaps' signs off its phrase."""
    found = [use for pattern in patterns if not pattern.flat for use in _measured(pattern)]
    agreed, total = Counter[tuple[str, str]](), Counter[tuple[str, str]]()
    for use in found:
        signs = np.sign(evidence.numbers(use.gap)[evidence.unit_rows[use.pattern.units]])
        for key in ((use.gap, ""), (use.gap, token(use.word))):
            agreed[key] += int((signs == use.sign).sum())
            total[key] += len(signs)
    pairs = {frozenset(inputs(use.gap)) for use in found}
    for use in found:
        keys = (use.gap, ""), (use.gap, token(use.word))
        borne_out = all(agreed[key] >= thresholds.PRECISION * total[key] for key in keys)
        if borne_out and total[keys[0]] > thresholds.FEWEST:
            _mark(use, pairs)


def _mark(use: _Measured, pairs: set[frozenset[str]]) -> None:
    """The sentence's plain values are true without the comparison, so they lose the sign too."""
    values = (
        word
        for word in use.pattern.words
        if (not split(word.slot.expression)[0] if word.slot else word.tag in ("$", ","))
    )
    for word in (*use.phrase, *values):
        verdict = word.verdict
        kept = tuple(c for c in verdict.conditions if not _is_sign(c, pairs))
        says = tuple(f for f in verdict.says if frozenset(f.split(" ~ ")) not in pairs)
        if kept != verdict.conditions:
            word.verdict = verdict._replace(conditions=kept, says=says) if kept else Verdict()
        if token(word) == "than":
            word.verdict = Verdict()
    left, right = split(use.gap)[1]
    own = Condition(left, ">" if use.sign > 0 else "<", right)
    use.word.verdict = Verdict((own,), True, use.word.verdict.predicted, (pair_name(left, right),))


def _is_sign(condition: Condition, pairs: set[frozenset[str]]) -> bool:
    return frozenset((condition.left, condition.right)) in pairs


def _measured(pattern: Pattern) -> Iterator[_Measured]:
    words = pattern.words
    for at, word in enumerate(words):
        function, arguments = split(word.slot.expression) if word.slot else ("", ())
        if function not in ("difference", "change") or not word.slot:
            continue
        if arguments != inputs(word.slot.expression):
            continue
        ends = (n for n in range(at + 1, len(words)) if _ends_phrase(words[n]))
        phrase = words[at : next(ends, len(words))]
        for other in phrase[1 : _LONGEST_UNIT + 2]:
            if _gives_direction(other):
                yield _Measured(word.slot.expression, other, phrase, pattern)
                break
            if token(other) in english.PREPOSITIONS:  # "rose 3% on lower costs"
                break


def _ends_phrase(word: Word) -> bool:
    return bool(word.slot) or word.tag in (",", ":", ".", "CC", "-LRB-", "-RRB-")


def _gives_direction(word: Word) -> bool:
    """Whether it says which is the greater, and not by how much or since when."""
    more = is_in(word, english.DEGREE | english.CONTINUITY) or word.tag[:2] in ("NN", "VB")
    return sense(word) in (1, 3) and not more


def mark_signs(patterns: Sequence[Pattern], evidence: Evidence) -> None:
    """Wording that goes by a figure's size keeps to the sign that its sentence had.

    A sector may be named after any large move, but "gains were made in" it only after a rise.
    """
    for pattern in patterns:
        rows = evidence.unit_rows[pattern.units]
        for word in pattern.words:
            sizes = [c for c in word.verdict.conditions if c.left.startswith("abs(")]
            large = {c.left for c in sizes} - {c.left for c in sizes if c.operator[0] != ">"}
            signs = (Condition(split(size)[1][0], sign, "0") for size in large for sign in "<>")
            if held := [c for c in signs if evidence.holds(c)[rows].mean() >= thresholds.RIGHT]:
                conditions = tuple(sorted({*word.verdict.conditions, *held}))
                word.verdict = word.verdict._replace(conditions=conditions)


def mark_contrasts(patterns: Sequence[Pattern]) -> None:
    """ "But" says no more than that the comparisons on its two sides go opposite ways."""
    for words in (pattern.words for pattern in patterns if not pattern.flat):
        ruled = [n for n, word in enumerate(words) if sense(word) and word.verdict.conditions]
        for at in (n for n, word in enumerate(words) if ruled and token(word) in _CONTRASTS):
            before = next((words[n] for n in reversed(ruled) if n < at), None)
            after = next((words[n] for n in ruled if n > at), None)
            if before and after and {sense(before), sense(after)} == {1, 3}:
                both = {*before.verdict.conditions, *after.verdict.conditions}
                words[at].verdict = Verdict(tuple(sorted(both)), ruled=True, predicted=True)
