"""A text as sentences of words and values. No tagger is needed, so a check starts at once."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from nlg_core.reports.language import english
from nlg_core.reports.learn.bind.figures import Figure
from nlg_core.reports.learn.sentences.tree import has_content
from nlg_core.tag.boundaries import starts_sentence

FIGURE, DATE, TIME, BEARING, NAME = "<figure>", "<date>", "<time>", "<bearing>", "<name>"
PHRASE = "<phrase>"  # a value in lower case, such as "city centre"

WORD = re.compile(r"\w+?(?=n['’]t\b)|n['’]t\b|['’]s\b|\w+(?:[./:]\w+)*|\S")

_NEGATION_REACH = 2  # content words
_BREAKS = frozenset({",", ";", "(", ")", "and", "but", "while", "whereas"})


@dataclass(slots=True, eq=False)
class Token:
    """A word, a mark, or a whole value."""

    start: int
    end: int
    key: str  # in lower case, with single spaces between its words
    kind: str = ""  # of a value
    is_content: bool = True
    is_whole: bool = False  # it is right for a slot, and not only a short form of its name
    is_hedge: bool = False  # it qualifies the figure after it
    is_negated: bool = False
    known_as: Sequence[str] = ()  # the keys of the slots that had this value in the history
    figure: Figure | None = None
    matches: dict[str, set[int]] = field(default_factory=dict)  # a slot's key -> the views
    slot: str = ""  # the key of the slot that it stands for, rightly or wrongly

    @property
    def said(self) -> str:
        """Its key, marked if it is under "not"."""
        return "not " + self.key if self.is_negated else self.key

    @property
    def is_break(self) -> bool:
        """Whether a clause may end here."""
        return self.key in _BREAKS


Sentence = list[Token]


def key_of(text: str) -> str:
    """Some words as they are compared."""
    return " ".join(WORD.findall(text.lower().replace("’", "'")))


def shape_of(key: str) -> str:
    """A value without its figures, by which "4 out of 5" is known to be a rating."""
    return re.sub(r"\d+", "0", key)


def words_in(text: str, start: int, end: int) -> Iterator[Token]:
    """The words and marks of a stretch of text."""
    for match in WORD.finditer(text, start, end):
        key = match[0].lower().replace("’", "'")
        key = "not" if key == "n't" else key
        yield Token(*match.span(), key, is_content=has_content(key) and key not in _BREAKS)


def into_sentences(text: str, tokens: Sequence[Token]) -> list[Sentence]:
    """A blank line ends a sentence, and so does a stop before anything but a small letter."""
    written = [text[token.start : token.end] for token in tokens]
    sentences: list[Sentence] = []
    for index, token in enumerate(tokens):
        gap = text[tokens[index - 1].end : token.start] if index else "\n\n"
        starts: bool | None = "\n\n" in gap
        if gap and not starts and not written[index - 1][-1].isalnum():
            starts = starts_sentence(written, index, True)
            starts = not written[index][0].islower() if starts is None else starts
        if starts:
            sentences.append([])
        sentences[-1].append(token)
    for sentence in sentences:
        _mark_negated(sentence)
    return sentences


def _mark_negated(sentence: Sentence) -> None:
    reach = 0
    for token in sentence:
        if token.is_break or token.kind not in ("", PHRASE):
            reach = 0
        elif token.key in english.NEGATIONS:
            reach = _NEGATION_REACH
        elif token.is_content:
            token.is_negated, reach = reach > 0, reach - 1
