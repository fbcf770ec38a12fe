"""Count the wording that the corpus has around each field."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cache

from nlg_core.reports.align.texts import Word
from nlg_core.reports.fields.pairs import name_words
from nlg_core.reports.language import english
from nlg_core.reports.language.expressions import inputs
from nlg_core.reports.templates.bearers import Bearers
from nlg_core.reports.templates.evidence import Evidence, Rows
from nlg_core.reports.templates.reliability import Reliability
from nlg_core.reports.templates.roles import Roles, find_roles, flat_roles
from nlg_core.reports.templates.tree import is_content, is_in, relation, token
from nlg_core.reports.templates.units import Pattern

ALWAYS = 0.8  # the share that counts as "all but always"
_SELDOM = 0.25  # of a field's statements
_RAREST = 0.004  # of a field's records


def key_of(word: Word) -> str:
    """A word as it is counted here, where a noun's number doesn't matter."""
    return word.lemma if word.tag.startswith("NN") and not word.slot else token(word)


def head_key(words: list[Word], index: int) -> str:
    """The key of a word's head, or "" for the root."""
    return key_of(words[words[index].head]) if words[index].head >= 0 else ""


def is_superlative(word: Word) -> bool:
    """Whether a word picks the highest of a kind."""
    top = token(word) == "top" and relation(word) in ("amod", "compound")
    return top or word.tag in ("JJS", "RBS")


@cache
def own_words(field: str) -> frozenset[str]:
    """The words of a field's name, which may always stand beside it."""
    parts = {word for name in inputs(field) for word in name_words(name)}
    spelt_out = (english.ABBREVIATIONS.get(word, ()) for word in parts)
    return frozenset().union(*map(english.stems, parts), *spelt_out)


class Usage:
    """Counts of units. A word is "with" a field where it is part of that field's statement."""

    def __init__(
        self, patterns: Sequence[Pattern], evidence: Evidence, reliability: Reliability
    ) -> None:
        self.evidence, self.reliability = evidence, reliability
        self._stated: dict[str, list[int]] = defaultdict(list)
        self._with: dict[tuple[str, str], list[int]] = defaultdict(list)
        self.core: Counter[tuple[str, str]] = Counter()  # word, field: on the skeleton
        self.under: Counter[tuple[str, str, str]] = Counter()  # head, word, field
        self.ranked: Counter[tuple[str, str]] = Counter()  # a noun with a superlative, field
        self._subjects: Counter[tuple[str, str]] = Counter()  # a predicate, field
        self.bearers = Bearers(evidence, self.statements)
        self.bare: Counter[str] = Counter()  # statements that are all skeleton
        self.words: Counter[str] = Counter()
        self.beside: Counter[tuple[str, str]] = Counter()  # word, field: anywhere in one unit
        self._stating: dict[str, tuple[Rows, int]] = {}
        self._spread: dict[tuple[str, str, bool], str] = {}
        for pattern in patterns:
            self._count(pattern)

    def roles(self, words: list[Word], flat: bool) -> Roles:
        """The words' roles, given which of their slots state a field."""
        informing = [self.reliability.informs(words, n) for n in range(len(words))]
        return (flat_roles if flat else find_roles)(words, informing)

    def _count(self, pattern: Pattern) -> None:
        words, weight = pattern.words, len(pattern.units)
        roles = self.roles(words, pattern.flat)
        fields = {field for served in roles.serves for field in served}
        content = [index for index, word in enumerate(words) if is_content(word)]
        for field in fields:
            self._stated[field] += pattern.units
        for field in fields.difference(*(roles.serves[n] for n in content if not roles.core[n])):
            self.bare[field] += weight
        for key in {key_of(words[index]) for index in content}:
            self.words[key] += weight
            for field in fields:
                self.beside[key, field] += weight
        self.bearers.count(words, roles, pattern.flat, weight)
        uses = {(key_of(w), f): n for n, w in enumerate(words) for f in roles.serves[n]}
        for (key, field), index in uses.items():
            self._with[key, field] += pattern.units
            self.core[key, field] += weight * roles.core[index]
            self.under[head_key(words, index), key, field] += weight
            self._subjects[head_key(words, index), field] += weight * (
                relation(words[index]) == "nsubj"
            )
            self.ranked[head_key(words, index), field] += weight * is_superlative(words[index])

    def statements(self, field: str) -> int:
        """How many units state a field."""
        return len(self._stated.get(field, ()))

    def uses(self, key: str, field: str) -> int:
        """How many of them do so with a word."""
        return len(self._with.get((key, field), ()))

    def is_cue(self, word: Word, field: str) -> bool:
        """Whether a word tells the reader which field a value is."""
        particular = self.statements(field) < 0.6 * len(self.evidence.units)
        sides = {field, self.evidence.twins.get(field, field)}
        beside = sum(self.beside[key_of(word), name] for name in sides)
        usual = beside >= ALWAYS * self.words[key_of(word)] > 2
        return (particular and usual) or is_in(word, own_words(field))

    def is_only_subject(self, words: list[Word], index: int, field: str) -> bool:
        """Whether no other subject takes a noun's place, as "the bank" would "the retailer"'s."""
        head = head_key(words, index)
        own = self.under[head, key_of(words[index]), field]
        return own >= max(5, 0.95 * self._subjects[head, field])

    def _is_borrowed(self, key: str, field: str) -> bool:
        """Whether a word is another field's own, as "born" is in "born in {nationality}"."""
        if self.uses(key, field) >= _SELDOM * self.statements(field):
            return False
        kin = {*inputs(field), *inputs(self.evidence.twins.get(field, field))}
        return any(
            self.uses(key, other) >= max(ALWAYS * self.statements(other), 0.5 * self.words[key])
            for other in self._stated
            if kin.isdisjoint(inputs(other))
        )

    def spread_fault(self, word: Word, field: str, *, strictly: bool) -> str:
        """Why too few records, entities or periods state a field with this word, or ""."""
        memo, evidence = (key_of(word), field, strictly), self.evidence
        if field not in self._stating:
            everyone = evidence.rows(self._stated[field])
            self._stating[field] = everyone, evidence.support(everyone)
        if memo not in self._spread:
            rows, (everyone, records) = (
                evidence.rows(self._with.get(memo[:2], ())),
                self._stating[field],
            )
            if evidence.support(rows) < max(1, min(3, math.ceil(records / 4)), _RAREST * records):
                self._spread[memo] = "is too rare to trust"
            elif self._is_borrowed(key_of(word), field):
                self._spread[memo] = "is the wording of another field"
            else:
                having = evidence.present.get(field, everyone)
                tied = evidence.is_tied(rows, everyone, strictly=strictly)
                tied = tied or evidence.is_tied(everyone, having, strictly=False)
                self._spread[memo] = tied and f"is tied to one {tied} or a few"
        return self._spread[memo]
