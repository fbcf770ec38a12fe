"""Name a comparison of two facts. Their names hint at which is measured against which."""

import re
from functools import cache

from nlg_core.reports.language.english import EARLIER, YARDSTICKS


def name_words(name: str) -> set[str]:
    """The words in the name of a field or an expression."""
    return set(re.findall(r"[^\W_]+", name.lower()))


@cache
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
