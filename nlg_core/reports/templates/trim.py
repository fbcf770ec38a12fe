"""Cut words out of a unit, where what remains is well formed and means the same."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

from nlg_core.reports.align.texts import Word
from nlg_core.reports.language import english
from nlg_core.reports.templates.roles import Roles
from nlg_core.reports.templates.support import Support
from nlg_core.reports.templates.tree import (
    ancestors,
    is_content,
    is_in,
    keep,
    relation,
    subtree,
    token,
)
from nlg_core.reports.templates.units import Pattern

_OPTIONAL = frozenset(
    {"amod", "advmod", "obl", "nmod", "acl", "advcl", "appos", "conj", "compound"}
)
_OPTIONAL |= {"parataxis", "nummod", "discourse", "goeswith", "dep", "cc"}
_EDGE = ""
_BREAKS = frozenset({_EDGE, ",", "(", ")", "–", "—", ":"})


class Held(Exception):
    """A unit can't be made a template. The message is the reason."""


def _quote(words: list[Word], index: int, fault: str) -> str:
    return f'"{words[index].slot or words[index].text}" {fault}'


def _gap_token(word: Word) -> str:
    """A year takes other prepositions than a day does."""
    return str(word.slot) if word.slot and word.slot.step("year") is not None else token(word)


class Trimmer:
    """Knows which words the corpus puts next to each other."""

    def __init__(self, patterns: Sequence[Pattern], support: Support) -> None:
        self._support = support
        self._pairs: set[tuple[str, str]] = set()
        self._openings: set[tuple[str, ...]] = set()
        self._frames: Counter[tuple[str, ...]] = Counter({(): 1})
        self._gaps: dict[tuple[str, str], Counter[tuple[str, ...]]] = defaultdict(Counter)
        for pattern in patterns:
            tokens = [_EDGE, *map(token, pattern.words), _EDGE]
            self._pairs.update(pairwise(tokens))
            self._openings.add(tuple(tokens[1:3]))
            figures = (n for n, w in enumerate(pattern.words, 1) if w.slot and not pattern.flat)
            for end in {n + k for n in figures for k in range(3) if n + k < len(tokens) - 1}:
                self._frames[_frame(pattern.words[:end], tokens[end + 1])] += 1
            tokens[1:-1] = map(_gap_token, pattern.words)
            posts = [n + 1 for n, w in enumerate(pattern.words) if w.slot or is_content(w)]
            for a, b in pairwise([0, *posts, len(tokens) - 1]) if pattern.flat else ():
                self._gaps[tokens[a], tokens[b]][tuple(tokens[a + 1 : b])] += len(pattern.units)

    def trim(self, words: list[Word], flat: bool) -> list[Word]:
        """The words without what is unsupported. Raises `Held` if it can't all be cut."""
        first = ""
        for _ in range(4):
            roles, faults = self._support.faults(words, flat)
            if not faults:
                if any(roles.serves) or any(roles.compares):
                    return words
                raise Held(first or "it states no field")
            index = min(faults, key=lambda n: (not roles.core[n], n))
            first = first or _quote(words, index, faults[index])
            cut = self._cut_flat(words, faults) if flat else self._cut_tree(words, faults, roles)
            if not cut or self._loses_a_cue(words, cut):
                break
            words = cut
        raise Held(first)

    def shortenings(self, words: list[Word], subject: str | None) -> Iterator[list[Word]]:
        """The sentence without one of its statements, for records that lack that field."""
        roles = self._support.roles(words, False)
        for index, word in enumerate(words):
            if not roles.leads[index] or relation(word) not in _OPTIONAL - {"nummod", "compound"}:
                continue
            gone = subtree(words, index)
            if any(token(words[n]) == f"{{{subject}}}" for n in gone):
                continue
            if (rest := self._without(words, set(gone), strictly=True)) and not self._loses_a_cue(
                words, rest
            ):
                roles_left, faults = self._support.faults(rest, False)
                if not faults and any(roles_left.serves):
                    yield rest

    def _loses_a_cue(self, before: list[Word], after: list[Word]) -> bool:
        """Whether a figure is left without the words that told which figure it is."""
        figures = {w.slot.expression for w in after if w.slot and not w.text.istitle()}

        def has_cue(words: list[Word], field: str) -> bool:
            return any(is_content(word) and self._support.is_cue(word, field) for word in words)

        return any(has_cue(before, field) and not has_cue(after, field) for field in figures)

    def _cut_tree(
        self, words: list[Word], faults: dict[int, str], roles: Roles
    ) -> list[Word] | None:
        gone: set[int] = set()
        for index in faults:
            path = ancestors(words, index)
            outermost = max((n for n, place in enumerate(path) if not roles.core[place]), default=0)
            phrase = next((p for p in path[outermost:-1] if relation(words[p]) in _OPTIONAL), None)
            if phrase is None:
                return None
            # "Was ahead" without "at the break" would say something else.
            if not any(roles.serves[n] for n in ancestors(words, phrase)[1:2]) and any(
                roles.compares
            ):
                return None
            gone.update(subtree(words, phrase))
        return self._without(words, gone, strictly=False)

    def _without(self, words: list[Word], gone: set[int], *, strictly: bool) -> list[Word] | None:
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
            if _changes_meaning(piece) or restates or _is_head(words, a):
                return None
            left, right = tokens[a + 1], tokens[b + 1]
            opens = {left, token(piece[0])} & _BREAKS or relation(piece[0]) in ("cc", "mark")
            if opens and {right, token(piece[-1])} & _BREAKS and left not in english.FUNCTION:
                continue  # it was set off from the rest
            if not strictly and _is_ornament(words, a, b):
                continue
            if (left, right) not in self._pairs or not self._frames[_frame(words[: a + 1], right)]:
                return None
        rest = keep(words, kept)
        for place, (a, b) in enumerate(pairwise(kept), 1):
            if b > a + 1 and token(words[b]) not in (",", ")", "'s"):
                rest[place].space = words[b].space or words[a + 1].space
        return rest

    def _cut_flat(self, words: list[Word], faults: dict[int, str]) -> list[Word] | None:
        """Close each gap with function words that the corpus has between the same neighbours."""
        tokens = [*map(_gap_token, words), _EDGE]
        posts = [n for n, w in enumerate(words) if (w.slot or is_content(w)) and n not in faults]
        kept: list[int] = []
        for a, b in pairwise([-1, *posts, len(words)]):
            gap = list(range(a + 1, b))
            if not faults.keys().isdisjoint(gap):
                edges = {*gap[:2], *gap[-2:]} if b < len(words) else set(gap[:2])
                if any(token(words[n]) in english.NEGATIONS for n in gap) or any(
                    is_in(words[n], english.SCOPE) for n in edges
                ):
                    return None
                known = [*(g for g, _ in self._gaps[tokens[a], tokens[b]].most_common())]
                known += [()] * (b == len(words) and tokens[a + 1] == "(")
                found = (_pick([n for n in gap if n not in faults], tokens, g) for g in known)
                if (picked := next((p for p in found if p is not None), None)) is None:
                    return None
                gap = picked
            kept += [*gap, b]
        rest = keep(words, kept[:-1])
        if not any(map(is_content, rest)) and (*map(token, rest), _EDGE)[:2] not in self._openings:
            return None
        for place, (a, b) in enumerate(pairwise(kept[:-1]), 1):
            rest[place].space |= b > a + 1 and words[b].text[0].isalnum()
        return rest


