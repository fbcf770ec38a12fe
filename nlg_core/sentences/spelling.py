"""How the word models spell a word: names, numbers and rare words stand as their classes."""

import re
from collections.abc import Container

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


def spell(word: str, tag: str, known: Container[str]) -> str:
    """A single word that is not a name."""
    if word[0].isdigit():
        return number_class(word)
    return word.lower() if word.lower() in known else f"<{tag}>"


def spell_unit(unit: Unit, known: Container[str]) -> list[str]:
    """The words of a unit, or its class if it is a name."""
    if unit.tag.startswith("NNP"):
        return [name_class(unit.pos)]
    return [spell(word, unit.tag, known) for word in unit.word.split()]
