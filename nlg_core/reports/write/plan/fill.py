"""Compile laid-out pieces into fixed text and phrases, which join up to a record's text."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from typing import Any, NamedTuple

from nlg_core.reports.fields.facts import View
from nlg_core.reports.fields.profile import Profile
from nlg_core.reports.language.phrases import Pair, Phrase, Single
from nlg_core.reports.language.template import Slot
from nlg_core.reports.write.plan.layout import Piece
from nlg_core.reports.write.plan.terms import Place, read_span, read_terms, sentences_of

Phrases = dict[Hashable, Any]
"""What plans share: the phrase of each term or span, and the parts of each sentence."""


class Part(NamedTuple):
    """Fixed text, and the phrase after it."""

    fixed: str
    phrase: Phrase
    view: int  # of the record, which the phrase reads


Shown = Callable[[Part, int], str]
"""What stands in place of one of a phrase's values."""


class Line:
    """A paragraph or a heading. Its text is each part's, and then the tail."""

    def __init__(self, pieces: Sequence[Piece], profile: Profile, shared: Phrases) -> None:
        self.pieces = pieces = _with_own_years(pieces)
        self.parts: list[Part] = []
        self._claimed: list[int] = []  # characters after each phrase's last value
        places, last_literal = _places(pieces)
        taken = 0
        for sentence in sentences_of(places):
            if (found := shared.get(key := (taken, *sentence))) is None:
                found = shared[key] = list(_compile(sentence, taken, profile, shared))
            for part, taken in found:
                self.parts.append(part)
                self._claimed.append(taken)
        self.tail = last_literal[taken:]

    def fill(self, views: Sequence[View]) -> str:
        """The finished text."""
        text = ""
        for fixed, phrase, view in self.parts:
            text += fixed + phrase.fill(views[view].facts)
        return text + self.tail

    def spans(
        self, views: Sequence[View], shown: Shown | None = None
    ) -> Iterator[tuple[str, Piece]]:
        """The same text in spans, each with the piece that it comes from."""
        texts, grown = [""], [0]  # words and values by turns; how each run of words starts longer
        for part, claimed in zip(self.parts, self._claimed, strict=True):
            fixed, phrase, view = part
            before, *rest = phrase.spans(*phrase.values(views[view].facts))
            if shown:
                rest[::2] = [value and shown(part, n) for n, value in enumerate(rest[::2])]
            texts[-1:] = texts[-1] + fixed + before, *rest
            grown += [0] * (len(rest) // 2 - 1) + [len(rest[-1]) - claimed]
        texts[-1] += self.tail
        runs, values = zip(texts[::2], grown, strict=True), iter(texts[1::2])
        literals: list[Piece] = []
        for piece in self.pieces:
            if isinstance(piece.part, str):
                literals.append(piece)
                continue
            yield from _share_out(*next(runs), literals or [piece])
            if value := next(values):
                yield value, piece
            literals = []
        yield from _share_out(*next(runs), literals)


def _compile(
    places: list[Place], taken: int, profile: Profile, shared: Phrases
) -> Iterator[tuple[Part, int]]:
    """A sentence's parts, each with how many characters it claims after its last value."""
    terms, at = read_terms(places, profile, taken), 0
    while at < len(places):
        place, term = places[at], terms[at]
        span = at + 1 < len(places) and read_span(
            place, places[at + 1], term, terms[at + 1], profile
        )
        if (phrase := shared.get(key := span or term)) is None:
            phrase = shared[key] = (
                Pair(span, profile.names) if span else Single(term, profile.names)
            )
        claimed = len(str(term.before)) + (len(span.opener) if span else 0)
        fixed = place.left[taken : len(place.left) - claimed]
        at += 2 if span else 1
        yield Part(fixed, phrase, place.view), (taken := len(terms[at - 1].after.text))


def _places(pieces: Sequence[Piece]) -> tuple[list[Place], str]:
    """Each slot with the text beside it, and the text after the last."""
    literals, slots = [""], []
    for piece in pieces:
        if isinstance(piece.part, str):
            literals[-1] += piece.part
        else:
            slots.append((piece.part, piece))
            literals.append("")
    places = [
        Place(left, slot, right, piece.step.view if piece.step else 0, piece.opens)
        for (slot, piece), left, right in zip(slots, literals, literals[1:], strict=False)
    ]
    return places, literals[-1]


def _with_own_years(pieces: Sequence[Piece]) -> list[Piece]:
    """Make a year part of the date that it follows, since a reader takes it to be that date's."""
    joined: list[Piece] = []
    for piece in pieces:
        joined.append(piece)
        match [p.part for p in joined[-3:]]:
            case [Slot() as day, ", " | " " as gap, Slot(steps=("date:yyyy",))] if (
                pattern := day.step("date")
            ) and "yy" not in pattern:
                joined[-3:] = [
                    joined[-3]._replace(part=day.with_step("date", f"{pattern}{gap}yyyy"))
                ]
    return joined


def _share_out(text: str, grown: int, pieces: list[Piece]) -> Iterator[tuple[str, Piece]]:
    """Divide fitted text among the literal pieces that it was joined from. Only its ends differ."""
    start, end = 0, grown
    for number, piece in enumerate(pieces, 1):
        end = len(text) if number == len(pieces) else end + len(str(piece.part))
        if span := text[start : max(start, end)]:
            yield span, piece
            start = end
