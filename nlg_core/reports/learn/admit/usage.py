"""Count the wording that the corpus has around each fact."""

import math
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from functools import cache, lru_cache
from itertools import pairwise

import numpy as np

from nlg_core.reports.language.conditions import Condition
from nlg_core.reports.language.units import SPELLINGS
from nlg_core.reports.learn import thresholds
from nlg_core.reports.learn.bind.texts import Word
from nlg_core.reports.learn.rules.evidence import Evidence, Flags, Rows
from nlg_core.reports.learn.sentences.phrases import EDGE, key_of
from nlg_core.reports.learn.sentences.roles import Roles, facts_of, find_roles
from nlg_core.reports.learn.sentences.tree import (
    children,
    is_content,
    is_sentence,
    relation,
    subject_of,
)
from nlg_core.reports.learn.sentences.units import Pattern
from nlg_core.reports.model import fields_behind
from nlg_core.reports.reasons import Reason

Key = tuple[str, str]  # a word and a fact
Link = tuple[str, ...]  # two content words or slots, with the function words between them

_LONGEST_OPTIONAL = 3  # content words


def lemma_of(word: Word) -> str:
    """A word as it is counted here, where a noun's number doesn't matter."""
    key = key_of(word)
    return word.lemma if word.tag in ("NNS", "NNPS") and key == word.text.lower() else key


def head_of(words: list[Word], index: int) -> str:
    """The key of a word's head, or "" for the root."""
    return lemma_of(words[words[index].head]) if words[index].head >= 0 else ""


def bearer_of(words: list[Word], index: int) -> str:
    """The slot that is the subject of a word, if one is. A second predicate shares the first's."""
    subject = subject_of(words, index)
    if subject is None and relation(words[index]) == "conj" and children(words, index, "cop"):
        subject = subject_of(words, words[index].head)
    return key_of(words[subject]) if subject is not None and words[subject].slot else ""


def _posts(words: list[Word]) -> list[int]:
    """The indices of the content words and slots, between one for each end."""
    return [-1, *(n for n, word in enumerate(words) if word.slot or is_content(word)), len(words)]


def links_of(words: list[Word]) -> Iterator[tuple[int, int, Link]]:
    """Each two neighbouring content words, slots or ends, with their indices."""
    keys = [*map(lemma_of, words), EDGE]
    for a, b in pairwise(_posts(words)):
        yield a, b, (keys[a], *keys[a + 1 : b + 1])


def edges_of(words: list[Word]) -> Iterator[tuple[int, int, Link]]:
    """The same for each content word or slot and its head."""
    for index, word in enumerate(words):
        if word.head >= 0 and (word.slot or is_content(word)):
            yield index, word.head, (lemma_of(word), relation(word), head_of(words, index))


