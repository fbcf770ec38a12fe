"""Tell the slots that state a field from those that only happen to hold its value.

"Born in {state}" matches whenever someone stayed at home. So each place in the wording is judged
by all that stands there. Where a place is a field's, a figure that is off is a disagreement.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rapidfuzz import fuzz

from nlg_core.reports.fields.profile import Profile
from nlg_core.reports.language import english
from nlg_core.reports.language.expressions import as_number, getter, split
from nlg_core.reports.language.formats import slot_writer
from nlg_core.reports.language.numbers import SCALES
from nlg_core.reports.language.template import Slot
from nlg_core.reports.learn import thresholds
from nlg_core.reports.learn.bind.readings import is_bearing
from nlg_core.reports.learn.bind.texts import Sentence, Text, Word, spell_out
from nlg_core.reports.learn.sentences.places import leads_up
from nlg_core.reports.learn.sentences.tree import (
    is_content,
    is_digit_slot,
    is_name,
    is_number,
    token,
)
from nlg_core.reports.sampling import sample

Place = tuple[str, ...]  # the kind of value, and the wording that leads up to it

SCALE_WORDS = {word.strip() for names in SCALES.values() for word in names.values()}
_DIGITS = re.compile(r"\d+")
_FEWEST_TRIALS = 5
_MOST_TRIALS = 400
_NEAR = 0.2  # how far off a figure may be, and still be meant as the field's


class Disagreement(NamedTuple):
    """A figure that stands where a field does, but is not the record's."""

    document_id: str
    source: str
    field: str
    value: str
    written: str
    sentence: str


class Use(NamedTuple):
    """A word where it stands."""

    text: Text
    sentence: Sentence
    word: Word


def _places(words: list[Word], index: int, stranger: bool) -> list[Place]:
    """The wording before a value, and the noun that a figure counts: "and 3 steals"."""
    word, after = words[index], words[index + 1 : index + 2]
    spelt = word.slot and (word.tag == "CD" or word.slot.step("ordinal") is not None)
    numeric = is_number(word) or is_digit_slot(word) or spelt
    kind = "number" if numeric else "name" if word.text[0].isupper() else "word"
    # In "Obi added 9 points", a name that no field has, the figure was never meant as the record's.
    kind += " of a stranger" * (stranger and kind == "number")
    lead, skipped = list[str](), False
    for before in range(index - 1, -1, -1):
        if leads_up(words[before]):
            numbered = numeric and before == index - 1 and not stranger  # "Part 91"
            if not (is_number(words[before]) or (is_name(words, before) and not numbered)):
                lead.append(token(words[before]))
                break
            skipped = True
        elif not skipped:
            lead.append(token(words[before]))
    else:
        lead += ["", *map(token, after)]
    places = [(kind, "…" * skipped, *lead)]
    if numeric and after and after[0].tag.startswith("NN") and is_content(after[0]):
        link = token(words[index - 1]) if index and not words[index - 1].slot else ""
        places.append((f"count of {kind}", after[0].lemma, "and" if link == "," else link))
    return places


