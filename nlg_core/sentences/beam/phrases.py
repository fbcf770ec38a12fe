"""The phrases that a sentence may be made of, by the grammar's groups."""

from collections import defaultdict
from typing import NamedTuple

from nlg_core.sentences.beam.grammar import FREE

ANAPHOR = -2  # as a phrase's entry: it stands for the latest noun


class Piece(NamedTuple):
    """A word, or the words of a keyword that is a phrase."""

    text: str
    tag: str = ""
    need: int = -1
    spelled: str = ""  # the class by which the word model knows a name


class Phrase(NamedTuple):
    """One chunk, or a verb with its particle, or a comma with its conjunction."""

    chunks: tuple[tuple[str, tuple[Piece, ...]], ...]
    entry: int = -1
    cost: float = 0.0
    plural: bool = False
    preposition: str = ""  # the one that it is, or for a noun the one that it must follow
    closed: float = 0.0  # the cost of ending a noun phrase here
    open: float = -3.0  # and of going on with a preposition
    source_id: str | None = None


class Stock:
    """Phrases, each offered to some groups with the agreement that it needs there."""

    def __init__(self, forbidden: frozenset[str]) -> None:
        self.phrases: list[Phrase] = []
        self.groups: dict[str, list[tuple[int, int]]] = defaultdict(list)
        self._forbidden = forbidden

    def add(self, phrase: Phrase, groups: dict[str, int]) -> None:
        """Offer a phrase, unless it has a forbidden word."""
        pieces = (piece for _, chunk in phrase.chunks for piece in chunk)
        if not groups or any(piece.text.lower() in self._forbidden for piece in pieces):
            return
        for group, agreement in groups.items():
            self.groups[group].append((len(self.phrases), agreement))
        self.phrases.append(phrase)

    def add_word(self, group: str, tag: str, word: str, cost: float = 0.0) -> None:
        """Offer a function word that agrees with anything."""
        self.add(Phrase(one_chunk(tag, Piece(word)), cost=cost), {group: FREE})


def one_chunk(tag: str, *pieces: Piece) -> tuple[tuple[str, tuple[Piece, ...]], ...]:
    """The `chunks` of a phrase that has only one."""
    return ((tag, pieces),)
