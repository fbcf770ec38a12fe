"""All that stands in one place of the history, against which a slot or a figure is tried."""

from collections import Counter, defaultdict
from functools import cache, cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from nlg_core.reports.language import english
from nlg_core.reports.language.expressions import as_number
from nlg_core.reports.language.formats import slot_writer
from nlg_core.reports.language.numbers import spell
from nlg_core.reports.language.template import Slot
from nlg_core.reports.language.units import quantities_of
from nlg_core.reports.learn import thresholds
from nlg_core.reports.learn.bind.places import SCALE_WORDS, is_formula, is_like_name
from nlg_core.reports.learn.bind.texts import Word, spell_out
from nlg_core.reports.learn.rules.evidence import Evidence, Flags, Rows
from nlg_core.reports.learn.sentences.phrases import EDGE
from nlg_core.reports.learn.sentences.places import FIGURE, NUMBERED_NAME, opens_a_range, shape_of
from nlg_core.reports.learn.sentences.tree import (
    is_content,
    is_name,
    token,
)
from nlg_core.reports.sampling import sample

_MOST_TRIALS = 1500  # of one place
_MOST_WORDS = 8  # of a sentence, that narrow a place down
_SMALL = {text: n for n in range(13) for text in (str(n), spell(n))}


def _is_a_name_figure(words: list[Word], index: int) -> bool:
    """Whether a figure in the wording says which thing is meant: "the 15-year rate"."""
    hyphened = [word.text for word in words[index + 1 : index + 2]] == ["-"]
    return hyphened and not words[index].slot and words[index].text.isdigit()


def context_of(
    words: list[Word], shape: list[str], index: int, *, in_history: bool = False
) -> list[str]:
    """What else tells one kind of sentence from another, nearest first."""
    # A date that no slot took is several words, which push the others further off.
    end, reach, slot = index, _MOST_WORDS * (1 + in_history), words[index].slot
    while not words[index].slot and end + 1 < len(words) and is_name(words, end + 1):
        end += 1
    scale = [w.text for w in words[end + 1 : end + 2] if not slot and shape[index] == FIGURE]
    end += not SCALE_WORDS.isdisjoint(scale)  # a slot would have it inside
    posts = [n for n, word in enumerate(words) if word.slot or is_content(word)]
    before = [n for n in reversed(posts) if n < index][:_MOST_WORDS]
    others = (n for n in posts if not index <= n <= end)
    near = sorted(others, key=lambda n: max(index - n, n - end))[:reach]
    keys = [f"{steps}<{shape[n]}" for steps, n in enumerate(before)]
    if before and words[before[0]].slot and shape[before[0]] == FIGURE != shape[index]:
        keys.insert(0, f"0={token(words[before[0]])}")  # "{old} in May", but "{new} in June"
    keys += [f"{len(before)}<{EDGE}"] * (0 < len(before) < _MOST_WORDS)  # the sentence starts there
    # Writers may use a bare code only where it is so, so a name goes by what leads up to it.
    keys += [f"_{shape[end + 1]}"] * (shape[index] == FIGURE or not before)
    if not before and shape[index] != FIGURE:
        keys += ("_" + " ".join(shape[end + 1 : end + 1 + length]) for length in (2, 3))
    ahead = (n for n in near if n < index or shape[index] == FIGURE or not before)
    keys += dict.fromkeys(("<" if n < index else ">") + shape[n] for n in ahead)
    # "The 15-year rate" tells a sentence from its fellows, and so do its other slots.
    telling = [n for n in posts if n < index and _is_a_name_figure(words, n)]
    worked_out = shape[index] == FIGURE or (slot and slot.step("date") and is_formula(slot))
    telling += (n for n in near if words[n].slot and (worked_out or in_history))
    return keys + [f"={token(words[n])}" for n in telling]


