"""Find the dates that writers work out from a record's: "up from 58.9 in August"."""

import math
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np

from nlg_core.reports.fields.profile import Profile
from nlg_core.reports.language.dates import date_parts, write_date
from nlg_core.reports.language.english import MONTH_PATTERN, MONTHS
from nlg_core.reports.language.expressions import ITEM, Facts, getter
from nlg_core.reports.learn import thresholds
from nlg_core.reports.learn.bind.fitting import DATE, Formula, fewest_hits
from nlg_core.reports.learn.bind.formulas import place_of
from nlg_core.reports.learn.bind.resolve import Found
from nlg_core.reports.sampling import sample

_DATE = re.compile(
    rf"\b(?:(?:\d\d? )?{MONTH_PATTERN}(?: \d\d?\b)?(?:,? \d{{4}})?"
    rf"|Q[1-4](?: \d{{4}})?|(?:19|20)\d\d)\b"
)
_PATTERNS = ("MMMM", "MMM", "Q", "yyyy", "MMMM d", "MMMMM d", "MMM d", "d MMMM", "d MMM")
_SHIFTS = {"add_months": (-1, -12, -2, -3, -6, 1), "add_days": (-7, -1, -6, -14, 6, 7)}
_SAMPLE = 600  # paragraphs


def date_candidates(profile: Profile, followed: Sequence[str]) -> list[str]:
    """The expressions that may name another period, the plainest first."""
    fields = {name: field for name, field in profile.fields.items() if ITEM not in name}
    dates = [n for n, f in fields.items() if f.type == "date" or set(f.values) & set(MONTHS)]
    found = [f"{shift}({name}, {n})" for shift in _SHIFTS for n in _SHIFTS[shift] for name in dates]
    if profile.period_step:
        named = [name for name, field in fields.items() if field.type in ("text", "category")]
        found += [f"previous({name})" for name in [*dates, *named]]
    year = profile.calendar.periods_a_year
    for name in (f"{end}_since({field}" for field in followed for end in ("highest", "lowest")):
        found += [f"{name})", *[f"{name}, {year - 1})"] * (year > 2)]
    return found


def unexplained_dates(found: Sequence[Found]) -> list[tuple[Facts, str, str]]:
    """Each written date that no field of its record gives, with its place."""
    return [
        (facts, match[0], place_of(hay.text, *match.span(), 1, after=False))
        for hay, facts, mentions in sample(found, _SAMPLE)
        for match in _DATE.finditer(hay.text)
        if not any(m.start <= match.start() and match.end() <= m.end for m in mentions)
    ]


def find_other_dates(
    dates: Sequence[tuple[Facts, str, str]], candidates: Sequence[str]
) -> Iterator[Formula]:
    """The candidates that give many of the dates of a place, or of the whole corpus."""
    written = [text for _, text, _ in dates]
    hits, luck = {}, {}
    for name in candidates:
        spelt = [_spellings(getter(name)(facts)) for facts, _, _ in dates]
        others = spelt[len(spelt) // 3 :] + spelt[: len(spelt) // 3]
        hits[name], luck[name] = (
            np.array([text in own for text, own in zip(written, each, strict=True)], bool)
            for each in (spelt, others)
        )
    places: dict[str, list[int]] = defaultdict(list)
    for row, (_, _, place) in enumerate(dates):
        places[place].append(row)
    cost = thresholds.NEAR_COST + math.log(len(candidates) + 1)
    for rows in [*places.values(), list(range(len(dates)))] if candidates else ():
        left = np.array(rows)
        while len(left):  # "since May" may follow "the highest" or "the lowest"
            counts = {name: int(hits[name][left].sum()) for name in candidates}
            count = counts[best := max(candidates, key=counts.__getitem__)]
            chance = max((luck[best][rows].sum() + 0.5) / (len(rows) + 1), 1 / len(MONTHS))
            evidence = thresholds.surprise(len(left), count / len(left), chance)
            if count <= fewest_hits(len(rows)) or evidence < cost:
                break
            twins = [name for name in candidates if name.startswith(best[:-1] + ",")]
            yield from (Formula(name, DATE) for name in [best, *twins])
            left = left[~hits[best][left]]


def _spellings(value: object) -> set[str | None]:
    if not isinstance(value, str):
        return set()
    parts = date_parts(value)
    patterns = (p + year for p in _PATTERNS for year in ("", " yyyy", ", yyyy")) if parts else ()
    return {value, *(write_date(parts, pattern) for pattern in patterns)}
