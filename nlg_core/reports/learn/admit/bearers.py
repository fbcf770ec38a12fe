"""The Slot test for a verb's subject: a fact must be said of the thing that has it."""

import re
from collections.abc import Iterator

from nlg_core.reports.language import english
from nlg_core.reports.learn import thresholds
from nlg_core.reports.learn.admit.claims import own_words
from nlg_core.reports.learn.admit.usage import Usage, bearer_of, fields_of, lemma_of
from nlg_core.reports.learn.bind.texts import Word
from nlg_core.reports.learn.sentences.roles import Roles
from nlg_core.reports.learn.sentences.tree import (
    children,
    finite_verb,
    is_content,
    is_in,
    relation,
    subject_of,
    token,
)
from nlg_core.reports.reasons import Reason


class Bearers:
    """The subjects of one corpus's statements."""

    def __init__(self, usage: Usage) -> None:
        self._usage, self._evidence = usage, usage.evidence
        self._subject = usage.evidence.profile.subject

    def misread(self, words: list[Word], roles: Roles) -> Iterator[tuple[int, Reason]]:
        """The verbs that give a fact to the wrong bearer: "{ground} has {members} members"."""
        usage = self._usage
        for index, word in enumerate(words):
            if self._shares_a_label(words, index, roles):
                yield index, Reason.BEARER
            # Where writers often have "the driver and a guard", the fact may be of either.
            alone = relation(word) == "nsubj" and not children(words, index, "conj")
            for fact in roles.serves[index] if alone and is_content(word) else ():
                shared = usage.one_of_several[lemma_of(word), fact]
                if shared >= max(2, thresholds.SELDOM * len(usage.stating[fact])):
                    yield index, Reason.BEARER
        if self._subject or self._evidence.profile.by_type:
            for index in (n for n, leads in enumerate(roles.leads) if leads):
                # A verb with a rule of its own has shown who does it: "{visitors} beat {hosts}".
                if not words[index].verdict.says and self._is_misread(words, index, roles):
                    yield index, Reason.BEARER

    def _shares_a_label(self, words: list[Word], index: int, roles: Roles) -> bool:
        """Whether a second verb has a field's name as subject: "its ground is X and has 9 fans"."""
        word, usage = words[index], self._usage
        second = relation(word) == "conj" and finite_verb(words, index) is not None
        noun = subject_of(words, word.head) if second and subject_of(words, index) is None else None
        if noun is None or words[noun].slot:
            return False
        named = any(
            is_in(words[noun], own_words(f)) for f in roles.serves[word.head] - roles.serves[index]
        )
        return named and any(
            usage.bearers[f"{{{self._subject}}}", fact] >= seldom
            or usage.serving[lemma_of(words[noun]), fact] < max(thresholds.FEWEST, seldom)
            for fact in roles.serves[index]
            if not is_in(words[noun], own_words(fact))
            for seldom in [thresholds.SELDOM * len(usage.stating[fact])]
        )

    def _is_misread(self, words: list[Word], index: int, roles: Roles) -> bool:
        usage, bearer, subject = self._usage, bearer_of(words, index), f"{{{self._subject}}}"
        for fact in roles.serves[index] - {bearer} if bearer else ():
            total = len(usage.stating[fact])
            if bearer != subject:
                own = fields_of(bearer) & fields_of(fact) or subject in map(token, words[index:])
                if usage.bearers[bearer, fact] < thresholds.SELDOM * total and not own:
                    return True
            elif _is_named_as(words, index, fact):  # "{club} is the sponsor of {sponsor}"
                objects = (
                    usage.under[lemma_of(words[index]), fact, fact] - usage.bearers[fact, fact]
                )
                if objects < total / 2:
                    return True
        return False


def _is_named_as(words: list[Word], index: int, fact: str) -> bool:
    """Whether a word is the last of a field's name, and the noun of "is a" or "is the"."""
    word, last = words[index], re.findall(r"[^\W\d_]+", fact.lower())[-1:]
    if not word.tag.startswith("NN") or word.lemma in english.KINDS or not is_in(word, set(last)):
        return False
    copulas = (n for n in children(words, index, "cop") if n < index)
    return any(token(words[n + 1]) in ("a", "the") for n in copulas)
