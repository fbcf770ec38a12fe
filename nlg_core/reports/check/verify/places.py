"""Tell whose value a figure or a name is meant to be, from the words around it."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from nlg_core.reports.check.verify.model import Place
from nlg_core.reports.check.verify.tokens import NAME, PHRASE, Sentence, Token, shape_of
from nlg_core.reports.check.verify.words import sense_of, shifts
from nlg_core.reports.learn import thresholds

_BEFORE, _AFTER = 5, 4  # words that a place can have
_OPENING = f"{NAME}: ^ _"  # any word has a capital there, so it takes the lack of the right name
_RELATING = ("by", "from", "than", "against", "versus")
_LARGE = 1e6  # "$2 million" and "$2" stand in different places
_OWN_WORDS = 3  # how many a known value counts for, in the size of a place
_NEAR = 6, 3  # content words before and after a value that say what it is of


def _masked(token: Token) -> str:
    if token.kind and token.kind != PHRASE:
        return token.kind
    return "↕" if sense_of(token.key) else token.said


def places_of(sentence: Sentence) -> Iterator[tuple[Token, list[str]]]:
    """Each value, with the names of its places: runs of words around it, and single cues."""
    shown = [token for token in sentence if not token.is_hedge]
    keys = ["^", *map(_masked, shown), "$"]
    cues = [(n, keys[n]) for n, token in enumerate(shown, 1) if token.is_content and not token.kind]
    for at, token in enumerate(shown, 1):
        if not token.kind:
            continue
        figure = token.figure
        unit = figure.unit + "m" * (abs(figure.value) >= _LARGE) if figure else ""
        lefts = [" ".join(keys[at - n : at]) for n in range(1, min(at, _BEFORE) + 1)]
        ends = range(at + 2, min(len(keys), at + 1 + _AFTER) + 1)
        rights = [" ".join(keys[at + 1 : end]) for end in ends]
        found = [*(f"{left} _" for left in lefts), *(f"_ {right}" for right in rights)]
        found += [f"{left} _ {right}" for left in lefts[:2] for right in rights[:2]]
        cued = [f"{cue} … _" for n, cue in cues if n < at][-_BEFORE:]
        cued += [f"_ … {cue}" for n, cue in cues if n > at][:_AFTER]
        # Names of all sorts stand near any word, so a name is known by the words beside it.
        general = found * (token.kind != PHRASE) + cued * (token.kind not in (NAME, PHRASE))
        names = [f"{token.kind}{unit}: {place}" for place in general]
        if token.known_as:
            own = ("_", f"{lefts[0]} _", f"_ {rights[0]}")
            names += [f"{shape_of(token.said)}: {place}" for place in own]
            names += [f"{''.join(token.known_as)}: {place}" for place in ("_", *found)]
        yield token, list(dict.fromkeys(names))


def words_near(sentence: Sentence, token: Token) -> set[str]:
    """The words of a token's clause that may say what it is about, and any that shift its time."""
    at = sentence.index(token)
    near = {word.key for word in sentence[:at] if not word.kind and shifts(word.key)}
    lead = next((w for w in sentence[:at][::-1] if w.key.isalnum() and not w.is_hedge), None)
    if token.figure and lead and (sense_of(lead.key) or lead.key in _RELATING):
        near.add(f"{_masked(lead)} _")  # "rose $4" is not "rose to $4"
    for side, most in zip((sentence[:at][::-1], sentence[at + 1 :]), _NEAR, strict=True):
        found = 0
        for word in side:
            if word.is_break or found == most:
                break
            if word.is_content and (not word.kind or (word.kind == NAME and not word.matches)):
                near.add(word.kind or word.key)
                found += 1
    return near


class Use(NamedTuple):
    """A value in the history."""

    places: Sequence[str]
    slot: str  # the key of the slot that it is right for, or ""
    matches: Container[str]  # and of all those that happen to have its value
    elsewhere: set[str]  # those that other values of its text are right for


def learn_places(uses: Iterable[Use]) -> dict[str, Place]:
    """The places that are some slots' own, and those that are none's."""
    by_place: dict[str, list[Use]] = defaultdict(list)
    for use in uses:
        for place in use.places:
            by_place[place].append(use)
    found = (
        (name, _place(own))
        for name, own in by_place.items()
        if len(own) >= thresholds.FEWEST_TRIALS
    )
    places = {name: place for name, place in found if place}
    if opening := places.get(_OPENING):
        places[_OPENING] = opening._replace(again=0)
    return places


def _place(uses: list[Use]) -> Place | None:
    counts = Counter(use.slot for use in uses if use.slot)
    if counts.total() <= thresholds.SELDOM * len(uses):
        return Place([], len(uses), 0, 0, 0)
    if counts.total() < max(thresholds.FEWEST_TRIALS, thresholds.RELIABLE * len(uses)):
        return None
    first = min(counts, key=lambda key: (-counts[key], key))
    counts = Counter(first if first in use.matches else use.slot for use in uses if use.slot)
    ranked = sorted(counts, key=lambda key: (-counts[key], key))
    slots = [key for key in ranked if counts[key] >= (1 - thresholds.EXACT) * len(uses)] or ranked
    again = [bool(use.slot) for use in uses if slots[0] in use.elsewhere]
    # Each share counts some of a use more, so that a handful prove little.
    shares = (
        counts[slots[0]] / (len(uses) + 1),
        (counts.total() - sum(again)) / (len(uses) - len(again) + 0.5),
        sum(again) / (len(again) + 0.5) if len(again) >= thresholds.FEWEST_TRIALS else None,
    )
    overall = counts.total() / (len(uses) + 0.5)
    return Place(
        slots, len(uses), *(round(overall if share is None else share, 4) for share in shares)
    )


def best_places(names: Iterable[str], places: Mapping[str, Place]) -> list[Place]:
    """The place that leaves least doubt of its slot, and then those that are as good or agree.

    One counts only if it has more words than any phrase around the value that is no field's.
    """
    known = [(_size(name), places[name]) for name in names if name in places]
    foreign = max((size for size, place in known if size > 1 and not place.slots), default=-1)
    found = [place for size, place in known if place.slots and size > foreign]
    found.sort(key=lambda place: -place.purity)
    return [
        place
        for place in found
        if place.purity >= thresholds.EXACT * found[0].purity or place.slots == found[0].slots
    ]


def _size(name: str) -> int:
    """Its words. A cue counts for less than a neighbour, and the value's own words for more."""
    kind, _, words = name.partition(": ")
    return 0 if "…" in words else words.count(" ") + _OWN_WORDS * (kind[0] not in "<{")
