"""Cut phrases from a sentence, where what remains is well formed and means the same."""

from collections.abc import Sequence
from itertools import pairwise

from nlg_core.reports.align.texts import Word
from nlg_core.reports.language import english
from nlg_core.reports.templates.needed import changes_meaning, is_complete, is_needed
from nlg_core.reports.templates.roles import Roles
from nlg_core.reports.templates.tree import (
    FINITE,
    ancestors,
    is_content,
    is_digit_slot,
    keep,
    relation,
    subtree,
    token,
)
from nlg_core.reports.templates.units import Pattern

OPTIONAL = frozenset({"amod", "advmod", "obl", "nmod", "acl", "advcl", "appos", "conj", "compound"})
OPTIONAL |= {"parataxis", "nummod", "discourse", "goeswith", "dep", "cc"}
_EDGE = ""
_BREAKS = frozenset({_EDGE, ",", "(", ")", "–", "—", ":"})


class TreeCutter:
    """Knows which words the corpus puts next to each other."""

    def __init__(self, patterns: Sequence[Pattern]) -> None:
        self._pairs: set[tuple[str, str]] = set()
        self._frames: set[tuple[str, ...]] = {()}
        for pattern in (pattern for pattern in patterns if not pattern.flat):
            tokens = [_EDGE, *map(token, pattern.words), _EDGE]
            self._pairs.update(pairwise(tokens))
            slots = (n for n, word in enumerate(pattern.words, 1) if word.slot)
            for end in {n + k for n in slots for k in range(3) if n + k < len(tokens) - 1}:
                self._frames.add(_frame(pattern.words[:end], tokens[end + 1]))

    def cut(self, words: list[Word], faults: dict[int, str], roles: Roles) -> list[Word] | None:
        """Without the widest optional phrase around each fault, or None if that isn't safe."""
        gone: set[int] = set()
        for index in faults:
            path = ancestors(words, index)
            outermost = max((n for n, place in enumerate(path) if not roles.core[place]), default=0)
            phrase = next((p for p in path[outermost:-1] if relation(words[p]) in OPTIONAL), None)
            if phrase is None:
                return None
            # "Was ahead" without "at the break" would say something else.
            if not any(roles.serves[n] for n in ancestors(words, phrase)[1:2]) and any(
                roles.compares
            ):
                return None
            gone.update(subtree(words, phrase))
        return self.without(words, gone, strictly=False)

    def without(self, words: list[Word], gone: set[int], *, strictly: bool) -> list[Word] | None:
        """Without some words. `strictly` asks the corpus to show every new join."""
        kept = _tidy(words, [n for n in range(len(words)) if n not in gone])
        if not kept:
            return None
        tokens = [_EDGE, *map(token, words), _EDGE]
        for a, b in pairwise([-1, *kept, len(words)]):
            piece = words[a + 1 : b]
            if not piece:
                continue
            stated = {word.says for word in words[max(0, a - 1) : b + 2]} - {w.says for w in piece}
            restates = any(c.left in stated for word in piece for c in word.conditions if c.values)
            if changes_meaning(piece) or restates or is_needed(words, a, b):
                return None
            left, right = tokens[a + 1], tokens[b + 1]
            opens = {left, token(piece[0])} & _BREAKS or relation(piece[0]) in ("cc", "mark")
            if _heads_a_list(words, a, b):
                return None
            if opens and {right, token(piece[-1])} & _BREAKS and left not in english.FUNCTION:
                continue  # it was set off from the rest
            trails = right in _BREAKS and piece[0].tag == "IN" and is_complete(words, a)
            if not strictly and (trails or _is_ornament(words, a, b)):
                continue
            if (left, right) not in self._pairs or _frame(
                words[: a + 1], right
            ) not in self._frames:
                return None
        rest = keep(words, kept)
        for place, (a, b) in enumerate(pairwise(kept), 1):
            if b > a + 1 and token(words[b]) not in (",", ")", "'s"):
                rest[place].space = words[b].space or words[a + 1].space
        for place, (a, b) in enumerate(pairwise([*kept, len(words)])):
            lost_end = "and" in map(token, words[a + 1 : b][:2])
            if lost_end and tokens[b + 1] not in (",", "and"):
                _close_list(rest, place)
        return rest


