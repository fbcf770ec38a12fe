"""Read a text of the history as a draft would be read."""

from collections.abc import Iterator
from typing import NamedTuple, Self

from nlg_core.reports.check.verify.binding import Binder
from nlg_core.reports.check.verify.slots import general
from nlg_core.reports.check.verify.tokens import DATE, NAME, TIME, Sentence, Token
from nlg_core.reports.fields.facts import View, views
from nlg_core.reports.fields.profile import Profile
from nlg_core.reports.learn.bind.texts import Text


class Past(NamedTuple):
    """The `slot` of each value is the learner's, until the text is judged."""

    sentences: list[Sentence]
    views: list[View]

    @classmethod
    def read(cls, text: Text, binder: Binder, profile: Profile) -> Self:
        """From its bound words."""
        written, keys, paragraph = "", {}, 0
        for sentence in text.sentences:
            written += "\n\n" if sentence.paragraph != paragraph else ""
            paragraph = sentence.paragraph
            for word in sentence.words:
                written += " " * word.space
                if word.slot:
                    keys[len(written)] = general(word.slot, profile).key
                written += word.text
        seen = views(text.facts, profile)
        past = cls(binder.read(written, seen), seen)
        for _, token in past.tokens():
            token.slot = keys.get(token.start, "") if token.kind else ""
            # A figure may match by luck. A name or a date doesn't, wherever it stands.
            if token.kind in (NAME, DATE, TIME) and token.slot not in token.matches:
                token.slot = min(token.matches, default=token.slot)
        return past

    def tokens(self) -> Iterator[tuple[Sentence, Token]]:
        """Each with its sentence."""
        return ((sentence, token) for sentence in self.sentences for token in sentence)
