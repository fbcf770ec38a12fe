"""Decide from the history whether a word such as `TBD` or `None` is a value of its field."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from nlg_core.corpus.records import Record, Value
from nlg_core.ingest.cells.stand_ins import is_stand_in
from nlg_core.reports.fields.types import infer_type
from nlg_core.settings.reports import ReportSettings

_NONE = ("none", "nil")  # which are also the foot of a scale: None, Low, High
_OWN_SHARE = 1 / 3  # of the texts, so that writers may have two or three ways to say it
_WORD = re.compile(r"\w+")

_Uses = dict[str, list[str]]  # a field's values, each with the texts of the records that have it


def drop_stand_ins(
    records: Sequence[Record], texts: Sequence[str], settings: ReportSettings
) -> list[Record]:
    """The records without the stand-ins that their texts treat as missing.

    New records then lose every stand-in that is not left in the history.
    """
    doubtful = {name for r in records for name, cell in _cells(r) if is_stand_in(cell)}
    if not doubtful:
        return list(records)
    uses: dict[str, _Uses] = {name: defaultdict(list) for name in doubtful}
    for record, text in zip(records, map(str.casefold, texts), strict=True):
        for name, cell in _cells(record):
            if name in uses:
                uses[name][cell].append(text)
    declared = " ".join([*settings.derived.values(), *(w.when for w in settings.wording)])
    missing = {
        (name, cell)
        for name, own in uses.items()
        for cell in filter(is_stand_in, own)
        if f"'{cell}'" not in declared and not _is_value(cell, own)
    }
    return [_without(record, lambda name, cell: (name, cell) in missing) for record in records]


def _is_value(stand_in: str, uses: _Uses) -> bool:
    others = {cell: texts for cell, texts in uses.items() if not is_stand_in(cell)}
    kind = infer_type([cell for cell, texts in others.items() for _ in texts])
    if others and kind in ("number", "date"):
        return False
    if stand_in == "NA":  # the reader leaves it only among codes
        return True
    if stand_in.casefold().startswith("other"):  # a class, of which a blank's wording may be false
        return True
    if _WORD.search(stand_in) and _are_written({stand_in: uses[stand_in]}):
        return True
    if stand_in.casefold() not in _NONE or kind != "category":
        return False
    rest = [text for texts in others.values() for text in texts]
    return not _are_written(others) or _has_own_wording(uses[stand_in], rest)


def _are_written(uses: _Uses) -> bool:
    """Whether most of the texts have their record's value in them."""
    found = [
        bool(pattern.search(text))
        for cell, texts in uses.items()
        for pattern in [re.compile(rf"(?<!\w){re.escape(cell.casefold())}(?!\w)")]
        for text in texts
    ]
    return 2 * sum(found) > len(found)


def _has_own_wording(texts: Sequence[str], rest: Sequence[str]) -> bool:
    """Whether some word, such as "no", is in a far greater share of the texts than of the rest."""
    own, other = (
        Counter(word for text in some for word in set(_WORD.findall(text)))
        for some in (texts, rest)
    )
    shares = (n / len(texts) - other[word] / len(rest) for word, n in own.items() if n > 2)
    return max(shares, default=0) >= _OWN_SHARE


def _cells(record: Record) -> Iterator[tuple[str, str]]:
    """Each value with its column, which for a child row is like `holdings[].name`."""
    for name, value in record.fields.items():
        for item in [value] if isinstance(value, str) else value:
            if isinstance(item, str):
                yield name, item
            else:
                yield from ((f"{name}[].{column}", cell) for column, cell in item.items())


def _without(record: Record, is_missing: Callable[[str, str], bool]) -> Record:
    def kept(name: str, value: Value) -> Value:
        if isinstance(value, str):
            return "" if is_missing(name, value) else value
        rows = (
            {key: cell for key, cell in row.items() if not is_missing(f"{name}[].{key}", cell)}
            for row in value
            if isinstance(row, dict)
        )
        items = [item for item in value if isinstance(item, str) and not is_missing(name, item)]
        return items or list(filter(None, rows))

    fields = ((name, kept(name, value)) for name, value in record.fields.items())
    return replace(record, fields={name: value for name, value in fields if value})
