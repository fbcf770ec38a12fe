"""Check the history itself, to learn what its writers do that is no mistake."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cache

from nlg_core.reports.check.verify.judge import Judge, Judgement
from nlg_core.reports.check.verify.mismatches import name_of_habit
from nlg_core.reports.check.verify.model import Checks
from nlg_core.reports.check.verify.past import Past
from nlg_core.reports.check.verify.places import places_of, words_near
from nlg_core.reports.check.verify.wording import phrases_of
from nlg_core.reports.check.verify.words import is_modal
from nlg_core.reports.language.expressions import getter
from nlg_core.reports.learn import thresholds

_HABIT = 0.05  # of a value's texts, from which the same other words for it are no slip

Judged = Sequence[tuple[Past, Judgement]]


def backtest(past: Sequence[Past], checks: Checks, judge: Judge) -> None:
    """Set the `neighbours`, `exceptions`, `habits` and `always_stated` of the judge's checks."""
    judged = [(text, judge.judge(text.sentences, text.views)) for text in past]
    checks.neighbours, checks.exceptions = _neighbours(judged), _exceptions(judged, judge)
    checks.habits, checks.always_stated = set(_habits(judged)), set(_always_stated(judged))


def _neighbours(judged: Judged) -> dict[str, set[str]]:
    right, wrong = Counter[tuple[str, str]](), Counter[tuple[str, str]]()
    for text, found in judged:
        off = {mismatch.token: [mismatch.about] for mismatch in found.mismatches}
        for sentence, token in text.tokens():
            for counts, known in ((right, found.confirmed), (wrong, off)):
                for about in known.get(token, ()):
                    counts.update((about, word) for word in words_near(sentence, token))
    neighbours: dict[str, set[str]] = defaultdict(set)
    for (about, word), seen in right.items():
        # "As analysts expected" leaves a figure the record's, and "is expected to reach" doesn't.
        if not is_modal(word) or seen >= thresholds.RIGHT * (seen + wrong[about, word] + 1):
            neighbours[about].add(word)
    return dict(neighbours)


def _exceptions(judged: Judged, judge: Judge) -> set[str]:
    mismatches = (m for _, found in judged for m in found.mismatches if not m.is_excused)
    alarms = Counter(ground for mismatch in mismatches for ground in set(mismatch.grounds))
    uses = Counter[str]()
    for sentence in (sentence for text, _ in judged for sentence in text.sentences):
        for _, grounds in (*places_of(sentence), *phrases_of(sentence, judge.ruled_words)):
            uses.update(ground for ground in grounds if ground in alarms)
    return {ground for ground, count in alarms.items() if count >= max(2, uses[ground] / 2)}


def _habits(judged: Judged) -> Iterator[str]:
    """The words that writers often have for a value, or far more often than for its rivals."""
    alarms, totals = Counter[tuple[str, str, str]](), Counter[tuple[str, str]]()
    for _, found in judged:
        own = {(m.token.said, m.field, m.value) for m in found.mismatches if m.value}
        alarms.update(own)
        totals.update(key[:2] for key in own)
    records = [text.views[0].facts for text, _ in judged]
    values = cache(lambda name: Counter(map(str, filter(None, map(getter(name), records)))))
    for (words, name, value), seen in alarms.items():
        share = seen / max(seen, values(name)[value])
        is_particular = len(values(name)) > 2 and seen >= thresholds.MOSTLY * totals[words, name]
        if seen >= thresholds.FEWEST and share >= (_HABIT / 3 if is_particular else _HABIT):
            yield name_of_habit(words, name, value)


def _always_stated(judged: Judged) -> Iterator[str]:
    records = [text.views[0].facts for text, _ in judged]
    for fact, seen in Counter(fact for _, found in judged for fact in found.stated).items():
        sides = list(map(getter, fact.split(" ~ ")))
        having = sum(all(get(facts) is not None for get in sides) for facts in records)
        if having and seen >= thresholds.ALWAYS * (having + 1):
            yield fact
