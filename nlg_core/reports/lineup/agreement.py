"""Make the nouns and verbs that agree with a count follow its value."""

import re
from functools import cache

from nlg_core.reports.explain.texts import Word
from nlg_core.reports.language.expressions import as_number
from nlg_core.reports.language.numbers import spell
from nlg_core.reports.language.template import Slot
from nlg_core.reports.lineup.tree import children, finite_verb, is_content, relation, token

_VERBS = (("is", "are"), ("was", "were"), ("has", "have"), ("does", "do"))
_NOT_COUNTS = ("scaled", "ordinal", "date", "clock")


def agreeing_slots(words: list[Word]) -> dict[int, Slot]:
    """A `plural` slot for each word that changes with a number, by the word's index."""
    slots = {}
    for index, word in enumerate(words):
        if not word.slot or any(word.slot.step(step) is not None for step in _NOT_COUNTS):
            continue
        if re.fullmatch(r"[12]\d{3}", word.text):  # "2024 results"
            continue
        one = word.text.lower() in ("1", "-1", "one")
        counted = as_number(word.text.replace(",", "")) is not None or word.slot.step("words")
        if not (counted or word.text.lower() == spell(1)):
            continue
        if (noun := _noun(words, index, one)) is not None:
            agreeing = [(noun, _noun_forms(words[noun], one)), *_verb(words, noun)]
        else:  # "Of 225 samples, one was"
            agreeing = _verb(words, index) if word.text.isalnum() else []
        steps = tuple(
            s for s in word.slot.steps if s.startswith(("times", "round", "digits", "trim"))
        )
        for place, forms in agreeing:
            if forms[0] != forms[1]:
                slots[place] = Slot(word.slot.expression, (*steps, f"plural:{forms[0]},{forms[1]}"))
    return slots


def verb_tags(words: list[Word], subject: str | None) -> list[str]:
    """The tags of the verbs whose one subject is the record's. A bare verb counts as plural."""
    tags = []
    for index, word in enumerate(words):
        if not word.slot or word.slot.expression != subject or relation(word) != "nsubj":
            continue
        first = finite_verb(words, word.head)
        if (
            first is None
            or words[first].tag not in ("VBZ", "VBP")
            or children(words, index, "conj")
        ):
            continue
        tags.append(words[first].tag)
        for other in children(words, word.head, "conj"):
            if not children(words, other, "nsubj", "aux", "mark") and not words[other].slot:
                tags.append({"VB": "VBP"}.get(words[other].tag, words[other].tag))
    return tags


def _noun(words: list[Word], index: int, one: bool) -> int | None:
    """The noun that a number counts: not in "a 100-seat hall" or "a 3 bedroom flat"."""
    if index and (
        token(words[index - 1]) in ("$", "£", "€", "-") or token(words[index - 1]) == "a"
    ):
        return None
    hyphens = sum(word.text == "-" and not word.space for word in words[index + 2 : index + 4])
    for place in range(index + 1, min(index + 4 + 2 * hyphens, len(words))):
        word = words[place]
        following = words[place + 1] if place + 1 < len(words) else None
        joined = "-" in (word.text, words[place - 1].text, following and following.text)
        if joined and hyphens:  # "2 hospital-acquired infections"
            continue
        if not is_content(word) or not word.space or not word.text.islower():
            return None
        modifies = following and following.tag.startswith("NN") and word.tag != "NNS"
        if word.tag in ("NN", "NNS") and not modifies:
            unit = len(word.text) <= 3 and word.text not in (
                "day",
                "car",
                "bed",
                "job",
                "win",
                "ton",
            )
            return place if one == (word.tag == "NN") and not (one and unit) else None
        if word.tag[:2] not in ("JJ", "NN", "VB"):
            return None
    return None


def _noun_forms(word: Word, one: bool) -> tuple[str, str]:
    return (word.text, _inflect(word.lemma, "NNS")) if one else (word.lemma, word.text)


def _verb(words: list[Word], noun: int) -> list[tuple[int, tuple[str, str]]]:
    if relation(words[noun]) != "nsubj" or children(words, noun, "conj"):
        return []
    verb = finite_verb(words, words[noun].head)
    if verb is None:
        return []
    text, lemma = token(words[verb]), words[verb].lemma
    forms = next((forms for forms in _VERBS if text in forms), None)
    if not forms and words[verb].tag in ("VBZ", "VBP"):
        forms = (_inflect(lemma, "VBZ"), lemma)
    return [(verb, forms)] if forms else []


@cache
def _inflect(lemma: str, tag: str) -> str:
    from lemminflect import getInflection

    return str(next(iter(getInflection(lemma, tag)), lemma))
