"""What a figure may be computed from: fields, families of columns, child rows and pairs."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import permutations, product

import numpy as np
from numpy.typing import NDArray

from nlg_core.reports.fields.pairs import are_alike, are_comparable, in_reading_order, name_words
from nlg_core.reports.fields.profile import Profile
from nlg_core.reports.language.context import context_fact
from nlg_core.reports.language.english import LOWER_ENDS, UPPER_ENDS
from nlg_core.reports.language.expressions import ITEM, Facts, as_number, getter, inputs, split

Floats = NDArray[np.float64]

_MOST_PAIRED = 30  # fields that are paired with each other
_MOST_SAID = 6  # fields that are paired with every other, in a table wider than that
_MOST_DATES = 2
_COMPARISONS = ("change", "ratio", "difference")


class Sources:
    """Expressions, with their values in some records. Only the first `plain` may be converted."""

    def __init__(
        self,
        records: Sequence[Facts],
        profile: Profile,
        said: Sequence[str],
        context: Mapping[str, Floats],
    ) -> None:
        """`said` are the numeric fields that writers give as they stand, the commonest first.

        `context` has more facts from other records.
        """
        self._profile = profile
        numbers = [name for name, field in profile.fields.items() if field.type == "number"]
        self._fields = fields = [name for name in numbers if ITEM not in name]
        earlier = [f"previous({name})" for name in fields if profile.period_step]
        plain = [*fields, *earlier, *_aggregates(numbers, profile)]
        columns = {name: _evaluate(name, records) for name in plain}
        self.plain = len(columns)
        for a, b in self._pairs(columns, said):
            columns |= self._of_pair(a, b, columns[a], columns[b])
        for name, before in zip(fields, earlier, strict=False):
            columns |= self._of_pair(name, before, columns[name], columns[before])
        for name in (name for name in fields if _is_count(columns[name])):  # "and 13 others"
            columns[f"difference({name}, 1)"] = columns[name] - 1
            columns[f"sum({name}, 1)"] = columns[name] + 1
        for name, column in context.items():
            columns[name] = column
            if (fact := context_fact(name)) and fact.kind == "amount":
                for function in ("difference", "change"):
                    gap = _apply(function, columns[fact.field], column)
                    columns[f"{function}({fact.field}, {name})"] = gap
        for name in (*_of_dates(profile), *_of_rows(numbers, profile)):
            columns[name] = _evaluate(name, records)
        self.names = list(columns)
        # What writers say in any words, so that no place need have many uses of it.
        self.usual = [
            number
            for number, name in enumerate(self.names)
            if any(n.startswith(("previous(", "year_ago(")) and "," not in n for n in inputs(name))
            if not name.startswith(("sum", "ratio"))
        ]
        self.values = np.array([*columns.values()], float).reshape(-1, len(records) or 1).T

    def adjustments(self, expression: str, values: Floats) -> Iterator[tuple[str, Floats]]:
        """A comparison of two fields, with the first multiplied or divided by each third one."""
        function, arguments = split(expression)
        if function not in _COMPARISONS or not set(arguments) <= set(self.names):
            return
        a, b = (values[:, self.names.index(name)] for name in arguments)
        for column, name in enumerate(self._fields):
            for scale in ("product", "ratio") if name not in arguments else ():
                scaled = f"{scale}({arguments[0]}, {name})"
                adjusted = _apply(function, _apply(scale, a, values[:, column]), b)
                yield f"{function}({scaled}, {arguments[1]})", adjusted

    def _pairs(self, columns: dict[str, Floats], said: Sequence[str]) -> list[tuple[str, str]]:
        fullest = sorted(self._fields, key=lambda n: (n not in said, np.isnan(columns[n]).sum()))
        paired = [name for name in self._fields if name in fullest[:_MOST_PAIRED]]
        wide = [*product(said[:_MOST_SAID], fullest[_MOST_PAIRED:])]
        return [*permutations(paired, 2), *wide, *(pair[::-1] for pair in wide)]

    def _of_pair(self, first: str, second: str, a: Floats, b: Floats) -> dict[str, Floats]:
        """Any two figures have a ratio and a product, but only like ones a difference."""
        alike, in_order = are_alike(first, second, self._profile), in_reading_order(first, second)
        functions = {"change": alike, "ratio": True}
        functions |= {"difference": alike and in_order, "sum": alike and in_order}
        functions |= {"product": in_order and "(" not in second}
        return {f"{f}({first}, {second})": _apply(f, a, b) for f, ok in functions.items() if ok}


def _of_dates(profile: Profile) -> list[str]:
    """The numbers that a date has in other calendars."""
    dates = [n for n, field in profile.fields.items() if field.type == "date" and ITEM not in n]
    found = []
    for name in dates[:_MOST_DATES]:
        years = [f"fiscal_year({name}, {month})" for month in range(2, 13)]
        found += [f"iso_week({name})", *years, *(f"difference({year}, 1)" for year in years)]
        found += [f"fiscal_quarter({name}, {month})" for month in range(1, 13)]
    return found


def _of_rows(numbers: list[str], profile: Profile) -> Iterator[str]:
    """How many child rows pass a test, and the shares of the largest and the smallest."""
    columns = [name for name in numbers if "[" in name]
    for name in columns:
        column = name.replace(ITEM, "")
        others = [o for o in columns if o != name and o.split("[")[0] == name.split("[")[0]]
        bounds = [o.replace(ITEM, "") for o in others if are_comparable(name, o, profile)]
        yield f"count_below({column}, 0)"
        yield from (f"count_above({column}, {bound})" for bound in ("0", *bounds))
        parts = [f"max({column})", f"min({column})"]
        parts += [f"max_by({column}, {column}, {place})" for place in (2, 3)]
        yield from (f"ratio({part}, sum({column}))" for part in parts)


def _evaluate(expression: str, records: Sequence[Facts]) -> Floats:
    get = getter(expression)
    return np.array([as_number(get(facts)) for facts in records], float)


def _apply(function: str, a: Floats, b: Floats) -> Floats:
    """A function of the written syntax, over columns."""
    if function == "change":
        return (a - b) / np.where(b > 0, b, np.nan)
    if function == "ratio":
        return a / np.where(b != 0, b, np.nan)
    return a * b if function == "product" else a + b if function == "sum" else a - b


def _is_count(column: Floats) -> bool:
    known = column[~np.isnan(column)]
    return bool(((known >= 0) & (known % 1 == 0)).all())


def _are_statistics(names: Collection[str]) -> bool:
    """Whether columns are the least and the most of one thing, which nobody adds up."""
    words = [name_words(name) for name in names]
    differing = set[str]().union(*words) - set.intersection(*words)
    return not (differing.isdisjoint(LOWER_ENDS) or differing.isdisjoint(UPPER_ENDS))


def _aggregates(numbers: list[str], profile: Profile) -> list[str]:
    """A family is the columns whose names differ in one word: `radius_ne_km`, `radius_se_km`."""
    families: dict[tuple[str, ...], list[str]] = defaultdict(list)
    for name in (name for name in numbers if ITEM not in name):
        words = re.findall(r"[^\W_]+", name)
        for place in range(len(words)) if len(words) > 1 else ():
            families[*words[:place], "*", *words[place + 1 :]].append(name)
    groups = [names for names in families.values() if len(names) > 1]
    groups = [g for g in groups if all(are_alike(g[0], name, profile) for name in g)]
    groups += [[name.replace(ITEM, "")] for name in numbers if "[" in name]
    lists = [name for name, field in profile.fields.items() if field.type in ("list", "rows")]
    found = [
        f"{function}({', '.join(group)})"
        for group in groups
        for function in ("max", "min", "sum")
        if function != "sum" or not _are_statistics(group)
    ]
    return [*dict.fromkeys(found), *(f"count({name})" for name in lists)]
