"""Trim a unit to what its record supports, or hold it back with the reason."""

from collections.abc import Iterator, Sequence

from nlg_core.reports.align.texts import Word
from nlg_core.reports.language import english
from nlg_core.reports.language.expressions import inputs, split
from nlg_core.reports.templates.cut_flat import FlatCutter
from nlg_core.reports.templates.cut_tree import OPTIONAL, TreeCutter
from nlg_core.reports.templates.support import Support
from nlg_core.reports.templates.tree import (
    is_content,
    is_digit_slot,
    is_in,
    relation,
    subtree,
    token,
)
from nlg_core.reports.templates.units import Pattern


class Held(Exception):
    """A unit can't be made a template. The message is the reason."""


class Trimmer:
    """Cuts what `Support` finds fault with, and checks what is left again."""

    def __init__(self, patterns: Sequence[Pattern], support: Support) -> None:
        self._support, self._usage = support, support.usage
        self._tree, self._flat = TreeCutter(patterns), FlatCutter(patterns)

    def trim(self, words: list[Word], flat: bool) -> list[Word]:
        """The words without what is unsupported. Raises `Held` if it can't all be cut."""
        first = ""
        for _ in range(4):
            roles, faults = self._support.faults(words, flat)
            if not faults:
                if any(roles.serves) or any(roles.compares):
                    return words
                raise Held(first or "it states no field")
            index = min(faults, key=lambda n: (not roles.core[n], n))
            first = first or f'"{words[index].slot or words[index].text}" {faults[index]}'
            cut = self._flat.cut(words, faults) if flat else self._tree.cut(words, faults, roles)
            if not cut or self._loses_sense(words, cut):
                break
            words = cut
        raise Held(first)

    def shortenings(self, words: list[Word], subject: str | None) -> Iterator[list[Word]]:
        """The sentence without one of its statements, for records that lack that field."""
        roles = self._usage.roles(words, False)
        for index, word in enumerate(words):
            if not roles.leads[index] or relation(word) not in OPTIONAL - {"nummod", "compound"}:
                continue
            gone = subtree(words, index)
            if any(token(words[n]) == f"{{{subject}}}" for n in gone):
                continue
            rest = self._tree.without(words, set(gone), strictly=True)
            if rest and not self._loses_sense(words, rest):
                roles_left, faults = self._support.faults(rest, False)
                if not faults and any(roles_left.serves):
                    yield rest

    def _loses_sense(self, before: list[Word], after: list[Word]) -> bool:
        """Whether a value is left without the words that told what it is, or which way it went."""
        slots = [word.slot for word in after if word.slot and not word.text.istitle()]

        def has_cue(words: list[Word], field: str) -> bool:
            return any(is_content(word) and self._usage.is_cue(word, field) for word in words)

        def directions(words: list[Word]) -> int:
            return sum(is_in(word, english.UP | english.DOWN) for word in words)

        amounts = sum(bool(split(s.expression)[0]) or s.step("abs") is not None for s in slots)
        uncued = any(
            has_cue(before, slot.expression) and not has_cue(after, slot.expression)
            for slot in slots
        )
        undirected = directions(after) < min(amounts, directions(before))
        return uncued or undirected or _misdirects(before, after)


def _misdirects(before: list[Word], after: list[Word]) -> bool:
    """Whether a comparison has lost its figure, and would be taken to be about another."""

    def figures(words: list[Word]) -> set[str]:
        return {w.slot.expression for w in words if w.slot and is_digit_slot(w)}

    kept = figures(after)
    lost = figures(before) - kept
    for word in after:
        compared = word.compares.split(" ~ ")
        others = [name for name in kept if set(inputs(name)).isdisjoint(compared)]
        shown = word.vouched or compared[-1] in kept
        if shown and compared[0] in lost and others:
            return True
    return False
