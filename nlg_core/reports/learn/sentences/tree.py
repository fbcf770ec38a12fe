"""Questions about a run of words and its dependency tree."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import accumulate, pairwise

from nlg_core.reports.language import english
from nlg_core.reports.language.numbers import number_words
from nlg_core.reports.language.template import Slot
from nlg_core.reports.language.units import SPELLINGS
from nlg_core.reports.learn.bind.texts import Word

_VOCABULARY = 200_000
DASHES = ("–", "—", "--")
FINITE = frozenset({"VBZ", "VBD", "VBP", "MD"})


def token(word: Word) -> str:
    """The word as it is counted: lower case, or a slot without its format."""
    return word.slot.token if word.slot else _literal_token(word.text)


@lru_cache(maxsize=_VOCABULARY)
def _literal_token(text: str) -> str:
    return "a" if text.lower() == "an" else text.lower()


def is_content(word: Word) -> bool:
    """Whether a literal word could assert something. A footnote's mark does."""
    marks = word.text in english.FOOTNOTE_MARKS and not word.space
    return not word.slot and (has_content(word.text) or marks)


@lru_cache(maxsize=_VOCABULARY)
def has_content(text: str) -> bool:
    """The same, of its text."""
    worded = text.lower() not in english.FUNCTION and any(map(str.isalnum, text))
    return worded or text in SPELLINGS


def is_in(word: Word, words: frozenset[str] | set[str]) -> bool:
    """Whether a literal word is a form of one of these."""
    return not word.slot and (
        word.lemma in words or not words.isdisjoint(english.stems(word.text.lower()))
    )


def is_digit_slot(word: Word) -> bool:
    """Whether a word is a value of the record that was written with digits."""
    return word.slot is not None and any(map(str.isdigit, word.text))


def is_time(word: Word) -> bool:
    """Whether a word is a value of the record that was written as a time of day."""
    return word.slot is not None and bool(word.slot.step("time"))


def is_number(word: Word) -> bool:
    """Whether a literal word is a number or a date."""
    return not word.slot and (word.tag == "CD" or word.entity == "ORDINAL" or _is_figure(word.text))


@lru_cache(maxsize=_VOCABULARY)
def _is_figure(text: str) -> bool:
    named = text.lower() in english.DATES and text not in ("may", "march")
    return named or text.lower() in number_words() or any(map(str.isdigit, text))


def is_name(words: list[Word], index: int) -> bool:
    """Whether a literal word looks like part of a name."""
    word = words[index]
    if word.slot or not word.text[0].isupper() or not is_content(word):
        return False
    return index > 0 or (word.tag.startswith("NNP") and bool(word.entity))


def relation(word: Word) -> str:
    """The dependency relation without its subtype, which differs between taggers."""
    return word.relation.partition(":")[0]


def children(words: list[Word], head: int, *relations: str) -> list[int]:
    """A word's dependents, perhaps only those with certain relations."""
    found = [index for index, word in enumerate(words) if word.head == head]
    return [index for index in found if relation(words[index]) in relations] if relations else found


def ancestors(words: list[Word], index: int) -> list[int]:
    """The word, its head, and so on to the root."""
    path = [index]
    while (index := words[index].head) >= 0 and index not in path:
        path.append(index)
    return path


def subtree(words: list[Word], head: int) -> list[int]:
    """A word and all that depends on it, in order."""
    found, size = {head}, 0
    while size < len(found):
        size = len(found)
        found.update([index for index, word in enumerate(words) if word.head in found])
    return sorted(found)


def root(words: list[Word]) -> int:
    """The head of the whole run."""
    roots = [index for index, word in enumerate(words) if word.head < 0]
    return next((index for index in roots if words[index].relation != "punct"), 0)


def subject_of(words: list[Word], head: int) -> int | None:
    """A predicate's subject."""
    return next(iter(children(words, head, "nsubj", "csubj")), None)


def finite_verb(words: list[Word], head: int) -> int | None:
    """The verb that carries a predicate's tense."""
    verbs = sorted([head, *children(words, head, "aux", "cop")])
    return next((i for i in verbs if words[i].tag in FINITE and not words[i].slot), None)


def is_sentence(words: list[Word]) -> bool:
    """Whether the words have a subject and a finite verb."""
    head = root(words)
    has_subject = bool(children(words, head, "nsubj", "csubj", "expl"))
    return has_subject and finite_verb(words, head) is not None


def announces_a_count(words: list[Word]) -> bool:
    """Whether a colon follows a number of things, and so promises them all."""
    colon = next((n for n, word in enumerate(words) if word.text == ":"), 0)
    return any(a.tag == "CD" and b.tag == "NNS" for a, b in pairwise(words[:colon]))


def is_spliced(words: list[Word]) -> bool:
    """Whether only a comma joins two clauses, as in a list that has lost its last."""
    verbs = [n for n, word in enumerate(words) if word.tag in FINITE and not word.slot]
    gaps = (" ".join(word.tag for word in words[a:b]).rpartition(",") for a, b in pairwise(verbs))
    return any(
        comma and re.fullmatch(r"( (DT|JJ|NN\w*|CD|POS|PRP\$?|HYPH))+", rest)
        for _, comma, rest in gaps
    )


def bracket_around(words: list[Word], index: int) -> range:
    """The innermost brackets that a word stands in, with all between them."""
    tokens = list(map(token, words))
    opening = max((n for n in range(index) if tokens[n] in ("(", ")")), default=index)
    closed = tokens[opening] == "(" and ")" in tokens[index:]
    return range(opening, tokens.index(")", index) + 1) if closed else range(0)


def unpaired_brackets(words: Iterable[Word]) -> int:
    """How many more are opened than closed."""
    return sum((word.text == "(") - (word.text == ")") for word in words)


def keep(words: list[Word], indices: Iterable[int]) -> list[Word]:
    """Copies of some of the words. One whose head is gone hangs from the next ancestor."""
    places = {old: new for new, old in enumerate(indices)}
    kept = [words[old].copy() for old in places]
    for old, word in zip(places, kept, strict=True):
        if word.head in places:
            word.head = places[word.head]
        else:
            word.head = next((places[a] for a in ancestors(words, old)[1:] if a in places), -1)
    return kept


def with_slot(word: Word, slot: Slot) -> Word:
    """A copy of a word that stands for a slot."""
    changed = word.copy()
    changed.slot = slot
    return changed


def outside_brackets(words: Sequence[Word]) -> list[Word]:
    """Without any brackets, or what stands in them."""
    depths = accumulate((word.text == "(") - (word.text == ")") for word in words)
    return [w for w, depth in zip(words, depths, strict=True) if depth <= 0 and w.text != ")"]
