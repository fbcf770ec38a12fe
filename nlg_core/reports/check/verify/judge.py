"""Find the values and the wording of a text that its record contradicts."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from nlg_core.reports.check.verify.items import facts_at
from nlg_core.reports.check.verify.mismatches import Mismatch, are_harmless, new_words
from nlg_core.reports.check.verify.model import Checks, Rule
from nlg_core.reports.check.verify.places import best_places, places_of
from nlg_core.reports.check.verify.slots import Slots, expression_of
from nlg_core.reports.check.verify.tokens import NAME, Sentence, Token
from nlg_core.reports.check.verify.values import OffValue, judge_value
from nlg_core.reports.check.verify.wording import (
    IF,
    describe,
    facts_of,
    outcome_of,
    phrases_of,
    ruled_word,
    with_sense,
)
from nlg_core.reports.check.verify.words import opposite, sense_of
from nlg_core.reports.fields.facts import View
from nlg_core.reports.language import english
from nlg_core.reports.language.expressions import Facts, inputs


class Judgement(NamedTuple):
    """What the history's places and rules show of one text."""

    mismatches: list[Mismatch]
    confirmed: dict[Token, list[str]]  # each with its keys in `Checks.neighbours`
    stated: dict[str, Token]  # each fact that it speaks of, rightly or not
    given: dict[str, bool]  # each expression or subject that it gives rightly -> whether in full


class _Failure(NamedTuple):
    """A word whose rule fails."""

    sentence: Sentence
    token: Token
    rule: Rule
    facts: Facts
    phrases: list[str]


class Judge:
    """Judges texts by the checks of one bank."""

    def __init__(self, checks: Checks, slots: Slots) -> None:
        self._checks, self._slots = checks, slots
        self.ruled_words = set(map(ruled_word, checks.rules))

    def judge(self, sentences: Sequence[Sentence], views: Sequence[View]) -> Judgement:
        """It also sets the `slot` of each value."""
        found = Judgement([], {}, {}, {})
        values = [off for sentence in sentences for off in self._try_places(sentence, found)]
        words = [off for sentence in sentences for off in self._try_rules(sentence, views, found)]
        mismatches = [
            judge_value(off, views, found.given, self._checks, self._slots)
            for off in values
            if off.token not in found.confirmed or off.token.figure
        ]
        mismatches += [self._judge_word(off, off.rule.subject in found.given) for off in words]
        found.mismatches.extend(m.unless_usual(self._checks) for m in mismatches if m)
        return found

    def _try_places(self, sentence: Sentence, found: Judgement) -> Iterator[OffValue]:
        """The values that are not their places'. The rest go into `found`."""
        for token, names in places_of(sentence):
            places = best_places(names, self._checks.places)
            owners = [key for place in places for key in place.slots]
            right = next((key for key in owners if key in token.matches), "")
            token.slot = right or next(iter(owners or sorted(token.matches)), "")
            if token.slot:
                found.stated.setdefault(expression_of(token.slot), token)
            if right or (token.matches and not owners and token.kind == NAME):
                found.confirmed[token] = [token.slot]
                name = expression_of(token.slot)
                found.given[name] = token.is_whole or found.given.get(name, False)
            elif owners:
                yield OffValue(sentence, token, places, names)

    def _try_rules(
        self, sentence: Sentence, views: Sequence[View], found: Judgement
    ) -> Iterator[_Failure]:
        """The rules that fail. Those that hold go into `found`."""
        for token, phrases in phrases_of(sentence, self.ruled_words):
            rule, is_mirrored = self._rule_of(token, phrases)
            if not (rule and rule.is_meant):
                continue
            found.stated.setdefault(" ~ ".join(facts_of(rule.subject)), token)
            outcome = outcome_of(rule.subject, facts := facts_at(sentence, token, views))
            holds = outcome in rule.true_of
            against = self._checks.outcomes[rule.subject].difference(rule.true_of, rule.unclear)
            if holds and not is_mirrored:
                found.confirmed.setdefault(token, []).append(_about(token, rule))
                found.given[rule.subject] = True
            elif holds if is_mirrored else outcome in against:
                yield _Failure(sentence, token, rule, facts, phrases)

    def _rule_of(self, token: Token, phrases: list[str]) -> tuple[Rule | None, bool]:
        """The surest rule of a word's phrases.

        With True, it is of the opposite direction, since the history never had this one there.
        """
        sense, known = "" if token.kind else sense_of(token.said), self._checks.rules
        own = [*phrases, *with_sense(phrases, token.said, sense)]
        rules = list(filter(None, map(known.get, own)))
        if is_mirrored := not rules:
            mirrored = map(known.get, with_sense(phrases[1:], token.said, opposite(sense)))
            rules = [rule for rule in mirrored if rule and rule.subject.startswith(IF)]
        best = max(rules, key=lambda rule: rule.purity, default=None)
        alike = [rule for rule in rules if best and rule[:2] == best[:2]]
        meant, predicted = any(r.is_meant for r in alike), any(r.is_predicted for r in alike)
        return best and best._replace(is_meant=meant, is_predicted=predicted), is_mirrored

    def _judge_word(self, failure: _Failure, is_given: bool) -> Mismatch:
        sentence, token, rule, facts, phrases = failure
        about, read = _about(token, rule), facts_of(rule.subject)
        near = new_words(self._checks, sentence, token, about, read)
        field, expected = describe(rule.subject, facts)
        if rule.subject.startswith(IF):
            # Where the sentence has figures, the word is about one of them.
            slots = {own.slot for own in sentence if own.figure and own.slot}
            shown = {name for key in slots for name in inputs(expression_of(key))}
            sure = (not shown or not shown.isdisjoint(read)) and are_harmless(near, strictly=True)
            return Mismatch(token, field, expected, sure, phrases, about)
        # Beside the truth, the same words are more likely about something else.
        is_general = not token.kind and bool(sense_of(token.key) or token.key in english.NEGATIONS)
        sure = rule.is_predicted or not is_given
        sure = sure and are_harmless(near, strictly=is_given or is_general)
        return Mismatch(token, field, expected, sure, phrases, about, expected)


def _about(token: Token, rule: Rule) -> str:
    """Words of direction share their neighbours, so that a new one has some."""
    return rule.subject if sense_of(token.key) else f"{token.key}: {rule.subject}"
