"""Find where "no" is how writers spell a count of zero: "no returns" beside "three returns"."""

from collections import defaultdict
from collections.abc import Sequence

from nlg_core.reports.language.conditions import Condition
from nlg_core.reports.learn import thresholds
from nlg_core.reports.learn.bind.texts import Word
from nlg_core.reports.learn.rules.evidence import Evidence, Rows
from nlg_core.reports.learn.sentences.agreement import agreeing_slots
from nlg_core.reports.learn.sentences.tree import token
from nlg_core.reports.learn.sentences.units import Pattern


def mark_zeros(patterns: Sequence[Pattern], evidence: Evidence) -> None:
    """A "no" states the field that counts its noun elsewhere, if its records have that at zero."""
    prose = [pattern for pattern in patterns if not pattern.flat]
    uses: dict[str, list[tuple[Pattern, Word]]] = defaultdict(list)  # by the noun's lemma
    for pattern in prose:
        words = pattern.words
        for word in words:
            if word.relation == "det" and token(word) == "no" and not words[word.head].slot:
                uses[words[word.head].lemma].append((pattern, word))
    for noun, name in _counted(prose, set(uses)):
        rows = evidence.rows(unit for pattern, _ in uses[noun] for unit in pattern.units)
        zero = Condition(name, "=", "0")
        if name in evidence.profile.fields and _is_borne_out(zero, rows, evidence):
            for _, word in uses[noun]:
                word.verdict = word.verdict._replace(
                    conditions=tuple(sorted({*word.verdict.conditions, zero})),
                    ruled=True,
                    says=tuple(sorted({*word.verdict.says, name})),
                )


def _counted(patterns: Sequence[Pattern], nouns: set[str]) -> set[tuple[str, str]]:
    """Those of some nouns that writers count, each with an expression that counts it."""
    return {
        (words[index].lemma, slot.expression)
        for words in (pattern.words for pattern in patterns)
        if any(word.lemma in nouns for word in words)
        for index, slot in agreeing_slots(words).items()
        if words[index].tag.startswith("NN") and words[index].lemma in nouns
    }


def _is_borne_out(zero: Condition, rows: Rows, evidence: Evidence) -> bool:
    """Whether all but slips meet it, and not just because the field is mostly zero."""
    holds = evidence.holds(zero)
    share, usual = holds[rows].mean(), holds[evidence.present[zero.left]].mean()
    surprise = thresholds.surprise(evidence.support(rows), share, usual)
    return bool(share >= thresholds.EXACT and surprise > thresholds.FAR_COST)
