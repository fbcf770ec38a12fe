"""The words that only name a field, its unit or its period, and so claim nothing."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cache

from nlg_core.reports.fields.pairs import is_yardstick, looks_back, name_words
from nlg_core.reports.language import english
from nlg_core.reports.language.conditions import Condition
from nlg_core.reports.language.units import SPELLINGS
from nlg_core.reports.learn import thresholds
from nlg_core.reports.learn.admit.claims import own_words
from nlg_core.reports.learn.admit.usage import Usage, fields_of, lemma_of
from nlg_core.reports.learn.bind.texts import Word
from nlg_core.reports.learn.sentences.tree import is_digit_slot, is_in, relation, token
from nlg_core.reports.learn.sentences.units import Pattern
from nlg_core.settings.reports import FieldSettings

Facts = tuple[str, ...]

TIMES = english.PERIODS | english.EARLIER

_BY_A_FIGURE = english.HEDGES | english.UNIT_PARTS


@cache
def look_back(facts: Facts) -> bool:
    """Whether one of some facts is of an earlier period."""
    return any(looks_back(name) for fact in facts for name in fields_of(fact))


def _has_a_yardstick(fact: str) -> bool:
    """Of two fields that writers compare, one is the other's yardstick, whatever it is called."""
    return any(map(is_yardstick, fields_of(fact))) or (" ~ " in fact and len(fields_of(fact)) == 2)


def _spelt_out(patterns: Sequence[Pattern]) -> Counter[tuple[str, tuple[str, ...]]]:
    """The phrases whose initials are in a field's name: "earnings per share" for `eps`."""
    found: Counter[tuple[str, tuple[str, ...]]] = Counter()
    for pattern in patterns:
        tokens = list(map(token, pattern.words))
        initials = "".join(text[0] for text in tokens)
        for name in {word.slot.expression for word in pattern.words if word.slot}:
            for short in (word for word in own_words(name) if 3 <= len(word) <= 5):
                if (start := initials.find(short)) >= 0:
                    found[name, tuple(tokens[start : start + len(short)])] += len(pattern.units)
    return found


class Labels:
    """The labels of one corpus's fields."""

    def __init__(
        self, patterns: Sequence[Pattern], usage: Usage, fields: Mapping[str, FieldSettings]
    ) -> None:
        self._usage, self._profile = usage, usage.evidence.profile
        self._units = {name: name_words(field.unit) for name, field in fields.items()}
        for (name, words), uses in _spelt_out(patterns).items():
            if uses >= max(
                thresholds.FEWEST, thresholds.RIVAL * len(usage.stating.get(f"{{{name}}}", ()))
            ):
                self._units.setdefault(name, set()).update(words)
        self.of, self._beside = cache(self._of), cache(self._find_beside)
        self._is_everywhere = cache(self._find_everywhere)

    def _of(self, facts: Facts) -> frozenset[str]:
        units = (self._units.get(name, set()) for fact in facts for name in fields_of(fact))
        return frozenset[str]().union(*map(own_words, facts), *units)

    def _find_beside(self, facts: Facts, unit: bool, name: bool) -> tuple[set[str], set[str]]:
        """The labels that a word may be, and their units. A converted figure has another unit."""
        labels = set(self.of(tuple(fact for fact in facts if "|" not in fact or not unit)))
        if any(map(_has_a_yardstick, facts)):
            labels |= english.YARDSTICKS
        labels |= set() if name else name_words(self._profile.subject or "") - TIMES
        return labels, {SPELLINGS.get(label, "") for label in labels}

    def has(self, words: list[Word], index: int, served: Facts) -> bool:
        """Whether a word names a field or its unit, or belongs to a figure or a comparison."""
        word, text = words[index], token(words[index])
        if is_in(word, _BY_A_FIGURE) and any(
            map(is_digit_slot, words[max(0, index - 2) : index + 3])
        ):
            return True
        if text == "than":
            return any(w.verdict.ruled for w in words[:index])
        if self._profile.by_type:  # then the names of fields are ours, not the writers'
            return False
        labels, units = self._beside(served, text in SPELLINGS, bool(word.entity))
        if is_in(word, labels) or SPELLINGS.get(text) in units:
            return True
        joined = index > 1 and token(words[index - 1]) == "-" and is_in(words[index - 2], labels)
        return joined and self._usage.words[lemma_of(word)] >= thresholds.FEWEST  # "best-selling"

    def is_the_topic(self, words: list[Word], index: int, served: Facts) -> bool:
        """Whether a subject only refers to what every text is about: "the tornado", "the fund"."""
        word, key = words[index], lemma_of(words[index])
        definite = index > 0 and token(words[index - 1]) in ("the", "this")
        if not definite or word.tag != "NN" or relation(word) != "nsubj":
            return False
        said_of_it = any(self._usage.share(key, fact) >= thresholds.SLIP for fact in served)
        return said_of_it and self._is_everywhere(key, word.verdict.conditions)

    def _find_everywhere(self, key: str, rule: tuple[Condition, ...]) -> bool:
        evidence = self._usage.evidence
        chances = evidence.meet(rule) & (evidence.kinds == 0)
        hits = chances[evidence.rows(self._usage.units_with[key])].sum()
        return bool(hits >= thresholds.CUE * (chances.sum() + 1 + len(rule)))

    def is_the_period(self, words: list[Word], index: int, facts: Facts) -> bool:
        """Last year's figure may have "a year earlier", and weekly notes "the week"."""
        word = words[index]
        if is_in(word, english.EARLIER):
            return look_back(facts)
        usage, beside = self._usage, self._usage.beside
        # With no earlier figure to date, "day shifts", "by day" or a rare "that week" is a claim.
        least = thresholds.ALWAYS if word.lemma == "day" else thresholds.SELDOM
        usual = any(usage.share(word.lemma, fact) >= least for fact in facts)
        if not look_back(facts) and (not usual or not index or relation(word) == "compound"):
            return False
        uses = {p: sum(len(beside.get((p, f), ())) for f in facts) for p in english.PERIODS}
        return uses.get(word.lemma, 0) >= max(2, 0.5 * max(uses.values()))
