"""Find the skeleton of a sentence: the words that hold its statements of fields together."""

from dataclasses import dataclass

from nlg_core.reports.align.texts import Word
from nlg_core.reports.templates.tree import ancestors, relation

# Dependents that a word can't do without.
_BOUND = frozenset({"nsubj", "csubj", "obj", "iobj", "xcomp", "ccomp", "cop", "aux", "expl"})
_BOUND |= {"case", "mark", "fixed", "cc", "det"}
# What stands under one of these is a statement of its own, and says nothing for the words above.
_APART = frozenset({"conj", "advcl", "parataxis"})


@dataclass(slots=True)
class Roles:
    """For each word of a sentence:"""

    core: list[bool]  # it leads to a slot or a vouched word, or such a word needs it
    leads: list[bool]  # the first of those two
    serves: list[set[str]]  # the fields whose statement it is part of
    compares: list[set[str]]  # likewise, the comparisons


def find_roles(words: list[Word], informing: list[bool]) -> Roles:
    """`informing` marks the slots that state their field."""
    size = len(words)
    roles = Roles([False] * size, [False] * size, [set() for _ in words], [set() for _ in words])
    for index, word in enumerate(words):
        if not (word.slot or word.says or (word.vouched and word.compares)):
            continue
        stated = word.slot.expression if word.slot and informing[index] else word.says
        path, aside = ancestors(words, index), False
        for place in path:
            roles.core[place] = roles.leads[place] = True
        for place in path:
            if stated:
                roles.serves[place].add(stated)
            elif word.compares:
                roles.compares[place].add(word.compares)
            link = relation(words[place])
            aside = aside or link in ("acl", "appos")
            verbal = words[place].head >= 0 and words[words[place].head].tag.startswith("VB")
            # "X, which is 3rd, dominated": the verb gains nothing from an aside in its subject.
            if (link in _APART and (verbal or place != index)) or (link == "nsubj" and aside):
                break
    for index in sorted(range(size), key=lambda n: len(ancestors(words, n))):
        word = words[index]
        if word.head < 0:
            continue
        particle = word.relation == "compound:prt" or (
            word.relation == "nmod:poss" and word.tag == "PRP$"
        )
        roles.core[index] |= roles.core[word.head] and (relation(word) in _BOUND or particle)
        inherits = not roles.leads[index] or relation(word) in _BOUND
        if inherits and not roles.serves[index] and not roles.compares[index]:
            roles.serves[index] = roles.serves[word.head]
            roles.compares[index] = roles.compares[word.head]
    return roles


def flat_roles(words: list[Word], informing: list[bool]) -> Roles:
    """Where the tree means little, nothing is skeleton, and a word serves the slots around it."""
    stated = [(n, w.slot.expression) for n, w in enumerate(words) if w.slot and informing[n]]
    serves = [
        {*[f for n, f in stated if n < index][-1:], *[f for n, f in stated if n >= index][:1]}
        | ({word.says} - {""})
        for index, word in enumerate(words)
    ]
    return Roles([False] * len(words), [False] * len(words), serves, [set() for _ in words])
