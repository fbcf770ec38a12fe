"""Read from a paragraph's wording and the fields' types how each slot bears on the others."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from nlg_core.reports.fields.pairs import name_words
from nlg_core.reports.fields.profile import Profile
from nlg_core.reports.language import english
from nlg_core.reports.language.expressions import inputs, split
from nlg_core.reports.language.formats import number_format
from nlg_core.reports.language.hedges import strict_hedge
from nlg_core.reports.language.numbers import NumberFormat
from nlg_core.reports.language.phrases import Span, Term
from nlg_core.reports.language.rounding import PERCENT, landmarks_of
from nlg_core.reports.language.seams import CURRENCY, After, Before, read_after, read_before
from nlg_core.reports.language.template import Slot

_JOINT = re.compile(
    rf"(?P<unit>| ?[%°][CF]?| ?[A-Za-z/]+)(?P<joint> ?[-–] ?| to | and )(?P<currency>{CURRENCY}|)"
)
_BETWEEN = re.compile(rf"\b(?:is|are|was|were|be|of) (between )(?:{CURRENCY})?$")
_FROM = re.compile(rf"\b(?:from|between) (?:{CURRENCY})?$", re.IGNORECASE)
_AGAINST = re.compile(rf"\b(?:from|against|versus|than|with|to) (?:{CURRENCY})?$")
_GAP = re.compile(r"\b(?:change|difference)\(")
_STOP = re.compile(r"[.!?] ")
_MOST_REMEMBERED = 20_000
_WORDS = ("name", "bands", "compass", "point", "plural", "each", "a", "date", "time", "zone_name")


class Place(NamedTuple):
    """A slot in a paragraph, with the literal text on either side."""

    left: str
    slot: Slot
    right: str
    view: int
    opens: bool


def read_terms(sentence: list[Place], profile: Profile, taken: int) -> list[Term]:
    """A term for each place. None claims a word of another's, or the first `taken` characters."""
    terms: list[Term] = []
    for place in sentence:
        term = _term(place, sentence, profile)
        if taken + len(str(term.before)) > len(place.left):
            term = replace(term, before=replace(term.before, word="", role=""))
        terms.append(term)
        taken = len(term.after.text)
    return terms


def read_span(a: Place, b: Place, first: Term, last: Term, profile: Profile) -> Span | None:
    """The range or score that two neighbours make, if they make one."""
    if not (match := _JOINT.fullmatch(b.left)):
        return None
    dated = a.slot.step("date") and b.slot.step("date")
    figures = _is_figure(a.slot, profile) and _is_figure(b.slot, profile)
    if a.view != b.view or not (dated or figures):
        return None
    if not b.right.startswith(match["unit"]):  # a word of the sentence, and not both ends' unit
        return None
    between = _BETWEEN.search(a.left) if figures and match["joint"] == " and " else None
    opened = bool(_FROM.search(a.left))  # "from 7" would be left without its end
    if not between and (match["joint"] == " and " or (match["joint"] == " to " and opened)):
        return None
    first = replace(first, after=After(match["unit"], "word" if match["unit"] else ""))
    last = replace(last, before=Before(currency=match["currency"]))
    if any(t.partner not in (None, other.slot) for t, other in ((first, last), (last, first))):
        return None
    ends = dated or _are_ends(a.slot.expression, b.slot.expression, profile)
    is_range = bool(between or (ends and (not opened or (dated and first.before.word == "from"))))
    return Span(first, match["joint"], last, is_range, between[1] if between else "")


def sentences_of(places: Sequence[Place]) -> list[list[Place]]:
    """The places of each sentence. Those of two sentences have no bearing on each other."""
    sentences: list[list[Place]] = []
    for place in places:
        if not sentences or _STOP.search(place.left) or place.view != sentences[-1][-1].view:
            sentences.append([])
        sentences[-1].append(place)
    return sentences


def _term(place: Place, sentence: list[Place], profile: Profile) -> Term:
    left, slot, right, _, opens = place
    if forms := slot.step("plural"):
        return _agreeing(place, forms, sentence, profile)
    figure = _is_figure(slot, profile)
    term = _alone(left, slot, right, opens, figure)
    if figure:
        partner = _compared(place, sentence, profile)
        return replace(term, partner=partner) if partner else term
    return _dated(term, place, sentence, profile) if slot.step("date") else term


