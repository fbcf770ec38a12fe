"""What the learner found each word to state, as a table for the stage that learns the checks."""

from collections.abc import Iterable, Iterator
from pathlib import Path

import pyarrow.parquet as pq

from nlg_core.reports.language.conditions import Condition
from nlg_core.reports.learn.bind.texts import Word
from nlg_core.reports.model import fields_behind
from nlg_core.reports.rows import TEXT, write_rows

_FILE = "meanings.parquet"


def write_meanings(folder: Path, words: Iterable[Word]) -> None:
    """One row for each word and condition that it states."""
    rows = {(w.text.lower(), str(c)) for w in words if w.verdict.says for c in _stated(w)}
    write_rows(folder / _FILE, {"word": TEXT, "condition": TEXT}, sorted(rows))


def read_meanings(folder: Path) -> list[tuple[str, str]]:
    """The inverse of `write_meanings`."""
    return list(zip(*pq.read_table(folder / _FILE).to_pydict().values(), strict=True))


def _stated(word: Word) -> Iterator[Condition]:
    """Its other conditions only say where it was used."""
    said = [fields_behind(name) for name in word.verdict.says]
    for condition in () if word.slot else word.verdict.conditions:
        if any(own and own <= set(condition.inputs) for own in said):
            yield condition
