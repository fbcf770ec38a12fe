"""Make the nouns and verbs that agree with a count follow its value."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import chain

from nlg_core.corpus.dictionary import inflections
from nlg_core.reports.language import english
from nlg_core.reports.language.expressions import as_number
from nlg_core.reports.language.numbers import number_words, spell
from nlg_core.reports.language.template import Slot
from nlg_core.reports.learn.bind.texts import Word
from nlg_core.reports.learn.sentences.tree import children, finite_verb, is_content, relation, token

_SHORT_NOUNS = frozenset(
    {"day", "car", "bed", "job", "win", "ton", "man", "try", "run", "bid", "bus"}
)
_PLURALS = {"person": "people"}  # where the tagger's and the inflector's forms are not each other's
_POINTING = frozenset({"last", "this", "next", "that", "each", "every", "per", "a", "previous"})
_YEAR = re.compile(r"[12]\d{3}")
_LABEL = "LABEL"  # in place of a number's entity type
_NOT_COUNTS = ("scaled", "ordinal", "date", "clock")


def agreeing_slots(words: list[Word]) -> dict[int, Slot]:
    """A `plural` slot for each word that changes with a number, by the word's index."""
    slots = {}
    for index, word in enumerate(words):
        if not word.slot or any(word.slot.step(step) is not None for step in _NOT_COUNTS):
            continue
        if _is_label(words, index) or _is_restated(words, index):
            continue
        one = word.text.lower() in ("1", "-1", "one")
        counted = as_number(word.text.replace(",", "")) is not None or word.slot.step("words")
        if not (counted or word.text.lower() in number_words()):
            continue
        if (noun := _noun(words, index, one)) is not None:
            agreeing = [(noun, _noun_forms(words[noun], one)), *_verbs(words, index, noun)]
        else:  # "Of 225 samples, one was"
            agreeing = _verbs(words, index, index) if word.text.isalnum() else []
        steps = tuple(
            s for s in word.slot.steps if s.startswith(("times", "round", "digits", "trim"))
        )
        for place, forms in agreeing:
            if forms[0] != forms[1] and token(words[place]) == forms[not one]:
                slots[place] = Slot(word.slot.expression, (*steps, f"plural:{forms[0]},{forms[1]}"))
    return slots


def counts_a_fixed_plural(words: list[Word], index: int) -> bool:
    """Whether a whole number counts a plural that won't follow it: "3 {year} {model} vans"."""
    word = words[index]
    # A slot that fixes no decimals may write "1", whatever its source had.
    trimmed = word.slot and word.slot.step("round") in (None, "0") and _size(word) is not None
    digits = word.text.replace(",", "").isdigit() or (trimmed and "." in word.text)
    digits = digits or word.text.lower() in number_words()
    whole = word.slot and (word.slot.step("scaled") or word.slot.step("words") or digits)
    if not word.slot or not whole or _counts_nothing(words, index) or _is_label(words, index):
        return False
    for other in words[index + 1 :] if all(w.space for w in words[index + 1 : index + 2]) else ():
        shouted = re.fullmatch("[A-Z]{3,}S", other.text)  # which a tagger takes for a name
        if (other.tag == "NNS" or shouted) and not other.slot:
            agreeing = {slot.expression for slot in agreeing_slots(words).values()}
            unit = len(other.text) <= 3 and other.text.islower()
            return not unit and word.slot.expression not in agreeing
        if not (other.slot or other.tag[:2] in ("NN", "JJ") or other.text in ("-", "–", "through")):
            break
    return False


def mark_labels(sentences: Iterable[list[Word]]) -> None:
    """Mark what counts nothing: years, and numbers with which writers don't make a noun agree."""
    places: dict[tuple[str, ...], list[tuple[Word, bool | None]]] = defaultdict(list)
    figures: dict[str, list[Word]] = defaultdict(list)
    for words in sentences:
        for index, word in enumerate(words):
            if word.slot and (number := _size(word)) is not None:
                figures[word.slot.expression].append(word)
                noun = _next_noun(words, index)
                if noun is not None:
                    agrees = (words[noun].tag == "NN") == (number == 1)
                    place = token(words[index - 1]) if index else "", token(word), words[noun].lemma
                    places[place].append((word, None if agrees and number == 1 else agrees))
    labels = [found for found in figures.values() if all(_YEAR.fullmatch(w.text) for w in found)]
    for uses in places.values():
        votes = Counter(agrees for _, agrees in uses)
        labels += [[word for word, _ in uses]] * (votes[False] > votes[True])
    for word in chain(*labels):
        word.entity = _LABEL


def _is_restated(words: list[Word], index: int) -> bool:
    """As in "two (2) vans", where the noun goes by the second."""
    rest = words[index + 1 : index + 3]
    return len(rest) == 2 and rest[0].text == "(" and token(rest[1]) == token(words[index])


