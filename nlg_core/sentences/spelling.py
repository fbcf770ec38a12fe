"""How the word models spell a word.

Names, numbers and rare words stand as their classes. A verb and the "to" before it are marked, or
"swimming pools" and "to rock music" would vouch for verb phrases.
"""

import re
from collections.abc import Container

from nlg_core.sentences.english import FUNCTION_TAGS
from nlg_core.sentences.templates import Unit

PERSON, PLACE, NAME, YEAR, NUMBER = "<person>", "<place>", "<name>", "<year>", "<number>"

_NAMES = {"PERSON": PERSON, "GPE": PLACE, "LOC": PLACE}
_YEAR = re.compile(r"1\d{3}|20\d\d")


def name_class(entity: str) -> str:
    """The class of a proper noun, given its entity type if it has one."""
    return _NAMES.get(entity, NAME)


def number_class(word: str) -> str:
    """The class of a number in digits."""
    return YEAR if _YEAR.fullmatch(word) else NUMBER


def marked(word: str, tag: str) -> str:
    """A word in lower case, with the mark of a verb if it is one."""
    word = word.lower()
    verbal = tag == "TO" or (tag.startswith("VB") and word not in FUNCTION_TAGS)
    return f"{word}/V" if verbal else word


def spell(word: str, tag: str, known: Container[str]) -> str:
    """A single word that is not a name. `known` holds the marked words that aren't rare."""
    if word[0].isdigit():
        return number_class(word)
    spelled = marked(word, tag)
    return spelled if spelled in known else f"<{tag}>"


def spell_unit(unit: Unit, known: Container[str]) -> list[str]:
    """The words of a unit, or its class if it is a name."""
    if unit.tag.startswith("NNP"):
        return [name_class(unit.pos)]
    return [spell(word, unit.tag, known) for word in unit.word.split()]
