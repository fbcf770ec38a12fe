"""A request as both searches take it, with the conflicts that no corpus could resolve named."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, replace
from hashlib import blake2b
from itertools import combinations

from nlg_core.corpus import dictionary
from nlg_core.sentences.english import FUNCTION_TAGS
from nlg_core.sentences.request import MAX_WORDS, Request, RequestError
from nlg_core.sentences.templates import CHUNK_TAGS

# A tag after a slash stands for the Penn tags that begin with its value here.
_WORD_TAGS = {"NOUN": "NN", "VERB": "VB", "ADJ": "JJ", "ADV": "RB"}
_PENN_TAGS = re.compile(
    r"NNP?S?|VB[DGNPZ]?|JJ[RS]?|RB[RS]?|CD|CC|DT|EX|IN|MD|PRP\$?|RP|TO|UH|WDT|WP\$?|WRB"
)


@dataclass(frozen=True, slots=True)
class Need:
    """A word or phrase that the sentence must have. A word named under several keys is one need."""

    text: str
    tag: str = ""  # a Penn tag, or a key of `_WORD_TAGS`
    exact: bool = True  # it may not be inflected
    after: int = 0  # a bit for each need that must come before it
    at: int = -1
    chunk: int = -1

    @property
    def key(self) -> str:
        """The text, as it is matched."""
        return self.text.lower()

    @property
    def words(self) -> list[str]:
        """The text's tokens."""
        return self.text.split()

    @property
    def default_tag(self) -> str:
        """The Penn tag that the request implies, if any."""
        return _WORD_TAGS.get(self.tag, self.tag)

    def admits(self, tag: str) -> bool:
        """Whether the word may be used with this Penn tag."""
        if self.tag in _WORD_TAGS:
            return tag.startswith(_WORD_TAGS[self.tag])
        return self.tag in ("", tag)


@dataclass(frozen=True, slots=True)
class ChunkNeed:
    """A chunk that the sentence must have. Its words are the needs that point at it."""

    tag: str
    at: int
    after: int


@dataclass(frozen=True, slots=True)
class Constraints:
    """Everything that a sentence must meet."""

    needs: tuple[Need, ...]
    chunks: tuple[ChunkNeed, ...]
    tokens: tuple[int, int]
    chunk_count: tuple[int, int]
    forbidden: frozenset[str]

    def seed(self, seed: int) -> int:
        """A seed for this request alone, so that its sentence doesn't depend on the batch."""
        content = repr((seed, self.needs, self.chunks, self.tokens, self.chunk_count))
        return int.from_bytes(blake2b(content.encode(), digest_size=4).digest())

    def allows(self, words: Sequence[str]) -> bool:
        """Whether the words hold nothing that is forbidden."""
        text = f" {' '.join(words).lower()} "
        return not any(f" {word} " in text for word in self.forbidden)


def constrain(request: Request, always_forbidden: Sequence[str] = ()) -> Constraints:
    """Merge a request's keys, and raise `RequestError` if they conflict."""
    chunks = tuple(
        ChunkNeed(
            (c.tag or "").upper(), -1 if c.at is None else c.at, _before(i, request.chunks_ordered)
        )
        for i, c in enumerate(request.chunks)
    )
    needs = _needs(request)
    banned = [_clean(word).lower() for word in (*request.forbid, *always_forbidden)]
    forbidden = {form for word in banned for form in dictionary.family(word)}
    for need in needs:
        if not Constraints((), (), (0, 0), (0, 0), frozenset(banned)).allows(need.words):
            raise RequestError(f'"{need.text}" is both required and forbidden.')
    forbidden -= {word.lower() for need in needs for word in need.words}
    found = Constraints(needs, chunks, request.tokens, request.chunk_count, frozenset(forbidden))
    for check in (_check_ranges, _check_positions, _check_chunks):
        check(found)
    return found


def _before(index: int, ordered: bool) -> int:
    return (1 << index) - 1 if ordered else 0


