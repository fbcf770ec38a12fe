"""Nouns that say what kind of thing the subject is: "is a dessert", "the cottage".

Such a noun is on the skeleton, but is true only if every subject is of that kind.
"""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from nlg_core.reports.align.texts import Word
from nlg_core.reports.language import english
from nlg_core.reports.templates.tree import children, is_content, relation, token
from nlg_core.reports.templates.units import Pattern
from nlg_core.reports.templates.usage import ALWAYS, Usage, key_of

_MOST = 0.55


def is_class(words: list[Word], index: int, subject: str | None) -> bool:
    """Whether a word is such a noun. "A member of {club}" is a relation, and is not."""
    word, name = words[index], f"{{{subject}}}"
    if not is_content(word) or not word.tag.startswith("NN") or word.lemma in english.EMPTY_NOUNS:
        return False
    if _follows_is_a(words, index):
        return True
    modifiers = children(words, index, "nmod")
    if any(token(words[case]) == "of" for n in modifiers for case in children(words, n, "case")):
        return False
    kin = {token(words[n]): relation(words[n]) for n in children(words, index)}
    if name in kin:
        return kin[name] in ("nsubj", "appos")
    if word.head >= 0 and token(words[word.head]) == name:
        return relation(word) in ("appos", "compound")
    return bool(kin.keys() & {"the", "this"}) and relation(word) == "nsubj" and word.tag == "NN"


def _follows_is_a(words: list[Word], index: int) -> bool:
    """By the words alone, since a parser often loses the subject of a long sentence."""
    before = [token(word) for word in words[:index] if not word.slot and not is_content(word)]
    goes_on = any(
        w.tag.startswith("NN") or token(w) in ("of", "in", "-")
        for w in words[index + 1 : index + 2]
    )
    return before[-2:] in (["is", "a"], ["was", "a"]) and not goes_on and "there" not in before


def common_classes(patterns: Sequence[Pattern], usage: Usage) -> set[str]:
    """The nouns that writers use for any subject, like "the company"."""
    evidence, uses = usage.evidence, defaultdict[str, list[int]](list)
    for pattern in patterns:
        words = pattern.words
        found = [n for n in range(len(words)) if is_class(words, n, evidence.profile.subject)]
        roles = usage.roles(words, pattern.flat) if found else None
        for index in found:
            if roles and roles.core[index] and roles.serves[index]:
                uses[key_of(words[index])] += pattern.units
    labels = {key for (key, _), n in usage.beside.items() if n >= ALWAYS * usage.words[key]}
    everyone, common = np.flatnonzero(evidence.kinds == 0), set()
    for key, units in uses.items():
        rows = evidence.rows(units)
        rivals = sum(
            len(found) for other, found in uses.items() if other == key or other not in labels
        )
        usual = len(units) >= _MOST * rivals or len(rows) >= _MOST * len(everyone)
        if usual and not evidence.is_tied(rows, everyone, strictly=True):
            common.add(key)
    return common
