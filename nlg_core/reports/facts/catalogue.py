"""The facts of a corpus that are worth searching, for its slots and for its rules.

Each is an expression that `Table` computes, and none mixes unlike kinds.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from itertools import combinations, permutations, product
from typing import NamedTuple

import numpy as np

from nlg_core.reports.facts.kinds import are_alike, are_comparable, kind_of
from nlg_core.reports.facts.table import Table
from nlg_core.reports.fields.pairs import in_reading_order, is_yardstick, name_words
from nlg_core.reports.fields.profile import Profile
from nlg_core.reports.language.context import context_fact
from nlg_core.reports.language.english import LOWER_ENDS, UPPER_ENDS
from nlg_core.reports.language.expressions import ITEM, split

_MOST_PAIRED = 30  # fields that are paired with each other
_MOST_SAID = 6  # fields that are paired with every other, in a table wider than that
_MOST_COMPARED = 200  # pairs
_FEW_PARTNERS = 4
_MOST_DATES = 2


class Comparison(NamedTuple):
    """Two facts, of which wording may say which is the greater, and by how much."""

    left: str
    right: str
    loose: bool  # only their size suggests it, so it takes more evidence


class Catalogue:
    """Lists the facts of one table."""

    def __init__(self, table: Table, profile: Profile) -> None:
        self._table, self._profile = table, profile
        self._numbers = [name for name, field in profile.fields.items() if field.type == "number"]
        self._fields = [name for name in self._numbers if ITEM not in name]

    def amounts(self) -> list[str]:
        """Fields, their previous values, and the extremes and totals of columns and child rows."""
        earlier = [f"previous({name})" for name in self._fields if self._profile.period_step]
        return [*self._fields, *earlier, *self._aggregates()]

    def formulas(self, said: Sequence[str], context: Sequence[str]) -> list[str]:
        """All other figures. `context` has more facts from other records.

        `said` are the fields that writers give as they stand, the commonest first.
        """
        pairs = self._pairs(said)
        pairs += [(name, f"previous({name})") for name in self._fields if self._profile.period_step]
        found = [formula for pair in pairs for formula in _of_pair(*pair)]
        for name in filter(self._is_count, self._fields):  # "and 13 others"
            found += [f"difference({name}, 1)", f"sum({name}, 1)"]
        for name in context:
            found.append(name)
            if (fact := context_fact(name)) and fact.kind == "amount":
                found += [f"{gap}({fact.field}, {name})" for gap in ("difference", "change")]
        return self._typed([*found, *self._of_dates(), *self._of_rows()])

    def adjustments(self, expression: str) -> list[str]:
        """A comparison of two fields, with the first multiplied or divided by each third one."""
        function, arguments = split(expression)
        if function not in ("change", "ratio", "difference") or split(arguments[0])[0]:
            return []
        return [
            f"{function}({scale}({arguments[0]}, {name}), {arguments[1]})"
            for name in self._fields
            for scale in ("product", "ratio")
            if name not in arguments
        ]

    def comparisons(
        self, fields: Sequence[str], context: Sequence[str], together: Collection[tuple[str, ...]]
    ) -> list[Comparison]:
        """The likeliest first. Writers put the facts of `together` in one figure or one score."""
        amounts = {n: fact for n in context if (fact := context_fact(n)) and fact.kind == "amount"}
        sure: list[tuple[str, ...]] = [
            (f.field, n) for n, f in amounts.items() if f.field in fields
        ]
        sure += [p for p in sorted(together) if len(p) == 2 and set(p) <= {*fields, *amounts}]
        kinship = {
            frozenset((a, b)): 3.0 for a, b in sure if a != b and are_alike(a, b, self._profile)
        }
        pairs = [pair for pair in combinations(fields, 2) if are_comparable(*pair, self._profile)]
        partners = Counter(name for pair in pairs for name in pair)
        for a, b in pairs:
            words, yardsticks = (name_words(a), name_words(b)), list(filter(is_yardstick, (a, b)))
            shared = len(words[0] & words[1]) / len(words[0] | words[1])
            # "Target" tells whose it is by another word of its name, or where few fields could be.
            hinted = len(yardsticks) == 1 and (shared or partners[yardsticks[0]] <= _FEW_PARTNERS)
            kinship.setdefault(frozenset((a, b)), shared + bool(hinted))
        found = []
        for pair in sorted(kinship, key=lambda pair: -kinship[pair])[:_MOST_COMPARED]:
            a, b = sorted(pair, reverse=not in_reading_order(*sorted(pair)))
            found.append(Comparison(a, b, kinship[pair] < 1))
        return found

    def majorities(self, fields: Sequence[str], said: Collection[str]) -> Iterator[Comparison]:
        """Each share that is never over the whole, and is at times over a half."""
        amounts = [name for name in fields if (self._profile.fields[name].low or 0) >= 0]
        for part, whole in permutations(amounts, 2):
            if (part in said or whole in said) and are_alike(part, whole, self._profile):
                a, b = self._table.numbers(part), self._table.numbers(whole)
                if not (a > b).any() and (2 * a < b).any() and (2 * a > b).any():
                    kin = (part in said and whole in said) or name_words(part) & name_words(whole)
                    yield Comparison(f"ratio({part}, {whole})", "0.5", not kin)

    def _typed(self, expressions: Sequence[str]) -> list[str]:
        return [e for e in dict.fromkeys(expressions) if kind_of(e, self._profile) is not None]

    def _pairs(self, said: Sequence[str]) -> list[tuple[str, str]]:
        fullest = sorted(self._fields, key=lambda n: (n not in said, -self._table.filled(n).sum()))
        paired = [name for name in self._fields if name in fullest[:_MOST_PAIRED]]
        wide = [*product(said[:_MOST_SAID], fullest[_MOST_PAIRED:])]
        return [*permutations(paired, 2), *wide, *(pair[::-1] for pair in wide)]

    def _is_count(self, name: str) -> bool:
        known = (numbers := self._table.numbers(name))[~np.isnan(numbers)]
        return bool(((known >= 0) & (known % 1 == 0)).all())

    def _of_dates(self) -> Iterator[str]:
        """The numbers that a date has in other calendars."""
        dates = [n for n, f in self._profile.fields.items() if f.type == "date" and ITEM not in n]
        for name in dates[:_MOST_DATES]:
            years = [f"fiscal_year({name}, {month})" for month in range(2, 13)]
            yield from (f"iso_week({name})", *years, *(f"difference({year}, 1)" for year in years))
            yield from (f"fiscal_quarter({name}, {month})" for month in range(1, 13))

    def _of_rows(self) -> Iterator[str]:
        """How many child rows pass a test, and the shares of the largest and the smallest."""
        columns = [name for name in self._numbers if "[" in name]
        for name in columns:
            column = name.replace(ITEM, "")
            others = [o for o in columns if o != name and o.split("[")[0] == name.split("[")[0]]
            bounds = [o.replace(ITEM, "") for o in others if are_comparable(name, o, self._profile)]
            yield f"count_below({column}, 0)"
            yield from (f"count_above({column}, {bound})" for bound in ("0", *bounds))
            parts = [f"max({column})", f"min({column})"]
            parts += [f"max_by({column}, {column}, {place})" for place in (2, 3)]
            yield from (f"ratio({part}, sum({column}))" for part in parts)

    def _aggregates(self) -> list[str]:
        """A family is the columns whose names differ in one word: `sales_uk`, `sales_us`."""
        families: dict[tuple[str, ...], list[str]] = defaultdict(list)
        for name in self._fields:
            words = re.findall(r"[^\W_]+", name)
            for place in range(len(words)) if len(words) > 1 else ():
                families[*words[:place], "*", *words[place + 1 :]].append(name)
        groups = [names for names in families.values() if len(names) > 1]
        groups += [[name.replace(ITEM, "")] for name in self._numbers if "[" in name]
        found = [
            f"{function}({', '.join(group)})"
            for group in groups
            for function in ("max", "min", "sum")
            if function != "sum" or not _are_statistics(group)
        ]
        lists = [n for n, field in self._profile.fields.items() if field.type in ("list", "rows")]
        return self._typed([*found, *(f"count({name})" for name in lists)])


def _of_pair(first: str, second: str) -> list[str]:
    """A function whose two orders say the same is taken in one of them."""
    functions = ["change", "ratio"]
    if in_reading_order(first, second):
        functions += ["difference", "sum", *["product"] * (not context_fact(second))]
    return [f"{function}({first}, {second})" for function in functions]


def _are_statistics(names: Collection[str]) -> bool:
    """Whether columns are the least and the most of one thing, which nobody adds up."""
    words = [name_words(name) for name in names]
    differing = set[str]().union(*words) - set.intersection(*words)
    return not (differing.isdisjoint(LOWER_ENDS) or differing.isdisjoint(UPPER_ENDS))
