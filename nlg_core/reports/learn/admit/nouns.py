"""Learn which of a field's values are nouns that take "a" or a plural, and which are not.

Writers have "hit by a freight train" but "hit by Storm Ada", and "two aircraft" but "two radios".
Some values are no nouns at all: "stood as a Liberal", but "stood as a Labour candidate".
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cache

from nlg_core.reports.language.conditions import Condition, any_of
from nlg_core.reports.language.english import PREPOSITIONS
from nlg_core.reports.language.formats import number_format
from nlg_core.reports.learn import thresholds
from nlg_core.reports.learn.bind.texts import Word
from nlg_core.reports.learn.rules.evidence import Evidence
from nlg_core.reports.learn.sentences.tree import is_content, outside_brackets, token
from nlg_core.reports.learn.sentences.units import Pattern

Votes = dict[str, Counter[bool]]  # for each value, its uses with some word and without
Place = tuple[str, str]  # the token before "a", and the field after it


def _phrases(words: list[Word]) -> Iterator[tuple[str, bool]]:
    """Each slot that is a noun phrase by itself, and whether it has "a"."""
    for index, word in enumerate(words):
        modifies = any(
            w.slot or w.text == "-" or (w.tag[:2] in ("NN", "JJ") and is_content(w))
            for w in words[index + 1 : index + 2]
        )
        if word.slot and not modifies:
            before = words[index - 1] if index else None
            counted = bool(before and token(before) == "a")
            if counted or not before or token(before) in PREPOSITIONS or before.tag[:2] == "VB":
                yield word.slot.expression, counted


def _counted(words: list[Word]) -> Iterator[tuple[str, str]]:
    """Each figure, with the slot that it counts."""
    plain = outside_brackets(words)
    for count, noun, *after in (plain[n : n + 3] for n in range(len(plain) - 1)):
        ends = not any(word.slot or word.tag[:2] == "NN" for word in after)
        if count.slot and number_format(count.slot) and noun.slot and noun.space and ends:
            yield count.slot.expression, noun.slot.expression


def _after_a(words: list[Word]) -> Iterator[tuple[Place, bool]]:
    """Each slot that follows "a", and whether a noun follows it."""
    alone = {name for name, counted in _phrases(words) if counted}
    for before, article, word in zip(words, words[1:], words[2:], strict=False):
        if word.slot and token(article) == "a":
            yield (token(before), word.slot.expression), word.slot.expression not in alone


def _modifiers(patterns: Sequence[Pattern], evidence: Evidence) -> dict[Place, Condition]:
    """Refuse the values that all but always have a noun in a place where most stand alone."""
    votes: dict[Place, Votes] = defaultdict(lambda: defaultdict(Counter))
    for pattern in patterns:
        for place, modifies in _after_a(pattern.words):
            field = evidence.profile.fields.get(place[1])
            named = field and field.type in ("text", "category")
            for row in evidence.unit_rows[pattern.units].tolist() if named else ():
                votes[place][str(evidence.facts[row].get(place[1]))][modifies] += 1
    found = {place: tuple(sorted(_needing_a_noun(own))) for place, own in votes.items()}
    return {at: Condition(at[1], "not in", values=own) for at, own in found.items() if own}


def _needing_a_noun(votes: Votes) -> Iterator[str]:
    everyone = sum(votes.values(), Counter[bool]())
    for value, own in votes.items():
        share, rest = own[True] / own.total(), everyone - own
        usual = (rest[True] + 1) / (rest.total() + 1)
        unlikely = thresholds.surprise(own.total(), share, usual) > thresholds.FAR_COST
        if unlikely and share >= thresholds.PRECISION and usual < thresholds.SLIP:
            yield value


def _tests(name: str, votes: Votes) -> dict[bool, Condition]:
    """For slots with "a" and without, where that goes by the value and not by the sentence."""
    kinds = {kind: [v for v, n in votes.items() if n[kind] > n[not kind]] for kind in (True, False)}
    for kind, values in kinds.items():
        hits, uses = (sum(votes[v][own] for v in values) for own in (kind, not kind))
        if hits < max(thresholds.FEWEST, thresholds.RIGHT * (hits + uses)):
            return {}
    # Values that were seen once show of which kind the next new one will be.
    once = {kind: sum(votes[v].total() == 1 for v in values) for kind, values in kinds.items()}
    return {
        kind: Condition(name, "not in", values=tuple(sorted(kinds[not kind])))
        if once[kind] >= thresholds.PREDICTED * (sum(once.values()) + 1)
        else Condition(name, "in", values=tuple(sorted(kinds[kind])))
        for kind in kinds
    }


class Nouns:
    """The fields of one corpus that hold nouns of more than one kind."""

    def __init__(self, patterns: Sequence[Pattern], evidence: Evidence) -> None:
        profile = evidence.profile
        votes: dict[str, Votes] = defaultdict(lambda: defaultdict(Counter))
        for pattern in (pattern for pattern in patterns if not pattern.flat):
            for name, counted in _phrases(pattern.words):
                field = profile.fields.get(name)
                if field and field.type in ("text", "category") and name != profile.subject:
                    for row in evidence.unit_rows[pattern.units].tolist():
                        if isinstance(value := evidence.facts[row].get(name), str):
                            votes[name][value][counted] += 1
        self._evidence, self._of_count = evidence, cache(self._for_count)
        self._tests = {name: tests for name, own in votes.items() if (tests := _tests(name, own))}
        self._modifiers = _modifiers(patterns, evidence)

    def conditions(self, words: list[Word]) -> Iterator[Condition]:
        """Each slot keeps to the values that suit its article or its count."""
        for name, counted in _phrases(words) if self._tests else ():
            if name in self._tests:
                yield self._tests[name][counted]
        for place, modifies in _after_a(words) if self._modifiers else ():
            if place in self._modifiers and not modifies:
                yield self._modifiers[place]
        for count, name in _counted(words):
            yield from self._of_count(count, name)

    def _for_count(self, count: str, name: str) -> tuple[Condition, ...]:
        """Where writers make a value plural, a slot only writes one, or one that needs no "s"."""
        evidence, field = self._evidence, self._evidence.profile.fields.get(name)
        if not field or field.type not in ("text", "category"):
            return ()
        several = evidence.numbers(count) != 1
        units = [unit for unit in evidence.units if several[unit.view]]
        values = [str(evidence.facts[unit.view].get(name, "")) for unit in units]
        pairs = list(zip(units, values, strict=True))
        if not any(value and f"{value}s".lower() in unit.sentence.lower() for unit, value in pairs):
            return ()
        same = {value for unit, value in pairs if (count, name) in _counted(unit.words)}
        one, unchanged = (
            Condition(count, "=", "1"),
            Condition(name, "in", values=tuple(sorted(same))),
        )
        return any_of([[one], [unchanged]]) if same else (one,)
