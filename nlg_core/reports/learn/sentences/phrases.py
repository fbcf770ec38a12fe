"""Line sentences up by their slots and short runs of words, so that evidence is pooled.

A phrase stands for every sentence that has it. The words between two slots are one option of a
choice, whose rivals are what other sentences have between the same two.
"""

from bisect import bisect_left
from collections.abc import Iterator
from itertools import accumulate, pairwise

from nlg_core.reports.language import english
from nlg_core.reports.language.units import SPELLINGS
from nlg_core.reports.learn.bind.texts import Word
from nlg_core.reports.learn.sentences.agreement import agreeing_slots
from nlg_core.reports.learn.sentences.tree import has_content, is_content, token

Phrase = tuple[str, ...]

EDGE = ""
GAP = "…"  # any words, but no slot

_NEGATION_REACH = 2  # content words
_LONGEST = 3


def key_of(word: Word) -> str:
    """A word as it is counted: a slot with its conversion, and a unit by one spelling."""
    if word.slot:
        return word.slot.key
    return SPELLINGS.get(text := token(word), text)


def is_slot(key: str) -> bool:
    """Whether a key stands for a slot."""
    return len(key) > 2 and key[0] == "{"


def keys_of(words: list[Word], flat: bool) -> list[str]:
    """The keys of a sentence. One under "not" is marked, and one that counts is plural."""
    keys, reach = list(map(key_of, words)), 0
    for index, slot in agreeing_slots(words).items() if not flat else ():
        keys[index] = str(slot.step("plural")).partition(",")[2].lower()
    for index, word in enumerate(words):
        if word.slot or keys[index] in (",", "and", "but", "(", ")"):
            reach = 0
        elif keys[index] in english.NEGATIONS:
            reach = _NEGATION_REACH
        elif is_content(word):
            keys[index], reach = "not " * (reach > 0) + keys[index], reach - 1
    return keys


def find_phrases(words: list[Word], keys: list[str]) -> Iterator[tuple[Phrase, tuple[int, ...]]]:
    """Each phrase, with the indices of the words that it speaks for."""
    padded = (EDGE, *keys, EDGE)
    content = [is_content(word) for word in words]
    slots = [index for index, word in enumerate(words) if word.slot]
    worded = tuple(index for index, flag in enumerate(content) if flag)
    earlier = [0, 0, *accumulate(content), len(worded)]  # content words before a place in `padded`
    for left, right in pairwise([-1, *slots, len(words)]):
        first, last = left + 1 + (left >= 0), right + (right == len(words))  # in `padded`
        for start in range(first, last + 1):
            for end in range(start + 1, min(start + _LONGEST, last + 1) + 1):
                if own := worded[earlier[start] : earlier[end]]:
                    yield padded[start:end], own
    depths = _depths(keys)
    # "Ash (3-1) beat Elm" is about Ash, not its losses.
    levels = {depth: [n for n in slots if depths[n] <= depth] for depth in set(depths)}
    for index in sorted([*worded, *slots]) if slots else ():
        place = bisect_left(level := levels[depths[index]], index)
        if place:
            yield (keys[level[place - 1]], GAP, keys[index]), (index,)
        if content[index] and place < len(level):
            yield (keys[index], GAP, keys[level[place]]), (index,)
    for index in slots:
        yield (keys[index],), (index,)


def contexts(keys: list[str], index: int) -> list[Phrase]:
    """A slot with its neighbours, narrow ones first. Not every value reads well in each."""
    far, left, own, right = [EDGE, EDGE, *keys, EDGE][index : index + 4]
    return [(left, own), (own, right), (far, left, own), (left, own, right)]


def parts_of(phrase: Phrase) -> list[Phrase]:
    """The shorter phrases in a phrase."""
    if GAP in phrase:
        return [(phrase[0],), (phrase[-1],)]
    return [phrase[1:], phrase[:-1], *zip(phrase)] if len(phrase) > 1 else []


def is_whole(phrase: Phrase) -> bool:
    """Whether a run of words could be wording by itself: it starts and ends with a content word."""
    ends = (phrase[0], phrase[-1])
    return all(map(has_content, ends)) and {"and", ","}.isdisjoint(phrase)


def choices(words: list[Word], keys: list[str]) -> Iterator[tuple[Phrase, list[int]]]:
    """Each two neighbouring slots or edges, with the indices of the content words between."""
    padded, depths = [*keys, EDGE], _depths(keys)
    slots = [index for index, word in enumerate(words) if word.slot and not depths[index]]
    for left, right in pairwise([-1, *slots, len(words)]) if slots else ():
        between = [n for n in range(left + 1, right) if is_content(words[n]) and not depths[n]]
        yield (padded[left], padded[right]), between


def _depths(keys: list[str]) -> list[int]:
    depths, depth = [], 0
    for key in keys:
        depth = max(0, depth + (key == "(") - (key == ")"))
        depths.append(depth)
    return depths
