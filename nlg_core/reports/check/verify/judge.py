"""Find the values and the wording of a text that its record contradicts."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from nlg_core.reports.check.verify.model import Checks, Place, Rule
from nlg_core.reports.check.verify.places import best_places, places_of, words_near
from nlg_core.reports.check.verify.slots import Slots, expression_of, named_rows
from nlg_core.reports.check.verify.tokens import NAME, Sentence, Token, key_of, shape_of
from nlg_core.reports.check.verify.wording import (
    IF,
    describe,
    facts_of,
    outcome_of,
    phrases_of,
    ruled_word,
    with_sense,
)
from nlg_core.reports.check.verify.words import (
    is_english,
    keeps_the_subject,
    opposite,
    sense_of,
    shifts,
)
from nlg_core.reports.fields.facts import View
from nlg_core.reports.language import english
from nlg_core.reports.language.expressions import ITEM, Facts, getter
from nlg_core.reports.learn import thresholds
from nlg_core.reports.model import for_item

_NAMES_RIGHT = 0.95  # the same for a name in a text that also has the right one
_FIGURES_RIGHT = 0.8  # of those at a place, for one that is off to be a mistake


class Mismatch(NamedTuple):
    """A token that is not what the record has."""

    token: Token
    field: str
    expected: str
    is_sure: bool  # or else it may be about something else
    grounds: list[str]  # its places or phrases
    value: str = ""  # the field's, where it goes by that alone
    is_excused: bool = False  # it may be another way to give the right value


def name_of_habit(words: str, field: str, value: str) -> str:
    """As it is stored."""
    return f"{words} for {field} = {value}"


class Judgement(NamedTuple):
    """What the history's places and rules show of one text."""

    mismatches: list[Mismatch]
    confirmed: dict[Token, list[str]]  # with the slot's key, or the subjects, that it is right for
    stated: dict[str, Token]  # each fact that it speaks of, rightly or not


