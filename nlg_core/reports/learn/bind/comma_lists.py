"""Tell a list that has commas between its items from one value with a comma in it.

The cells look alike, so the texts decide: writers make "Ohio and Iowa" of `Ohio, Iowa`, but never
"Ames and Iowa" of `Ames, Iowa`.
"""

import re
from collections import Counter
from collections.abc import Sequence

from nlg_core.corpus.records import Record
from nlg_core.reports.fields.facts import COMMA, COMMA_AND, split_list
from nlg_core.reports.fields.profile import Profile
from nlg_core.reports.learn import thresholds
from nlg_core.reports.learn.bind.mentions import Haystack, list_mentions

_ENOUGH = 100  # cells of a field, to try against their texts
_AND = re.compile(r"\band\b|&", re.IGNORECASE)


def mark_comma_lists(examples: Sequence[tuple[Record, str]], profile: Profile) -> None:
    """Make a list of each field whose items writers join with "and"."""
    for name, field in profile.fields.items():
        if field.type not in ("text", "category", "list") or field.separator:
            continue
        cells = ((record.fields.get(name), text) for record, text in examples)
        texts = {cell: text for cell, text in cells if isinstance(cell, str) and "," in cell}
        worded = sum(" and " in cell.rpartition(",")[2] for cell in texts)
        separator = COMMA_AND if worded > thresholds.SELDOM * len(texts) else COMMA
        if _are_listed(list(texts.items())[:_ENOUGH], separator):
            listed = {"type": "list", "separator": separator, "values": [], "closed": False}
            profile.fields[name] = field.model_copy(update=listed)


def _are_listed(cells: list[tuple[str, str]], separator: str) -> bool:
    """Whether writers mostly add an "and" that the cell doesn't have."""
    added = Counter[bool]()
    for cell, text in cells:
        items = split_list(cell, separator)
        if items[1:] and (found := next(list_mentions(Haystack(text), "", items), None)):
            written = text[found.start : found.end]
            added[len(_AND.findall(written)) > len(_AND.findall(cell))] += 1
    return added[True] >= max(thresholds.FEWEST, added[False])
