"""Cut words from a unit that has no usable tree, by what the corpus has between the rest."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import pairwise

from nlg_core.reports.explain.texts import Word
from nlg_core.reports.language import english
from nlg_core.reports.lineup.tree import (
    is_content,
    is_in,
    keep,
    token,
)
from nlg_core.reports.lineup.units import Pattern
from nlg_core.reports.reasons import Reason

_EDGE = ""


def _gap_token(word: Word) -> str:
    """A year takes other prepositions than a day does."""
    return str(word.slot) if word.slot and word.slot.step("year") is not None else token(word)


class FlatCutter:
    """Knows the function words that stand between each two content words or slots."""

    def __init__(self, patterns: Sequence[Pattern]) -> None:
        self._openings: set[tuple[str, ...]] = set()
        self._gaps: dict[tuple[str, str], Counter[tuple[str, ...]]] = defaultdict(Counter)
        for pattern in (pattern for pattern in patterns if pattern.flat):
            self._openings.add((*map(token, pattern.words), _EDGE)[:2])
            tokens = [_EDGE, *map(_gap_token, pattern.words), _EDGE]
            posts = [n + 1 for n, w in enumerate(pattern.words) if w.slot or is_content(w)]
            for a, b in pairwise([0, *posts, len(tokens) - 1]):
                self._gaps[tokens[a], tokens[b]][tuple(tokens[a + 1 : b])] += len(pattern.units)

    def cut(self, words: list[Word], faults: dict[int, Reason]) -> list[Word] | None:
        """Close each gap with function words that the corpus has between the same neighbours."""
        tokens = [*map(_gap_token, words), _EDGE]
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
                known = [*(g for g, _ in self._gaps[tokens[a], tokens[b]].most_common())]
                known += [()] * (b == len(words) and tokens[a + 1] == "(")
                found = (_pick([n for n in gap if n not in faults], tokens, g) for g in known)
                if (picked := next((p for p in found if p is not None), None)) is None:
                    return None
                gap = picked
            kept += [*gap, b]
        rest = keep(words, kept[:-1])
        if not any(map(is_content, rest)) and (*map(token, rest), _EDGE)[:2] not in self._openings:
            return None
        for place, (a, b) in enumerate(pairwise(kept[:-1]), 1):
            rest[place].space |= b > a + 1 and words[b].text[0].isalnum()
        return rest


def _pick(indices: list[int], tokens: list[str], wanted: tuple[str, ...]) -> list[int] | None:
    """The indices that spell `wanted`, in order, if they do."""
    remaining = iter(indices)
    picked = [next((n for n in remaining if tokens[n] == text), -1) for text in wanted]
    return None if -1 in picked else picked
