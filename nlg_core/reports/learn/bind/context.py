"""Which facts over time and among peers a corpus's writers use.

Of the many that a series has, a text's facts get only the previous period's, those that explain
some figures, and those that some wording goes with. So rules are not tried on all the rest.
"""

import math
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import pairwise, product

import numpy as np

from nlg_core.corpus.records import Record
from nlg_core.reports.facts.known import context_in
from nlg_core.reports.facts.windows import Floats
from nlg_core.reports.fields.profile import Profile
from nlg_core.reports.language.context import KINDS, OF_A_FIELD, context_fact
from nlg_core.reports.language.expressions import ITEM, Facts
from nlg_core.reports.learn import thresholds
from nlg_core.reports.learn.bind.texts import Text
from nlg_core.reports.sampling import sample

_MOST_FOLLOWED = 8  # fields that are looked at further back than the period before
_MOST_LAGS = 60
_SPANS = (2, 3, 4, 5, 6, 7, 10, 12, 13, 14, 26, 28, 30, 52)  # periods, of an average
_MOST_READ = 3000  # texts


class Surroundings:
    """The series around each text of a corpus."""

    def __init__(self, known: Sequence[Record], texts: Sequence[Text], profile: Profile) -> None:
        self._texts, self._attached = texts, set[str]()
        self._rows = {id(text.facts): row for row, text in enumerate(texts)}
        fields = profile.fields if profile.period_step else {}
        self._types = {n: field.type for n, field in fields.items() if ITEM not in n}
        records = [text.record for text in texts] if fields else []
        self._context = context_in(known if fields else [], records, profile.calendar, self._types)
        self.attach(f"previous({n})" for n, t in self._types.items() if t in ("number", "category"))

    def attach(self, names: Iterable[str]) -> None:
        """Give each text those of some facts that read other records."""
        wanted = [n for n in names if (fact := context_fact(n)) and fact.field in self._types]
        wanted = [name for name in dict.fromkeys(wanted) if name not in self._attached]
        self._attached.update(wanted)
        found = self._context.columns(wanted).records() if wanted else ()
        for text, own in zip(self._texts, found, strict=False):
            text.facts |= {name: str(value) for name, value in own.fields.items()}

    @contextmanager
    def trying(self, names: Sequence[str]) -> Iterator[None]:
        """Give the texts some more facts for a while."""
        new = [n for n in dict.fromkeys(names) if context_fact(n) and n not in self._attached]
        self.attach(new)
        yield
        self._attached.difference_update(new)
        for text, name in product(self._texts, new):
            text.facts.pop(name, None)

    def followed(self, said: Sequence[str]) -> list[str]:
        """The numeric fields whose series are searched. `said` come first."""
        numbers = [name for name, kind in self._types.items() if kind == "number"]
        return [n for n in dict.fromkeys([*said, *numbers]) if n in numbers][:_MOST_FOLLOWED]

    def candidates(self, fields: Sequence[str], records: Sequence[Facts]) -> dict[str, Floats]:
        """The numbers that a figure may be, for some of the texts' facts."""
        functions = [f for f in OF_A_FIELD if KINDS[f] not in ("flag", "period")]
        names = [f"{function}({name})" for name in fields for function in functions[1:]]
        names += [f"previous({name}, {n})" for name in fields for n in range(2, _MOST_LAGS + 1)]
        names += [f"moving_average({name}, {n})" for name in fields for n in _SPANS]
        rows = [self._rows[id(facts)] for facts in records]
        columns = ((name, self._context.numbers(name)[rows]) for name in names)
        return {name: own for name, own in columns if (~np.isnan(own)).sum() > thresholds.FEWEST}

    def worded(self, fields: Sequence[str], prose: Sequence[str]) -> list[str]:
        """The facts in whose cases, and hardly any others, writers use some phrase."""
        cases = [case for name in fields for case in self._cases(name)]
        uses: dict[str, list[int]] = defaultdict(list)
        for row in sample(range(len(prose)), _MOST_READ) if cases else ():
            words = re.findall(r"[^\W\d]+", prose[row].lower())
            for phrase in {*words, *map(" ".join, pairwise(words))}:
                uses[phrase].append(row)
        phrases = [rows for rows in uses.values() if len(rows) > thresholds.FEWEST]
        if not phrases:
            return []
        rows, starts = np.concatenate(phrases), np.cumsum([0, *map(len, phrases[:-1])])
        cost, found = thresholds.NEAR_COST + math.log(len(phrases) * len(cases)), []
        for name, holds, known in cases:
            hits, size = (np.add.reduceat(own[rows], starts, dtype=int) for own in (holds, known))
            usual = holds.sum() / max(1, known.sum())
            sure = (hits >= thresholds.PREDICTED * size) & (hits > thresholds.FEWEST)
            pairs = set(zip(size[sure].tolist(), hits[sure].tolist(), strict=True))
            if any(thresholds.surprise(n, hit / n, usual) > cost for n, hit in pairs):
                found.append(name)
        return list(dict.fromkeys(found))

    def _cases(self, field: str) -> Iterator[tuple[str, np.ndarray, np.ndarray]]:
        """Facts, each with the texts of which a writer might remark on it, and those that tell."""
        numbers, own = self._context.numbers, self._context.numbers(field)
        moved = ~np.isnan(own - numbers(f"previous({field})"))
        for function in OF_A_FIELD:
            kind = KINDS[function]
            values = numbers(name := f"{function}({field})")
            known = ~np.isnan(values)
            if kind == "amount" and function != "previous":
                yield from ((name, holds, known) for holds in (own > values, own < values))
            elif kind in ("flag", "rank"):
                yield name, values == 1, known
            elif kind == "count":
                yield from ((name, values >= least, moved) for least in (2, 4))
