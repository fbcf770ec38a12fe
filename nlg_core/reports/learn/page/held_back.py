"""Show the sentences that writers keep using and the bank holds back, with their gaps marked.

Writers vary such a sentence, so what few of them share is a gap, as is the wording at fault.
"""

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
_TYPICAL = 0.35  # of the sentences of a kind, those that have a run which is no gap
_FEWEST = 3
_MOST_SHOWN = 8  # of each sort
_MOST_READ = 5000  # templates

Run = tuple[str, ...]


class HeldBack(NamedTuple):
    """A kind of sentence, as a line that can't be used until a person has mended it."""

    line: str
    reason: str
    texts: int
    position: float  # from 0 at the start of a text to 1 at its end


class _Sentence(NamedTuple):
    row: Mapping[str, Any]
    tokens: Tokens
    runs: list[Run]  # each token with its neighbours
    slots: set[str]


def find_held_back(
    templates: Sequence[Mapping[str, Any]], said: Sequence[str], texts: int
) -> Iterator[HeldBack]:
    """Of held-back `templates`, commonest first, the kinds that the templates `said` don't cover.

    After the sentences that many texts share comes the most typical for each slot still unseen.
    """
    found, least = list(map(_read, templates[:_MOST_READ])), max(_FEWEST, _COMMON * texts)
    support = _support(found)
    common = {run for run, count in support.items() if count >= least}
    left = common.difference(*(_runs(tokens_of(text)) for text in said))
    slots = {slot.expression for text in said for slot in slots_of(text)}
    seen, rest = set(slots), found
    for _ in range(_MOST_SHOWN if found else 0):
        best = max(rest, key=lambda own: _worth(own.runs, left, common, support), default=found[0])
        if not (own := left.intersection(best.runs)):
            break
        alike = [other for other in rest if 2 * len(own.intersection(other.runs)) > len(own)]
        left, rest = (
            left - own,
            [other for other in rest if 2 * len(own.intersection(other.runs)) <= len(own)],
        )
        reworded = len(best.slots) > 1 and best.slots <= slots and best.row["reason_id"] != "figure"
        is_new = 2 * len(own) >= len(common.intersection(best.runs)) or len(own) > _RUN
        if is_new and _count(alike) >= (_USUAL * texts if reworded else least):
            seen |= best.slots
            yield _as_held_back(best, alike, texts)
    uses: Counter[str] = Counter()
    for sentence in found:
        uses.update(dict.fromkeys(sorted(sentence.slots - seen), sentence.row["frequency"]))
    for name, count in uses.most_common(_MOST_SHOWN):
        if count >= least and name not in seen:
            alike = [sentence for sentence in found if name in sentence.slots]
            shared = {
                run for run, n in _support(alike).items() if n >= max(_FEWEST, _COMMON * count)
            }
            best = max(alike, key=lambda s: sum(r in shared for r in s.runs) / (len(s.runs) + _RUN))
            seen |= best.slots
            yield _as_held_back(best, alike, texts)


def _read(row: Mapping[str, Any]) -> _Sentence:
    tokens = tokens_of(row["text"])
    return _Sentence(row, tokens, _runs(tokens), {s.expression for s in slots_of(row["text"])})


def _runs(tokens: Tokens) -> list[Run]:
    """Figures count as one word."""
    words = [p.token if isinstance(p, Slot) else re.sub(r"\d+", "0", p.lower()) for _, p in tokens]
    padded = ["", *words, ""]
    return [tuple(padded[n : n + _RUN]) for n in range(len(words))]


def _support(sentences: Sequence[_Sentence]) -> Counter[Run]:
    support: Counter[Run] = Counter()
    for sentence in sentences:
        support.update(dict.fromkeys(sentence.runs, sentence.row["frequency"]))
    return support


def _count(sentences: Sequence[_Sentence]) -> int:
    return sum(sentence.row["frequency"] for sentence in sentences)


def _worth(runs: list[Run], left: set[Run], common: set[Run], support: Counter[Run]) -> float:
    """The uses of its runs that nothing says yet, less a little for each that is a gap."""
    gaps = sum(run not in common for run in runs)
    return sum(support[run] for run in left.intersection(runs)) / (1 + 0.02 * gaps)


def _as_held_back(best: _Sentence, alike: list[_Sentence], texts: int) -> HeldBack:
    """One that has no gap lacks only a condition."""
    parts, count = [part for _, part in best.tokens], _count(alike)
    common = {run for run, n in _support(alike).items() if n >= _TYPICAL * count}

    def is_gap(place: int, word: str) -> bool:
        if word[0].isdigit():  # a figure stays only if it is as fixed as its words: "Title 14"
            having = [other for other in alike if best.runs[place] in other.runs]
            return 2 * _count([o for o in having if best.tokens[place] in o.tokens]) <= max(
                _count(having), _FEWEST
            )
        shared = any(run in common for run in best.runs[max(0, place - 1) : place + 2])
        return word.lower() in english.DATES or (not shared and place < len(parts) - 1)

    gaps = [isinstance(part, str) and is_gap(n, part) for n, part in enumerate(parts)]
    if best.row["reason_id"] in ("figure", "name", "time", "place"):
        quoted = re.match(r'"(.+)" ', best.row["reason"])
        fault = [p for _, p in tokens_of(re.sub(r"[{}\\|]", "", quoted[1]))] if quoted else []
        at = next((n for n in range(len(parts)) if parts[n : n + len(fault)] == fault), len(parts))
        gaps = [gap or at <= n < at + len(fault) for n, gap in enumerate(gaps)]
    pairs = groupby(zip(best.tokens, gaps, strict=True), lambda pair: pair[1])
    line = "".join(_shown([token for token, _ in run], gap) for gap, run in pairs)
    line = line if any(gaps) else f"{{% if ??? %}}{line}{{% endif %}}"
    position = sum(other.row["position"] * other.row["frequency"] for other in alike) / count
    return HeldBack(line, best.row["reason"], min(count, texts), position)


def _shown(tokens: list[Token], is_gap: bool) -> str:
    return tokens[0][0] + GAP if is_gap else show_line(nodes_of(tuple(tokens)))