def _size(word: Word) -> float | None:
    return 1 if word.text.lower() == spell(1) else as_number(word.text.replace(",", "").lstrip("-"))


def _is_label(words: list[Word], index: int) -> bool:
    """Whether a number says which, and not how many: "Round 13 defeat", but not "last round 13"."""
    word, before = words[index], words[index - 1]
    if word.entity == _LABEL:
        return True
    if not index or before.slot or (index > 1 and token(words[index - 2]) in _POINTING):
        return False
    named = index > 1 and before.text.istitle() and token(before) not in english.DATES
    return named or token(before) in english.NUMBERED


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
    """The noun that a number counts. A short word after one may be a unit, which has no plural."""
    if (place := _next_noun(words, index)) is None:
        return None
    word = words[place]
    unit = len(word.text) <= 3 and word.text not in _SHORT_NOUNS
    return place if one == (word.tag == "NN") and not (one and unit) else None


def _counts_nothing(words: list[Word], index: int) -> bool:
    """Whether a number is a price, or part of a modifier."""
    return index > 0 and token(words[index - 1]) in ("$", "£", "€", "-", "a")


def _next_noun(words: list[Word], index: int) -> int | None:
    """The noun that a number goes with: not in "a 100-seat hall" or "a 3 bedroom flat"."""
    if _counts_nothing(words, index):
        return None
    if _counts_past_a_name(words, index):
        return words[index].head
    hyphens = sum(word.text == "-" and not word.space for word in words[index + 2 : index + 4])
    index += index > 1 and _is_restated(words, index - 2) and index + 1 < len(words)
    for place in range(index + 1, min(index + 4 + 2 * hyphens, len(words))):
        word = words[place]
        following = words[place + 1] if place + 1 < len(words) else None
        joined = "-" in (word.text, words[place - 1].text, following and following.text)
        modifies = following and following.tag.startswith("NN") and word.tag != "NNS"
        if joined and hyphens:  # "2 hospital-acquired infections", or "2 work-hours"
            last = words[place - 1].text == "-" and not (following and following.text == "-")
            if last and word.tag in ("NN", "NNS") and not modifies:
                return place
            continue
        if not is_content(word) or not word.space or not word.text.islower():
            return None
        if word.tag in ("NN", "NNS") and not modifies:
            return place
        if word.tag[:2] not in ("JJ", "NN", "VB"):
            return None
    return None


def _counts_past_a_name(words: list[Word], index: int) -> bool:
    """Whether a number counts its head, with a name or a value between: "3 Grand Slam titles"."""
    noun, between = words[words[index].head], words[index + 1 : max(words[index].head, 0)]
    counts = relation(words[index]) == "nummod" and noun.tag == "NNS" and noun.text.islower()
    named = any(word.slot or not word.text.islower() for word in between)
    plain = all(word.tag in ("NN", "NNP", "NNPS", "JJ", "VBN", "HYPH") for word in between)
    return counts and named and plain and between[0].space and not noun.slot


def _noun_forms(word: Word, one: bool) -> tuple[str, str]:
    if one:
        return word.text, _PLURALS.get(word.text) or _inflect(word.lemma, "NNS")
    return next((s for s, plural in _PLURALS.items() if plural == word.text), word.lemma), word.text


def _verbs(words: list[Word], count: int, noun: int) -> list[tuple[int, tuple[str, str]]]:
    """The verbs whose subject is a counted noun: its own, and that of a clause about it."""
    verbs: list[int | None] = []
    before = [token(word) for word in words[max(0, count - 2) : count]]
    subject = count - 2 if before == ["total", "of"] else noun
    if relation(words[subject]) == "nsubj" and not children(words, noun, "conj"):
        head = words[subject].head
        joined = (n for n in children(words, head, "conj") if not children(words, n, "nsubj"))
        verbs += [finite_verb(words, n) for n in (head, *joined)]
    if before[:1] == ["there"]:  # the nearest noun decides: "there is 1 bed and 2 chairs"
        verbs.append(count - 1)
    after = [n for n in range(noun + 1, len(words)) if words[n].tag not in (",", "RB")][:2]
    if len(after) == 2 and token(words[after[0]]) in ("that", "which", "who"):
        # In "3 orders that Acme has", the next word is no verb.
        verbs.append(after[1] if words[after[1]].tag.startswith("VB") else None)
    return [(n, forms) for n in verbs if n is not None and (forms := _verb_forms(words[n]))]


def _verb_forms(verb: Word) -> tuple[str, str] | None:
    forms = next((forms for forms in english.VERB_NUMBERS if token(verb) in forms), None)
    if forms or verb.slot or verb.tag not in ("VBZ", "VBP"):
        return forms
    return _inflect(verb.lemma, "VBZ"), verb.lemma


def _inflect(lemma: str, tag: str) -> str:
    return inflections(lemma, tag[0]).get(tag, lemma)