@lru_cache(maxsize=_MOST_REMEMBERED)
def _alone(left: str, slot: Slot, right: str, opens: bool, figure: bool) -> Term:
    words = frozenset(name_words(slot.expression))
    before, (hedge, currency) = read_before(left, right, words, opens, figure), strict_hedge(left)
    if hedge and slot.step("hedge"):
        before = Before(hedge, "hedge", currency=currency)
    # A slot that never has a day was given its "on" knowingly: "up 3% on March 2020".
    if "d" not in (slot.step("date") or "d") and before.word.lower() == "on":
        before = Before()
    return Term(slot, before, read_after(left, right, words, figure), landmarks_of(slot, right))


def _is_figure(slot: Slot, profile: Profile) -> bool:
    field = profile.fields.get(slot.expression) or profile.field(slot.expression)
    return _writes_a_figure(slot, field.type if field else None)


@lru_cache(maxsize=_MOST_REMEMBERED)
def _writes_a_figure(slot: Slot, kind: str | None) -> bool:
    if any(slot.step(step) is not None for step in _WORDS) or kind == "list":
        return False
    typed = kind == "number" if kind else bool(split(slot.expression)[0])
    return typed or number_format(slot) is not None


def _agreeing(place: Place, forms: str, sentence: list[Place], profile: Profile) -> Term:
    """A word agrees with its count as that is written: "1.0 miles", but "one mile"."""
    at, name = sentence.index(place), place.slot.expression
    nearest = (*sentence[:at][::-1], *sentence[at:])
    counts = (p.slot for p in nearest if p.slot.expression == name and _is_figure(p.slot, profile))
    style = number_format(next(counts, place.slot))
    others = (step for step in place.slot.steps if step.startswith(("capital", "upper")))
    slot = Slot(name, (*(style.steps() if style else ()), f"plural:{forms}", *others))
    return Term(slot, Before(opens=place.opens), landmarks=landmarks_of(slot, ""))


def _compared(place: Place, sentence: list[Place], profile: Profile) -> Slot | None:
    """The figure from which the sentence says how far this one is."""
    own, style = place.slot.expression, number_format(place.slot)
    if not style or not style.rounds or style.hedge:
        return None
    gaps = [set(inputs(p.slot.expression)) for p in sentence if _GAP.search(p.slot.expression)]
    rates = [p for p in sentence if PERCENT.match(p.right)]
    for other in sentence:
        slot, later = other.slot, max(place, other, key=sentence.index)
        theirs = number_format(slot) or NumberFormat()
        if slot.expression == own or not _is_figure(slot, profile):
            continue
        if {own, slot.expression} in gaps and (style.times, style.plus) == (
            theirs.times,
            theirs.plus,
        ):
            return slot
        # The change may be a field of its own: "{sales}, up {growth}% from {earlier}".
        amounts = rates and not gaps and place not in rates and other not in rates
        if amounts and style == theirs and _AGAINST.search(later.left):
            return slot
    return None


def _dated(term: Term, place: Place, sentence: list[Place], profile: Profile) -> Term:
    """A date without its month or year takes them from another, or else from the reader's day."""
    pattern, at = place.slot.step("date") or "", sentence.index(place)
    others = [
        p.slot
        for p in (*sentence[at + 1 :], *sentence[:at][::-1])
        if p.slot.step("date") and p.slot.expression != place.slot.expression
    ]
    wanted = "M" if "d" in pattern and "M" not in pattern else "yy"
    partner = next((slot for slot in others if wanted in (slot.step("date") or "")), None)
    if wanted == "M":
        return replace(term, partner=partner)
    own = (p.slot.step("date") or "" for p in sentence if p.slot.expression == term.slot.expression)
    year_follows = place is not sentence[-1] and place.right in (" ", ", ")
    if year_follows or any("yy" in other for other in own):
        return term
    field = profile.field(place.slot.expression)
    years = field.years if field and not partner else None
    return replace(term, partner=partner, years=years and (years[0], years[1] + 1))


def _are_ends(low: str, high: str, profile: Profile) -> bool:
    """Whether two figures bound a range, by the history's values or by their names."""
    field = profile.field(low)
    if field and profile.general(high) in field.below:
        return True
    named = zip((english.LOWER_ENDS, english.UPPER_ENDS), (low, high), strict=True)
    return all(not ends.isdisjoint(re.findall("[a-z]+", name.lower())) for ends, name in named)
