"""What a figure may be computed from: fields, families of columns, child rows and pairs."""

import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import permutations

import numpy as np
from numpy.typing import NDArray

from nlg_core.reports.fields.pairs import in_reading_order
from nlg_core.reports.fields.profile import Profile
from nlg_core.reports.language.expressions import ITEM, Facts, as_number, getter

_MOST_PAIRED = 30  # fields


class Sources:
    """Expressions, with their values in some records. Only the first `plain` may be converted."""

    def __init__(self, records: Sequence[Facts], profile: Profile) -> None:
        numbers = [name for name, field in profile.fields.items() if field.type == "number"]
        fields = [name for name in numbers if ITEM not in name]
        earlier = [f"previous({name})" for name in fields if profile.period_step]
        self.names = [*fields, *earlier, *_aggregates(numbers, profile)]
        self.plain = len(self.names)
        cells = [[as_number(getter(n)(facts)) for n in self.names] for facts in records]
        values = np.array(cells, dtype=float).reshape(len(records), self.plain)
        fullest = np.argsort(np.isnan(values[:, : len(fields)]).sum(axis=0), kind="stable")
        pairs = [*permutations(sorted(fullest[:_MOST_PAIRED]), 2)]
        pairs += [(n, n + len(fields)) for n in range(len(earlier))]
        self.values = np.column_stack([values, *(c for p in pairs for c in self._pair(values, *p))])

    def _pair(
        self, values: NDArray[np.float64], first: int, second: int
    ) -> list[NDArray[np.float64]]:
        (a, b), names = values[:, [first, second]].T, (self.names[first], self.names[second])
        columns = {
            "change": (a - b) / np.where(b > 0, b, np.nan),
            "ratio": a / np.where(b != 0, b, np.nan),
        }
        if in_reading_order(*names):
            columns |= {"difference": a - b, "sum": a + b}
        self.names += [f"{function}({', '.join(names)})" for function in columns]
        return list(columns.values())


def _aggregates(numbers: list[str], profile: Profile) -> list[str]:
    """A family is the columns whose names differ in one word: `radius_ne_km`, `radius_se_km`."""
    families: dict[tuple[str, ...], list[str]] = defaultdict(list)
    for name in (name for name in numbers if ITEM not in name):
        words = re.findall(r"[^\W_]+", name)
        for place in range(len(words)) if len(words) > 1 else ():
            families[*words[:place], "*", *words[place + 1 :]].append(name)
    groups = [", ".join(names) for names in families.values() if len(names) > 1]
    groups += [name.replace(ITEM, "") for name in numbers if "[" in name]
    lists = [name for name, field in profile.fields.items() if field.type in ("list", "rows")]
    return [
        *(f"{f}({group})" for group in dict.fromkeys(groups) for f in ("max", "min", "sum")),
        *(f"count({name})" for name in lists),
    ]
