"""Compare a text with what the bank itself writes of its record."""

from collections.abc import Iterator, Sequence
from functools import cached_property

from nlg_core.reports.check.verify.binding import Binder
from nlg_core.reports.check.verify.mismatches import Mismatch
from nlg_core.reports.check.verify.slots import Slots, expression_of
from nlg_core.reports.check.verify.tokens import Sentence, key_of, shape_of
from nlg_core.reports.fields.facts import View


class OwnReport:
    """This needs no history, so it also serves for what a person wrote in a template."""

    def __init__(self, text: str, views: Sequence[View], binder: Binder, slots: Slots) -> None:
        self.text, self._views, self._binder, self._slots = text, views, binder, slots
        self._key = f" {key_of(text)} "
        self._shape = shape_of(self._key)

    @cached_property
    def sentences(self) -> list[Sentence]:
        """As a draft's are read."""
        return self._binder.read(self.text, self._views)

    def has(self, written: str) -> bool:
        """Whether it has this very sentence."""
        return _is_among(key_of(written), self._key)

    def compare(self, written: str, sentence: Sentence) -> list[Mismatch] | None:
        """The wrong figures of a sentence that it has but for its figures. None for any other."""
        if not _is_among(shape_of(key_of(written)), self._shape):
            return None
        shape = [shape_of(token.key) for token in sentence]
        alike = [own for own in self.sentences if [shape_of(t.key) for t in own] == shape]
        return list(self._differences(sentence, alike[0])) if len(alike) == 1 else None

    def _differences(self, sentence: Sentence, own: Sentence) -> Iterator[Mismatch]:
        for token, right in zip(sentence, own, strict=True):
            if token.key != right.key and token.matches.keys().isdisjoint(right.matches):
                key, facts = min(right.matches, default=""), self._views[0].facts
                sure = bool(key) and not self._slots.may_be_meant(key, token, facts)
                expected = self.text[right.start : right.end]
                yield Mismatch(token, key and expression_of(key), expected, sure)


def _is_among(sentence: str, text: str) -> bool:
    """Whether a sentence is a whole one of a text. Both are keys, the text between spaces."""
    at = text.find(f" {sentence} ")
    ends = sentence[-1] in ".!?" or at + len(sentence) + 2 == len(text)
    return at >= 0 and ends and (not at or text[at - 1] in ".!?")
