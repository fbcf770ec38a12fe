"""Propose a sentence with spans left out."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from itertools import pairwise
from typing import NamedTuple

from nlg_core.reports.learn.admit.join import RUN, Run, run_token
from nlg_core.reports.learn.admit.proposal import Cut, Join, Proposal
from nlg_core.reports.learn.bind.texts import Word
from nlg_core.reports.learn.propose.adjuncts import adjuncts, by_tags, glosses
from nlg_core.reports.learn.propose.tails import tails
from nlg_core.reports.learn.sentences.phrases import EDGE
from nlg_core.reports.learn.sentences.tree import is_content, keep, relation, token

_BEAM = 3  # ways to reach each word
_STATED, _WORDED, _GAP = 8.0, 1.0, 1.5  # the worth of what is kept, and the cost of each gap

_NEEDS_ITS_HEAD = frozenset(
    {"nsubj", "csubj", "obj", "iobj", "xcomp", "ccomp", "aux", "cop", "expl"}
)


class _Path(NamedTuple):
    """The words kept so far."""

    score: float
    kept: tuple[int, ...]
    last: Run  # their last three tokens
    unproven: int  # how many more tokens must follow as writers have them
    adjuncts: tuple[int, ...]  # the words that an adjunct was left out before


def without(
    whole: Proposal, unwanted: Collection[int], following: Mapping[Run, set[str]]
) -> Iterator[tuple[Proposal, tuple[int, ...]]]:
    """The fullest ways to leave some words out, best first, each with the indices that it keeps.

    A gap is tried if it is made of adjuncts, or if `following` has the words across it and it
    leaves no subject, object or auxiliary without its verb.
    """
    words, size = whole.words, len(whole.words)
    tokens, optional = [*map(run_token, words), EDGE], _chained(adjuncts(words, whole.flat))
    worth = [
        _STATED if w.slot or w.verdict.says else _WORDED if is_content(w) else 0.2 for w in words
    ]
    worth.append(0)
    reach = _reach(words, whole.flat)
    reaching: list[list[_Path]] = [[] for _ in range(size + 2)]  # by the last word kept, from -1
    reaching[0].append(_Path(0, (), (EDGE,) * (RUN - 1), 0, ()))
    for start in range(size + 1):
        fault = min((n for n in unwanted if n >= start), default=size)
        closed = set(_branch_ends(reach, start)) if reaching[start] else set()
        for path in sorted(reaching[start], reverse=True)[:_BEAM]:
            usual = following.get(path.last, ())
            for index in (start, *range(fault + 1, size + 1)):
                attested = tokens[index] in usual
                if index in unwanted or (path.unproven and not attested):
                    continue
                score, last = path.score + worth[index], (*path.last[1:], tokens[index])
                kept, found = (*path.kept, index), reaching[index + 1]
                if index == start:
                    found.append(_Path(score, kept, last, max(0, path.unproven - 1), path.adjuncts))
                    continue
                if attested and index in closed:
                    found.append(_Path(score - _GAP, kept, last, RUN - 2, path.adjuncts))
                if index in optional[start]:
                    found.append(_Path(score - 1.1 * _GAP, kept, last, 0, (*path.adjuncts, index)))
    for path in sorted(reaching[size + 1], reverse=True)[: 2 * _BEAM]:
        if len(path.kept) > 1:
            yield _cut(whole, path.kept[:-1], path.adjuncts, "trimmed"), path.kept[:-1]


def _reach(words: list[Word], flat: bool) -> list[tuple[int, int]]:
    """For each word, the first and the last that it takes with it if it goes."""
    reach = [(index, index) for index in range(len(words))]
    for index, word in enumerate(words) if not flat else ():
        if word.head >= 0 and relation(word) in _NEEDS_ITS_HEAD:
            first, last = reach[word.head]
            reach[word.head] = min(first, index), max(last, index)
    return reach


def _branch_ends(reach: list[tuple[int, int]], start: int) -> Iterator[int]:
    """Where a gap may end, so that it takes with it all that must go."""
    end = start
    for index in range(start, len(reach)):
        if reach[index][0] < start:
            return
        if (end := max(end, reach[index][1])) == index:
            yield index + 1


def shortenings(whole: Proposal, subject: str | None) -> Iterator[Proposal]:
    """The sentence without one of its statements, for records that lack that field."""
    words = whole.words
    for start, end in sorted(adjuncts(words, False)):
        gone = words[start:end]
        slots = {word.slot.expression for word in gone if word.slot}
        if subject not in slots and (slots or any(word.verdict.says for word in gone)):
            kept = (*range(start), *range(end, len(words)))
            yield _cut(whole, kept, () if whole.flat else (end,), "shortened")
    for start in tails(words) if not whole.flat and not whole.joins else ():
        short = _cut(whole, tuple(range(start)), (), "shortened")
        yield short._replace(joins=tuple(join._replace(cut=Cut.TAIL) for join in short.joins))


def _chained(spans: set[tuple[int, int]]) -> dict[int, set[int]]:
    """From where an adjunct starts to where it, or a row of them, ends."""
    ends: dict[int, set[int]] = defaultdict(set)
    for start, end in sorted(spans, reverse=True):
        ends[start] |= {end, *ends[end]}
    return ends


def _cut(
    whole: Proposal, kept: tuple[int, ...], optional: Collection[int], origin: str
) -> Proposal:
    words, rest = whole.words, keep(whole.words, kept)
    places = {old: new for new, old in enumerate((*kept, len(words)))}
    joins = [join._replace(at=places[join.at]) for join in whole.joins if join.at in places]
    for a, b in pairwise((-1, *kept, len(words))):
        if b == a + 1:
            continue
        gone = tuple(words[a + 1 : b])
        joins.append(Join(places[b], _kind(words, a + 1, b) if b in optional else Cut.SPAN, gone))
        if b < len(words) and token(words[b]) not in (",", ")", "'s"):
            rest[places[b]].space = words[b].space or gone[0].space or gone[0].text == ","
        ends = b == len(words) or token(words[b]) not in (",", "and")
        if a >= 0 and ends and "and" in map(token, gone[:2]):
            _close_list(rest, places[a])
    origin = "clause" if whole.origin == "clause" else origin
    return Proposal(rest, whole.source, whole.flat, origin, tuple(joins))


def _kind(words: list[Word], start: int, end: int) -> Cut:
    """Of a gap that `adjuncts` gave."""
    if (start, end) in glosses(words):
        return Cut.GLOSS
    if (start, end) in by_tags(words):
        return Cut.ADJUNCT
    noun = words[words[end].head] if end < len(words) and words[end].tag == "IN" else None
    return Cut.OPENING if noun and start <= noun.head < end else Cut.ADJUNCT


def _close_list(words: list[Word], last: int) -> None:
    """Without its end, "9 points, 4 assists and 2 steals" is "9 points and 4 assists"."""
    comma = max((n for n in range(last) if token(words[n]) in (",", "and")), default=0)
    item = words[comma + 1 : last + 1]
    counted = len(item) == 2 and comma > 1 and item[0].tag == words[comma - 2].tag == "CD"
    listed = any(relation(w) == "conj" and w.head < comma for w in item)
    if token(word := words[comma]) == "," and (counted or listed):
        word.text = word.lemma = "and"
        word.tag, word.relation, word.space, word.head = "CC", "cc", True, last