class Judge:
    """Judges texts by the checks of one bank."""

    def __init__(self, checks: Checks, slots: Slots) -> None:
        self._checks, self._slots = checks, slots
        self.ruled_words = set(map(ruled_word, checks.rules))

    def judge(self, sentences: Sequence[Sentence], views: Sequence[View]) -> Judgement:
        """It also sets the `slot` of each value."""
        found, off = Judgement([], {}, {}), []
        for sentence in sentences:
            for token, names in places_of(sentence):
                places = best_places(names, self._checks.places)
                owners = [key for place in places for key in place.slots]
                right = next((key for key in owners if key in token.matches), "")
                token.slot = right or next(iter(owners or sorted(token.matches)), "")
                if right or (token.matches and not owners and token.kind == NAME):
                    found.confirmed[token] = [token.slot]
                elif owners:
                    off.append((sentence, token, places, names))
                if token.slot:
                    found.stated.setdefault(expression_of(token.slot), token)
        truly = {expression_of(token.slot) for token in found.confirmed if token.is_whole}
        failed = list(self._try_rules(sentences, views, found, truly))
        for sentence, token, places, names in off:
            if token not in found.confirmed or token.figure:
                found.mismatches.extend(self._value(sentence, token, places, names, views, truly))
        for sentence, token, rule, facts, phrases in failed:
            # Beside the truth, the same words are more likely about something else.
            given = rule.subject in truly
            is_general = sense_of(token.key) or token.key in english.NEGATIONS
            strictly = given or (bool(is_general) and not token.kind)
            sure = rule.is_predicted or not given or rule.subject.startswith(IF)
            near = self._new_words(sentence, token, self._about(token, rule))
            sure = sure and _are_harmless(near, strictly)
            field, expected = describe(rule.subject, facts)
            value = "" if rule.subject.startswith(IF) else expected
            found.mismatches.append(Mismatch(token, field, expected, sure, phrases, value))
        return found._replace(mismatches=list(map(self._unless_usual, found.mismatches)))

    def _unless_usual(self, mismatch: Mismatch) -> Mismatch:
        """One that the history often has is not surely a mistake."""
        checks = self._checks
        habit = name_of_habit(mismatch.token.said, mismatch.field, mismatch.value)
        usual = habit in checks.habits or not checks.exceptions.isdisjoint(mismatch.grounds)
        return mismatch._replace(is_sure=False) if usual else mismatch

    def _value(
        self,
        sentence: Sentence,
        token: Token,
        places: list[Place],
        names: list[str],
        views: Sequence[View],
        truly: set[str],
    ) -> Iterator[Mismatch]:
        key, given = token.slot, expression_of(token.slot) in truly
        view = _view_at(sentence, token, views) if ITEM in key else views[0]
        options = [view] if view else [own for own in views if own.item]
        written = list(filter(None, (self._slots.write(key, own.facts) for own in options)))
        if not written:
            return
        accuracy = max(place.again if given else place.alone for place in places)
        near = self._new_words(sentence, token, key)
        if self._slots.is_name(key):
            is_rival = key in token.known_as and not given  # in place of the record's own
            is_retyped = shape_of(token.key) == shape_of(key_of(written[0])) and not given
            is_word = " " not in token.key and not token.known_as and is_english(token.key)
            least = _NAMES_RIGHT if given or is_word else thresholds.ALWAYS
            least = thresholds.RELIABLE if is_retyped else _FIGURES_RIGHT if is_rival else least
            sure, excused = accuracy >= least, any(_is_part(token.key, own) for own in written)
            if token.kind != NAME:
                sure = sure and _are_harmless(near, not is_rival)
        else:
            excused = any(self._slots.may_be_meant(key, token, own.facts) for own in options)
            overall = max(place.alone for place in places)
            sure = max(accuracy, overall) >= _FIGURES_RIGHT and _are_harmless(near, True)
        field = for_item(expression_of(key), view.item[1] if view and view.item else None)
        expected = " or ".join(dict.fromkeys(written))
        value = str(getter(field)(views[0].facts) or "")
        yield Mismatch(token, field, expected, sure and not excused, names, value, excused)

    def _try_rules(
        self,
        sentences: Sequence[Sentence],
        views: Sequence[View],
        found: Judgement,
        truly: set[str],
    ) -> Iterator[tuple[Sentence, Token, Rule, Facts, list[str]]]:
        """The rules that fail. Those that hold go into `found`, and their subjects into `truly`."""
        for sentence in sentences:
            for token, phrases in phrases_of(sentence, self.ruled_words):
                rule, is_mirrored = self._rule_of(token, phrases)
                if not rule:
                    continue
                outcome = outcome_of(rule.subject, facts := facts_at(sentence, token, views))
                if rule.is_meant:
                    found.stated.setdefault(" ~ ".join(facts_of(rule.subject)), token)
                holds = outcome in rule.true_of
                against = self._checks.outcomes[rule.subject].difference(rule.true_of, rule.unclear)
                if holds and rule.is_meant and not is_mirrored:
                    found.confirmed.setdefault(token, []).append(self._about(token, rule))
                    truly.add(rule.subject)
                elif rule.is_meant and (holds if is_mirrored else outcome in against):
                    yield sentence, token, rule, facts, phrases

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

    @staticmethod
    def _about(token: Token, rule: Rule) -> str:
        """The key of the words that have stood near a ruled one."""
        return rule.subject if sense_of(token.key) else f"{token.key}: {rule.subject}"

    def _new_words(self, sentence: Sentence, token: Token, about: str) -> set[str]:
        return words_near(sentence, token) - self._checks.neighbours.get(about, set())


def _are_harmless(words: set[str], strictly: bool) -> bool:
    """Whether none of the words near a token suggests that it is about something else."""
    return all(map(keeps_the_subject, words)) if strictly else not any(map(shifts, words))


def _is_part(name: str, other: str) -> bool:
    """Whether one name has the other in it, as a longer form of that would."""
    words = ([word for word in key_of(own).split() if word[0].isalnum()] for own in (name, other))
    first, second = (f" {' '.join(own)} " for own in words)
    return first in second or second in first


def facts_at(sentence: Sentence, token: Token, views: Sequence[View]) -> Facts:
    """The record's facts, as the item that a token is about sees them."""
    return ((len(views) > 1 and _view_at(sentence, token, views)) or views[0]).facts


def _view_at(sentence: Sentence, token: Token, views: Sequence[View]) -> View | None:
    """The child row named last before a token, or else first after it; or the only item shown."""
    at = sentence.index(token)
    if named := [*list(named_rows(sentence[:at], views))[-1:], *named_rows(sentence[at:], views)]:
        return views[named[0]]
    shown = (own.matches.get(own.slot, set()) for own in sentence)
    items = {view for own in shown if len(own) == 1 for view in own if views[view].item}
    return views[items.pop()] if len(items) == 1 else None
