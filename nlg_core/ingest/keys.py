"""The keys that join a text to its record."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from pathlib import PurePosixPath

from nlg_core.corpus.records import Value
from nlg_core.errors import InputError
from nlg_core.ingest.cells.dates import parse_date, sortable_period
from nlg_core.ingest.cells.names import field_name
from nlg_core.ingest.files import stem

_MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_PERIOD = re.compile(
    r"(?<![^\W_])(?:(?:19|20)\d\d(?:[-_.]?\d\d?){1,2}"
    rf"|(?:\d\d?[-_ ])?(?:{_MONTH}|[qhw]\d\d?)[-_ ]?\d{{4}}"
    rf"|\d{{4}}[-_ ]?(?:{_MONTH}|[qhw]\d\d?))(?![^\W_])",
    re.I,
)
_PERIOD_NAME = re.compile(r"period|date|day|week|month|quarter|year")
_SLOT = re.compile(r"\{([^{}]+)\}")
_GAP = re.compile(r"[\W_]+")


def keys_from_name(
    name: str, pattern: str | None, on: Sequence[str], period: str | None
) -> dict[str, str] | None:
    """The keys in a file's name, or None if it doesn't fit.

    Without a pattern, a month or a day in the name is the period, and the rest is the other keys.
    """
    path = PurePosixPath(name)
    whole = str(path.with_name(stem(path)))
    if pattern:
        found = _compile(pattern).search(whole) or _compile(pattern).search(name)
        names = map(field_name, _SLOT.findall(pattern))
        return dict(zip(names, found.groups(), strict=True)) if found else None
    keys, rest = {}, stem(path) if len(on) == 1 else whole
    others = list(map(field_name, on))
    dated = field_name(period or "") or next(filter(_PERIOD_NAME.search, others), "")
    if dated in others and (found := _find_period(rest)):
        keys[others.pop(others.index(dated))] = found[0]
        rest = rest[: found.start()] + rest[found.end() :]
    parts = [part.strip("-_ ") for part in rest.split("/") if part.strip("-_ ")]
    if others and parts and len(parts) < len(others):
        parts = parts[-1].rsplit("_" if "_" in parts[-1] else "-", len(others) - 1)
    if len(parts) < len(others):
        return None
    return keys | dict(zip(others, parts[len(parts) - len(others) :], strict=True))


def _find_period(name: str) -> re.Match[str] | None:
    """A hyphen binds tighter than other marks, so `H1_2024-03` is not a half of 2024."""
    first = _PERIOD.search(name)
    later = first and "-" not in first[0] and _PERIOD.search(name, first.start() + 1)
    overlaps = first and later and later.start() < first.end() < later.end()
    return later if later and overlaps and "-" in later[0] else first


@lru_cache(maxsize=8)
def _compile(pattern: str) -> re.Pattern[str]:
    pieces = _SLOT.split(pattern)
    if len(pieces) == 1:
        raise InputError('`pattern` names no column. Write it like "{fund}_{period}".')
    regex = ""
    for index, piece in enumerate(pieces):
        if index % 2 == 0:
            regex += re.escape(piece).replace(r"\*", "[^/]*")
        elif _PERIOD_NAME.search(piece.lower()):  # so that "big-cap-2024-03" splits before the year
            regex += rf"((?:\d|{_MONTH}|[qhw]\d)[^/]*?)"
        else:
            regex += (
                "([^/]+?)" if _PERIOD_NAME.search("".join(pieces[index + 1 :][:2])) else "([^/]+)"
            )
    return re.compile(rf"(?:^|/){regex}$", re.I)


def join_key(values: Mapping[str, Value], on: Sequence[str]) -> str | None:
    """A key that ignores case, punctuation, leading zeros and how a period is spelt."""
    parts = [values.get(field_name(name)) for name in on]
    if not all(isinstance(part, str) for part in parts):
        return None
    return "/".join(_fold(str(part)) for part in parts)


def month_key(key: str) -> str:
    """The key without its day, for `2024-03` in a name and `2024-03-31` in a table."""
    return re.sub(r"(?<![^/])((?:19|20)\d\d[01]\d)[0-3]\d(?![^/])", r"\1", key)


@lru_cache(maxsize=1 << 14)
def _fold(text: str) -> str:
    date = parse_date(text)
    readings = set(date.readings.values()) if date else set()
    text = readings.pop() if len(readings) == 1 else sortable_period(text)
    if re.fullmatch(r"\d{4}(?:[-_]\d\d){1,2}", text):
        return _GAP.sub("", text)
    return _GAP.sub(" ", text.removesuffix(".0").casefold()).strip().lstrip("0") or "0"
