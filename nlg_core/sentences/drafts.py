"""A sentence as a search returns it, and when two really differ."""

from collections.abc import Mapping, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from nlg_core.sentences import english

_MOST_ALIKE = 0.7
_LIGHT = english.DETERMINERS | english.POSSESSIVES | english.AUXILIARIES | english.MODALS


class DraftChunk(NamedTuple):
    """A chunk's words, with the template behind it and the corpus sentence that it follows."""

    tag: str
    words: tuple[str, ...]
    template_id: str | None
    source_id: str | None = None
    replaced: tuple[str, ...] = ()  # that sentence's words, which the chunk has others for


class DraftLink(NamedTuple):
    """Two words that the sentence joins, and in how many passages the corpus does."""

    head: str
    relation: str
    dependent: str
    passages: int
    source_id: str | None


class Draft(NamedTuple):
    """A sentence, whose score is the sum of its parts."""

    chunks: list[DraftChunk]
    parts: dict[str, float]
    links: Sequence[DraftLink] = ()
    confidence: float | None = None  # the estimated chance that it makes sense
    warnings: Sequence[str] = ()
    features: Mapping[str, float] = {}  # the beam's, before they are weighted

    @property
    def score(self) -> float:
        """The sum of its parts."""
        return sum(self.parts.values())

    @property
    def words(self) -> list[str]:
        """The tokens."""
        return [word for chunk in self.chunks for word in chunk.words]


def differ(one: Sequence[str], other: Sequence[str]) -> bool:
    """Whether two sentences differ by more than articles, pronouns, endings or a word or two."""
    return SequenceMatcher(None, _gist(one), _gist(other)).ratio() <= _MOST_ALIKE


def _gist(words: Sequence[str]) -> list[str]:
    lowered = [word.lower() for word in words if not english.is_mark(word)]
    kept = [word for word in lowered if word not in _LIGHT]
    return ["" if word in english.SUBJECT_PRONOUNS else word[:3] for word in kept]
