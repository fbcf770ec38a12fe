"""The names of fields."""

import difflib
import re
import unicodedata
from collections.abc import Collection
from functools import lru_cache

from nlg_core.errors import InputError

_GAP = re.compile(r"\W+")
_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z][a-z]|ID\b)")


@lru_cache(maxsize=4096)
def field_name(header: str) -> str:
    """`Price Range`, `PRICE-RANGE` and `priceRange` are all `price_range`; `%` is `pct`."""
    words = _HUMP.sub(" ", unicodedata.normalize("NFKC", header)).replace("%", " pct ")
    return "_".join(filter(None, _GAP.split(words.lower())))


def field_path(column: str) -> str:
    """`field_name` for a setting, which may name a child row's column: `holdings[].name`."""
    return "[].".join(map(field_name, column.split("[].")))


def require_column(label: str, name: str, columns: Collection[str], setting: str) -> None:
    """Refuse a table that lacks the column which a setting names, and suggest one."""
    if name in columns:
        return
    close = difflib.get_close_matches(name, columns, n=1)
    hint = f"Did you mean {close[0]!r}?" if close else f"It has: {', '.join(list(columns)[:30])}."
    raise InputError(
        f"{label} has no column {name!r}. {hint} Name the right one with `{setting}` under "
        f"[corpus], or with --{setting} for `init`."
    )
