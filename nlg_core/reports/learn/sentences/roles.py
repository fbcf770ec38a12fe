"""Find the skeleton of a sentence: the words that hold its statements of facts together."""

from dataclasses import dataclass
from functools import cache

from nlg_core.reports.learn.bind.texts import Word
from nlg_core.reports.learn.sentences.tree import ancestors, relation

# Dependents that a word can't do without.
_BOUND = frozenset({"nsubj", "csubj", "obj", "iobj", "xcomp", "ccomp", "cop", "aux", "expl"})
_BOUND |= {"case", "mark", "fixed", "cc", "det"}
# What stands under one of these is a statement of its own, and says nothing for the words above.
_APART = frozenset({"conj", "advcl", "parataxis"})


@dataclass(slots=True)
class Roles:
    """For each word of a sentence:"""

    core: list[bool]  # it leads to a slot or a statement, or such a word needs it
    leads: list[bool]  # the first of those two
    serves: list[set[str]]  # the facts whose statement it is part of


def facts_of(word: Word, subject: str | None) -> tuple[str, ...]:
    """What a word states, where a field is in braces. Naming the subject states nothing."""
    if word.slot:
        return () if word.slot.expression == subject else (word.slot.key,)
    return _as_facts(word.verdict.says) if word.verdict.says else ()


@cache
def _as_facts(says: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(f if f[0] == "'" or " ~ " in f else f"{{{f}}}" for f in says)


def find_roles(words: list[Word], subject: str | None, flat: bool) -> Roles:
    """Where the tree means little, nothing is skeleton, and a word serves the facts around it."""
    size, stated = len(words), [facts_of(word, subject) for word in words]
    roles = Roles([False] * size, [False] * size, [set() for _ in words])
    if flat:
        for index, serves in enumerate(roles.serves):
            for side in (stated[:index][::-1], stated[index:]):
                serves.update(next(filter(None, side), ()))
        return roles
    for index, word in enumerate(words):
        if word.slot or stated[index]:
            _lead_up(words, index, stated[index], roles)
    for index in sorted(range(size), key=lambda n: len(ancestors(words, n))):
        word = words[index]
        if word.head < 0:
            continue
        particle = word.relation == "compound:prt" or word.tag == "PRP$"
        roles.core[index] |= roles.core[word.head] and (relation(word) in _BOUND or particle)
        if (not roles.leads[index] or relation(word) in _BOUND) and not roles.serves[index]:
            roles.serves[index] = roles.serves[word.head]
    return roles


def _lead_up(words: list[Word], index: int, facts: tuple[str, ...], roles: Roles) -> None:
    path, aside = ancestors(words, index), False
    for place in path:
        roles.core[place] = roles.leads[place] = True
    for place in path:
        roles.serves[place].update(facts)
        link = relation(words[place])
        aside = aside or link in ("acl", "appos")
        verbal = words[place].head >= 0 and words[words[place].head].tag.startswith("VB")
        # "X, which is 3rd, dominated": the verb gains nothing from an aside in its subject.
        if (link in _APART and (verbal or place != index)) or (link == "nsubj" and aside):
            break
