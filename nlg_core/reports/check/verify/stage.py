"""The stage that reads the history as a new text would be read, and keeps the checks that hold."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import count
from pathlib import Path
from typing import NamedTuple

from nlg_core.reports.check.verify.binding import Binder
from nlg_core.reports.check.verify.judge import Judge, facts_at, name_of_habit
from nlg_core.reports.check.verify.model import Checks
from nlg_core.reports.check.verify.places import Use, learn_places, places_of, words_near
from nlg_core.reports.check.verify.rules import RuleCounts
from nlg_core.reports.check.verify.slots import Slots, general
from nlg_core.reports.check.verify.tokens import NAME, Sentence, Token
from nlg_core.reports.check.verify.vocabulary import Subjects, learn_vocabulary
from nlg_core.reports.check.verify.wording import phrases_of, with_sense
from nlg_core.reports.check.verify.words import is_modal, sense_of
from nlg_core.reports.fields.facts import View, views
from nlg_core.reports.fields.profile import Profile
from nlg_core.reports.language.expressions import getter
from nlg_core.reports.learn import thresholds
from nlg_core.reports.learn.bind.texts import Text, read_texts
from nlg_core.reports.learn.meanings import read_meanings
from nlg_core.work.memory import without_collection

_MOST_WORDS = 150_000  # that are read again
_HABIT = 0.05  # of a value's texts, from which the same other words for it are no slip
_NEAR = 0.2  # how far off a figure may be, and still be a writer's licence and no mistake


class _Past(NamedTuple):
    """A text of the history. The `slot` of each value is the learner's."""

    sentences: list[Sentence]
    views: list[View]

    def tokens(self) -> Iterator[tuple[Sentence, Token]]:
        return ((sentence, token) for sentence in self.sentences for token in sentence)


