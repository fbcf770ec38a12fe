"""Give a place to the field that its figures follow, where writers are often a little off.

A forecast's "between 6 and 11 mph" may be written from a least speed of 5, while the mean happens
to be 6. Taken one by one, such figures belong to no field or to the wrong one.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import permutations
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from nlg_core.reports.fields.profile import Profile
from nlg_core.reports.language.expressions import as_number, split
from nlg_core.reports.language.formats import slot_writer
from nlg_core.reports.language.template import Slot
from nlg_core.reports.learn import thresholds
from nlg_core.reports.learn.bind.places import (
    Disagreement,
    Use,
    disagree,
    is_formula,
    with_its_sign,
)
from nlg_core.reports.learn.bind.texts import Text
from nlg_core.reports.learn.sentences.places import FIGURE, opens_a_range, place_of, shape_of

_FEWEST_USES = 30
_MOST_SLOTS = 8  # of one place

Errors = dict[Slot, NDArray[np.float64]]  # how far each figure is above what the slot would write


class _Claim(NamedTuple):
    exact: float  # the share of the place's figures
    slot: Slot
    uses: list[Use]
    near: NDArray[np.bool_]


def bind_near_misses(texts: Sequence[Text], profile: Profile) -> list[Disagreement]:
    """Put each such place's slot in all its figures that are near. Returns those that were off."""
    claims = []
    for uses in (uses for uses in _by_place(texts) if len(uses) >= _FEWEST_USES):
        errors = _errors(uses, profile)
        _rebind_outdone(uses, errors)
        claims.append(_claim(uses, errors))
    found, stating = list[Disagreement](), defaultdict[str, set[int]](set)
    for _, slot, uses, near in sorted(filter(None, claims), key=lambda claim: -claim.exact):
        # In "from 5.25 to 5.5", the first figure follows the field too, but the second gives it.
        own = stating[slot.expression]
        if sum(id(use.text) in own for use in uses) <= thresholds.RIVAL * len(uses):
            off = (use for use, close in zip(uses, near, strict=True) if close)
            found += [disagree(u, slot) for u in off if u.word.slot != with_its_sign(slot, u)]
            own.update(id(use.text) for use in uses)
    return found


def _by_place(texts: Sequence[Text]) -> Iterator[list[Use]]:
    places: dict[tuple[str, ...], list[Use]] = defaultdict(list)
    for text in texts:
        for sentence in text.sentences:
            shape = shape_of(sentence.words)
            for index, word in enumerate(sentence.words):
                if shape[index] == FIGURE and _number(word.text) is not None:
                    place = place_of(sentence.words, shape, index)
                    before = shape[max(-1, index - len(place))]
                    places[before, *place, shape[index + 1]].append(Use(text, sentence, word))
    yield from places.values()


def _errors(uses: list[Use], profile: Profile) -> Errors:
    written = np.array([_number(use.word.text) for use in uses], float)
    slots = Counter(use.word.slot for use in uses if use.word.slot).most_common(_MOST_SLOTS)
    writers = {slot: slot_writer(slot, profile.names) for slot, _ in slots}
    return {
        slot: written - np.array([_number(write(use.text.facts)) for use in uses], float)
        for slot, write in writers.items()
    }


def _rebind_outdone(uses: list[Use], errors: Errors) -> None:
    """A slot gives way to one that has all its figures, and more where both have a value."""
    for slot, other in permutations(errors, 2):
        own = np.array([use.word.slot == slot for use in uses])
        hits, misses = errors[other] == 0, abs(errors[slot]) > 0
        gain = (hits & misses).sum() - ((errors[slot] == 0) & (abs(errors[other]) > 0)).sum()
        if own.any() and hits[own].mean() >= thresholds.EXACT and gain >= thresholds.FEWEST:
            for index in np.flatnonzero(own & hits).tolist():
                uses[index].word.slot = with_its_sign(other, uses[index])


def _claim(uses: list[Use], errors: Errors) -> _Claim | None:
    """The slot that most figures of a place have. Only a field as it stands takes the rest."""
    slot = min(errors, key=lambda slot: np.count_nonzero(errors[slot]), default=None)
    if slot is None or (exact := float(np.mean(errors[slot] == 0))) < thresholds.USUAL:
        return None
    spread = np.array([_number(use.word.text) for use in uses], float).std()
    # Where other fields explain the rest, the place is shared, and nobody is off.
    stated = np.mean([bool(u.word.slot and not split(u.word.slot.expression)[0]) for u in uses])
    words = uses[0].sentence.words
    lower = opens_a_range(words, words.index(uses[0].word))
    off = np.minimum(errors[slot], 0) if lower else errors[slot]
    follows = np.mean(abs(off) <= spread / 2) >= thresholds.RELIABLE
    takes = (
        follows and stated < thresholds.PREDICTED and not (is_formula(slot) or slot.step("date"))
    )
    return _Claim(exact, slot, uses, (abs(off) <= spread) & takes)


def _number(text: str | None) -> float | None:
    return as_number((text or "").replace(",", ""))