def _is_figure(word: Word) -> bool:
    return word.tag == "CD"


def _heads_a_list(words: list[Word], a: int, b: int) -> bool:
    """Whether a piece is no aside, but the start of a list: "Obi led, with 9 points, 4 assists"."""
    goes_on = any(map(_is_figure, words[b : b + 2])) and any(map(_is_figure, words[a + 1 : b]))
    parted = "," in map(token, words[b - 1 : b + 1]) or "and" in map(token, words[b - 1 : b + 1])
    return goes_on and parted and not any(map(_is_figure, words[max(0, a - 2) : a + 1]))


def _close_list(words: list[Word], last: int) -> None:
    """Without its end, "9 points, 4 assists and 2 steals" is "9 points and 4 assists"."""
    listed = last > 3 and _is_figure(words[last - 1]) and _is_figure(words[last - 4])
    if listed and token(comma := words[last - 2]) == ",":
        comma.text = comma.lemma = "and"
        comma.tag, comma.relation, comma.space, comma.head = "CC", "cc", True, last


def _frame(before: list[Word], following: str) -> tuple[str, ...]:
    """A figure with the last word that names it and what follows it. Empty for any other word.

    "Profit was 8% of revenue" may lose "of revenue" only if profit is ever a bare percentage.
    """
    posts = [n for n, word in enumerate(before) if word.slot or is_content(word)][-2:]
    if len(posts) == 2 and not before[posts[1]].slot and posts[0] + 1 == posts[1]:
        posts.pop()  # the figure's unit
    last = posts[-1] if posts else None
    if last is None or not is_digit_slot(before[last]):
        return ()
    label = next((token(word) for word in before[:last][::-1] if is_content(word)), "")
    return label, token(before[last]), _EDGE if following in _BREAKS | {"and"} else following


def _is_ornament(words: list[Word], a: int, b: int) -> bool:
    """Whether the words between two indices only describe a noun: "a noisy crowd".

    After "the", they may pick one thing out of several, as in "the top category".
    """
    heads = [
        word for word in words[a + 1 : b] if not a < word.head < b and word.relation != "punct"
    ]
    describe = all(relation(w) == "amod" and w.head >= b and w.tag != "JJS" for w in heads)
    return (
        describe
        and a >= 0
        and words[b].space
        and token(words[a]) not in ("the", "'s", "its", "our")
    )


def _tidy(words: list[Word], kept: list[int]) -> list[int]:
    """Drop the commas, brackets and hyphens that only set off what is gone."""
    for place, index in enumerate(kept):
        text = token(words[index])
        before = token(words[kept[place - 1]]) if place else _EDGE
        after = token(words[kept[place + 1]]) if place + 1 < len(kept) else _EDGE
        cut_before = index > 0 and index - 1 not in kept
        cut_after = index + 1 < len(words) and index + 1 not in kept
        lone = text in _BREAKS - {"(", ")"} and (before in _BREAKS - {")"} or after in (_EDGE, ")"))
        # The comma that closed an aside in the subject: "X, a pub, serves".
        closing = (
            text == ","
            and (cut_before or cut_after)
            and after != _EDGE
            and (
                words[kept[place + 1]].tag in FINITE
                and "," not in map(token, (words[n] for n in kept[:place]))
            )
        )
        if lone or closing or (text == "-" and (cut_before or cut_after)):
            return _tidy(words, kept[:place] + kept[place + 1 :])
        if (text, after) in (("(", ")"), ('"', '"')):
            return _tidy(words, kept[:place] + kept[place + 2 :])
    return kept
