"""The five tests of a template, and the reasons for which it can fail each."""

from collections.abc import Iterable
from enum import Enum, StrEnum
from typing import NamedTuple

from nlg_core.errors import InputError


class Test(StrEnum):
    """A template is admitted if it passes all of these."""

    __test__ = False  # for pytest

    SLOT = "slot"
    JOIN = "join"
    PHRASE = "phrase"
    SYNONYM = "synonym"
    SCOPE = "scope"


class Reason(Enum):
    """The id is the name in lower case. The value follows the wording at fault, or "it"."""

    PLACE = "is not what writers mostly put in that place"
    SEAM = "joins words as no writers did"
    STUMP = "leaves out words that the rest needs"
    UNEXPLAINED = "is a claim that nothing in the record predicts"
    FIGURE = "is a figure or date that no formula explains"
    NAME = "is a name from the old text"
    ROW = "is said of only some child rows, and nothing in the record tells which"
    NO_FACT = "states no field"
    RARE = "is too rare to trust"
    TIED = "is tied to a few entities or periods"
    SYNONYM = "is one of several wordings, and may not mean the same as the others"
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
    MARKS = "has a stray mark or word, or lacks a comma"
    AGREEMENT = "has a singular or a plural verb where most texts have the other"
    TWICE = "says a field twice"
    UNFAMILIAR = "has a run of words that hardly anyone used"

    @property
    def id(self) -> str:
        return self.name.lower()

    @property
    def test(self) -> Test:
        """The test that a template fails for this reason."""
        return next((test for test, ids in _TESTS.items() if self.id in ids.split()), Test.PHRASE)


_TESTS = {
    Test.SLOT: "place bearer",
    Test.JOIN: "seam stump no_antecedent fragment marks agreement twice unfamiliar",
    Test.SYNONYM: "synonym",
    Test.SCOPE: "contradicted",
}

# The checks that rest on English, where the first group rests on the corpus's evidence alone.
SPECIAL = list(Reason)[list(Reason).index(Reason.PRONOUN) :]


def require_special(ids: Iterable[str]) -> None:
    """Raise `InputError` unless each is the id of a check that can be switched off."""
    known = [reason.id for reason in SPECIAL]
    for unknown in (name for name in ids if name not in known):
        raise InputError(f"reports.checks_off has '{unknown}'. The checks are: {', '.join(known)}.")


class Fault(NamedTuple):
    """Why a template fails a test, and the wording at fault if it is not the whole."""

    reason: Reason
    wording: str = ""

    def __str__(self) -> str:
        return (
            f'"{self.wording}" {self.reason.value}' if self.wording else f"it {self.reason.value}"
        )
