"""Find where a field's own name, in words, states it: "a chance of frost" for `frost = 'Chc'`."""

from collections import defaultdict
from collections.abc import Sequence

from nlg_core.reports.fields.pairs import name_words
from nlg_core.reports.language.conditions import Condition
from nlg_core.reports.learn import thresholds
from nlg_core.reports.learn.rules.evidence import Evidence
from nlg_core.reports.learn.sentences.tree import token
from nlg_core.reports.learn.sentences.units import Pattern


def mark_named(patterns: Sequence[Pattern], evidence: Evidence) -> None:
    """A category that most records lack is stated by its name, if that is only used where it is."""
    names = {
        min(name_words(name)): name
        for name, field in evidence.profile.fields.items()
        if field.type == "category" and len(name_words(name)) == 1
        if 0 < len(evidence.present.get(name, ())) < thresholds.MOSTLY * len(evidence.facts)
    }
    uses: dict[str, list[Pattern]] = defaultdict(list)
    for pattern in patterns:
        if not any(word.slot for word in pattern.words):
            for text in names.keys() & set(map(token, pattern.words)):
                uses[text].append(pattern)
    for text, own in uses.items():
        there = Condition(names[text], "is not empty")
        rows = evidence.rows(unit for pattern in own for unit in pattern.units)
        if (
            len(rows) < thresholds.FEWEST
            or evidence.holds(there)[rows].mean() < thresholds.PRECISION
        ):
            continue
        for word in (w for pattern in own for w in pattern.words if token(w) == text):
            # Where writers choose another word for it is a habit, and no part of its sense.
            tests = (c for c in word.verdict.conditions if c.inputs == there.inputs)
            conditions = tuple(sorted({*tests, there}))
            word.verdict = word.verdict._replace(
                conditions=conditions, ruled=True, says=(names[text],)
            )
