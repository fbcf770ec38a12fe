"""A corpus sentence as a sequence of phrases, which the frames and shapes are counted from."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from nlg_core.sentences import english
from nlg_core.sentences.beam.evidence import Parse
from nlg_core.sentences.beam.phrases import ROLES, Phrase, Word
from nlg_core.sentences.beam.roles import Part, can_open_a_question, other_part, verb_part
from nlg_core.sentences.beam.soundness import count_sound
from nlg_core.sentences.chunker import Chunk

_LEADING = ("case", "mark", "cc")
_CLAUSE_OPENERS = ("subject", "early", "auxiliary", "question word", "question object")
_VERB_FORMS = ("active", "passive", "copula", "gap")

_word = lru_cache(1 << 16)(Word)


class Step(NamedTuple):
    """One use of a phrase."""

    phrase: Phrase
    chunk: int  # the index of its first chunk
    pending: bool  # a word said so far depends on one to come
    sound: bool  # the sentence so far is made of phrases that join as their roles say


def read_steps(parse: Parse, chunks: Sequence[Chunk]) -> list[Step]:
    """The phrases of a sentence, less those that have no role. Chunk tags are the extended ones."""
    tokens, words = parse.tokens, _words(parse)
    steps, unbroken, reach, following = [], [], 0, 0
    for part, first, last, top in _parts(parse, chunks):
        phrase = _phrase(words, part, chunks[first : last + 1], top)
        head = chunks[first].start + phrase.head
        # A predicate heads its clause, so the clause goes on from it and not from "is".
        head = tokens[head].head if part.form == "copula" else head
        if first == following:
            unbroken.append((part, phrase, head))
            following = last + 1
        reach = max(reach, tokens[top].head, head)
        steps.append((phrase, first, reach >= chunks[last].end))
    sound = count_sound(parse, unbroken)
    return [Step(*step, i < sound) for i, step in enumerate(steps)]


def _parts(parse: Parse, chunks: Sequence[Chunk]) -> Iterator[tuple[Part, int, int, int]]:
    """Each part, with its first and last chunk and its word that hangs from another phrase."""
    lead: list[str] = []
    for index, chunk in enumerate(chunks):
        top = _top(parse, chunk)
        if chunk.tag == "PRT":
            lead = []
            continue
        if chunk.tag == "," or (parse.relations[top] in _LEADING and chunk.tag not in ("VP", "NP")):
            lead.append(_text(parse, chunk))
            continue
        first, joining = index - len(lead), len(lead)
        joining -= bool(lead) and parse.relations[chunks[index - 1].head] == "case"
        part = _part(parse, chunk, top, lead[joining:]) if joining else None
        if part and part.role in _CLAUSE_OPENERS:
            if joint := _joint(parse, chunks[first + joining - 1], lead[:joining]):
                yield joint, first, first + joining - 1, chunks[first + joining - 1].head
            first += joining
        else:
            part = _part(parse, chunk, top, lead)
        particle = chunk.tag == "VP" and index + 1 < len(chunks) and chunks[index + 1].tag == "PRT"
        if part:
            yield part, first, index + particle, top
        lead = []


def _top(parse: Parse, chunk: Chunk) -> int:
    """The chunk's last word whose head is outside it."""
    for i in range(chunk.end - 1, chunk.start, -1):
        if not chunk.start <= parse.tokens[i].head < chunk.end:
            return i
    return chunk.start


def _text(parse: Parse, chunk: Chunk) -> str:
    return " ".join([token.text for token in parse.tokens[chunk.start : chunk.end]]).lower()


def _part(parse: Parse, chunk: Chunk, top: int, lead: list[str]) -> Part | None:
    if chunk.tag in english.CLOSING_MARKS:
        return None if lead else Part("end", form="asked" * (chunk.tag == "?"))
    if chunk.tag != "VP":
        return other_part(parse, top, lead)
    verbs = _verbs(parse, chunk)
    if not verbs or parse.relations[top] != "aux":
        return verb_part(parse, verbs, top, lead) if verbs else None
    subject = parse.child(parse.tokens[top].head, "nsubj")
    asks = subject is not None and top < subject and can_open_a_question(parse, verbs, lead)
    return Part("auxiliary") if asks else None


def _verbs(parse: Parse, chunk: Chunk) -> list[int]:
    places = range(chunk.start, chunk.end)
    return [i for i in places if parse.tokens[i].tag.startswith(("VB", "MD", "TO"))]


def _joint(parse: Parse, last: Chunk, lead: list[str]) -> Part | None:
    """What the words before a clause's subject make of it: "because", ", and", "that"."""
    clause = parse.relations[parse.tokens[last.head].head]
    if len([word for word in lead if word != ","]) > 1:
        return None
    if parse.relations[last.head] == "cc":
        return Part("joint", form="and") if clause == "conj" else None
    if last.tag == ",":
        return Part("joint", form="comma")
    if clause == "ccomp":
        return Part("that") if lead == ["that"] else None
    return Part("joint") if clause == "advcl" and lead[-1] in english.SUBORDINATORS else None


def _phrase(sentence: tuple[Word, ...], part: Part, span: Sequence[Chunk], top: int) -> Phrase:
    words = sentence[span[0].start : span[-1].end]
    first = head = top - span[0].start if part.relation or ROLES[part.role].becomes else -1
    if part.form in _VERB_FORMS:
        verbs = [i for i, word in enumerate(words) if word.lexeme.endswith("/V")] or [head]
        first, head = verbs[0], verbs[-1]
    layout = tuple([(chunk.tag, chunk.end - chunk.start) for chunk in span])
    return Phrase(part.role, part.form, part.relation, layout, words, first, head)


def _words(parse: Parse) -> tuple[Word, ...]:
    """A name stands as its class. A word keeps its capital unless it begins the sentence."""
    words: list[Word] = []
    for token, lexeme in zip(parse.tokens, parse.lexemes, strict=True):
        text = token.text if words and token.text != "I" else token.text.lower()
        words.append(_word(lexeme[:-2] if token.tag[:3] == "NNP" else text, token.tag, lexeme))
    return tuple(words)