class Usage:
    """Lists and counts of units. A word serves a fact where it is part of its statement."""

    def __init__(self, patterns: Sequence[Pattern], evidence: Evidence) -> None:
        self.evidence = evidence
        self.stating: dict[str, list[int]] = defaultdict(list)
        self.printing: dict[str, list[int]] = defaultdict(list)  # an expression, in any format
        self.beside: dict[Key, list[int]] = defaultdict(list)  # anywhere in one unit
        self.serving: Counter[Key] = Counter()
        self.under: Counter[tuple[str, str, str]] = Counter()  # head, word, fact
        self.bearers: Counter[Key] = Counter()  # the subject of a statement, and its fact
        self.one_of_several: Counter[Key] = Counter()  # a noun with "and" and another noun
        self.words: Counter[str] = Counter()
        self._conditional: Counter[str] = Counter()  # a word's uses with conditions
        self.links: Counter[Link] = Counter()
        self._neighbours: Counter[tuple[str, str]] = Counter()  # the two ends of a link
        self.edges: Counter[Link] = Counter()
        self.units_with: dict[str, list[int]] = defaultdict(list)
        self.sentences: Counter[str] = Counter()  # statements with a subject and a finite verb
        self.vocabulary: dict[str, set[str]] = defaultdict(set)
        for pattern in patterns:
            self._count(pattern, self.roles(pattern.words, pattern.flat))
        slots = [(w.slot, w.text) for unit in evidence.units for w in unit.words if w.slot]
        # The figures whose sign writers put in words: "down 3%".
        self.unsigned = {slot.expression for slot, _ in slots if slot.step("abs") is not None}
        self.unsigned -= {slot.expression for slot, text in slots if text[0] in "-−"}
        self.is_fixed, self.rarity = cache(self._is_fixed), cache(self._rarity)
        self._in_other_formats = cache(self._find_other_formats)
        self.is_withheld, self._owners = cache(self._is_withheld), cache(self._find_owners)
        self.stating_all = lru_cache(maxsize=200)(self._find_stating_all)
        self._having = lru_cache(maxsize=1000)(self._find_having)
        self._stated = cache(lambda fact: evidence.flags(self.rows(fact)))
        self.rows, self.is_predicted = cache(self._rows), cache(self._is_predicted)

    def roles(self, words: list[Word], flat: bool) -> Roles:
        """What each word does for the facts of its sentence."""
        return find_roles(words, self.evidence.profile.subject, flat)

    def facts(self, words: Sequence[Word]) -> set[str]:
        """What some words state."""
        return {fact for word in words for fact in facts_of(word, self.evidence.profile.subject)}

    def _count(self, pattern: Pattern, roles: Roles) -> None:
        words, weight = pattern.words, len(pattern.units)
        facts, keys = self.facts(words), {lemma_of(word) for word in words if is_content(word)}
        formed = bool(facts) and is_sentence(words)
        for name in {word.slot.expression for word in words if word.slot}:
            self.printing[name] += pattern.units
        for key in keys:
            self.words[key] += weight
            self.units_with[key] += pattern.units
        for key in {lemma_of(w) for w in words if w.verdict.conditions and not w.slot}:
            self._conditional[key] += weight
        for link in {link for _, _, link in links_of(words)}:
            self.links[link] += weight
            self._neighbours[link[0], link[-1]] += weight
        for edge in {edge for _, _, edge in edges_of(words)}:
            self.edges[edge] += weight
        for fact in facts:
            self.stating[fact] += pattern.units
            self.units_with[fact] += pattern.units
            self.sentences[fact] += weight * formed
            self.vocabulary[fact] |= keys
            for key in keys:
                self.beside[key, fact] += pattern.units
        joined = {w.head for w in words if relation(w) == "conj" and w.tag.startswith("NN")}
        uses = {(lemma_of(w), f): n for n, w in enumerate(words) for f in roles.serves[n]}
        for (key, fact), index in uses.items():
            self.serving[key, fact] += weight
            self.under[head_of(words, index), key, fact] += weight
            self.one_of_several[key, fact] += weight * (index in joined)
            if roles.leads[index] and (bearer := bearer_of(words, index)):
                self.bearers[bearer, fact] += weight

    def share(self, key: str, fact: str) -> float:
        """How many of a fact's statements have a word anywhere."""
        return len(self.beside.get((key, fact), ())) / max(1, len(self.stating.get(fact, ())))

    def is_cue(self, key: str, fact: str) -> bool:
        """Whether a word tells the reader which fact a value is."""
        particular = len(self.stating.get(fact, ())) < thresholds.MOSTLY * len(self.evidence.units)
        return particular and self.serving[key, fact] >= thresholds.CUE * self.words[key] > 2

    def is_anothers(self, key: str, fact: str, given: Collection[str]) -> bool:
        """Whether a word is only beside a fact for the sake of one that is not `given`.

        "Placed {name} on leave for {days} days" shows no way to give a name.
        """
        return any(owner not in given for owner in self._owners(key, fact))

    def _find_owners(self, key: str, fact: str) -> list[str]:
        """The facts that a word all but always serves, though most statements of one lack them."""
        stating, uses, found = set(self.stating[fact]), self.words[key], []
        for owner in self.stating:
            if self.serving[key, owner] >= thresholds.PREDICTED * uses:
                share = len(stating.intersection(self.stating[owner])) / max(1, len(stating))
                unlikely = thresholds.surprise(uses, 1, share) > thresholds.FAR_COST
                found += [owner] * (share < thresholds.MOSTLY and unlikely)
        return found

    def _rows(self, fact: str) -> Rows:
        return self.evidence.rows(self.stating.get(fact, ()))

    def _is_fixed(self, key: str, fact: str, others: tuple[str, ...] = ()) -> bool:
        """Whether a word is all but always there, and nothing else takes its place where not.

        With `others`, only the statements that have those facts too are counted, so it takes more.
        """
        having = self.beside.get((key, fact), [])
        if self._is_in_a_lesser_wording(key, fact):
            return False
        units = self.stating_all(fact, *others)
        hits = len(units.intersection(having)) if others else len(having)
        # Counting a statement more without it keeps a handful from proving anything.
        least = (
            thresholds.RIGHT * (len(units) + 2) if others else thresholds.ALWAYS * (len(units) + 1)
        )
        # A fact that texts give twice has each sentence's words in only half of its statements.
        texts = len(self.evidence.rows(having)) if len(units) > len(self.rows(fact)) else 0
        if not others and texts >= thresholds.PREDICTED * (len(self.rows(fact)) + 1):
            return not self._rarity(key, fact, True)
        if hits < least or self._rarity(key, fact, True):
            return False
        without = units.difference(having)
        least = max(thresholds.FEWEST, thresholds.RIVAL * len(units))
        rivals = (
            units.intersection(self.beside[other, fact])
            for other in (self.vocabulary[fact] if len(without) >= least else ())
            # A rival that a rule explains is a narrower word, and leaves this one true.
            if self._conditional[other] < self.words[other] / 2
            or hits < thresholds.RIGHT * len(units)
        )
        return not any(
            len(own & without) >= max(least, thresholds.ALWAYS * len(own)) for own in rivals
        )

    def _is_in_a_lesser_wording(self, key: str, fact: str) -> bool:
        """Whether a word is only in a lesser way to give a value, which has a format of its own."""
        others = self._in_other_formats(fact)
        if len(others) <= len(self.rows(fact)) or key in SPELLINGS.values():
            return False
        having = np.isin(others, self.evidence.rows(self.units_with[key]))
        return bool(having.mean() < thresholds.ALWAYS)

    def _find_other_formats(self, fact: str) -> Rows:
        printing = self.printing.get(fact.strip("{}").partition("|")[0], ())
        return np.setdiff1d(self.evidence.rows(printing), self.rows(fact))

    def optional(self, words: list[Word]) -> set[int]:
        """The words without which writers have the same place: "led [a race-high] 70 laps"."""
        keys, found = [*map(lemma_of, words), EDGE], set[int]()
        posts = _posts(words)
        for length in range(1, _LONGEST_OPTIONAL + 1):
            for first in range(len(posts) - length - 1):
                before, *run, after = posts[first : first + length + 2]
                if self._neighbours[keys[before], keys[after]] >= thresholds.FEWEST:
                    found.update(run if not any(words[n].slot for n in run) else ())
        return found

    def _is_withheld(self, key: str, fact: str, others: tuple[str, ...] = ()) -> bool:
        """Whether writers now and then leave a word out and add nothing, perhaps for a reason."""
        units = self.stating_all(fact, *others)
        without = units.difference(self.beside.get((key, fact), ()))
        silent, least = set(without), max(thresholds.FEWEST, thresholds.RIVAL * len(units))
        for other in self.vocabulary[fact] if len(without) >= least else ():
            own = units.intersection(self.beside[other, fact])
            if len(own) >= thresholds.FEWEST and len(own & without) > len(own) / 2:
                silent -= own
        return len(silent) >= least

    def has_plenty(self, facts: Collection[str]) -> bool:
        """Whether so many sentences state each of some facts that a rare one is likely a slip."""
        return min((len(self.stating.get(f, ())) for f in facts), default=0) >= thresholds.PLENTY

    def is_picked(self, fact: str) -> bool:
        """Whether writers give a field for only some of the records that have it."""
        evidence, rows = self.evidence, self.rows(fact)
        alike = np.isin(evidence.kinds, evidence.kinds[rows])  # a record also has a row per item
        having = (alike[evidence.present.get(name, rows[:0])].sum() for name in fields_of(fact))
        # A child row's cell is also given wherever its rows are listed.
        groups = {name.partition("[")[0] for name in fields_of(fact) if "[" in name}
        listing = evidence.rows([n for group in groups for n in self.printing.get(group, ())])
        return bool(len(np.union1d(rows, listing)) < thresholds.MOSTLY * min(having, default=0))

    def _is_predicted(
        self, key: str, rule: frozenset[Condition], given: frozenset[str], fact: str = ""
    ) -> bool:
        """Whether the texts that meet a rule, and state some facts, have a word.

        With a `fact`, it must be in that one's sentence, and not just somewhere in the text.
        """
        having, alike = self._having(key, fact)
        chances = self.evidence.meet(rule) & alike
        for stated in given:
            chances &= self._stated(stated)
        # Each further test can be fitted to a few texts, so each counts as a miss.
        fitted = max(0, len({condition.inputs for condition in rule}) - 1)
        hits, size = np.count_nonzero(chances & having), np.count_nonzero(chances)
        return bool(hits >= thresholds.RIGHT * (size + fitted) > 0)

    def _find_having(self, key: str, fact: str) -> tuple[Flags, Flags]:
        """The rows that have a word, and those of the same kinds: whole records, or items."""
        units = self.beside.get((key, fact), ()) if fact else self.units_with.get(key, ())
        evidence, rows = self.evidence, self.evidence.rows(units)
        kinds = np.bincount(evidence.kinds[rows], minlength=3) >= thresholds.SELDOM * len(rows)
        return evidence.flags(rows), kinds[evidence.kinds]

    def _find_stating_all(self, *facts: str) -> set[int]:
        return set(self.stating.get(facts[0], ())).intersection(
            *(self.stating[f] for f in facts[1:])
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


@cache
def fields_of(fact: str) -> frozenset[str]:
    """The fields behind a fact, which may be a slot's key."""
    return fields_behind(fact.strip("{}").partition("|")[0])
