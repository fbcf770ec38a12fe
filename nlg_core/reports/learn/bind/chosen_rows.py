"""Learn how writers choose the child row that a sentence names: the smallest, or the subject's.

A row's number in the learned order says only "the first" or "the second". Where the rows named at
one place of the wording have other numbers from text to text, some choice must explain them.
"""

import math
import re
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from nlg_core.reports.fields.profile import Profile
from nlg_core.reports.language.expressions import ITEM, Facts, getter
from nlg_core.reports.learn import thresholds
from nlg_core.reports.learn.bind.formulas import place_of
from nlg_core.reports.learn.bind.mentions import Mention
from nlg_core.reports.learn.bind.resolve import Found

_MOST_PLACES = 3  # "the third largest"


class _Choice(NamedTuple):
    """A function that picks one row, with its arguments after the column that is wanted."""

    function: str
    arguments: tuple[str, ...]

    def of(self, column: str) -> str:
        """The expression for a column of that row."""
        if self.function != "lookup" and self.arguments == (column,):
            return f"{self.function[:3]}({column})"
        if self.function == "lookup" and self.arguments[:-1] == (column,):
            return self.arguments[-1]
        return f"{self.function}({', '.join((column, *self.arguments))})"


class _Use(NamedTuple):
    """The mentions of one row in one sentence."""

    paragraph: int
    facts: Facts
    row: str
    mentions: list[Mention]


def with_chosen_rows(
    found: Sequence[Found], starts: Sequence[list[int]], profile: Profile
) -> list[list[Mention]]:
    """Each paragraph's resolved mentions, by choice and not by number where that fits better.

    `starts` has the starts of each paragraph's sentences.
    """
    changed: list[dict[Mention, Mention | None]] = [{} for _ in found]
    for (group, *_), uses in _places(found, starts, profile).items():
        if choice := _best_choice(group, uses, profile):
            pick = getter(choice.of(group))
            for use, mention in ((use, m) for use in uses for m in use.mentions):
                column = profile.general(mention.expression).replace(ITEM, "")
                fits = pick(use.facts) == use.row
                own = mention._replace(expression=choice.of(column)) if fits else None
                changed[use.paragraph][mention] = own
    return [
        [kept for mention in mentions if (kept := own.get(mention, mention))]
        for (_, _, mentions), own in zip(found, changed, strict=True)
    ]


def _places(
    found: Sequence[Found], starts: Sequence[list[int]], profile: Profile
) -> dict[tuple[str, str, int], list[_Use]]:
    """By the rows' field, the words before a sentence's first row, and which of its rows it is."""
    places: dict[tuple[str, str, int], list[_Use]] = defaultdict(list)
    for paragraph, (hay, facts, mentions) in enumerate(found):
        sentences: dict[tuple[str, int], dict[int, list[Mention]]] = defaultdict(dict)
        for mention in mentions:
            if (item := profile.item_of(mention.expression)) and item[0] != ITEM:
                rows = sentences[item[0], bisect_right(starts[paragraph], mention.start)]
                rows.setdefault(item[1], []).append(mention)
        for (group, _), rows in sentences.items():
            first = next(iter(rows.values()))[0]
            place = place_of(hay.text, first.start, first.end, 3, after=False)
            if place == "_":  # the row opens its sentence, so the words after it tell
                after = hay.text[first.end :].partition(". ")[0].split()[:3]
                place = " ".join(["_", *(re.sub(r"[\d.,]+", "", word.lower()) for word in after)])
            for count, (row, own) in enumerate(rows.items()):
                places[group, _without_names(place, facts), count].append(
                    _Use(paragraph, facts, str(row), own)
                )
    return places


def _without_names(place: str, facts: Facts) -> str:
    names = {w for v in facts.values() if isinstance(v, str) and v.istitle() for w in v.split()}
    lowered = {name.lower() for name in names}
    return " ".join("" if word.strip(",.") in lowered else word for word in place.split())


def _best_choice(group: str, uses: list[_Use], profile: Profile) -> _Choice | None:
    if len(uses) <= thresholds.FEWEST:
        return None
    choices = list(_choices(group, uses[0].facts, profile))
    best, most = None, max(Counter(use.row for use in uses).values())
    luck = sum(1 / len(use.facts[group]) for use in uses) / len(uses)
    for choice in choices:
        picked = [getter(choice.of(group))(use.facts) for use in uses]
        hits = sum(row == use.row for row, use in zip(picked, uses, strict=True))
        known = sum(row is not None for row in picked)
        if hits > most and hits >= thresholds.ALWAYS * known:
            evidence = thresholds.surprise(known, hits / known, luck)
            if evidence >= thresholds.NEAR_COST + math.log(len(choices)):
                best, most = choice, hits
    return best


def _choices(group: str, facts: Facts, profile: Profile) -> Iterator[_Choice]:
    columns = {
        name.replace(ITEM, ""): field.type
        for name, field in profile.fields.items()
        if name.startswith(f"{group}[")
    }
    keys = [n for n, f in profile.fields.items() if f.type in ("text", "category") and "[" not in n]
    for column, kind in columns.items():
        for place in range(1, _MOST_PLACES + 1) if kind == "number" else ():
            more = (str(place),) * (place > 1)
            yield from (_Choice(function, (column, *more)) for function in ("max_by", "min_by"))
        for key in (k for k in keys if facts.get(k, "") in (getter(column)(facts) or [])):
            yield from (_Choice("lookup", (column, key, *more)) for more in ((), ("-1",), ("1",)))
