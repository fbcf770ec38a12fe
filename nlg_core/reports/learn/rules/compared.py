"""Find the comparisons with other records that no report should lack."""

from collections import defaultdict
from collections.abc import Sequence

from nlg_core.reports.language.context import context_fact
from nlg_core.reports.learn import thresholds
from nlg_core.reports.learn.rules.evidence import Evidence
from nlg_core.reports.model import fields_behind


def always_compared(said: Sequence[set[str]], evidence: Evidence) -> list[str]:
    """The facts that nearly all texts use, where their records have them. `said` is by unit.

    A run or a record is only there at times, so its lack is no fault.
    """
    using: dict[str, set[int]] = defaultdict(set)
    for unit, names in zip(evidence.units, said, strict=True):
        for read in (read for name in names for read in fields_behind(name)):
            if (fact := context_fact(read)) and fact.kind not in ("count", "period", "flag"):
                using[read].add(unit.text)
    return [
        name
        for name, texts in sorted(using.items())
        if name in evidence.present
        if len(texts) >= thresholds.ALWAYS * (evidence.kinds[evidence.present[name]] == 0).sum() > 0
    ]
