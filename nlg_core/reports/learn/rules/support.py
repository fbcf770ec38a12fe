"""Decide whether each literal word may be said: it must be ruled, fixed or free.

A free word is one of the ways to put a fact. It is on the skeleton that states the fact, and many
records, entities and periods have it there. Any other word is a claim of its own, however common.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from nlg_core.reports.language import english
from nlg_core.reports.learn import thresholds
from nlg_core.reports.learn.bind.texts import Word
from nlg_core.reports.learn.rules.claims import claim_of, is_class, is_superlative
from nlg_core.reports.learn.rules.labels import TIMES, Facts, Labels, look_back
from nlg_core.reports.learn.rules.roles import Roles, facts_of
from nlg_core.reports.learn.rules.subjects import Subjects
from nlg_core.reports.learn.rules.usage import Usage, fields_of, head_of, lemma_of
from nlg_core.reports.learn.sentences import tree
from nlg_core.reports.learn.sentences.tree import children, is_content, is_in, relation, token
from nlg_core.reports.learn.sentences.units import Pattern
from nlg_core.reports.model import is_remark
from nlg_core.reports.reasons import Reason
from nlg_core.settings.reports import ReportSettings

_COMMON = 0.15  # of a fact's statements
_YEAR = re.compile(r"(19|20)\d\d")


class Judgement(NamedTuple):
    """A sentence's words, judged."""

    roles: Roles
    faults: dict[int, Reason]
    fixed: set[int]  # the words that its facts all but always have


class Support:
    """Judges the sentences of one corpus, and what is left of them after a cut."""

    def __init__(self, patterns: Sequence[Pattern], usage: Usage, settings: ReportSettings) -> None:
        self.usage, self._profile = usage, usage.evidence.profile
        self._off = {reason for reason in Reason if reason.id in settings.checks_off}
        self._labels, self._subjects = (
            Labels(patterns, usage, settings.fields),
            Subjects(patterns, usage),
        )
        evidence, self._subject = usage.evidence, self._profile.subject
        common = 0.2 * len(evidence.facts)
        self._values = {
            value.lower()
            for name, field in self._profile.fields.items()
            if field.type == "category" and len(evidence.present.get(name, ())) > common
            for value in field.values
        }
        self._ranked: Counter[str] = Counter()  # a noun's uses with a superlative
        for pattern in (pattern for pattern in patterns if not pattern.flat):
            words = pattern.words
            for index in (n for n, word in enumerate(words) if is_superlative(word)):
                self._ranked[head_of(words, index)] += len(pattern.units) * is_content(words[index])

    def judge(self, words: list[Word], flat: bool) -> Judgement:
        """Why each word that may not be said is at fault."""
        roles, faults, fixed = self.usage.roles(words, flat), {}, set()
        facts = tuple(sorted({fact for word in words for fact in facts_of(word, self._subject)}))
        joined = set() if flat else _joined(words)
        for index, word in enumerate(words):
            misread = roles.leads[index] and self._subjects.is_misread(words, index, roles)
            fault = Reason.BEARER if misread else None
            listed = joined & roles.serves[index]
            if listed and is_content(word) and self.usage.is_one_sided(lemma_of(word), listed):
                fault = fault or Reason.BORROWED
            if is_content(word) and fault in (None, *self._off):
                key = lemma_of(word)
                if _denies_its_rule(word):
                    fault = Reason.COMPARISON
                elif word.verdict.predicted or any(self.usage.is_fixed(key, f) for f in facts):
                    fixed.add(index)
                    fault = self._despite_use(words, index, facts)
                elif not word.verdict.ruled:
                    fault = self._fault(words, index, roles, facts, flat)
            if fault and fault not in self._off:
                faults[index] = fault
        faults |= dict.fromkeys(_whole_names(words, faults), Reason.NAME)
        return Judgement(roles, faults, fixed - faults.keys())

    def _despite_use(self, words: list[Word], index: int, facts: Facts) -> Reason | None:
        """What a history can have in every text, and still not show of the next record."""
        word = words[index]
        if word.verdict.says and word.verdict.conditions:
            return None
        if token(word) in english.GENDERED:
            return Reason.PRONOUN
        dated = token(word) in english.DATES and word.text[0].isupper()
        if dated or _YEAR.fullmatch(word.text):
            return Reason.TIME
        if token(word) in english.DEICTIC and not look_back(facts):
            # "Last week" is shown by texts of many weeks. "The last 12 months" is a field's span.
            span = any(map(tree.is_number, words[index + 1 : index + 2]))
            shown = span or self.usage.evidence.periods.max() >= thresholds.FEWEST
            return None if shown or word.lemma in self._labels.of(facts) else Reason.TIME
        moves = word.tag in tree.FINITE and is_in(word, english.UP | english.DOWN)
        labels = is_in(word, self._labels.of(facts))
        return Reason.COMPARISON if moves and not word.verdict.conditions and not labels else None

    def _fault(
        self, words: list[Word], index: int, roles: Roles, facts: Facts, flat: bool
    ) -> Reason | None:
        word, served = words[index], tuple(sorted(roles.serves[index]))
        if (
            token(word) in english.GENDERED | english.PLURAL_PRONOUNS
            and Reason.PRONOUN not in self._off
        ):
            plural = any(w.tag == "NNS" and w.relation == "nsubj" for w in words[:index])
            return None if plural and token(word) == "their" else Reason.PRONOUN
        if self._labels.has(words, index, served):
            return None
        if is_in(word, TIMES) and Reason.TIME not in self._off:
            return None if self._labels.is_the_period(word, facts) else Reason.TIME
        claim = claim_of(words, index) or (Reason.VALUE if token(word) in self._values else None)
        if (
            claim is Reason.UNIT
            and any(self.usage.share(lemma_of(word), f) >= thresholds.ALWAYS for f in served)
            and token(word).isalpha()
        ):
            return None  # the figure matched as it stands, so other units are slips
        if claim and claim not in self._off:
            return claim
        if not served:
            return Reason.NO_FACT
        if all(map(is_remark, served)):  # with no fact to put, other words say other things
            return Reason.UNEXPLAINED
        if not flat and Reason.CLASS not in self._off and is_class(words, index, self._subject):
            usual = self._subjects.is_usual_class(
                word, served, lambda f: not self._rarity(word, f, True)
            )
            return None if usual else Reason.CLASS
        read = {name for fact in facts for name in fields_of(fact)}
        bound = any(read.isdisjoint(c.inputs) for c in word.verdict.conditions)
        if bound and all(self.usage.share(lemma_of(word), f) < _COMMON for f in served):
            return Reason.UNEXPLAINED  # it goes with other things, so it is no mere synonym
        free = (f for f in served if self._is_free(words, index, roles, f, flat))
        faults = [self._rarity(word, fact, word.tag[:2] in ("NN", "JJ")) for fact in free]
        return None if None in faults else next(iter(faults), Reason.UNEXPLAINED)

    def _rarity(self, word: Word, fact: str, strictly: bool) -> Reason | None:
        key, usage = lemma_of(word), self.usage
        if self._profile.by_type and len(usage.beside[key, fact]) < 0.01 * len(
            usage.evidence.facts
        ):
            return Reason.RARE  # a type says nothing of a value's role: "a general of {gpe}"
        if usage.is_narrative(key, fact):
            return Reason.UNEXPLAINED
        borrowed = Reason.BORROWED not in self._off and usage.is_borrowed(key, fact)
        return usage.rarity(key, fact, strictly) or (Reason.BORROWED if borrowed else None)

    def _is_free(self, words: list[Word], index: int, roles: Roles, fact: str, flat: bool) -> bool:
        usage, word = self.usage, words[index]
        key, head = lemma_of(word), head_of(words, index)
        if flat:
            return usage.share(key, fact) >= (
                thresholds.SLIP
                if usage.is_cue(key, fact) and _opens(words, index)
                else thresholds.RELIABLE
            )
        if is_superlative(word):  # if the noun always has one, the field is the highest of its kind
            return self._ranked[head] >= thresholds.CUE * usage.words[head] > 0
        if roles.core[index] and not _stands_apart(words, index, roles):
            return usage.core[key, fact] >= 0.4 * len(
                usage.serving[key, fact]
            )  # else a wrong parse
        # A modifier is part of its noun if the noun hardly occurs without it: "operating margin".
        nominal = word.head >= 0 and (words[word.head].slot or words[word.head].tag[:2] == "NN")
        always = usage.under[head, key, fact] >= thresholds.CUE * len(usage.serving[head, fact])
        near = abs(word.head - index) <= 2 or not roles.core[word.head]
        # So is anything that its head never occurs without: "watched the match".
        bound = usage.under[head, key, fact] >= thresholds.EXACT * len(usage.serving[head, fact])
        bound = bound and word.head >= 0 and not words[word.head].slot
        return (bound or (bool(nominal) and near and always)) and usage.share(key, fact) >= _COMMON


