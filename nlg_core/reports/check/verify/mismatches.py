"""Something in a text that is not what the record has, and the grounds for doubting that it is."""

from collections.abc import Sequence
from typing import NamedTuple

from nlg_core.reports.check.verify.model import Checks
from nlg_core.reports.check.verify.places import words_near
from nlg_core.reports.check.verify.tokens import Sentence, Token
from nlg_core.reports.check.verify.words import is_label, keeps_the_subject, shifts


class Mismatch(NamedTuple):
    """One that is not sure may be about something else."""

    token: Token
    field: str
    expected: str
    is_sure: bool
    grounds: Sequence[str] = ()  # its places or phrases
    about: str = ""  # its key in `Checks.neighbours`
    value: str = ""  # the field's, where it goes by that alone
    is_excused: bool = False  # it may be another way to give the right value

    def unless_usual(self, checks: Checks) -> "Mismatch":
        """One that the history often has is not surely a mistake."""
        habit = name_of_habit(self.token.said, self.field, self.value)
        usual = habit in checks.habits or not checks.exceptions.isdisjoint(self.grounds)
        return self._replace(is_sure=False) if usual else self


def name_of_habit(words: str, field: str, value: str) -> str:
    """As it is stored."""
    return f"{words} for {field} = {value}"


def new_words(
    checks: Checks, sentence: Sentence, token: Token, about: str, facts: tuple[str, ...]
) -> set[str]:
    """Those near a token that the history never had there, and that don't name its facts."""
    new = words_near(sentence, token) - checks.neighbours.get(about, set())
    return {word for word in new if not is_label(word, facts)}


def are_harmless(words: set[str], *, strictly: bool) -> bool:
    """Whether no word shifts the time or, `strictly`, could make a statement of something else."""
    return all(map(keeps_the_subject, words)) if strictly else not any(map(shifts, words))
