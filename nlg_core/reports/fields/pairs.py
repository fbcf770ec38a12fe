"""Which numeric fields it makes sense to compare."""

import re
from collections import defaultdict
from itertools import combinations, filterfalse

from nlg_core.reports.fields.profile import Profile
from nlg_core.reports.language.english import EARLIER, YARDSTICKS


def name_words(name: str) -> set[str]:
    """The words in the name of a field or an expression."""
    return set(re.findall(r"[^\W_]+", name.lower()))


def is_yardstick(name: str) -> bool:
    """Whether the name suggests what another figure is measured against."""
    return bool(name_words(name) & (EARLIER | YARDSTICKS))


def in_reading_order(first: str, second: str) -> bool:
    """Whether a comparison is written this way round: a figure, then its yardstick."""
    return (is_yardstick(first), second) < (is_yardstick(second), first)


def pair_name(first: str, second: str) -> str:
    """The name under which a plan tracks that two facts were compared."""
    return f"{first} ~ {second}" if in_reading_order(first, second) else f"{second} ~ {first}"


def find_twins(profile: Profile) -> dict[str, str]:
    """Where records have two sides, each field's like on the other: `home_goals`, `away_goals`."""
    by_rest: dict[tuple[str, ...], dict[str, str]] = defaultdict(dict)
    for name in filterfalse(is_yardstick, profile.fields):
        words = re.findall(r"[^\W_]+", name)
        for place, side in enumerate([*words, ""]):  # `goals` and `rival_goals` are twins too
            by_rest[*words[:place], *words[place + 1 :]][side] = name
    by_sides: dict[tuple[str, str], dict[str, str]] = defaultdict(dict)
    for names in by_rest.values():
        for a, b in combinations(sorted(names), 2):
            if profile.fields[names[a]].type == profile.fields[names[b]].type:
                by_sides[a, b] |= {names[a]: names[b], names[b]: names[a]}
    twins = max(by_sides.values(), key=len, default={})
    return twins if len(twins) >= max(4, 0.5 * len(profile.fields)) else {}


def are_comparable(first: str, second: str, profile: Profile) -> bool:
    """Whether two numeric facts are of a similar size."""
    a, b = profile.field(first), profile.field(second)
    if a is None or b is None or a.typical is None or b.typical is None:
        return False
    return max(a.typical, b.typical) <= 3 * min(a.typical, b.typical) + 1e-9 or a.high == b.high