def has_a_remainder(words: list[Word], index: int) -> bool:
    """Whether a figure is only the first part of an amount: "2 hours and 40 minutes"."""
    rest = [word for word in words[index + 1 : index + 6] if token(word) not in (",", "and")]
    if len(rest) < 3 or shape_of(rest[1:2])[0] != FIGURE or rest[0].lemma == rest[2].lemma:
        return False
    first, second = (quantities_of(w.text) | quantities_of(f"{w.lemma}s") for w in rest[:3:2])
    return not first.isdisjoint(second)


class Trial(NamedTuple):
    """A word of a unit."""

    unit: int
    words: list[Word]
    at: int


class Trials:
    """What stands in one place. A set of trials is a mask over them."""

    def __init__(self, trials: list[Trial], evidence: Evidence) -> None:
        self._trials, self._evidence = sample(trials, _MOST_TRIALS), evidence
        self.rows = evidence.unit_rows[[trial.unit for trial in self._trials]]
        self.results = cache(self._results)
        self.strayed, self.is_followed = cache(self._strayed), cache(self._is_followed)

    @cached_property
    def having(self) -> dict[str, Rows]:
        """The trials that have each word of context."""
        found: dict[str, list[int]] = defaultdict(list)
        for number, (_, words, index) in enumerate(self._trials):
            for key in context_of(words, shape_of(words), index, in_history=True):
                found[key].append(number)
        return {
            key: np.array(own) for key, own in found.items() if len(own) >= thresholds.FEWEST_TRIALS
        }

    def narrowed(self, tried: Flags, context: tuple[str, ...]) -> Flags:
        """Those of some trials that have as much of a context as leaves enough of them."""
        return self.narrowings(tried, context)[-1]

    def narrowings(self, tried: Flags, context: tuple[str, ...]) -> list[Flags]:
        """The same at each step, from all of them on."""
        steps, size = [tried], int(np.count_nonzero(tried))
        for having in (self.having[key] for key in context if key in self.having):
            if thresholds.FEWEST_TRIALS <= len(kept := having[steps[-1][having]]) < size:
                steps.append(np.zeros_like(tried))
                steps[-1][kept], size = True, len(kept)
        return steps

    @cached_property
    def slotted(self) -> Flags:
        """The trials in which some field's value stands."""
        return np.array([bool(words[at].slot) for _, words, at in self._trials], bool)

    @cached_property
    def written(self) -> NDArray[np.str_]:
        """What each trial has there, in lower case."""
        units = self._evidence.units
        return np.array([units[unit].words[at].text.lower() for unit, _, at in self._trials], str)

    @cached_property
    def following(self) -> NDArray[np.str_]:
        """The token after each trial."""
        return np.array([shape_of(words[at + 1 : at + 2])[0] for _, words, at in self._trials], str)

    @cached_property
    def partial(self) -> Flags:
        """The trials whose figure has a remainder, and so is not the whole amount."""
        return np.array([has_a_remainder(words, at) for _, words, at in self._trials], bool)

    def constant(self, slot: Slot, tried: Flags, won: Flags) -> float | None:
        """The one figure that writers have, where nothing shows it to be a slot's.

        Either they keep to it when the slot would not, or it is so small that much else equals it.
        """
        if (size := np.count_nonzero(tried)) < thresholds.FEWEST_TRIALS:
            return None
        text, count = Counter(self.written[tried].tolist()).most_common(1)[0]
        number = _SMALL.get(text, as_number(text))
        if number is None or count < thresholds.PREDICTED * size:
            return None
        missed = np.count_nonzero(tried & (~won | self.strayed(slot))) >= thresholds.FEWEST
        return number if missed or (count == size and text in _SMALL) else None

    def is_a_lookup(self, fields: tuple[str, ...]) -> bool:
        """Whether some fields fix which name stands here, if many do and no field holds them.

        Each branch may have had one manager. If some have had two, the record doesn't say who.
        """
        names: dict[tuple[str, ...], Counter[str]] = defaultdict(Counter)
        for row, text in zip(self.rows[~self.slotted], self.written[~self.slotted], strict=True):
            names[tuple(str(self._evidence.facts[row].get(name)) for name in fields)][text] += 1
        known = [own for own in names.values() if max(own.values()) >= thresholds.FEWEST]
        right, total = sum(max(own.values()) for own in known), sum(own.total() for own in known)
        many = len({own.most_common(1)[0][0] for own in known}) >= thresholds.FEWEST_TRIALS
        return not many or right >= thresholds.EXACT * total

    def _strayed(self, slot: Slot) -> Flags:
        """The trials that have a slot, though their figure is far from its value."""
        evidence, found = self._evidence, np.zeros(len(self._trials), bool)
        for number, (_, words, index) in enumerate(self._trials):
            if (own := words[index].slot) and own.key == slot.key:
                value = slot_writer(own, evidence.profile.names)(evidence.facts[self.rows[number]])
                ours, theirs = _figure_of(value or ""), _figure_of(self.written[number])
                found[number] = bool(ours and theirs and abs(ours / theirs - 1) > thresholds.ERRORS)
        return found

    def _is_followed(self, slot: Slot) -> bool:
        """Whether the figures that miss a slot's value are at least much nearer to it than others.

        If so, writers are a little off. If not, they are giving something else.
        """
        write, facts = slot_writer(slot, self._evidence.profile.names), self._evidence.facts
        values = [write(facts[row]) or "" for row in self.rows]
        ours = np.array(list(map(_figure_of, values)), float)
        theirs = np.array(list(map(_figure_of, self.written)), float)
        lower = np.array([opens_a_range(words, at) for _, words, at in self._trials], bool)
        missed = (ours > theirs) | ((ours < theirs) & ~lower)
        missed &= self.strayed(slot) | ~self.slotted
        if np.count_nonzero(missed) < thresholds.FEWEST_TRIALS:
            return True
        ours, theirs = ours[missed], theirs[missed]
        return bool(np.median(abs(ours - theirs)) <= np.median(abs(ours[:, None] - theirs)) / 2)

    def _results(self, slot: Slot, rivals: frozenset[str] | None) -> tuple[Flags, Flags]:
        """The trials that a slot could take part in, and those that it wins."""
        write, evidence = slot_writer(slot, self._evidence.profile.names), self._evidence
        tried, won = np.zeros((2, len(self._trials)), bool)
        for number, (unit, words, index) in enumerate(self._trials):
            other = words[index].slot
            if other and other.key == slot.key:
                tried[number] = won[number] = True
            elif rivals is None or (other and other.expression in rivals):
                facts = evidence.facts[self.rows[number]]
                if (value := write(facts)) is not None:
                    own = evidence.units[unit].words[index].text
                    tried[number], won[number] = True, _plain(value) == _plain(own)
            elif not other and _could_be(words, index, slot, evidence):
                value = write(evidence.facts[self.rows[number]])
                if value is not None:
                    rest = evidence.units[unit].words[index:]
                    dated = slot.step("date")  # a day off is no misspelling
                    same = spell_out(rest).startswith(value) if dated else is_like_name(rest, value)
                    tried[number], won[number] = True, same
            elif other and NUMBERED_NAME.fullmatch(spell_out(words[index : index + 2]).strip()):
                # "{pier} 47" is another value of a field that holds `North 61`.
                value = write(evidence.facts[self.rows[number]]) or ""
                own = spell_out(evidence.units[unit].words[index : index + 2]).strip()
                tried[number], won[number] = bool(NUMBERED_NAME.fullmatch(value)), own == value
        return tried, won


def _could_be(words: list[Word], index: int, slot: Slot, evidence: Evidence) -> bool:
    """Whether a word is a name or another of the field's values, in place of the slot."""
    field = evidence.profile.fields.get(slot.expression)
    valued = field and token(words[index]) in map(str.lower, field.values)
    named = is_name(words, index) and token(words[index]) not in english.HONORIFICS
    return bool(valued or named) and all(word.slot != slot for word in words)


def _figure_of(text: str) -> float | None:
    return as_number(_plain(text).partition(" ")[0])


def _plain(text: str) -> str:
    return text.lower().removeprefix("the ").replace(",", "").lstrip("-−+")
