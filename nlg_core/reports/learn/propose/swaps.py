"""Make the combinations of ruled choices that no text happened to have.

A sentence with three choices of four options has 64 forms. Where two sentences say the same and
share a run of words, the start of one may go on with the end of the other.
"""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from nlg_core.reports.language.template import Slot
from nlg_core.reports.learn.admit.proposal import Cut, Join, Proposal
from nlg_core.reports.learn.bind.texts import Word
from nlg_core.reports.learn.sentences.phrases import key_of
from nlg_core.reports.learn.sentences.roles import facts_of
from nlg_core.reports.learn.sentences.tree import keep
from nlg_core.reports.learn.sentences.units import Pattern

_MOST_OPTIONS = 24  # starts or ends at one pivot


class Sound(NamedTuple):
    """The words of a usable template, and the pattern that gave them."""

    words: list[Word]
    pattern: Pattern


def recombine(
    templates: Sequence[Sound], subject: str | None
) -> Iterator[tuple[Proposal, Pattern]]:
    """`templates` are the commonest first. Both halves must have wording that a rule predicts."""
    Half = dict[object, tuple[Sound, int]]
    pivots: dict[object, tuple[Half, Half]] = defaultdict(lambda: ({}, {}))
    for sound in templates:
        words, keys = sound.words, list(map(key_of, sound.words))
        for place in range(1, len(words) - 1):
            halves = words[:place], words[place:]
            rules = [_rule(half) for half in halves]
            if all(rules) and not words[place].verdict.says and not words[place].slot:
                facts = (
                    frozenset(f for w in half for f in facts_of(w, subject)) for half in halves
                )
                for found, rule in zip(
                    pivots[*facts, *keys[place : place + 2]], rules, strict=True
                ):
                    found.setdefault(rule, (sound, place))
    for starts, ends in pivots.values():
        for first, cut in list(starts.values())[:_MOST_OPTIONS]:
            for second, resumed in list(ends.values())[:_MOST_OPTIONS]:
                if first is not second:
                    words = _splice(first.words, cut, second.words, resumed)
                    join, pattern = Join(cut, Cut.SWAP), first.pattern
                    yield Proposal(words, words, pattern.flat, "recombined", (join,)), pattern


def to_years(whole: Proposal, fields: Collection[str]) -> Iterator[Proposal]:
    """ "Opened in {year}" from "opened on {day}", for the fields that may hold only a year."""
    for index, word in enumerate(whole.words[1:], 1):
        dated = word.slot and word.slot.step("date") and whole.words[index - 1].text == "on"
        if word.slot and dated and word.slot.expression in fields:
            words = keep(whole.words, range(len(whole.words)))
            words[index - 1].text = words[index - 1].lemma = "in"
            words[index].slot = Slot(word.slot.expression, ("year",))
            words[index].text = "".join(re.findall(r"\d{4}", word.text)) or word.text
            yield Proposal(words, words, whole.flat, "shortened")  # any cut in it has passed


def _rule(words: list[Word]) -> frozenset[object]:
    return frozenset(
        c for w in words if w.verdict.predicted and w.verdict.says for c in w.verdict.conditions
    )


def _splice(first: list[Word], cut: int, second: list[Word], resumed: int) -> list[Word]:
    start, end = keep(first, range(cut)), keep(second, range(resumed, len(second)))
    for word in end:
        word.head += cut * (word.head >= 0)
    return start + end
