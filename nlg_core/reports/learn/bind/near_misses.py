"""Give a place to the field that its figures follow, where writers are often a little off.

A forecast's "between 6 and 11 mph" may be written from a least speed of 5, while the mean happens
to be 6. Taken one by one, such figures belong to no field or to the wrong one.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from nlg_core.reports.fields.profile import Profile
from nlg_core.reports.language.expressions import as_number, split
from nlg_core.reports.language.formats import slot_writer
from nlg_core.reports.language.template import Slot
from nlg_core.reports.learn import thresholds
from nlg_core.reports.learn.bind.places import Disagreement, Use, disagree, is_formula
from nlg_core.reports.learn.bind.texts import Text
from nlg_core.reports.learn.sentences.places import FIGURE, place_of, shape_of

_FEWEST_USES = 30


class _Claim(NamedTuple):
    exact: float  # the share of the place's figures
    slot: Slot
    uses: list[Use]
    near: NDArray[np.bool_]


def bind_near_misses(texts: Sequence[Text], profile: Profile) -> list[Disagreement]:
    """Put each such place's slot in all its figures that are near. Returns those that were off."""
    claims = (_claim(uses, profile) for uses in _by_place(texts) if len(uses) >= _FEWEST_USES)
    found, stating = list[Disagreement](), defaultdict[str, set[int]](set)
    for _, slot, uses, near in sorted(filter(None, claims), key=lambda claim: -claim.exact):
        # In "from 5.25 to 5.5", the first figure follows the field too, but the second gives it.
        own = stating[slot.expression]
        if sum(id(use.text) in own for use in uses) <= thresholds.RIVAL * len(uses):
            off = (use for use, close in zip(uses, near, strict=True) if close)
            found += [disagree(use, slot) for use in off if use.word.slot != slot]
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


def _claim(uses: list[Use], profile: Profile) -> _Claim | None:
    """The field, as it stands, that most figures of a place have, if it keeps close to the rest."""
    slots = Counter(use.word.slot for use in uses if use.word.slot)
    written = np.array([_number(use.word.text) for use in uses], float)
    # Where other fields explain the rest, the place is shared, and nobody is off.
    stated = sum(count for slot, count in slots.items() if not split(slot.expression)[0])
    noisy, spread, claims = stated < thresholds.PREDICTED * len(uses), written.std(), []
    for slot, _ in slots.most_common(thresholds.FEWEST):
        write = slot_writer(slot, profile.names)
        errors = abs(written - np.array([_number(write(use.text.facts)) for use in uses], float))
        if (exact := float(np.mean(errors == 0))) >= thresholds.USUAL:
            follows = np.mean(errors <= spread / 2) >= thresholds.RELIABLE and noisy
            plain = not is_formula(slot) and not slot.step("date")
            claims.append(_Claim(exact, slot, uses, (errors <= spread) & follows & plain))
    return max(claims, key=lambda claim: claim.exact, default=None)


def _number(text: str | None) -> float | None:
    return as_number((text or "").replace(",", ""))
