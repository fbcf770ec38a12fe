"""Compare the trial's reports with the held-out texts, field by field."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from nlg_core.reports.check.backtest.choices import Replayed
from nlg_core.reports.rows import TEXT, WHOLE, write_rows


class FieldReplay(NamedTuple):
    """Counts of held-out texts."""

    field: str
    writers_said: int
    bank_said: int  # of those
    figures_off: int
    choices_tried: int
    choices_contradicted: int


def by_field(found: Replayed, ours: Mapping[tuple[str, str | None], set[str]]) -> list[FieldReplay]:
    """`ours` has the fields that the trial said of each record that it was given."""
    theirs, both, off = Counter[str](), Counter[str](), Counter[str]()
    for case in found.cases:
        if (said := ours.get((case.record_id, case.period))) is not None:
            theirs.update(case.said)
            both.update(said.intersection(case.said))
            off.update(case.off)
    tried, missed = defaultdict[str, set[int]](set), defaultdict[str, set[int]](set)
    for choice in found.choices:
        for name in choice.fields:
            tried[name].update(choice.tried)
            missed[name].update(choice.missed)
    return [
        FieldReplay(name, theirs[name], both[name], off[name], len(tried[name]), len(missed[name]))
        for name in sorted(theirs)
    ]


def write_replay(path: Path, rows: list[FieldReplay]) -> None:
    """The bank's table `replay`."""
    write_rows(path, dict.fromkeys(FieldReplay._fields, WHOLE) | {"field": TEXT}, rows)
