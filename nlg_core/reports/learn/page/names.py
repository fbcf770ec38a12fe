"""Give a name to each long formula that an outline repeats."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from nlg_core.reports.language.expressions import inputs, split
from nlg_core.reports.language.outline.nodes import Source
from nlg_core.reports.language.outline.parse import parse_outline
from nlg_core.reports.language.template import Slot

_SAVED = 40  # characters that a name must save
_MOST_NAMES = 6


def with_names(lines: Sequence[str]) -> list[str]:
    """The lines, after a `set` for each such formula."""
    uses = [use for _, use in parse_outline(Source("\n".join(lines))).uses]
    sides = ([u.expression] if isinstance(u, Slot) else [u.left, u.right] for u in uses)
    counts = Counter(side for own in sides for side in own if "(" in side and "#" not in side)
    taken, names = set(re.findall(r"\w+", " ".join(lines))), dict[str, str]()
    for formula in sorted(counts, key=lambda own: (-counts[own] * len(own), own)):
        name = next((name for name in _names_for(formula) if name not in taken), formula)
        if counts[formula] > 1 and counts[formula] * (len(formula) - len(name)) >= _SAVED:
            names[formula] = name
            taken.add(name)
    names = dict(list(names.items())[:_MOST_NAMES])
    if not names:
        return list(lines)
    # Only a whole slot or a whole side of a test: `previous` takes nothing but a field.
    whole = re.compile(
        rf"(?:(?<=[{{(])|(?<=(?<!,) ))(?:{'|'.join(map(re.escape, names))})(?![,\w])"
    )
    named = [whole.sub(lambda found: names[found[0]], line) for line in lines]
    return [*(f"{{% set {name} = {formula} %}}" for formula, name in names.items()), "", *named]


def _names_for(formula: str) -> Iterator[str]:
    """`previous_price`; `change_revenue`; `difference_year_ago` for one from `year_ago(price)`."""
    function, read = formula.partition("(")[0], inputs(formula)
    inner = [name.partition("(")[0] for name in read if "(" in name and split(formula)[0]]
    field = re.findall(r"\w+", read[0])[-1] if read else ""
    for ending in (*inner, field.partition("_")[0], field):
        yield f"{function}_{ending}"
