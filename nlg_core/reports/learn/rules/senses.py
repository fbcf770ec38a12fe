"""A word's rule is that of its usual sense. Where writers use it in another, the rest decides.

"Full" may go with `refund = 'yes'`, by way of "a full refund". If every text with a delay also has
"a full apology", refund or none, then there the word goes by the delay, and tells of no refund.
"""

from functools import cache

import numpy as np

from nlg_core.reports.language.conditions import Condition
from nlg_core.reports.learn import thresholds
from nlg_core.reports.learn.rules.evidence import Evidence, Flags
from nlg_core.reports.learn.rules.rivals import sense
from nlg_core.reports.learn.sentences.index import Index
from nlg_core.reports.model import fields_behind

Conditions = frozenset[Condition]


def mark_other_senses(index: Index, evidence: Evidence) -> None:
    """Where a sentence's records fail a word's rule, the sentence's own may predict it."""
    everyone = np.arange(len(evidence.facts))

    @cache
    def is_predicted(key: str, rest: Conditions, failed: Conditions) -> bool:
        chances = np.flatnonzero(evidence.meet(rest) & ~evidence.meet(failed))
        if evidence.support(chances) < thresholds.FEWEST or (key,) not in index.phrases:
            return False
        always = having(key)[chances].mean() >= thresholds.PREDICTED
        return always and not evidence.is_tied(chances, everyone, bunched=0)

    @cache
    def having(key: str) -> Flags:
        return evidence.flags(evidence.rows(index.units(index.phrases[key,])))

    for pattern, keys in zip(index.patterns, index.keys, strict=True):
        rows = evidence.unit_rows[pattern.units]
        conditions = {c for word in pattern.words for c in word.verdict.conditions}
        failed = frozenset(c for c in conditions if not evidence.holds(c)[rows].any())
        if not failed or not (rest := frozenset(conditions - failed)):
            continue
        astray = [
            (word, key, own)
            for word, key in zip(pattern.words, keys, strict=True)
            if (own := failed.intersection(word.verdict.conditions))
        ]
        if all(not sense(word) and is_predicted(key, rest, own) for word, key, own in astray):
            for word, _, own in astray:
                untold = {name for condition in own for name in condition.inputs}
                says = tuple(f for f in word.verdict.says if untold.isdisjoint(fields_behind(f)))
                word.verdict = word.verdict._replace(conditions=tuple(sorted(rest)), says=says)