class Places:
    """What stands in each place of a corpus: slots, and figures or names that nothing explains."""

    def __init__(self, texts: Sequence[Text], profile: Profile) -> None:
        self._texts, self._profile = texts, profile
        self._slots: dict[Place, dict[Slot, list[Use]]] = defaultdict(lambda: defaultdict(list))
        self._others: dict[Place, list[Use]] = defaultdict(list)
        for text in texts:
            for sentence in text.sentences:
                self._add(text, sentence)

    def _add(self, text: Text, sentence: Sentence) -> None:
        words, seen = sentence.words, set[Place]()
        stranger = any(w.relation == "nsubj" and is_name(words, n) for n, w in enumerate(words))
        for index, word in enumerate(words):
            if word.slot or is_number(word) or is_name(words, index) or is_bearing(word.text):
                for place in _places(words, index, stranger):
                    if word.slot:
                        self._slots[place][word.slot].append(Use(text, sentence, word))
                    elif place not in seen and token(word) not in english.HONORIFICS:
                        self._others[place].append(Use(text, sentence, word))
                        seen.add(place)

    def settle(self) -> list[Disagreement]:
        """Take the slots out of places that aren't theirs, and put them in where they are."""
        by_chance, off = list[Use](), list[tuple[Use, Slot]]()
        untried, record = dict[Slot, list[Use]](), Counter[Slot]()
        for place, slots in self._slots.items():
            hits = Counter[str]()
            for slot, uses in slots.items():
                hits[self._general(slot)] += len(uses)
            for slot, uses in slots.items():
                # Elsewhere, a sentence that has given the value shows nothing against a place.
                again = sum(_is_repeated(use) for use in uses) > len(uses) / 2
                misses = list(self._misses(place, slot, again, _companions(uses, slot)))
                share = self._share(slot, hits[self._general(slot)], misses, place)
                if _is_wording(uses, misses):
                    by_chance += uses
                elif share is None:
                    untried.setdefault(slot, []).extend(uses)
                elif share < thresholds.RELIABLE and (
                    again or slot.expression != self._profile.subject
                ):
                    by_chance += uses
                    record[slot] -= len(uses)
                else:
                    record[slot] += len(uses)
                    if place[0] == "number" and len(uses) >= _FEWEST_TRIALS:
                        alone = len(uses) >= thresholds.ALWAYS * (hits.total() + len(misses))
                        off += [(use, slot) for use, near in misses if near or alone]
        # Where a place is too rare to try, a formula is as good as it was in those that were tried.
        for slot, uses in untried.items():
            by_chance += uses if record[slot] < 0 and is_formula(slot) else ()
        by_chance += self._coincidences()
        found = [disagree(use, slot) for use, slot in off if self._is_figure(use, slot)]
        for use in by_chance:
            use.word.slot = None
        return sorted(found)

    def _coincidences(self) -> Iterator[Use]:
        """A figure with one value only has not followed its field, if it seldom matched.

        Nor has the year of a sentence that was pasted into every text.
        """
        by_field: dict[str, list[Use]] = defaultdict(list)
        for slot, uses in (pair for slots in self._slots.values() for pair in slots.items()):
            by_field[slot.expression] += uses
        for expression, uses in by_field.items():
            if len({use.word.text for use in uses}) == 1 and uses[0].word.text.isdigit():
                get = getter(expression)
                alike = sum(get(text.facts) == get(uses[0].text.facts) for text in self._texts)
                seldom = len({id(use.text) for use in uses}) < thresholds.SLIP * alike
                dated = all(use.word.slot and use.word.slot.step("date") for use in uses)
                pasted = dated and len({spell_out(use.sentence.words) for use in uses}) == 1
                yield from uses if seldom or pasted else ()

    def _general(self, slot: Slot) -> str:
        item = self._profile.item_of(slot.expression)
        return (item[2] if item else slot.expression) + "".join(slot.conversion)

    def _misses(
        self, place: Place, slot: Slot, again: bool, companions: set[str]
    ) -> Iterator[tuple[Use, bool]]:
        """What stands there though the record has a value, and whether it is near that value."""
        write, others = slot_writer(slot, self._profile.names), self._others.get(place, [])
        for use in sample(others, _MOST_TRIALS):
            said = {word.slot for word in use.sentence.words if word.slot}
            undated = slot.step("date") and use.word.text.islower()  # "from one year ago"
            if undated or (slot in said and not again) or (value := write(use.text.facts)) is None:
                continue
            near = _is_near(use, value, slot)
            if (near and not is_formula(slot)) or companions <= {own.expression for own in said}:
                yield use, near

    def _share(
        self, slot: Slot, hits: int, misses: list[tuple[Use, bool]], place: Place
    ) -> float | None:
        weight = len(self._others.get(place, ())) // _MOST_TRIALS + 1
        near, far = (weight * sum(n == kind for _, n in misses) for kind in (True, False))
        if hits + near + far < _FEWEST_TRIALS:
            return None
        # Writers misquote a figure, but a formula that often misses is the wrong formula.
        if is_formula(slot):
            return hits / (hits + near + far)
        return min((hits + near) / (hits + near + far), 2 * hits / (hits + near + far))

    @staticmethod
    def _is_figure(use: Use, slot: Slot) -> bool:
        said = (word.slot for sentence in use.text.sentences for word in sentence.words)
        return not use.word.slot and use.word.text[0].isdigit() and slot not in said


