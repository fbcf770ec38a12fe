"""Chunk templates, and the nine sequences that a sentence of them gives."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from hashlib import blake2b
from typing import TYPE_CHECKING, NamedTuple

from nlg_core.sentences.chunker import Chunk
from nlg_core.sentences.english import FUNCTION_TAGS, is_mark

if TYPE_CHECKING:  # writing a sentence needs no Arrow
    from nlg_core.corpus.shards import Token

MAX_CHUNK_TOKENS = 8  # in a template that a search may draw

BLANK = "BLANK"
BEGIN, END = "<s>", "</s>"

# Each sequence model's order. The rarer a model's symbols, the shorter its n-grams.
SEQUENCE_MODELS = {
    "chunk_tags": 5,
    "blank_constructions": 3,
    "pos_constructions": 3,
    "cluster_junctions": 2,
    "pos_junctions": 2,
    "head_clusters": 3,
    "head_pos": 4,
    "clusters": 3,
    "pos": 4,
}
WORD_MODELS = {"words": 3, "head_words": 3}

PHRASE_TAGS = ("NP", "VP", "PP", "ADJP", "ADVP", "SBAR", "PRT", "INTJ")
MARK_TAGS = (".", ",", "!", "?", "(", ")")
CHUNK_TAGS = (*PHRASE_TAGS, *(f"W{tag}" for tag in PHRASE_TAGS), *MARK_TAGS, "O")

_WH_TAGS = frozenset({"WDT", "WP", "WP$", "WRB"})
_NUMERIC_ENTITIES = frozenset({"CARDINAL", "DATE", "ORDINAL", "QUANTITY", "TIME"})
_ABSTRACT_TAGS = {"CD": "CD", "FW": "FW", "SYM": "SYM", "NNP": "NNP", "NNPS": "NNP"}


class Unit(NamedTuple):
    """What one symbol of a template stands for: a word, or the words of a name or entity."""

    word: str  # lower case, except in a name
    tag: str  # Penn Treebank
    pos: str  # extended: a stopword or mark itself, an entity's type, else the tag
    kind: str  # "literal", "abstract" (stands as its `pos`) or "content" (as its cluster)


class Template(NamedTuple):
    """An abstracted chunk."""

    tag: str
    symbols: tuple[str, ...]
    pos: tuple[str, ...]
    blanks: tuple[str, ...]
    head: int

    @property
    def text(self) -> str:
        """The symbols, as the bank's tables show them: `a JJ213 NN5266`."""
        return " ".join(self.symbols)


def template_id(tag: str, text: str) -> str:
    """An id that depends on the template's content alone."""
    return blake2b(f"{tag} {text}".encode(), digest_size=8).hexdigest()


def abstract(tokens: Sequence[Token], chunks: Sequence[Chunk]) -> list[tuple[str, list[Unit], int]]:
    """Each chunk's extended tag, units and head unit. An entity is never cut by a chunk's end."""
    abstracted = []
    for chunk in join_entities(tokens, chunks):
        units, head = [], 0
        spans = _spans(tokens, chunk) if chunk.end - chunk.start > 1 else (chunk[1:3],)
        for start, end in spans:
            units.append(_unit(tokens[start:end]))
            head += end <= chunk.head
        abstracted.append((_extended_tag(chunk.tag, units), units, head))
    return abstracted


def make_template(
    tag: str, units: Sequence[Unit], head: int, cluster: Callable[[str, str], int]
) -> Template:
    """The template of a chunk, given the cluster of each word and tag."""
    symbols = (f"{u.tag}{cluster(u.word, u.tag)}" if u.kind == "content" else u.pos for u in units)
    blanks = (unit.pos if unit.kind == "literal" else BLANK for unit in units)
    return Template(tag, tuple(symbols), tuple(unit.pos for unit in units), tuple(blanks), head)


def sequences(templates: Sequence[Template]) -> dict[str, list[list[str]]]:
    """What each sequence model sees of a sentence: one sequence, or one pair for each junction."""
    whole = {
        "chunk_tags": [t.tag for t in templates],
        "blank_constructions": ["_".join(t.blanks) for t in templates],
        "pos_constructions": ["_".join(t.pos) for t in templates],
        "head_clusters": [t.symbols[t.head] for t in templates],
        "head_pos": [t.pos[t.head] for t in templates],
        "clusters": [symbol for t in templates for symbol in t.symbols],
        "pos": [pos for t in templates for pos in t.pos],
    }
    return {name: [[BEGIN, *sequence, END]] for name, sequence in whole.items()} | {
        "cluster_junctions": _junctions([t.symbols for t in templates]),
        "pos_junctions": _junctions([t.pos for t in templates]),
    }


def _junctions(chunks: Sequence[Sequence[str]]) -> list[list[str]]:
    padded = [(BEGIN,), *chunks, (END,)]
    return [[padded[i][-1], padded[i + 1][0]] for i in range(len(chunks) + 1)]


def join_entities(tokens: Sequence[Token], chunks: Sequence[Chunk]) -> list[Chunk]:
    """The chunks, with those that one entity spans made one."""
    joined: list[Chunk] = []
    for chunk in chunks:
        if joined and tokens[chunk.start].entity.startswith("I-"):
            chunk = Chunk("NP", joined.pop().start, chunk.end, chunk.head)
        joined.append(chunk)
    return joined


def _spans(tokens: Sequence[Token], chunk: Chunk) -> Iterator[tuple[int, int]]:
    """The chunk's units: each entity, each run of proper nouns, and each other token."""
    start = chunk.start
    for i in range(start + 1, chunk.end):
        before, token = tokens[i - 1], tokens[i]
        proper = before.tag[:3] == token.tag[:3] == "NNP" and before.entity == token.entity == "O"
        if not proper and not token.entity.startswith("I-"):
            yield start, i
            start = i
    yield start, chunk.end


def _unit(tokens: Sequence[Token]) -> Unit:
    last = tokens[-1]
    if len(tokens) == 1:
        return _read_unit(last.text, last.tag, last.entity[2:], last.tag.startswith("NNP"))
    text = " ".join(token.text for token in tokens)
    return _read_unit(text, last.tag, last.entity[2:], any(t.tag[:3] == "NNP" for t in tokens))


@lru_cache(maxsize=1 << 16)
def _read_unit(text: str, tag: str, entity: str, proper: bool) -> Unit:
    if entity:
        lower = entity in _NUMERIC_ENTITIES and not proper
        return Unit(text.lower() if lower else text, tag, entity, "abstract")
    word = text.lower().replace("’", "'").replace(" ", "")
    if is_mark(word) or (word in FUNCTION_TAGS and not tag.startswith("NN")):
        return Unit(word, tag, word, "literal")
    if tag in _ABSTRACT_TAGS:
        return Unit(word if tag == "CD" else text, tag, _ABSTRACT_TAGS[tag], "abstract")
    return Unit(word, tag, tag, "content")


def _extended_tag(tag: str, units: Sequence[Unit]) -> str:
    if tag == "O":
        return units[0].word if units[0].word in MARK_TAGS else tag
    return tag if _WH_TAGS.isdisjoint([unit.tag for unit in units]) else f"W{tag}"
