"""Tell the slots that state a field from those that only happen to hold its value.

"Born in {state}" matches whenever someone stayed at home, and "the {party} convention" repeats
a value in order to say something else. Neither is how the corpus states that field.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from nlg_core.reports.align.texts import Word
from nlg_core.reports.language.expressions import getter, split
from nlg_core.reports.templates.evidence import Evidence
from nlg_core.reports.templates.tree import is_content, is_digit_slot, is_name, is_number, token
from nlg_core.reports.templates.units import Pattern

Place = tuple[str, ...]  # the kind of value, and the wording that leads up to it

_FEWEST_TRIALS = 5


class Disagreement(NamedTuple):
    """A figure that stands where a field always does, but is not the record's."""

    unit: int
    field: str
    written: str


def _place(words: list[Word], index: int) -> Place:
    word = words[index]
    numeric = is_number(word) or (word.slot and (word.tag == "CD" or is_digit_slot(word)))
    kind = "number" if numeric else "name" if word.text[0].isupper() else "word"
    # In "Obi added 9 points", a name that no field has, the figure was never meant as the record's.
    stranger = any(w.relation == "nsubj" and is_name(words, n) for n, w in enumerate(words))
    kind += " of a stranger" * (stranger and kind == "number")
    lead: list[str] = []
    skipped = False
    for before in range(index - 1, -1, -1):
        if words[before].slot or is_content(words[before]):
            if not (is_number(words[before]) or is_name(words, before)):
                return kind, token(words[before]), "…" * skipped, *lead
            skipped = True
        elif not skipped:
            lead.append(token(words[before]))
    return kind, "", "…" * skipped, *lead, *map(token, words[index + 1 : index + 2])


def _places(words: list[Word], index: int) -> list[Place]:
    """The wording before a value, and the noun that a figure counts: "and 3 steals"."""
    place, noun = _place(words, index), words[min(index + 1, len(words) - 1)]
    if not (place[0].startswith("number") and noun.tag.startswith("NN") and is_content(noun)):
        return [place]
    link = token(words[index - 1]) if index and not words[index - 1].slot else ""
    return [place, (f"count of {place[0]}", noun.lemma, "and" if link == "," else link)]


class Reliability:
    """How often each place in the wording holds a field's value, and is its only mention."""

    def __init__(self, patterns: Sequence[Pattern], evidence: Evidence) -> None:
        self.evidence = evidence
        self._now: dict[str, bool] = {}
        self._fields = [{w.slot.expression for w in u.words if w.slot} for u in evidence.units]
        self._hits: dict[tuple[Place, str], list[int]] = defaultdict(list)
        self._others: dict[Place, list[tuple[Word, list[int]]]] = defaultdict(list)
        for pattern in patterns:
            seen = set[Place]()
            for index, word in enumerate(pattern.words):
                if word.slot:
                    for place in _places(pattern.words, index):
                        self._hits[place, word.slot.expression] += pattern.units
                elif is_number(word) or is_name(pattern.words, index):
                    for place in set(_places(pattern.words, index)) - seen:
                        self._others[place].append((word, pattern.units))
                        seen.add(place)
        self._reliable = {key: self._share(*key) >= 0.5 for key in self._hits}
        self._mentions: Counter[tuple[int, str, str]] = Counter()
        for (place, name), units in self._hits.items():
            if self._reliable[place, name] and not place[0].startswith("count"):
                self._mentions.update(self._scope(unit, name) for unit in set(units))
        self._scopes = Counter(name for _, _, name in self._mentions)
        self._informs = {key: self._is_informative(*key) for key in self._hits}

    def _scope(self, unit: int, name: str) -> tuple[int, str, str]:
        return self.evidence.units[unit].view, self.evidence.units[unit].section, name

    def _misses(self, place: Place, name: str) -> Iterator[tuple[str, int]]:
        get, evidence = getter(name), self.evidence
        for word, units in self._others.get(place, ())[:2000]:
            for unit in units if word.says != name else ():
                if name not in self._fields[unit] and get(
                    evidence.facts[evidence.units[unit].view]
                ):
                    yield word.text, unit

    def _share(self, place: Place, name: str) -> float:
        hits = len(self._hits.get((place, name), ()))
        # Past a certain number of misses, more can't change any verdict.
        trials = hits + sum(1 for _ in islice(self._misses(place, name), hits + _FEWEST_TRIALS))
        return hits / trials if trials >= _FEWEST_TRIALS else 1.0

    def _is_informative(self, place: Place, name: str) -> bool:
        units = self._hits[place, name]
        alone = sum(self._mentions[self._scope(unit, name)] <= 1 for unit in units)
        return alone >= 0.35 * len(units) or len(units) >= 0.6 * self._scopes[name]

    def is_reliable(self, words: list[Word], index: int) -> bool:
        """Whether the wording around a slot usually holds that field's value."""
        slot = words[index].slot
        name = slot.expression if slot else ""
        keys = [(place, name) for place in _places(words, index)]
        for key in keys:
            if key not in self._reliable:
                self._reliable[key] = self._share(*key) >= 0.5
        return all(self._reliable[key] for key in keys) or name == self.evidence.profile.subject

    def informs(self, words: list[Word], index: int) -> bool:
        """Whether a slot is there to state its field, so that it can vouch for words around it."""
        slot = words[index].slot
        if not slot or slot.expression == self.evidence.profile.subject:
            return False
        if split(slot.expression)[0] == "sum" or not self.is_reliable(words, index):
            return False
        if slot.step("date") == "yyyy" and self._is_only_now(slot.expression):
            return False
        return self._informs.get((_place(words, index), slot.expression), True)

    def _is_only_now(self, name: str) -> bool:
        """Whether a date's year is just when the texts were written: "our outlook for 2024"."""
        if name not in self._now:
            dates = {str(facts[name]) for facts in self.evidence.facts if name in facts}
            years = {date[:4] for date in dates}
            periods = {text.record.period for text in self.evidence.texts}
            self._now[name] = len(years) < len(dates) and (len(years) <= 2 or dates <= periods)
        return self._now[name]

    def disagreements(self) -> Iterator[Disagreement]:
        """The figures that are probably mistakes, in the text or in its record."""
        for (place, name), units in self._hits.items():
            if place[0] == "number" and len(units) >= 5 and self._share(place, name) >= 0.8:
                for written, unit in self._misses(place, name):
                    if written[0].isdigit() and self._scope(unit, name) not in self._mentions:
                        yield Disagreement(unit, name, written)
