"""Decide whether each literal word may be said: it must be ruled, fixed or free.

A free word is one of the ways to put a fact. It is on the skeleton that states the fact, and many
records, entities and periods have it there. Any other word is a claim of its own, however common.
"""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from nlg_core.reports import bars
from nlg_core.reports.explain.texts import Word
from nlg_core.reports.fields.pairs import is_yardstick, looks_back, name_words
from nlg_core.reports.judge.claims import claim_of, is_class, is_superlative, own_words, spells_out
from nlg_core.reports.judge.roles import Roles, facts_of
from nlg_core.reports.judge.usage import Usage, bearer_of, fields_of, head_of, lemma_of
from nlg_core.reports.language import english
from nlg_core.reports.language.units import SPELLINGS
from nlg_core.reports.lineup import tree
from nlg_core.reports.lineup.tree import children, is_content, is_in, relation, token
from nlg_core.reports.lineup.units import Pattern
from nlg_core.reports.reasons import Reason
from nlg_core.settings.reports import ReportSettings

_BY_A_FIGURE = english.HEDGES | english.UNIT_PARTS
_TIMES = english.PERIODS | english.EARLIER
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
        self._units = {name: name_words(field.unit) for name, field in settings.fields.items()}
        evidence, self._subject = usage.evidence, self._profile.subject
        common = 0.2 * len(evidence.facts)
        self._values = {
            value.lower()
            for name, field in self._profile.fields.items()
            if field.type == "category" and len(evidence.present.get(name, ())) > common
            for value in field.values
        }
        self._classes: Counter[str] = Counter()
        self._ranked: Counter[str] = Counter()  # a noun's uses with a superlative
        for pattern in (pattern for pattern in patterns if not pattern.flat):
            words = pattern.words
            for index in (n for n, word in enumerate(words) if is_content(word)):
                self._ranked[head_of(words, index)] += len(pattern.units) * is_superlative(
                    words[index]
                )
                if not words[index].verdict.ruled and is_class(words, index, self._subject):
                    self._classes[lemma_of(words[index])] += len(pattern.units)

    def judge(self, words: list[Word], flat: bool) -> Judgement:
        """Why each word that may not be said is at fault."""
        roles, faults, fixed = self.usage.roles(words, flat), {}, set()
        facts = sorted({fact for word in words for fact in facts_of(word, self._subject)})
        for index, word in enumerate(words):
            fault = self._misread(words, index, roles) if roles.leads[index] else None
            if is_content(word) and fault in (None, *self._off):
                key = lemma_of(word)
                if word.verdict.predicted or any(self.usage.is_fixed(key, f) for f in facts):
                    fixed.add(index)
                    fault = self._despite_use(words, index, facts)
                elif not word.verdict.ruled:
                    fault = self._fault(words, index, roles, facts, flat)
            if fault and fault not in self._off:
                faults[index] = fault
        return Judgement(roles, faults, fixed - faults.keys())

    def _despite_use(self, words: list[Word], index: int, facts: list[str]) -> Reason | None:
        """What a history can have in every text, and still not show of the next record."""
        word = words[index]
        if word.verdict.says and word.verdict.conditions:
            return None
        if token(word) in english.GENDERED:
            return Reason.PRONOUN
        dated = token(word) in english.DATES and word.text[0].isupper()
        if dated or _YEAR.fullmatch(word.text):
            return Reason.TIME
        if token(word) in english.DEICTIC and not self._looks_back(facts):
            return None if word.lemma in self._labels(facts) else Reason.TIME
        moves = word.tag in tree.FINITE and is_in(word, english.UP | english.DOWN)
        labels = is_in(word, self._labels(facts))
        return Reason.COMPARISON if moves and not word.verdict.conditions and not labels else None

    def _fault(
        self, words: list[Word], index: int, roles: Roles, facts: list[str], flat: bool
    ) -> Reason | None:
        word, served = words[index], sorted(roles.serves[index])
        if (
            token(word) in english.GENDERED | english.PLURAL_PRONOUNS
            and Reason.PRONOUN not in self._off
        ):
            plural = any(w.tag == "NNS" and w.relation == "nsubj" for w in words[:index])
            return None if plural and token(word) == "their" else Reason.PRONOUN
        if self._is_label(words, index, served):
            return None
        if is_in(word, _TIMES) and Reason.TIME not in self._off:
            return None if self._is_the_period(word, facts) else Reason.TIME
        claim = claim_of(words, index) or (Reason.VALUE if token(word) in self._values else None)
        if (
            claim is Reason.UNIT
            and any(self.usage.share(lemma_of(word), f) >= bars.ALWAYS for f in served)
            and token(word).isalpha()
        ):
            return None  # the figure matched as it stands, so other units are slips
        if claim and claim not in self._off:
            return claim
        if not served:
            return Reason.NO_FACT
        if not flat and Reason.CLASS not in self._off and is_class(words, index, self._subject):
            return None if self._is_usual_class(words, index, served) else Reason.CLASS
        free = (f for f in served if self._is_free(words, index, roles, f, flat))
        faults = [self._rarity(word, fact, word.tag[:2] in ("NN", "JJ")) for fact in free]
        return None if None in faults else next(iter(faults), Reason.UNEXPLAINED)

    def _rarity(self, word: Word, fact: str, strictly: bool) -> Reason | None:
        key, usage = lemma_of(word), self.usage
        if self._profile.by_type and len(usage.beside[key, fact]) < 0.01 * len(
            usage.evidence.facts
        ):
            return Reason.RARE  # a type says nothing of a value's role: "a general of {gpe}"
        borrowed = Reason.BORROWED not in self._off and usage.is_borrowed(key, fact)
        return usage.rarity(key, fact, strictly) or (Reason.BORROWED if borrowed else None)

    def _is_free(self, words: list[Word], index: int, roles: Roles, fact: str, flat: bool) -> bool:
        usage, word = self.usage, words[index]
        key, head = lemma_of(word), head_of(words, index)
        if flat:
            return usage.share(key, fact) >= (
                bars.SLIP if usage.is_cue(key, fact) and _opens(words, index) else bars.RELIABLE
            )
        if is_superlative(word):  # if the noun always has one, the field is the highest of its kind
            return self._ranked[head] >= bars.CUE * usage.words[head] > 0
        if roles.core[index] and not _stands_apart(words, index, roles):
            return usage.core[key, fact] >= 0.4 * len(
                usage.serving[key, fact]
            )  # else a wrong parse
        # A modifier is part of its noun if the noun hardly occurs without it: "operating margin".
        nominal = word.head >= 0 and (words[word.head].slot or words[word.head].tag[:2] == "NN")
        always = usage.under[head, key, fact] >= bars.CUE * len(usage.serving[head, fact])
        near = abs(word.head - index) <= 2 or not roles.core[word.head]
        return bool(nominal) and near and always and usage.share(key, fact) >= 0.15

    def _labels(self, facts: list[str]) -> set[str]:
        units = (self._units.get(name, set()) for fact in facts for name in fields_of(fact))
        return set[str]().union(*map(own_words, facts), *units)

    def _is_label(self, words: list[Word], index: int, served: list[str]) -> bool:
        """Whether a word names a field or its unit, or belongs to a figure or a comparison."""
        word, near = words[index], words[max(0, index - 2) : index + 3]
        if is_in(word, _BY_A_FIGURE) and any(map(tree.is_digit_slot, near)):
            return True
        if token(word) == "than":
            return any(w.verdict.ruled for w in words[:index])
        if self._profile.by_type:  # then the names of fields are ours, not the writers'
            return False
        labels = self._labels(
            [fact for fact in served if "|" not in fact or token(word) not in SPELLINGS]
        )
        if any(is_yardstick(name) for fact in served for name in fields_of(fact)):
            labels |= english.YARDSTICKS
        labels |= name_words(self._subject or "") - _TIMES if not word.entity else set()
        unit = SPELLINGS.get(token(word)) in {SPELLINGS.get(label, "") for label in labels}
        joined = index > 1 and token(words[index - 1]) == "-" and is_in(words[index - 2], labels)
        joined = joined and self.usage.words[lemma_of(word)] >= bars.FEWEST  # "best-selling"
        return (
            is_in(word, labels)
            or unit
            or joined
            or spells_out(words, index, labels - english.YARDSTICKS)
        )

    def _looks_back(self, facts: list[str]) -> bool:
        return any(looks_back(name) for fact in facts for name in fields_of(fact))

    def _is_the_period(self, word: Word, facts: list[str]) -> bool:
        """Last year's figure may have "a year earlier", and weekly notes "the week"."""
        if is_in(word, english.EARLIER):
            return self._looks_back(facts)
        uses = {
            p: sum(len(self.usage.beside.get((p, f), ())) for f in facts) for p in english.PERIODS
        }
        return uses.get(word.lemma, 0) >= max(2, 0.5 * max(uses.values()))

    def _is_usual_class(self, words: list[Word], index: int, served: list[str]) -> bool:
        """In "the margin was", the noun is the field's label. "The company" is any subject."""
        word, key, usage = words[index], lemma_of(words[index]), self.usage
        spread = [fact for fact in served if not self._rarity(word, fact, True)]
        if relation(word) == "nsubj" and (
            word.lemma in english.GENERAL_NOUNS or any(usage.is_cue(key, f) for f in spread)
        ):
            return bool(spread)
        rivals = sum(
            n
            for other, n in self._classes.items()
            if other == key or not any(usage.is_cue(other, f) for f in served)
        )
        return bool(spread) and self._classes[key] >= 0.55 * rivals

    def _misread(self, words: list[Word], index: int, roles: Roles) -> Reason | None:
        """ "{ground} has {members} members" gives the subject's figure to another value."""
        usage, bearer = self.usage, bearer_of(words, index)
        if not bearer or not (self._subject or self._profile.by_type):
            return None
        for fact in roles.serves[index] - {bearer}:
            total = len(usage.stating[fact])
            if bearer != f"{{{self._subject}}}":
                rare = usage.bearers[bearer, fact] < 0.1 * total
                own = fields_of(bearer) & fields_of(fact) or f"{{{self._subject}}}" in map(
                    token, words[index:]
                )
                if rare and not own:
                    return Reason.BEARER
            elif (
                _is_named_as(words, index, fact)
                and usage.under[lemma_of(words[index]), fact, fact] < 0.5 * total
            ):
                return Reason.BEARER  # "{club} is the sponsor of {sponsor}"
        return None


def _is_named_as(words: list[Word], index: int, fact: str) -> bool:
    """Whether a word is the last of a field's name, and the noun of "is a" or "is the"."""
    word, last = words[index], re.findall(r"[^\W\d_]+", fact.lower())[-1:]
    if not word.tag.startswith("NN") or word.lemma in english.KINDS or not is_in(word, set(last)):
        return False
    return any(
        token(words[n + 1]) in ("a", "the") for n in children(words, index, "cop") if n < index
    )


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
