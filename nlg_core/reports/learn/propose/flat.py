"""Cut words from a unit that has no usable tree, by what the corpus has between the rest."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import pairwise

from nlg_core.reports.language import english
from nlg_core.reports.learn import thresholds
from nlg_core.reports.learn.bind.texts import Word
from nlg_core.reports.learn.propose.joins import Joins, takes_a_shared_noun
from nlg_core.reports.learn.sentences.phrases import key_of
from nlg_core.reports.learn.sentences.tree import (
    bracket_around,
    is_content,
    is_in,
    keep,
    token,
    unpaired_brackets,
)
from nlg_core.reports.learn.sentences.units import Pattern
from nlg_core.reports.reasons import Reason

_EDGE = ""
_ANY_DATE = ("verb", "date")  # of any format, so with no preposition
_YEAR = re.compile(r"\b[12]\d{3}$")


def _gap_token(word: Word) -> str:
    """A year takes other prepositions than a day does."""
    if not word.slot:
        return token(word)
    return str(word.slot) if word.slot.step("year") is not None else key_of(word)


def _pairs(words: list[Word], a: int, b: int) -> list[tuple[str, str]]:
    """Two neighbours. Failing those, any verb joins a date as others do: "opened May 4"."""
    left, right = (_gap_token(words[n]) if 0 <= n < len(words) else _EDGE for n in (a, b))
    slot = words[b].slot if b < len(words) else None
    if slot and a >= 0 and words[a].tag in ("VBD", "VBN") and _YEAR.search(words[b].text):
        return [(left, right), ("verb", "|".join(slot.steps)), _ANY_DATE]
    return [(left, right)]


class FlatCutter:
    """Knows the function words that stand between each two content words or slots."""

    def __init__(self, patterns: Sequence[Pattern], joins: Joins) -> None:
        self._joins = joins
        self._wholes: Counter[tuple[str, ...]] = Counter()
        self._gaps: dict[tuple[str, str], Counter[tuple[str, ...]]] = defaultdict(Counter)
        for pattern in (pattern for pattern in patterns if pattern.flat):
            self._wholes[tuple(map(key_of, pattern.words))] += len(pattern.units)
            tokens = [_EDGE, *map(_gap_token, pattern.words), _EDGE]
            posts = [n + 1 for n, w in enumerate(pattern.words) if w.slot or is_content(w)]
            for a, b in pairwise([0, *posts, len(tokens) - 1]):
                for pair in _pairs(pattern.words, a - 1, b - 1):
                    if pair != _ANY_DATE or b == a + 1:
                        self._gaps[pair][tuple(tokens[a + 1 : b])] += len(pattern.units)

    def cut(self, words: list[Word], faults: dict[int, Reason]) -> list[Word] | None:
        """Close each gap with function words that the corpus has between the same neighbours."""
        tokens, faults = [*map(_gap_token, words), _EDGE], _with_asides(words, faults)
        posts = [n for n, w in enumerate(words) if (w.slot or is_content(w)) and n not in faults]
        kept: list[int] = []
        for a, b in pairwise([-1, *posts, len(words)]):
            gap = list(range(a + 1, b))
            if not faults.keys().isdisjoint(gap):
                edges = {*gap[:2], *gap[-2:]} if b < len(words) else set(gap[:2])
                if any(token(words[n]) in english.NEGATIONS for n in gap) or any(
                    is_in(words[n], english.SCOPE) for n in edges
                ):
                    return None
                counts = a >= 0 and words[a].slot and words[a].tag == "CD"
                if counts and a + 1 in faults and words[a + 1].tag.startswith("NN"):
                    return None  # a figure's unit
                known = [g for p in _pairs(words, a, b) for g, _ in self._gaps[p].most_common()]
                known += [()] * (b == len(words) and "(" in tokens[a + 1 : b])
                found = (_pick([n for n in gap if n not in faults], tokens, g) for g in known)
                if (picked := next((p for p in found if p is not None), None)) is None:
                    return None
                gap = picked
            kept += [*gap, b]
        rest = keep(words, kept[:-1])
        if unpaired_brackets(rest) or any(takes_a_shared_noun(words, *p) for p in pairwise(kept)):
            return None
        if rest and kept[0] and not self._joins.opens(token(rest[0])):
            return None
        if (
            not any(map(is_content, rest))
            and self._wholes[tuple(map(key_of, rest))] < thresholds.FEWEST
        ):
            return None
        for place, (a, b) in enumerate(pairwise(kept[:-1]), 1):
            rest[place].space |= b > a + 1 and words[b].text[0].isalnum()
        return rest


def _with_asides(words: list[Word], faults: dict[int, Reason]) -> dict[int, Reason]:
    """Brackets that state nothing go whole, or a label would stay without its value."""
    asides = ((bracket_around(words, index), reason) for index, reason in faults.items())
    return faults | {
        index: reason
        for aside, reason in asides
        if not any(words[n].slot or words[n].verdict.says for n in aside)
        for index in aside
    }


def _pick(indices: list[int], tokens: list[str], wanted: tuple[str, ...]) -> list[int] | None:
    """The indices that spell `wanted`, in order, if they do."""
    remaining = iter(indices)
    picked = [next((n for n in remaining if tokens[n] == text), -1) for text in wanted]
    return None if -1 in picked else picked