def disagree(use: Use, slot: Slot) -> Disagreement:
    """Put a slot where a figure stands that is not the record's."""
    words, text = use.sentence.words, use.text
    following = "".join(map(token, words[words.index(use.word) + 1 :][:1]))
    if not (slot.step("scaled") and following in SCALE_WORDS):  # or it would have two
        use.word.slot = with_its_sign(slot, use)
    value, sentence = getter(slot.expression)(text.facts), spell_out(use.sentence.words)
    return Disagreement(
        text.document_id, text.source, slot.expression, str(value), use.word.text, sentence
    )


def with_its_sign(slot: Slot, use: Use) -> Slot:
    """One place has both "rose by 3" and "fell by 3", but `abs` is only for the negative one."""
    if (as_number(getter(slot.expression)(use.text.facts)) or 0) < 0:
        return slot
    return Slot(slot.expression, tuple(step for step in slot.steps if step != "abs"))


def is_formula(slot: Slot) -> bool:
    """Whether a slot writes anything but a field as it stands."""
    return bool(slot.conversion or split(slot.expression)[0])


def _companions(uses: list[Use], slot: Slot) -> set[str]:
    """The other values that a slot's sentences all but always give, which tell them from others.

    "Sales were 90, a fall of 5" shares its place with "Costs were 40, a fall of 2".
    """
    given = Counter(
        name for use in uses for name in {w.slot.expression for w in use.sentence.words if w.slot}
    )
    least = thresholds.RIGHT * (len(uses) + 1)
    return {name for name, count in given.items() if count >= least} - {slot.expression}


def _is_wording(uses: list[Use], misses: list[tuple[Use, bool]]) -> bool:
    """Whether a place has one word whatever the field holds: "first stage", of any count."""
    written = {use.word.text.lower() for use in uses}
    same = sum(use.word.text.lower() in written for use, _ in misses)
    return len(written) == 1 and same >= max(thresholds.FEWEST, thresholds.MOSTLY * len(misses))


def _is_repeated(use: Use) -> bool:
    earlier = use.sentence.words[: use.sentence.words.index(use.word)]
    return any(word.slot == use.word.slot for word in earlier)


def _is_near(use: Use, value: str, slot: Slot) -> bool:
    """A figure that is a little off, or a name that is misspelt or in part."""
    written, own = (as_number(text.replace(",", "")) for text in (use.word.text, value))
    if written is not None and own is not None:
        return abs(written - own) <= _NEAR * abs(own) and not slot.step("date")
    return is_like_name(use.sentence.words[use.sentence.words.index(use.word) :], value)


def is_like_name(words: list[Word], value: str) -> bool:
    """Whether some words start with a name, if misspelt or in part."""
    first, rest = words[0].text, spell_out(words[:8])
    if is_bearing(first) or len(value) <= 3:  # a letter off is another code
        return False
    written, own = (_DIGITS.findall(text) for text in (rest, value))
    if _DIGITS.search(rest[: len(value)]) and own[:1] not in ([], written[:1]):
        return False  # and "Gate 12" is no misspelling of "Gate 14"
    alike = fuzz.ratio(rest[: len(value)].lower(), value.lower()) >= 75
    # "New Jersey" is no part of "New York", but "Acme Holdings" may be all of "Acme".
    second = "".join(w.text for w in words[1:2] if w.text.istitle() and " " in value).lower()
    return alike or (len(first) > 2 and first.lower() in value.lower() and second in value.lower())
