"""Cut unexplained phrases from a sentence, whole, and close the gaps."""

from collections.abc import Iterator
from itertools import pairwise

from nlg_core.reports.language import english
from nlg_core.reports.learn.bind.texts import Word
from nlg_core.reports.learn.propose.joins import BREAKS, Joins, changes_meaning, takes_a_shared_noun
from nlg_core.reports.learn.rules.support import Judgement
from nlg_core.reports.learn.sentences.phrases import EDGE
from nlg_core.reports.learn.sentences.tree import (
    FINITE,
    ancestors,
    bracket_around,
    is_content,
    keep,
    relation,
    subtree,
    token,
    unpaired_brackets,
)

OPTIONAL = frozenset({"amod", "advmod", "obl", "nmod", "acl", "advcl", "appos", "conj", "compound"})
OPTIONAL |= {"parataxis", "nummod", "discourse", "goeswith", "dep", "cc"}


class PhraseCutter:
    """A phrase may go if the parse makes it optional, or if writers often have nothing there."""

    def __init__(self, joins: Joins) -> None:
        self._joins = joins

    def cut(self, words: list[Word], judgement: Judgement, flat: bool) -> list[Word] | None:
        """Without the phrase around the first fault that costs least, or None if none may go."""
        fault = min(judgement.faults)
        options = [(gone, False) for gone in _chunks(words, judgement, fault)]
        heads = [n for n in ancestors(words, fault)[:-1] if relation(words[n]) in OPTIONAL]
        options += [(set(subtree(words, head)), False) for head in heads if not flat]
        options += [(gone, True) for gone in self._unwritten(words, judgement, fault)]

        def cost(option: tuple[set[int], bool]) -> tuple[int, int, bool, int]:
            gone, usual = option
            lost = [words[n] for n in gone if n not in judgement.faults]
            stated = sum(bool(word.slot or word.verdict.says) for word in lost)
            return stated, len(gone & judgement.fixed), usual, len(gone) * (1 if usual else -1)

        for gone, usual in sorted(options, key=cost):
            if rest := self.without(words, gone, usual=usual):
                return rest
        return None

    def _unwritten(self, words: list[Word], judgement: Judgement, fault: int) -> Iterator[set[int]]:
        """For where the parse is wrong. Such a piece has no statement, so none can be misjoined."""
        tokens = list(map(token, words))
        posts = [
            n
            for n, w in enumerate(words)
            if n not in judgement.faults
            and (w.verdict.says or (w.slot and judgement.roles.serves[n]))
        ]
        first = max((n for n in posts if n < fault), default=-1)
        last = min((n for n in posts if n > fault), default=len(words))
        for a in range(first, fault):
            if a >= 0 and not is_content(words[a]) and not words[a].slot and tokens[a] != ")":
                continue  # a phrase goes with the words that lead into it
            for b in range(fault + 1, last + 1):
                gone = set(range(a + 1, b))
                verbal = any(words[n].tag in FINITE for n in gone) and b < len(words)
                if b not in judgement.faults and not verbal and self._joins.is_usual(tokens, a, b):
                    yield gone

    def without(self, words: list[Word], gone: set[int], *, usual: bool) -> list[Word] | None:
        """Without some words. Each new join must be `usual` in the corpus, or else sound."""
        kept, tokens = (
            _tidy(words, [n for n in range(len(words)) if n not in gone]),
            list(map(token, words)),
        )
        gaps = [(a, b) for a, b in pairwise([-1, *kept, len(words)]) if b > a + 1]
        if not kept or len(gaps) > 1 or unpaired_brackets(words[n] for n in kept):
            return None
        if any(relation(words[n]) in ("nsubj", "mark") and words[n].head in gone for n in kept):
            return None  # a clause without its verb
        said = [{fact for n in part for fact in words[n].verdict.says} for part in (gone, kept)]
        if said[0] & said[1]:
            return None  # half of a statement
        for a, b in gaps:
            joined = (
                self._joins.is_usual(tokens, a, b) if usual else self._joins.is_sound(words, a, b)
            )
            if not joined or changes_meaning(words[a + 1 : b]) or takes_a_shared_noun(words, a, b):
                return None
        rest = keep(words, kept)
        for a, b in gaps:
            if b < len(words) and tokens[b] not in (",", ")", "'s"):
                rest[a + 1].space = words[b].space or words[a + 1].space
            if "and" in tokens[a + 1 : b][:2] and [*tokens, EDGE][b] not in (",", "and"):
                _close_list(rest, a)
        return rest


def _chunks(words: list[Word], judgement: Judgement, fault: int) -> Iterator[set[int]]:
    """Phrases that need no parse: brackets, a word before a name, a preposition with its noun."""
    tokens = list(map(token, words))
    if bracket := bracket_around(words, fault):
        yield set(bracket)
    if fault + 1 < len(words) and words[fault + 1].slot and words[fault].text.istitle():
        yield {fault}
    start, end = fault, fault + 1
    while (
        start and words[start].tag != "IN" and (start == fault or tokens[start] in english.ARTICLES)
    ):
        start -= 1
    while end < len(words) and not _ends_a_chunk(words, end, judgement):
        end += 1
    if words[start].tag == "IN" and not any(w.verdict.says for w in words[fault:end]):
        yield set(range(start, end))


def _ends_a_chunk(words: list[Word], index: int, judgement: Judgement) -> bool:
    word = words[index]
    if token(word) in (",", "and"):
        return index + 1 not in judgement.faults
    return (
        word.tag in ("IN", "TO", *FINITE)
        or token(word) in BREAKS
        or bool(word.slot and judgement.roles.serves[index])
    )


def _close_list(words: list[Word], last: int) -> None:
    """Without its end, "9 points, 4 assists and 2 steals" is "9 points and 4 assists"."""
    comma = max((n for n in range(last) if token(words[n]) in (",", "and")), default=0)
    item = words[comma + 1 : last + 1]
    counted = len(item) == 2 and comma > 1 and item[0].tag == words[comma - 2].tag == "CD"
    listed = any(relation(w) == "conj" and w.head < comma for w in item)
    if token(word := words[comma]) == "," and (counted or listed):
        word.text = word.lemma = "and"
        word.tag, word.relation, word.space, word.head = "CC", "cc", True, last


def _tidy(words: list[Word], kept: list[int]) -> list[int]:
    """Drop the commas and brackets that only set off what is gone."""
    tokens, whole = [EDGE, *(token(words[n]) for n in kept), EDGE], {-1, *kept, len(words)}
    for place, index in enumerate(kept):
        before, text, after = tokens[place : place + 3]
        cut = index + 1 not in whole or index - 1 not in whole
        lone = text in BREAKS - {"(", ")"} and (before in BREAKS - {")"} or after in (EDGE, ")"))
        # The comma that closed an aside in the subject: "X, a pub, serves".
        closing = (
            text == ","
            and after
            and words[kept[place + 1]].tag in FINITE
            and "," not in tokens[: place + 1]
        )
        if cut and (lone or closing):
            return _tidy(words, kept[:place] + kept[place + 1 :])
        if (text, after) in (("(", ")"), ('"', '"')):
            return _tidy(words, kept[:place] + kept[place + 2 :])
    return kept