def _frame(before: list[Word], following: str) -> tuple[str, ...]:
    """A figure with the last word that names it and what follows it. Empty for any other word.

    "Profit was 8% of revenue" may lose "of revenue" only if profit is ever a bare percentage.
    """
    posts = [n for n, word in enumerate(before) if word.slot or is_content(word)][-2:]
    if len(posts) == 2 and not before[posts[1]].slot and posts[0] + 1 == posts[1]:
        posts.pop()  # the figure's unit
    last = posts[-1] if posts else None
    if last is None or not before[last].slot or not any(map(str.isdigit, before[last].text)):
        return ()
    label = next((token(word) for word in before[:last][::-1] if is_content(word)), "")
    return label, token(before[last]), _EDGE if following in _BREAKS | {"and"} else following


def _is_head(words: list[Word], a: int) -> bool:
    """Whether the word after an index ends the noun phrase that it is in, whatever the parse."""
    described = a >= 0 and (words[a].slot or is_content(words[a])) and words[a].tag[:2] != "VB"
    return bool(described) and words[a + 1].tag.startswith("NN") and words[a + 1].text.islower()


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


def _pick(indices: list[int], tokens: list[str], wanted: tuple[str, ...]) -> list[int] | None:
    """The indices that spell `wanted`, in order, if they do."""
    remaining = iter(indices)
    picked = [next((n for n in remaining if tokens[n] == text), -1) for text in wanted]
    return None if -1 in picked else picked


def _changes_meaning(piece: list[Word]) -> bool:
    """Whether a phrase qualifies what stands beside it: "not", "excluding fees", "largest"."""
    content = [word for word in piece if is_content(word)]
    if any(word.says and token(word) in english.NEGATIONS for word in piece):
        return not any(word.says and token(word) not in english.NEGATIONS for word in piece)
    if token(piece[0]) == "of":
        return True
    qualifying = content if len(content) <= 2 else content[:1]
    return any(
        (token(word) in english.SCOPE and not word.vouched)
        or (
            len(content) == 1
            and is_in(word, english.UP | english.DOWN)
            and relation(word) != "amod"
        )
        or (word.tag == "JJS" and len(content) == 1)
        for word in qualifying
    )


def _tidy(words: list[Word], kept: list[int]) -> list[int]:
    """Drop the commas, brackets and hyphens that only set off what is gone."""
    original = len(kept)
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
                words[kept[place + 1]].tag in ("VBZ", "VBD", "VBP")
                and "," not in map(token, (words[n] for n in kept[:place]))
            )
        )
        if lone or closing or (text == "-" and (cut_before or cut_after)):
            return _tidy(words, kept[:place] + kept[place + 1 :])
        if (text, after) in (("(", ")"), ('"', '"')):
            return _tidy(words, kept[:place] + kept[place + 2 :])
    return kept[:original]
