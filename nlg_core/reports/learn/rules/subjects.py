"""What a sentence makes of its subject: the class that it puts it in, and whose facts it gives."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from functools import cache

from nlg_core.reports.language import english
from nlg_core.reports.learn.bind.texts import Word
from nlg_core.reports.learn.rules.claims import is_class
from nlg_core.reports.learn.rules.labels import Facts
from nlg_core.reports.learn.rules.roles import Roles
from nlg_core.reports.learn.rules.usage import Usage, bearer_of, fields_of, lemma_of
from nlg_core.reports.learn.sentences.tree import children, is_content, is_in, relation, token
from nlg_core.reports.learn.sentences.units import Pattern


class Subjects:
    """The habits of one corpus."""

    def __init__(self, patterns: Sequence[Pattern], usage: Usage) -> None:
        self._usage, self._profile = usage, usage.evidence.profile
        self._classes: Counter[str] = Counter()
        for pattern in (pattern for pattern in patterns if not pattern.flat):
            for index, word in enumerate(words := pattern.words):
                free = is_content(word) and not word.verdict.ruled
                if free and is_class(words, index, self._profile.subject):
                    self._classes[lemma_of(word)] += len(pattern.units)
        self._leads = cache(self._leads_its_rivals)

    def is_usual_class(self, word: Word, served: Facts, is_spread: Callable[[str], bool]) -> bool:
        """In "the margin was", the noun is the field's label. "The company" is any subject."""
        key, spread = lemma_of(word), list(filter(is_spread, served))
        cue = any(self._usage.is_cue(key, fact) for fact in spread)
        general = relation(word) == "nsubj" and (cue or word.lemma in english.GENERAL_NOUNS)
        return bool(spread) and (general or self._leads(key, served))

    def _leads_its_rivals(self, key: str, served: Facts) -> bool:
        rivals = sum(
            uses
            for other, uses in self._classes.items()
            if other == key or not any(self._usage.is_cue(other, fact) for fact in served)
        )
        return self._classes[key] >= 0.55 * rivals

    def is_misread(self, words: list[Word], index: int, roles: Roles) -> bool:
        """Whether a fact is given to the wrong bearer: "{ground} has {members} members"."""
        usage, bearer, subject = (
            self._usage,
            bearer_of(words, index),
            f"{{{self._profile.subject}}}",
        )
        if not bearer or not (self._profile.subject or self._profile.by_type):
            return False
        for fact in roles.serves[index] - {bearer}:
            total = len(usage.stating[fact])
            if bearer != subject:
                own = fields_of(bearer) & fields_of(fact) or subject in map(token, words[index:])
                if usage.bearers[bearer, fact] < 0.1 * total and not own:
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
    return any(
        token(words[n + 1]) in ("a", "the") for n in children(words, index, "cop") if n < index
    )
