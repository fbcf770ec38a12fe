"""Count the wording that the corpus has around each fact."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cache

from nlg_core.reports.learn import thresholds
from nlg_core.reports.learn.bind.texts import Word
from nlg_core.reports.learn.rules.evidence import Evidence, Rows
from nlg_core.reports.learn.rules.roles import Roles, facts_of, find_roles
from nlg_core.reports.learn.sentences.phrases import key_of
from nlg_core.reports.learn.sentences.tree import is_content, is_sentence, relation
from nlg_core.reports.learn.sentences.units import Pattern
from nlg_core.reports.model import fields_behind
from nlg_core.reports.reasons import Reason

Key = tuple[str, str]  # a word and a fact


def lemma_of(word: Word) -> str:
    """A word as it is counted here, where a noun's number doesn't matter."""
    key = key_of(word)
    return word.lemma if word.tag in ("NNS", "NNPS") and key == word.text.lower() else key


def head_of(words: list[Word], index: int) -> str:
    """The key of a word's head, or "" for the root."""
    return lemma_of(words[words[index].head]) if words[index].head >= 0 else ""


def bearer_of(words: list[Word], index: int) -> str:
    """The slot that is the subject of a word, if one is."""
    subjects = (w for w in words if w.head == index and w.slot and relation(w) == "nsubj")
    return next((key_of(word) for word in subjects), "")


class Usage:
    """Counts of units. A word is "with" a fact where it is part of that fact's statement."""

    def __init__(self, patterns: Sequence[Pattern], evidence: Evidence) -> None:
        self.evidence = evidence
        self.stating: dict[str, list[int]] = defaultdict(list)
        self.beside: dict[Key, list[int]] = defaultdict(list)  # anywhere in one unit
        self.serving: dict[Key, list[int]] = defaultdict(list)
        self.core: Counter[Key] = Counter()
        self.under: Counter[tuple[str, str, str]] = Counter()  # head, word, fact
        self.bearers: Counter[Key] = Counter()  # the subject of a statement, and its fact
        self.words: Counter[str] = Counter()
        self._idle: Counter[str] = Counter()  # a word's uses in units that state nothing
        self.sentences: Counter[str] = Counter()  # statements with a subject and a finite verb
        self._vocabulary: dict[str, set[str]] = defaultdict(set)
        for pattern in patterns:
            self._count(pattern, self.roles(pattern.words, pattern.flat))
        self.is_fixed, self.rarity = cache(self._is_fixed), cache(self._rarity)
        self.is_borrowed, self.rows = cache(self._is_borrowed), cache(self._rows)
        self._owners = cache(self._find_owners)

    def roles(self, words: list[Word], flat: bool) -> Roles:
        """What each word does for the facts of its sentence."""
        return find_roles(words, self.evidence.profile.subject, flat)

    def _count(self, pattern: Pattern, roles: Roles) -> None:
        words, weight = pattern.words, len(pattern.units)
        facts = {fact for word in words for fact in facts_of(word, self.evidence.profile.subject)}
        keys = {lemma_of(word) for word in words if is_content(word)}
        formed = bool(facts) and is_sentence(words)
        for key in keys:
            self.words[key] += weight
            self._idle[key] += weight * (not facts)
        for fact in facts:
            self.stating[fact] += pattern.units
            self.sentences[fact] += weight * formed
            self._vocabulary[fact] |= keys
            for key in keys:
                self.beside[key, fact] += pattern.units
        uses = {(lemma_of(w), f): n for n, w in enumerate(words) for f in roles.serves[n]}
        for (key, fact), index in uses.items():
            self.serving[key, fact] += pattern.units
            self.core[key, fact] += weight * roles.core[index]
            self.under[head_of(words, index), key, fact] += weight
            if roles.leads[index] and (bearer := bearer_of(words, index)):
                self.bearers[bearer, fact] += weight

    def share(self, key: str, fact: str) -> float:
        """How many of a fact's statements have a word anywhere."""
        return len(self.beside.get((key, fact), ())) / max(1, len(self.stating.get(fact, ())))

    def is_cue(self, key: str, fact: str) -> bool:
        """Whether a word tells the reader which fact a value is."""
        particular = len(self.stating.get(fact, ())) < thresholds.MOSTLY * len(self.evidence.units)
        return (
            particular
            and len(self.beside.get((key, fact), ())) >= thresholds.CUE * self.words[key] > 2
        )

    def is_narrative(self, key: str, fact: str) -> bool:
        """Whether a word mostly tells of what no field holds, and isn't how the fact is put."""
        return self._idle[key] > self.words[key] / 2 and self.share(key, fact) < thresholds.SLIP

    def _rows(self, fact: str) -> Rows:
        return self.evidence.rows(self.stating.get(fact, ()))

    def _is_fixed(self, key: str, fact: str) -> bool:
        """Whether a word is all but always there, and nothing else takes its place where not."""
        if self.share(key, fact) < thresholds.ALWAYS or self._rarity(key, fact, True):
            return False
        units = self.stating[fact]
        without = set(units).difference(self.beside[key, fact])
        least = max(thresholds.FEWEST, thresholds.RIVAL * len(units))
        others = (
            self.beside[other, fact] for other in self._vocabulary[fact] if len(without) >= least
        )
        return not any(
            len(without.intersection(own)) >= max(least, thresholds.ALWAYS * len(own))
            for own in others
            if len(own) >= least
        )

    def _rarity(self, key: str, fact: str, strictly: bool) -> Reason | None:
        """Why too few records, entities or periods state a fact with a word, if they do."""
        evidence, everyone = self.evidence, self.rows(fact)
        rows, records = evidence.rows(self.beside.get((key, fact), ())), evidence.support(everyone)
        having = evidence.present.get(fact[1:-1], everyone)
        fewest = min(thresholds.FEWEST, math.ceil(max(records, evidence.support(having)) / 4))
        if evidence.support(rows) < max(1, fewest, thresholds.RAREST * records):
            return Reason.RARE
        tied = evidence.is_tied(rows, everyone, strictly=strictly)
        return Reason.TIED if tied or evidence.is_tied(everyone, having, strictly=False) else None

    def _is_borrowed(self, key: str, fact: str) -> bool:
        """Whether a word is another field's own, as "born" is in "born in {nationality}"."""
        if len(self.serving.get((key, fact), ())) >= thresholds.SLIP * len(
            self.stating.get(fact, ())
        ):
            return False
        return any(fields_of(fact).isdisjoint(fields_of(other)) for other in self._owners(key))

    def is_one_sided(self, key: str, facts: set[str]) -> bool:
        """Whether a word is how writers mostly put one of some facts, and seldom another."""
        shares = [
            len(self.serving.get((key, fact), ())) / max(1, len(self.stating.get(fact, ())))
            for fact in facts
        ]
        return max(shares) >= thresholds.MOSTLY and min(shares) < thresholds.SLIP

    def _find_owners(self, key: str) -> list[str]:
        return [
            fact
            for fact, units in self.stating.items()
            if len(self.serving.get((key, fact), ()))
            >= max(thresholds.CUE * len(units), 0.5 * self.words[key])
        ]


@cache
def fields_of(fact: str) -> frozenset[str]:
    """The fields behind a fact, which may be a slot's key."""
    return fields_behind(fact.strip("{}").partition("|")[0])
