"""Judge a figure or a name that stands in a slot's place, and is not that slot's value."""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from nlg_core.reports.check.verify.items import view_at
from nlg_core.reports.check.verify.mismatches import Mismatch, are_harmless, new_words
from nlg_core.reports.check.verify.model import Checks, Place
from nlg_core.reports.check.verify.slots import Slots, expression_of
from nlg_core.reports.check.verify.tokens import NAME, Sentence, Token, key_of, shape_of
from nlg_core.reports.check.verify.words import is_english
from nlg_core.reports.fields.facts import View
from nlg_core.reports.language.expressions import ITEM, getter, inputs
from nlg_core.reports.learn import thresholds
from nlg_core.reports.model import for_item

_WELL_KNOWN = 30  # uses of a place
_STEM = 5  # letters
_MOSTLY_RIGHT = 0.8


class OffValue(NamedTuple):
    """A value whose `slot` is that of its place."""

    sentence: Sentence
    token: Token
    places: list[Place]
    grounds: list[str]


def judge_value(
    off: OffValue, views: Sequence[View], given: Mapping[str, bool], checks: Checks, slots: Slots
) -> Mismatch | None:
    """None if the record has no such value. `given` is as in a `Judgement`."""
    sentence, token, places, grounds = off
    key, expression = token.slot, expression_of(token.slot)
    is_given = given.get(expression, False)
    view = view_at(sentence, token, views) if ITEM in key else views[0]
    options = [view] if view else [own for own in views if own.item]
    written = list(dict.fromkeys(filter(None, (slots.write(key, own.facts) for own in options))))
    if not written:
        return None
    # Among many small places, some had no miss by luck.
    least = min(_WELL_KNOWN, max(place.uses for place in places))
    accuracy = max(p.again if is_given else p.alone for p in places if p.uses >= least)
    near = new_words(checks, sentence, token, key, inputs(expression))
    if slots.is_name(key):
        excused = any(_is_part(token.key, own) for own in written)
        sure = accuracy >= _bar_for_a_name(token, written[0], is_given)
        # A field whose values are common nouns has no unknown names.
        sure = sure and (key in token.known_as or token.kind != NAME or not written[0].islower())
        if token.kind != NAME:
            is_rival = key in token.known_as and not is_given
            sure = sure and are_harmless(near, strictly=not is_rival)
        elif expression in given and (at := sentence.index(token)):  # "its rival Norvik"
            sure = sure and are_harmless(near & {sentence[at - 1].key}, strictly=True)
    else:
        excused = any(slots.may_be_meant(key, token, own.facts) for own in options)
        sure = accuracy >= thresholds.RIGHT and are_harmless(near, strictly=True)
    field = for_item(expression, view.item[1] if view and view.item else None)
    expected, value = " or ".join(written), str(getter(field)(views[0].facts) or "")
    return Mismatch(token, field, expected, sure and not excused, grounds, key, value, excused)


def _bar_for_a_name(token: Token, expected: str, is_given: bool) -> float:
    """The share of a place's names that must have been right. A second name may be a stranger's."""
    is_word = " " not in token.key and not token.known_as and is_english(token.key)
    if is_given:  # beside the right name, a common word is only one with a capital
        return math.inf if is_word else thresholds.PREDICTED
    if shape_of(token.key) == shape_of(key_of(expected)):  # "4 out of 5" for "3 out of 5"
        return thresholds.RELIABLE
    if token.slot in token.known_as:  # another record's value, in place of its own
        return _MOSTLY_RIGHT
    return thresholds.PREDICTED if is_word else thresholds.ALWAYS


def _is_part(name: str, other: str) -> bool:
    """Whether one name has the other in it, as a longer form of that would."""
    words = ([word for word in key_of(own).split() if word[0].isalnum()] for own in (name, other))
    first, second = (f" {' '.join(own)} " for own in words)
    stems = sorted((first.rstrip(), second.rstrip()), key=len)  # "Beech" and "Beechcraft"
    cut_short = stems[1].startswith(stems[0]) and stems[0][-_STEM:].isalpha()
    return first in second or second in first or cut_short
