"""A word with the slots on either side of it, which is how its conditions are studied.

"Beat" in "{home} beat {away}" and in "{away} beat {home}" has opposite conditions.
"""

from collections.abc import Mapping, Sequence

from nlg_core.reports.align.texts import Word
from nlg_core.reports.language import english
from nlg_core.reports.language.expressions import inputs
from nlg_core.reports.templates.tree import is_content, token

Key = tuple[str, str, str]  # what is on the left, the word, what is on the right

_ANY = "*"


def word_keys(words: list[Word], index: int) -> list[Key]:
    """A word's keys, most particular first. Where no slot is near, a word stands in."""
    sides = []
    for side in (_unbracketed(words[:index][::-1], ")"), _unbracketed(words[index + 1 :], "(")):
        clause = next((n for n, w in enumerate(side) if token(w) in (",", "but", "while")), None)
        near = side[:clause]
        found = next((w for w in near if w.slot), None) or next(filter(is_content, near), None)
        sides.append(token(found) if found else "")
    negated = any(token(word) in english.NEGATIONS for word in words[max(0, index - 2) : index])
    word = "not " * negated + token(words[index])
    wider = [(_ANY, word, sides[1]), (sides[0], word, _ANY)]
    return [(sides[0], word, sides[1]), *(key for key in wider if "{" in key[0] + key[2])]


def _unbracketed(words: list[Word], opening: str) -> list[Word]:
    """Without asides in brackets: "Ash (3-1) beat Elm" is about Ash, not its losses."""
    kept, depth = [], 0
    for word in words:
        if word.text == opening or depth:
            depth += 1 if word.text == opening else -(word.text in "()")
        else:
            kept.append(word)
    return kept


def slot_inputs(texts: Sequence[str]) -> set[str]:
    """The facts that the slots among some tokens read."""
    return {name for text in texts if text.startswith("{") for name in inputs(text[1:-1])}


def mirror(key: Key, twins: Mapping[str, str]) -> Key:
    """The same wording, said of the other side."""
    left, right = (f"{{{twins[s[1:-1]]}}}" if s[1:-1] in twins else s for s in key[::2])
    return left, key[1], right