@without_collection()
def learn_checks(out: Path, bound: Path, learned: Path) -> None:
    """Write `models/checks.json`."""
    texts = read_texts(bound)
    profile = Profile.model_validate_json((learned / "profile.json").read_bytes())
    checks = learn_vocabulary(texts, profile)
    subjects = Subjects(read_meanings(learned), texts, checks, profile)
    slots = Slots(checks.slots, profile)
    binder = Binder(checks, slots)
    words = sum(len(sentence.words) for text in texts for sentence in text.sentences)
    past = [_read(text, binder, profile) for text in texts[:: words // _MOST_WORDS + 1]]
    _learn_licence(past, checks, slots)
    checks.places = learn_places(use for text in past for use in _uses(text, slots))
    _learn_rules(past, checks, subjects)
    _backtest(past, checks, Judge(checks, slots))
    checks.save(out)


def _read(text: Text, binder: Binder, profile: Profile) -> _Past:
    written, keys, paragraph = "", {}, 0
    for sentence in text.sentences:
        written += "\n\n" if sentence.paragraph != paragraph else ""
        paragraph = sentence.paragraph
        for word in sentence.words:
            written += " " * word.space
            if word.slot:
                keys[len(written)] = general(word.slot, profile).key
            written += word.text
    seen = views(text.facts, profile)
    past = _Past(binder.read(written, seen), seen)
    for _, token in past.tokens():
        # A figure may match by luck. A name doesn't, though its place may yet be no field's.
        named = min(token.matches, default="") if token.kind == NAME else ""
        token.slot = keys.get(token.start, named) if token.kind else ""
    return past


def _uses(text: _Past, slots: Slots) -> Iterator[Use]:
    right = {
        token: token.slot
        for _, token in text.tokens()
        if token.slot in token.matches
        or (token.slot and any(slots.may_be_meant(token.slot, token, v.facts) for v in text.views))
    }
    counts = Counter(slot for token, slot in right.items() if token.is_whole)
    for sentence in text.sentences:
        for token, places in places_of(sentence):
            slot = right.get(token, "")
            yield Use(
                places,
                slot,
                {key for key, n in counts.items() if n > (key == slot and token.is_whole)},
            )


def _learn_licence(past: Sequence[_Past], checks: Checks, slots: Slots) -> None:
    """Note how far off each slot's figures often are, and the hedges that mostly go with it."""
    uses, errors = Counter[str](), defaultdict[str, list[float]](list)
    hedges = Counter[tuple[str, str]]()
    for text in past:
        for sentence, token in text.tokens():
            if token.slot and token.figure:
                uses[token.slot] += 1
                hedges[token.slot, token.figure.hedge] += 1
                if token.slot not in token.matches:
                    error = slots.error(token.slot, token, facts_at(sentence, token, text.views))
                    if error and abs(error) <= _NEAR * abs(token.figure.value + error):
                        errors[token.slot].append(abs(error))
    for key, own in errors.items():
        # So far that nearly all the slot's figures are within it.
        allowed = len(own) - int((1 - thresholds.EXACT) * uses[key])
        if len(own) >= thresholds.FEWEST and allowed > 0:
            checks.slots[key].slack = sorted(own)[allowed - 1] * (1 + 1e-6)
    for (key, hedge), seen in sorted(hedges.items()):
        if hedge and seen >= thresholds.MOSTLY * uses[key] and "hedge:" not in key:
            checks.slots[key].hedges.append(hedge)


def _learn_rules(past: Sequence[_Past], checks: Checks, subjects: Subjects) -> None:
    rows = {id(view.facts): view.facts for text in past for view in text.views}
    counts, numbers = RuleCounts([*rows.values()], subjects.all), dict(zip(rows, count()))
    for text in past:
        for sentence in text.sentences:
            compared = subjects.compared_in(sentence)
            for token, phrases in phrases_of(sentence, subjects.of_word):
                sense = "" if token.kind else sense_of(token.said)
                own, row = (
                    subjects.of_word.get(token.said, set()),
                    facts_at(sentence, token, text.views),
                )
                meant = own | subjects.fitting(sense, compared)
                counts.add(
                    phrases + with_sense(phrases, token.said, sense), numbers[id(row)], meant
                )
    checks.rules = counts.rules()
    checks.outcomes = {r.subject: set(counts.outcomes[r.subject]) for r in checks.rules.values()}


def _backtest(past: Sequence[_Past], checks: Checks, judge: Judge) -> None:
    """Check the history itself: for the words near each fact, false alarms, and what all state."""
    alarms, stated, habits = Counter[str](), Counter[str](), Counter[tuple[str, str, str]]()
    neighbours: dict[str, Counter[str]] = defaultdict(Counter)
    for text in past:
        found = judge.judge(text.sentences, text.views)
        alarms.update(
            ground for m in found.mismatches if not m.is_excused for ground in set(m.grounds)
        )
        habits.update({(m.token.said, m.field, m.value) for m in found.mismatches if m.value})
        stated.update(found.stated.keys())
        for sentence, token in text.tokens():
            for about in found.confirmed.get(token, ()):
                neighbours[about].update(["", *words_near(sentence, token)])
    for about, near in neighbours.items():
        # A figure that has stood beside "expected" a few times may still be a forecast there.
        least = thresholds.SLIP * near.pop("")
        checks.neighbours[about] = {w for w, n in near.items() if n >= least or not is_modal(w)}
    uses = Counter[str]()
    for sentence in (sentence for text in past for sentence in text.sentences):
        for _, grounds in (*places_of(sentence), *phrases_of(sentence, judge.ruled_words)):
            uses.update(ground for ground in grounds if ground in alarms)
    checks.exceptions = {g for g, n in alarms.items() if n >= max(2, uses[g] / 2)}
    checks.habits = set(_habits(habits, past))
    for fact, seen in stated.items():
        sides = list(map(getter, fact.split(" ~ ")))
        having = sum(all(get(text.views[0].facts) is not None for get in sides) for text in past)
        if seen >= thresholds.ALWAYS * (having + 1) and having:
            checks.always_stated.add(fact)


def _habits(alarms: Counter[tuple[str, str, str]], past: Sequence[_Past]) -> Iterator[str]:
    """The words that writers often have for a value, or far more often than for its rivals."""
    values = cache(lambda name: Counter(str(getter(name)(text.views[0].facts)) for text in past))
    totals = Counter[tuple[str, str]]()
    for (words, name, _), seen in alarms.items():
        totals[words, name] += seen
    for (words, name, value), seen in alarms.items():
        share = seen / max(seen, values(name)[value])
        has_rivals = len(values(name).keys() - {"None"}) > 2
        is_particular = has_rivals and seen >= thresholds.MOSTLY * totals[words, name]
        if seen >= thresholds.FEWEST and share >= (_HABIT / 3 if is_particular else _HABIT):
            yield name_of_habit(words, name, value)
