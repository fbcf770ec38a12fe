"""Flag the reports that lack a comparison which writers always make."""

from collections.abc import Sequence

import numpy as np

from nlg_core.reports.language.context import describe_lack
from nlg_core.reports.language.expressions import field_of
from nlg_core.reports.write.batch import Batch
from nlg_core.reports.write.results import Outcome, Written
from nlg_core.work.coded import Coded, Groups, together


def mark_uncompared(written: Written, batch: Batch, always: Sequence[str]) -> Written:
    """A row that has a field but not the fact that it is always compared with says why."""
    facts, fields = batch.context.fields if batch.context else {}, batch.records.fields
    if not (names := [name for name in always if name in facts and field_of(name) in fields]):
        return written
    lacks = np.array(
        [_filled(fields[field_of(n)], batch) & ~_filled(facts[n], batch) for n in names]
    )
    outcomes = written.outcomes
    parts = [Groups(outcomes.codes, len(outcomes.values)), *map(Groups.of, lacks)]
    groups = together(len(batch), parts)
    marked = [
        _marked(outcomes[row], [name for name, own in zip(names, lacks, strict=True) if own[row]])
        for row in groups.examples().tolist()
    ]
    return written._replace(outcomes=Coded(marked, groups.codes))


def _filled(cells: object, batch: Batch) -> np.ndarray:
    from nlg_core.reports.facts.column import as_texts

    return np.asarray(as_texts(cells, len(batch)).is_valid().to_numpy(zero_copy_only=False))


def _marked(outcome: Outcome, lacking: list[str]) -> Outcome:
    if not lacking:
        return outcome
    why = "a usual comparison can't be made: " + "; ".join(map(describe_lack, lacking))
    if outcome.plan:
        return outcome._replace(status="partial", reason=why)
    # A row with nothing unsaid broke the contract, and that reason stands alone.
    return outcome._replace(reason=f"{why}; {outcome.reason}") if outcome.unsaid else outcome