def _joined(words: list[Word]) -> set[str]:
    """The slots that are listed with another, so that what is said of one is said of both."""
    pairs = (
        (word, words[word.head])
        for index, word in enumerate(words)
        if word.relation == "conj" and tree.subject_of(words, index) is None  # else a new clause
    )
    return {slot.key for a, b in pairs if a.slot and b.slot for slot in (a.slot, b.slot)}


def _denies_its_rule(word: Word) -> bool:
    """Whether a word says that two figures are level, where all its tests say that they differ."""
    tests = [c for c in word.verdict.conditions if len(c.inputs) == 2 or c.right == "0"]
    stating = any(" ~ " in fact for fact in word.verdict.says)
    level = word.tag == "JJ" and is_in(word, english.LEVEL) and stating
    return level and bool(tests) and all(c.operator in "<>" and "abs(" not in c.left for c in tests)


def _whole_names(words: list[Word], faults: dict[int, Reason]) -> Iterator[int]:
    """A part of a name is another name, so the words beside one at fault go with it."""
    for named, group in groupby(range(len(words)), lambda n: tree.is_name(words, n)):
        run = list(group)
        if named and any(faults.get(index) is Reason.NAME for index in run):
            yield from run


def _opens(words: list[Word], index: int) -> bool:
    """Whether a word is the only one before a slot, and so that slot's label."""
    posts = [word for word in words if word.slot or is_content(word)]
    place = posts.index(words[index])
    return all(w.slot for w in posts[max(0, place - 1) : place]) and any(
        w.slot for w in posts[place + 1 : place + 2]
    )


def _stands_apart(words: list[Word], index: int, roles: Roles) -> bool:
    """An object or an adjective with no fact under it is as much a claim as a modifier is."""
    word = words[index]
    if relation(word) in ("obj", "iobj", "xcomp", "ccomp") and not roles.leads[index]:
        return True
    complements = children(words, index, "obl", "nmod", "xcomp", "advcl")
    bare = not word.verdict.conditions and not any(roles.leads[n] for n in complements)
    return word.tag.startswith("JJ") and bare
