"""The stage that reads the history as a new text would be read, and keeps the checks that hold."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import count
from pathlib import Path

from nlg_core.reports.check.verify.backtest import backtest
from nlg_core.reports.check.verify.binding import Binder
from nlg_core.reports.check.verify.items import facts_at
from nlg_core.reports.check.verify.judge import Judge
from nlg_core.reports.check.verify.model import Checks
from nlg_core.reports.check.verify.past import Past
from nlg_core.reports.check.verify.places import Use, learn_places, places_of
from nlg_core.reports.check.verify.rules import RuleCounts
from nlg_core.reports.check.verify.slots import Slots
from nlg_core.reports.check.verify.vocabulary import Subjects, learn_vocabulary
from nlg_core.reports.check.verify.wording import phrases_of, with_sense
from nlg_core.reports.check.verify.words import sense_of
from nlg_core.reports.fields.profile import Profile
from nlg_core.reports.learn import thresholds
from nlg_core.reports.learn.bind.texts import read_texts
from nlg_core.reports.learn.meanings import read_meanings
from nlg_core.work.memory import without_collection

_MOST_WORDS = 150_000  # that are read again
_NEAR = 0.2  # how far off a figure may be, and still be a writer's licence and no mistake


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
    past = [Past.read(text, binder, profile) for text in texts[:: words // _MOST_WORDS + 1]]
    _learn_licence(past, checks, slots)
    checks.places = learn_places(use for text in past for use in _uses(text, slots))
    _learn_rules(past, checks, subjects)
    backtest(past, checks, Judge(checks, slots))
    checks.save(out)


def _uses(text: Past, slots: Slots) -> Iterator[Use]:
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
            others = {key for key, n in counts.items() if n > (key == slot and token.is_whole)}
            yield Use(places, slot, token.matches, others)


def _learn_licence(past: Sequence[Past], checks: Checks, slots: Slots) -> None:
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


def _learn_rules(past: Sequence[Past], checks: Checks, subjects: Subjects) -> None:
    rows = {id(view.facts): view.facts for text in past for view in text.views}
    counts, numbers = RuleCounts([*rows.values()], subjects.all), dict(zip(rows, count()))
    for text in past:
        for sentence in text.sentences:
            compared = subjects.compared_in(sentence)
            for token, phrases in phrases_of(sentence, subjects.of_word):
                sense = "" if token.kind else sense_of(token.said)
                meant = subjects.of_word.get(token.said, set()) | subjects.fitting(sense, compared)
                row = numbers[id(facts_at(sentence, token, text.views))]
                counts.add(phrases + with_sense(phrases, token.said, sense), row, meant)
    checks.rules = counts.rules()
    checks.outcomes = {r.subject: set(counts.outcomes[r.subject]) for r in checks.rules.values()}
