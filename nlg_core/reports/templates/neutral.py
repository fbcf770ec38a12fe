"""Whether an ordinary word adds nothing to the statement of a field."""

from nlg_core.reports.align.texts import Word
from nlg_core.reports.language import english
from nlg_core.reports.templates.roles import Roles
from nlg_core.reports.templates.tree import children, is_in, relation, subtree, token
from nlg_core.reports.templates.usage import (
    ALWAYS,
    Usage,
    head_key,
    is_superlative,
    key_of,
    own_words,
)

_USUAL_WITHOUT_A_TREE = 0.7


def is_neutral(
    usage: Usage, words: list[Word], index: int, roles: Roles, field: str, flat: bool
) -> bool:
    """By its place in the sentence, and how regularly the corpus has it there."""
    word, head = words[index], head_key(words, index)
    uses = usage.uses(key_of(word), field)
    if flat:
        return uses >= _USUAL_WITHOUT_A_TREE * usage.statements(field)
    if is_superlative(word):
        # If the noun always has one ("top", "largest"), the field is the highest of its kind.
        return usage.ranked[head, field] >= ALWAYS * usage.uses(head, field) > 0
    if roles.core[index] and not _is_free(words, index, roles):
        return usage.core[key_of(word), field] >= 0.4 * uses  # else this parse is the odd one
    return _is_fixed(usage, words, index, roles, field) or _identifies(
        usage, words, index, roles, field
    )


def _is_free(words: list[Word], index: int, roles: Roles) -> bool:
    """An object or an adjective with no slot under it is as much a claim as a modifier is."""
    word = words[index]
    if relation(word) in ("obj", "iobj", "xcomp", "ccomp") and not roles.leads[index]:
        return True
    complements = children(words, index, "obl", "nmod", "xcomp", "advcl")
    return (
        word.tag.startswith("JJ")
        and not word.conditions
        and not any(roles.leads[n] for n in complements)
    )


def _is_fixed(usage: Usage, words: list[Word], index: int, roles: Roles, field: str) -> bool:
    """Whether the field, or the noun that the word stands by, hardly occurs without it."""
    word, total = words[index], usage.statements(field)
    uses, head = usage.uses(key_of(word), field), head_key(words, index)
    if total >= 2 and uses >= ALWAYS * total:
        return True
    if word.head < 0 or not (words[word.head].slot or words[word.head].tag.startswith("NN")):
        return False
    near = (
        relation(word) in ("compound", "goeswith")
        or abs(word.head - index) <= 2
        or not roles.core[word.head]
    )
    always = usage.under[head, key_of(word), field] >= ALWAYS * usage.uses(head, field)
    return near and always and uses >= 0.15 * total


def _identifies(usage: Usage, words: list[Word], index: int, roles: Roles, field: str) -> bool:
    """Whether a phrase is what tells which figure this is: "led 1-0 at the break"."""
    word, total = words[index], usage.statements(field)
    is_figure = any(token(w) == f"{{{field}}}" and w.text[0].isdigit() for w in words)
    needed = usage.bare[field] <= 0.15 * total and usage.uses(key_of(word), field) >= 0.2 * total
    if not (is_figure and needed and usage.is_cue(word, field)):
        return False
    named = any(is_in(words[n], own_words(field)) for n in subtree(words, index))
    core = (w for n, w in enumerate(words) if roles.core[n] and not is_in(w, english.UNIT_PARTS))
    nouns = (w for w in core if w.tag.startswith("NN") and not w.slot)
    return named or not any(usage.is_cue(noun, field) for noun in nouns)