def _clean(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", text).replace("’", "'").split())


def _need(written: str) -> Need:
    text, _, tag = _clean(written).rpartition("/")
    if text.strip() and (tag in _WORD_TAGS or _PENN_TAGS.fullmatch(tag)):
        return Need(text.strip(), tag)
    if text.islower() and re.fullmatch("[A-Z]{1,4}", tag):
        advice = f"a Penn Treebank tag such as VB, or {', '.join(_WORD_TAGS)}"
        raise RequestError(f'{tag} in "{written}" is not a part of speech. Use {advice}.')
    return Need(_clean(written))


def _needs(request: Request) -> tuple[Need, ...]:
    named = len(request.words) + len(request.at) + sum(len(c.words) for c in request.chunks)
    if named > MAX_WORDS:
        raise RequestError(f"The request names {named} words, and the limit is {MAX_WORDS}.")
    needs = [
        replace(_need(word), exact=not request.inflect, after=_before(i, request.ordered))
        for i, word in enumerate(request.words)
    ]
    if not all(need.words for need in needs):
        raise RequestError("A word is empty.")
    for position, word in sorted(request.at.items()):
        _merge(needs, replace(_need(word), at=position))
    for index, chunk in enumerate(request.chunks):
        for word in chunk.words:
            _merge(needs, replace(_need(word), chunk=index), chunk.at or 0)
    return tuple(needs)


def _merge(needs: list[Need], new: Need, earliest: int = 0) -> None:
    """Add a need, or tighten the one for the same word. A function word may well come twice."""
    for i, old in enumerate(needs):
        at = max(old.at, new.at)
        taken = min(old.at, new.at) >= 0 or min(old.chunk, new.chunk) >= 0
        too_early = 0 <= at < max(earliest, old.after.bit_count())
        if old.key == new.key and not taken and not (too_early and old.key in FUNCTION_TAGS):
            chunk = max(old.chunk, new.chunk)
            needs[i] = replace(old, tag=old.tag or new.tag, exact=True, at=at, chunk=chunk)
            return
    needs.append(new)


def _check_ranges(constraints: Constraints) -> None:
    for name in ("tokens", "chunk_count"):
        least, most = getattr(constraints, name)
        if least > most or not most:
            raise RequestError(f"`{name}` is {least} to {most}, which no sentence has.")
    most, least_chunks = constraints.tokens[1], constraints.chunk_count[0]
    if (width := sum(len(need.words) for need in constraints.needs)) > most:
        raise RequestError(f"The words take {width} tokens, but `tokens` allows {most}.")
    if least_chunks > most:
        raise RequestError(f"`chunk_count` asks for {least_chunks}, but `tokens` allows {most}.")


def _check_positions(constraints: Constraints) -> None:
    needs, most = constraints.needs, constraints.tokens[1]
    pinned = [(i, need) for i, need in enumerate(needs) if need.at >= 0]
    for i, need in pinned:
        where = f'`at` puts "{need.text}" at token {need.at}'
        if need.at + len(need.words) > most:
            raise RequestError(f"{where}, but `tokens` allows only {most}, counted from 0.")
        before = sum(len(other.words) for j, other in enumerate(needs) if need.after >> j & 1)
        following = sum(len(other.words) for other in needs if other.after >> i & 1)
        if before > need.at or need.at + len(need.words) + following > most:
            raise RequestError(f"{where}, which leaves no room for the words `ordered` around it.")
    for (i, one), (_, other) in combinations(pinned, 2):
        pair = f'"{one.text}" at token {one.at} and "{other.text}" at {other.at}'
        if one.at < other.at + len(other.words) and other.at < one.at + len(one.words):
            raise RequestError(f"`at` puts {pair}, so they overlap.")
        if other.after >> i & 1 and other.at < one.at:
            raise RequestError(f"`at` puts {pair}, against the order that `ordered` asks for.")


def _check_chunks(constraints: Constraints) -> None:
    chunks = constraints.chunks
    most = min(constraints.chunk_count[1], constraints.tokens[1])
    limit = f"`chunk_count` and `tokens` allow only {most} chunks"
    if len(chunks) > most:
        raise RequestError(f"`chunks` lists {len(chunks)}, but {limit}.")
    for i, chunk in enumerate(chunks):
        if chunk.tag and chunk.tag not in CHUNK_TAGS:
            raise RequestError(f"{chunk.tag} is not a chunk tag. Use {' '.join(CHUNK_TAGS)}.")
        if chunk.at >= most:
            raise RequestError(f"`chunks` puts one at {chunk.at}, but {limit}, counted from 0.")
        for j, later in enumerate(chunks[i + 1 :], i + 1):
            if chunk.at == later.at >= 0:
                raise RequestError(f"`chunks` puts two chunks at {chunk.at}.")
            if later.after and 0 <= later.at < max(chunk.at, 0) + j - i:
                raise RequestError(
                    f"`chunks` puts one at {later.at}, too early for `chunks_ordered`."
                )
