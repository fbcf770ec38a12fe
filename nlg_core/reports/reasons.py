"""Why wording is held back. Each reason has an id, by which a project can switch its check off."""

from collections.abc import Iterable
from enum import Enum

from nlg_core.errors import InputError


class Reason(Enum):
    """The id is the name in lower case. The value follows the word at fault, or "it"."""

    UNEXPLAINED = "is a claim that nothing in the record predicts"
    FIGURE = "is a figure or date that no formula explains"
    NAME = "is a name from the old text"
    NO_FACT = "states no field"
    RARE = "is too rare to trust"
    TIED = "is tied to a few entities or periods"
    CONTRADICTED = "has conditions that its own records don't meet"
    REPLAY = "would stand where held-out writers chose its rival"
    NO_ANTECEDENT = "points back at something that no template says"

    PRONOUN = "gives a gender or a number that no field records"
    TIME = "refers to a time that no field records"
    NEGATION = "denies or qualifies something that no condition covers"
    COMPARISON = "compares, but no condition for it was found"
    JUDGEMENT = "is a judgement"
    UNIT = "is not the unit that this figure always has"
    VALUE = "is a value that the record may not have"
    CLASS = "puts the subject in a class that no field records"
    BORROWED = "is the wording of another field"
    BEARER = "is seldom what this field is said of"
    FRAGMENT = "lacks a subject or a finite verb, which sentences of its kind have"
    MARKS = "has a stray mark or word"
    AGREEMENT = "gives the subject a plural verb, which most texts don't"
    TWICE = "says a field twice"
    UNFAMILIAR = "has a run of words that hardly anyone used"

    @property
    def id(self) -> str:
        return self.name.lower()


# The checks that rest on English, where the first group rests on the corpus's evidence alone.
SPECIAL = list(Reason)[list(Reason).index(Reason.PRONOUN) :]


def require_special(ids: Iterable[str]) -> None:
    """Raise `InputError` unless each is the id of a check that can be switched off."""
    known = [reason.id for reason in SPECIAL]
    for unknown in (name for name in ids if name not in known):
        raise InputError(f"reports.checks_off has '{unknown}'. The checks are: {', '.join(known)}.")


class Held(Exception):
    """Some words can't be made a template."""

    def __init__(self, reason: Reason, wording: str = "") -> None:
        super().__init__(f'"{wording}" {reason.value}' if wording else f"it {reason.value}")
        self.reason = reason
