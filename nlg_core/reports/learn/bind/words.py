"""Merge a paragraph's tokens and mentions into sentences of words and slots."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from nlg_core.corpus.shards import Paragraph, Token
from nlg_core.reports.language.template import Slot
from nlg_core.reports.learn import thresholds
from nlg_core.reports.learn.bind.texts import Word
from nlg_core.reports.learn.sentences.tree import DASHES, FINITE

_STOP = re.compile(r"[.!?…][\"'”’)\]]*\s*$")
_SIGNED = re.compile(r"[±~≈<>≤≥]\d")
_SHORT_WORD = re.compile(r" ([a-z]{1,4})\. $")
_GOES_ON = re.compile(r" ([a-z]{1,4})\. (?=[a-z])")
_WITH_ITS_STOP = re.compile(r"\b[a-z]{1,4}\b\.?")
_NUMBER_SIGN = re.compile(r"\bNos?\.\s*$")


class Span(NamedTuple):
    """The characters that a slot would write."""

    start: int
    end: int
    slot: Slot


def learn_abbreviations(paragraphs: Sequence[Paragraph]) -> set[str]:
    """The short words that always have a stop, after which a sentence goes on.

    It goes on in lower case ("12 yd. pass"), or to a name with no verb ("Obi def. Lund").
    """
    suspects: Counter[str] = Counter()
    if sum(p.text[:1].islower() for p in paragraphs) < thresholds.SELDOM * len(paragraphs):
        suspects.update(word for p in paragraphs for word in _GOES_ON.findall(p.text))
    for paragraph in paragraphs:
        for before, rest in pairwise(filter(None, paragraph.sentences)):
            last = _SHORT_WORD.search(paragraph.text, before[0].start, rest[0].start)
            if last and rest[0].tag == "NNP" and not _has_a_verb(rest):
                suspects[last[1]] += 1
    uses = Counter(w for p in paragraphs if suspects for w in _WITH_ITS_STOP.findall(p.text))
    return {
        word
        for word, count in suspects.items()
        if count >= max(thresholds.FEWEST, thresholds.SLIP * uses[f"{word}."])
        and uses[word] <= thresholds.SELDOM * uses[f"{word}."]
    }


def build_sentences(
    paragraph: Paragraph, spans: Sequence[Span], abbreviations: Collection[str] = ()
) -> list[list[Word]]:
    """A match with the record outranks the tagger: it is one word, and no sentence ends in it."""
    sentences: list[list[Token]] = []
    for tokens in paragraph.sentences:
        if not tokens:
            continue
        inside = any(span.start < tokens[0].start < span.end for span in spans)
        last = _SHORT_WORD.search(paragraph.text, max(0, tokens[0].start - 8), tokens[0].start)
        if sentences and last and last[1] in abbreviations:  # it may end a sentence too
            inside |= tokens[0].text.islower() or not all(map(_has_a_verb, (sentences[-1], tokens)))
        if sentences and (inside or not _ends(paragraph.text, sentences[-1], tokens)):
            shift = len(sentences[-1])
            moved = (t._replace(head=t.head + shift if t.head >= 0 else shift - 1) for t in tokens)
            sentences[-1] = [*sentences[-1], *moved]
        else:
            sentences.append(tokens)
    return [_words(paragraph.text, tokens, spans) for tokens in sentences]


def _ends(text: str, sentence: list[Token], rest: list[Token]) -> bool:
    """A parser also ends sentences where they have no stop, and at the stop of an abbreviation."""
    following = rest[0]
    before = text[sentence[0].start : following.start]
    if before.rstrip().endswith(";") or "\n" in text[sentence[-1].end : following.start]:
        return True
    numbered = following.text[0].isdigit() and _NUMBER_SIGN.search(before)
    verbs = [_has_a_verb(sentence), _has_a_verb(rest)]
    abbreviated = sentence[-1].text[0].isalpha() and sentence[-1].text.endswith(".")
    goes_on = abbreviated and verbs == [True, False]
    goes_on |= following.text in DASHES and not verbs[0]  # "AMES, Iowa. — The council"
    return bool(_STOP.search(before)) and not numbered and not goes_on


def _has_a_verb(tokens: list[Token]) -> bool:
    return any(token.tag in FINITE for token in tokens)


def _depth(tokens: list[Token], index: int) -> int:
    depth = 0
    while tokens[index].head >= 0 and depth < len(tokens):
        index, depth = tokens[index].head, depth + 1
    return depth


def _words(text: str, tokens: list[Token], spans: Sequence[Span]) -> list[Word]:
    slots = {s.start: s for s in spans if tokens[0].start <= s.start < tokens[-1].end}
    starts = [token.start for token in tokens]
    # A figure is a word of its own even where no slot takes it, so that places can be compared.
    signs = (token.start + 1 for token in tokens if _SIGNED.match(token.text))
    cuts = sorted({*starts, *signs, *slots, *(s.end for s in slots.values())})
    words: list[Word] = []
    owner: dict[int, int] = {}  # a token's index -> the index of the word that stands for it
    origins: list[int] = []
    position = 0
    for start, following in zip(cuts, [*cuts[1:], tokens[-1].end], strict=True):
        index = bisect_right(starts, start) - 1
        span = slots.get(start)
        end = span.end if span else min(following, tokens[index].end)
        if start < position or end <= start:
            continue
        covered = range(index, bisect_right(starts, end - 1))
        if len(covered) > 1:
            index = min(covered, key=lambda i: (tokens[i].relation == "punct", _depth(tokens, i)))
        token, piece = tokens[index], text[start:end]
        regular = piece == token.text and token.lemma not in ("", "well")  # "better" is no degree
        lemma = (token.lemma if regular else piece).lower()
        space = start > 0 and text[start - 1] == " "
        entity, slot = token.entity[2:], span.slot if span else None
        words.append(Word(piece, space, lemma, token.tag, entity, token.head, token.relation, slot))
        origins.append(index)
        for i in covered:
            if span or i not in owner:
                owner[i] = len(words) - 1
        position = end
    return [_attach(word, n, origins[n], owner, tokens) for n, word in enumerate(words)]


def _attach(
    word: Word, index: int, origin: int, owner: dict[int, int], tokens: list[Token]
) -> Word:
    if owner[origin] != index and not word.slot:  # the rest of a token that a slot took part of
        return replace(word, head=owner[origin], relation="goeswith")
    head = word.head
    for _ in tokens:
        if head < 0 or owner.get(head, index) != index:
            break
        head = tokens[head].head
    word.head = owner.get(head, -1)
    return word
