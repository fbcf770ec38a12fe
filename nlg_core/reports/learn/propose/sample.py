"""Choose the sentences to propose from, in a corpus that has far more than a bank can use."""

from collections import Counter
from collections.abc import Sequence

from nlg_core.reports.learn import thresholds
from nlg_core.reports.learn.admit.usage import Usage
from nlg_core.reports.learn.sentences.units import Pattern
from nlg_core.reports.sampling import sample

_MOST_SPARE = 8000


def worth_proposing(patterns: Sequence[Pattern], usage: Usage) -> list[Pattern]:
    """All but some of the sentences that one writer has, of facts that thousands state or of none.

    The rest still count as evidence. One with a figure that nothing explains is always kept, so
    that the verdict knows how common that is.
    """
    slots = Counter(word.slot for pattern in patterns for word in pattern.words if word.slot)
    spare = [
        number
        for number, pattern in enumerate(patterns)
        if len(pattern.units) == 1
        and all(len(usage.stating[f]) >= thresholds.PLENTY for f in usage.facts(pattern.words))
        and all(slots[word.slot] >= thresholds.PLENTY for word in pattern.words if word.slot)
        and not any(word.text[0].isdigit() and not word.slot for word in pattern.words)
    ]
    left_out = set(spare).difference(sample(spare, _MOST_SPARE))
    return [pattern for number, pattern in enumerate(patterns) if number not in left_out]
