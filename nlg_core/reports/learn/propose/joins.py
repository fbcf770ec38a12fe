"""Whether a sentence reads well, and says the same, without the words between two that stay."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from nlg_core.reports.language import english
from nlg_core.reports.learn import thresholds
from nlg_core.reports.learn.bind.texts import Word
from nlg_core.reports.learn.sentences.phrases import EDGE
from nlg_core.reports.learn.sentences.tree import (
    FINITE,
    is_content,
    is_digit_slot,
    is_in,
    relation,
    token,
)
from nlg_core.reports.learn.sentences.units import Pattern

BREAKS = frozenset({EDGE, ",", "(", ")", "–", "—", ":"})


class Joins:
    """Knows which words the corpus puts next to each other. A piece lies between `a` and `b`."""

    def __init__(self, patterns: Sequence[Pattern]) -> None:
        self.runs: Counter[tuple[str, ...]] = Counter()
        for pattern in patterns:
            tokens, weight = (
                [EDGE, EDGE, *map(token, pattern.words), EDGE, EDGE],
                len(pattern.units),
            )
            for size in (2, 3):
                for run in zip(*(tokens[start:] for start in range(size)), strict=False):
                    self.runs[run] += weight
        self._uses: Counter[str] = Counter()
        for run, count in self.runs.items():
            self._uses[run[0]] += count * (len(run) == 2)

    def is_usual(self, tokens: list[str], a: int, b: int) -> bool:
        """Whether writers often have nothing there: two words on either side meet as they would."""
        padded = [EDGE, EDGE, *tokens, EDGE, EDGE]
        far, left, right, beyond = *padded[a + 1 : a + 3], *padded[b + 2 : b + 4]
        usual = (
            min(self.runs[far, left, right], self.runs[left, right, beyond]) >= thresholds.FEWEST
        )
        return usual and (a >= 0 or self.opens(right))

    def opens(self, text: str) -> bool:
        """Whether writers start with a word by habit, and not by a slip of their punctuation."""
        return self.runs[EDGE, text] >= thresholds.RIVAL * self._uses[text]

    def are_attested(self, words: list[Word]) -> bool:
        """Whether each content word is followed by a word that some writer put after it."""
        pairs = ((a, b) for a, b in pairwise(words) if is_content(a) and not b.slot)
        return all(self.runs[token(a), token(b)] for a, b in pairs)

    def is_sound(self, words: list[Word], a: int, b: int) -> bool:
        """Whether a piece that the parser calls optional is so by its own words too."""
        piece, tokens = words[a + 1 : b], [*map(token, words), EDGE]
        left, right, first = tokens[a], tokens[b], piece[0]
        if _splits(words, a, b) or (first.tag in FINITE and not first.slot):
            return False
        if (
            any(w.tag in ("DT", "PRP$") and w.head >= b for w in piece)
            and first.tag not in ("IN", "TO")
            and right not in BREAKS
        ):
            return False
        if (
            all(_describes(word) for word in piece)
            and b < len(words)
            and (words[b].slot or _describes(words[b]))
        ):
            # After "the", a word may pick one of several, or be the noun: "the pilot Ada Obi".
            plain = left == "a" and not words[b].slot
            return plain or self.runs[left, right] > 0
        closed = a < 0 or _can_end(words, a) or self.runs[left, EDGE] >= thresholds.FEWEST
        opens = {left, token(first)} & BREAKS or relation(first) in ("cc", "mark")
        if opens and {right, token(piece[-1])} & BREAKS:
            return closed and not _heads_a_list(words, a, b)
        follows = right in BREAKS or words[b].tag in ("IN", "TO", "CC", *FINITE)
        if first.tag in ("IN", "TO") and a >= 0 and follows:
            return closed and not _completes(words, a, first)
        return first.tag == "RB" and self.runs[left, right] > 0


def _describes(word: Word) -> bool:
    return (
        word.tag[:2] in ("JJ", "NN") or token(word) == "-" or relation(word) in ("amod", "compound")
    )


def _can_end(words: list[Word], index: int) -> bool:
    word = words[index]
    return (
        bool(word.slot) or word.tag[:2] == "NN" or token(word) in (")", "%") or word.verdict.ruled
    )


def _completes(words: list[Word], a: int, first: Word) -> bool:
    """The ends of "8% of revenue", "a member of X", "from A to B" and "low in cost"."""
    if words[a].verdict.says and words[a].tag[:2] == "JJ":
        return True
    if token(first) == "to":
        return "from" in map(token, words[max(0, a - 3) : a + 1]) and any(
            map(is_digit_slot, words[max(0, a - 2) : a + 1])
        )
    named = a > 0 and words[a - 1].slot and not is_digit_slot(words[a - 1])  # "the {x} range of"
    return token(first) == "of" and not named


def _splits(words: list[Word], a: int, b: int) -> bool:
    """Whether a cut would leave half of "semi-detached", or one end of a range."""
    ends = ((a, a + 1), (b, b - 1))
    return any(
        0 <= kept < len(words)
        and {token(words[kept]), token(words[gone])} & {"-", "–", "/"}
        and (not words[max(kept, gone)].space or words[kept].slot)
        for kept, gone in ends
    )


def _heads_a_list(words: list[Word], a: int, b: int) -> bool:
    """Whether a piece is no aside, but the start of a list: "Obi led, with 9 points, 4 assists"."""
    before, piece, after = (
        any(word.tag == "CD" for word in part)
        for part in (words[max(0, a - 2) : a + 1], words[a + 1 : b], words[b : b + 2])
    )
    return (
        piece
        and after
        and not before
        and not {",", "and"}.isdisjoint(map(token, words[b - 1 : b + 1]))
    )


def takes_a_shared_noun(words: list[Word], a: int, b: int) -> bool:
    """Whether one of several would be left with the noun of all: "the first [and second] terms"."""
    joins = next((token(w) for w in words[a + 1 : b] if token(w) != ","), "") in ("and", "or")
    return joins and a >= 0 and any(w.tag[:2] == "NN" and not w.slot for w in words[b : b + 1])


def changes_meaning(piece: list[Word]) -> bool:
    """Whether a phrase qualifies what stands beside it: "not", "excluding fees", "largest"."""
    if any(word.verdict.says for word in piece):
        return False  # a whole statement, with its own "not"
    content = [word for word in piece if is_content(word)]
    lone = len(content) == 1
    return any(
        (token(word) in english.SCOPE and not word.verdict.ruled)
        or (lone and is_in(word, english.UP | english.DOWN) and relation(word) != "amod")
        or (lone and word.tag == "JJS")
        for word in (content if len(content) <= 2 else content[:1])
    )
