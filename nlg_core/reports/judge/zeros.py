"""Find where "no" is how writers spell a count of zero: "no returns" beside "three returns"."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from nlg_core.reports import bars
from nlg_core.reports.explain.texts import Word
from nlg_core.reports.judge.evidence import Evidence
from nlg_core.reports.language.conditions import Condition
from nlg_core.reports.lineup.agreement import agreeing_slots
from nlg_core.reports.lineup.tree import token
from nlg_core.reports.lineup.units import Pattern


def mark_zeros(patterns: Sequence[Pattern], evidence: Evidence) -> None:
    """A "no" states the field that counts its noun elsewhere, if its records have that at zero."""
    counters: dict[str, set[str]] = defaultdict(set)
    uses: dict[str, list[tuple[Pattern, Word]]] = defaultdict(list)
    for pattern in (pattern for pattern in patterns if not pattern.flat):
        words = pattern.words
        for index, slot in agreeing_slots(words).items():
            if words[index].tag.startswith("NN") and slot.expression in evidence.profile.fields:
                counters[words[index].lemma].add(slot.expression)
        for word, noun in _denied(words):
            uses[noun].append((pattern, word))
    for noun, found in uses.items():
        rows = evidence.rows(unit for pattern, _ in found for unit in pattern.units)
        for name in sorted(counters[noun]):
            zero = evidence.holds(condition := Condition(name, "=", "0"))
            share, usual = zero[rows].mean(), zero[evidence.present[name]].mean()
            surprise = bars.surprise(evidence.support(rows), share, usual)
            for _, word in found if share >= bars.EXACT and surprise > bars.FAR_COST else ():
                word.verdict = word.verdict._replace(
                    conditions=tuple(sorted({*word.verdict.conditions, condition})),
                    ruled=True,
                    says=tuple(sorted({*word.verdict.says, name})),
                )


def _denied(words: list[Word]) -> Iterator[tuple[Word, str]]:
    """Each "no" that stands where a number would, with its noun's lemma."""
    for word in words:
        if token(word) == "no" and word.relation == "det" and not words[word.head].slot:
            yield word, words[word.head].lemma
