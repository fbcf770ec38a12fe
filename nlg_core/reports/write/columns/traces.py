"""Traces as JSON, each filled in from one that was made for a row with the same plan and words."""

import re
from collections.abc import Callable, Hashable, Iterator
from typing import Any

import numpy as np
import orjson
import pyarrow as pa

from nlg_core.output.lines import escaped
from nlg_core.reports.fields.facts import View
from nlg_core.reports.write.columns.fill import Filler, Hole
from nlg_core.reports.write.columns.phrases import TEXT, Spans
from nlg_core.reports.write.columns.records import Records
from nlg_core.reports.write.plan.fill import Part, Shown
from nlg_core.reports.write.plan.plans import Plan
from nlg_core.reports.write.results import Case, Outcome
from nlg_core.work.coded import Coded, Codes, Groups, together

Trace = Callable[[Plan, list[View], Outcome, Shown], dict[str, Any]]

_MARK = "\U000f0000"  # a private character, on both sides of a hole's number
_HOLE = re.compile(rf"{_MARK}(\d+){_MARK}")


class Tracer:
    """Rows have one trace but for its values, if their cases, facts and fitted words are alike."""

    def __init__(self, filler: Filler, trace: Trace) -> None:
        self._filler, self._trace = filler, trace
        self._scripts: dict[Hashable, Codes] = {}
        self._numbers: dict[Spans, int] = {}  # of each wording, from 1

    def traces(
        self, records: Records, cases: Coded[Case], views: Callable[[int], list[View]]
    ) -> pa.Array:
        """`views` gives a row's facts. A row that has no plan has no trace."""
        table, names = records.table, sorted(records.table.names)
        filled = np.array(list(map(table.filled, names)), bool).reshape(len(names), records.size)
        wordings = self._wordings(records, cases)
        parts = [Groups(cases.codes, len(cases.values)), *map(Groups.of, filled)]
        parts += (Groups(own, len(self._numbers) + 1) for own in wordings if own.any())
        groups, scripts = together(records.size, parts), []
        rows, listed = groups.examples(), tuple(names)
        for row, has, words in zip(rows.tolist(), filled.T[rows], wordings.T[rows], strict=True):
            case = cases[row]
            key = case.plan, case.signature, tuple(case.outcome.unsaid), listed, has.tobytes()
            if (script := self._scripts.get((key, own := words.tobytes().rstrip(b"\0")))) is None:
                script = self._scripts[key, own] = self._filler.script(
                    self._parts(case, views, row)
                )
            scripts.append(script)
        rows = np.arange(records.size)
        texts = self._filler.fill(records, Coded(scripts, groups.codes), rows, _in_json)
        planned = np.array([case.plan is not None for case in cases.values])[cases.codes]
        return texts if planned.all() else texts.take(pa.array(rows, mask=~planned))

    def _wordings(self, records: Records, cases: Coded[Case]) -> Codes:
        """For each place in a script, the number of the words that each row has there."""
        filler, numbers = self._filler, self._numbers
        scripts = cases.map(lambda c: filler.of_lines(c.plan.lines if c.plan else (), c.items))
        found = np.zeros((max(map(len, scripts.values)), records.size), np.intp)
        for hole, rows, places in filler.holes(scripts):
            for filled in filler.write(records, hole, rows):
                own = filled.wordings().map(lambda w: numbers.setdefault(w, len(numbers) + 1))
                found[places[filled.places], rows[filled.places]] = np.take(own.values, own.codes)
        return found

    def _parts(
        self, case: Case, views: Callable[[int], list[View]], row: int
    ) -> Iterator[str | Hole]:
        holes: list[Hole] = []

        def shown(part: Part, value: int) -> str:
            holes.append(Hole(part.phrase, case.items[part.view], value))
            return f"{_MARK}{len(holes) - 1}{_MARK}"

        if case.plan:
            text = orjson.dumps(self._trace(case.plan, views(row), case.outcome, shown)).decode()
            for at, piece in enumerate(_HOLE.split(text)):
                yield holes[int(piece)] if at % 2 else piece


def _in_json(texts: pa.Array) -> pa.Array:
    return escaped(texts.cast(pa.large_binary()), orjson.dumps).view(TEXT)
