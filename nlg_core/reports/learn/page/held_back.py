"""Show the sentences that writers keep using and the bank holds back, with their gaps marked."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import Any, NamedTuple

from nlg_core.reports.language import english
from nlg_core.reports.language.outline.nodes import GAP
from nlg_core.reports.language.outline.show import show_line
from nlg_core.reports.language.template import Slot, slots_of
from nlg_core.reports.learn.page.factor import Token, Tokens, nodes_of, tokens_of

_RUN = 3  # tokens that sentences must share
_COMMON = 0.05  # of the texts
_USUAL = 0.4  # from which a sentence matters even though other lines give its values
_FEWEST = 3
_MOST_SHOWN = 10
_MOST_READ = 5000  # templates

Run = tuple[str, ...]


class HeldBack(NamedTuple):
    """A kind of sentence, as a line that can't be used until a person has mended it."""

    line: str
    reason: str
    sentences: int
    position: float  # from 0 at the start of a text to 1 at its end


def find_held_back(
    templates: Sequence[Mapping[str, Any]], said: Sequence[str], texts: int
) -> Iterator[HeldBack]:
    """Of held-back `templates`, commonest first, the kinds that those `said` don't cover.

    Writers vary such a sentence, so what few of them share is a gap, as is the wording at fault.
    """
    found = [
        (row, tokens := tokens_of(row["text"]), _runs(tokens)) for row in templates[:_MOST_READ]
    ]
    support: Counter[Run] = Counter()
    for row, _, runs in found:
        support.update(dict.fromkeys(runs, row["frequency"]))
    least = max(_FEWEST, _COMMON * texts)
    common = {run for run, count in support.items() if count >= least}
    left = common.difference(*(_runs(tokens_of(text)) for text in said))
    slots = {slot.expression for text in said for slot in slots_of(text)}
    for _ in range(_MOST_SHOWN):
        if not found:
            return
        row, tokens, runs = max(found, key=lambda own: _worth(own[2], left, common, support))
        if not (own := left.intersection(runs)):
            return
        alike = [
            other for other, _, theirs in found if 2 * len(own.intersection(theirs)) > len(own)
        ]
        left -= own
        found = [entry for entry in found if 2 * len(own.intersection(entry[2])) <= len(own)]
        count = sum(other["frequency"] for other in alike)
        shown = {part.expression for _, part in tokens if isinstance(part, Slot)}
        reworded = len(shown) > 1 and shown <= slots and row["reason_id"] != "figure"
        if count >= (_USUAL * texts if reworded else least) and (
            2 * len(own) >= len(common.intersection(runs)) or len(own) > _RUN
        ):
            position = sum(other["position"] * other["frequency"] for other in alike) / count
            kept = [
                any(run in common for run in runs[max(0, n - 1) : n + 2]) for n in range(len(runs))
            ]
            yield HeldBack(
                _with_gaps(tokens, kept, row), row["reason"], min(count, texts), position
            )


def _runs(tokens: Tokens) -> list[Run]:
    """For each token, it and its neighbours. Figures count as one word."""
    words = [p.token if isinstance(p, Slot) else re.sub(r"\d+", "0", p.lower()) for _, p in tokens]
    padded = ["", *words, ""]
    return [tuple(padded[n : n + _RUN]) for n in range(len(words))]


def _worth(runs: list[Run], left: set[Run], common: set[Run], support: Counter[Run]) -> float:
    """The uses of its runs that nothing says yet, less a little for each that is a gap."""
    gaps = sum(run not in common for run in runs)
    return sum(support[run] for run in left.intersection(runs)) / (1 + 0.02 * gaps)


def _with_gaps(tokens: Tokens, kept: list[bool], row: Mapping[str, Any]) -> str:
    """One that has no gap lacks only a condition."""
    quoted = re.match(r'"(.+)" ', row["reason"])
    fault = [part for _, part in tokens_of(re.sub(r"[{}\\|]", "", quoted[1]))] if quoted else []
    parts = [part for _, part in tokens]
    at = next((n for n in range(len(parts)) if parts[n : n + len(fault)] == fault), len(parts))
    gaps = [
        isinstance(part, str) and (not own or part.lower() in english.DATES) and n < len(parts) - 1
        for n, (part, own) in enumerate(zip(parts, kept, strict=True))
    ]
    if any(gaps) or row["reason_id"] in ("figure", "name", "time", "place"):
        gaps = [gap or at <= n < at + len(fault) for n, gap in enumerate(gaps)]
    pairs = groupby(zip(tokens, gaps, strict=True), lambda pair: pair[1])
    line = "".join(_shown([token for token, _ in run], gap) for gap, run in pairs)
    return line if any(gaps) else f"{{% if ??? %}}{line}{{% endif %}}"


def _shown(tokens: list[Token], is_gap: bool) -> str:
    return tokens[0][0] + GAP if is_gap else show_line(nodes_of(tuple(tokens)))
