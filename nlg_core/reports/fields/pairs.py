"""Which numeric fields it makes sense to compare."""

import re

from nlg_core.reports.fields.profile import Profile
from nlg_core.reports.language.english import EARLIER, YARDSTICKS


def name_words(name: str) -> set[str]:
    """The words in the name of a field or an expression."""
    return set(re.findall(r"[^\W_]+", name.lower()))


def is_yardstick(name: str) -> bool:
    """Whether the name suggests what another figure is measured against."""
    return bool(name_words(name) & (EARLIER | YARDSTICKS))


def looks_back(name: str) -> bool:
    """Whether the name suggests an earlier period's figure."""
    return bool(name_words(name) & {*EARLIER, "prev", "old", "ly"})


def in_reading_order(first: str, second: str) -> bool:
    """Whether a comparison is written this way round: a figure, then its yardstick."""
    return (is_yardstick(first), second) < (is_yardstick(second), first)


def pair_name(first: str, second: str) -> str:
    """The name under which a plan tracks that two facts were compared."""
    return f"{first} ~ {second}" if in_reading_order(first, second) else f"{second} ~ {first}"


def are_alike(first: str, second: str, profile: Profile) -> bool:
    """Whether two numeric facts may be of one kind: writers don't give them different units."""
    units = {profile.units.get(profile.general(name)) for name in (first, second)}
    return len(units - {None}) < 2


def are_comparable(first: str, second: str, profile: Profile) -> bool:
    """Whether two numeric facts may be of one kind, and are of a similar size."""
    if not are_alike(first, second, profile):
        return False
    a, b = profile.field(first), profile.field(second)
    if a is None or b is None or a.typical is None or b.typical is None:
        return False
    return max(a.typical, b.typical) <= 3 * min(a.typical, b.typical) + 1e-9 or a.high == b.high
