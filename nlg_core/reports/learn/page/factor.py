"""Join the templates of one line, so that their shared words stand once.

"Sales rose to {x}." and "Sales fell to {x}." become one line with an `if` around the verb. A
sentence is cut in two at words that all its templates have only if each half's conditions are its
own, and the templates show that the halves combine freely.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import combinations
from typing import NamedTuple

from nlg_core.reports.language import english
from nlg_core.reports.language.conditions import Condition, write_conditions
from nlg_core.reports.language.expressions import Facts, needed_inputs, split
from nlg_core.reports.language.outline.nodes import (
    Branch,
    Either,
    If,
    Node,
    Nodes,
    conditions_in,
    slots_in,
)
from nlg_core.reports.language.outline.show import show_line
from nlg_core.reports.language.seams import CURRENCY
from nlg_core.reports.language.template import Part, Slot, parse_parts
from nlg_core.reports.learn.page.guards import Guard, either_of, exclusive
from nlg_core.reports.learn.page.tidy import tidy

Token = tuple[str, Part]  # a word, a mark or a slot, after any space
Tokens = tuple[Token, ...]

_TOKEN = re.compile(r"(\s*)(\w+(?:['’.,-]\w+)*|\S|$)")
_LONGEST_GUARD = 70  # characters


class Variant(NamedTuple):
    """A template, or a stretch of one."""

    tokens: Tokens
    guard: Guard


class Factored(NamedTuple):
    """Words that may be said where the guard holds."""

    nodes: Nodes
    guard: Guard
    sure: bool = True  # there, they always can be


def tokens_of(text: str) -> Tokens:
    """A template's words, marks and slots."""
    tokens, space = list[Token](), ""
    for part in parse_parts(text):
        for gap, word in _TOKEN.findall(part) if isinstance(part, str) else [("", part)]:
            tokens += [(space + gap, word)] * bool(word)
            space = "" if word else space + gap
    return tuple(tokens)


def nodes_of(tokens: Tokens) -> Nodes:
    """The inverse of `tokens_of`, as nodes."""
    return tuple(part for token in tokens for part in token if part)


class Factorer:
    """`unsure` has the slots that can lack a value where their template's conditions hold.

    Of two branches that both hold, the one that fewer of the `records` meet comes first.
    """

    def __init__(self, unsure: frozenset[Slot], records: Sequence[Facts] = ()) -> None:
        self._unsure, self._records = unsure, len(records)
        self._meeting = cache(lambda test: {n for n, own in enumerate(records) if test.holds(own)})
        self._factor = cache(self._find)

    def line(self, variants: Sequence[Variant], *, optional: bool = False) -> Nodes:
        """An `optional` line is left to the ranker, which skips one that would only repeat."""
        nodes, guard, _ = self._factor(tuple(variants), True)
        always = (node for node in nodes if isinstance(node, Slot))
        guard -= {Condition(n, "is not empty") for s in always for n in needed_inputs(s.expression)}
        nodes = (If((Branch(tuple(sorted(guard)), nodes),)),) if guard else nodes
        nodes = tidy(nodes)
        if not optional:
            return nodes
        inner = nodes[0].options if len(nodes) == 1 and isinstance(nodes[0], Either) else (nodes,)
        return (Either((*inner, ())),)

    def _find(self, given: tuple[Variant, ...], whole: bool) -> Factored:
        """A `whole` sentence with no branch to take is simply not said, so it needs no guard."""
        shared = frozenset.intersection(*(variant.guard for variant in given))
        variants = tuple(dict.fromkeys(Variant(v.tokens, v.guard - shared) for v in given))
        texts = list(dict.fromkeys(variant.tokens for variant in variants))
        if len(texts) == 1:
            nodes, guard = nodes_of(texts[0]), either_of(v.guard for v in variants)
            return Factored(nodes, shared | guard, self._unsure.isdisjoint(slots_in(nodes)))
        start = _common_start(texts)
        end = _common_start([text[start:][::-1] for text in texts])
        if whole and start == 1 and str(texts[0][0][1]).lower() in english.FUNCTION:
            start = 0
        while start and not _ends_a_word(texts[0][start - 1]):
            start -= 1
        while end > 1 and not texts[0][-end][0] and _is_attached(texts[0][-end]):
            end -= 1
        if start or end > whole:
            first = texts[0]
            inner = tuple(
                v._replace(tokens=v.tokens[start : len(v.tokens) - end]) for v in variants
            )
            ends = self._plain(first[:start]), self._plain(first[len(first) - end :])
            found = _in_turn(ends[0], self._factor(inner, False), ends[1])
        else:
            found = min(self._ways(variants, whole), key=_length)
        return found._replace(guard=found.guard | shared)

    def _plain(self, tokens: Tokens) -> Factored:
        return self._factor((Variant(tokens, frozenset()),), False)

    def _ways(self, variants: tuple[Variant, ...], whole: bool) -> Iterator[Factored]:
        anchors = _anchors([variant.tokens for variant in variants])
        for split_in_two, tried in ((_halves, anchors), (_led_halves, anchors[:1])):
            for anchor in tried:
                if halves := split_in_two(variants, anchor):
                    left, right = (self._factor(half, False) for half in halves)
                    yield _in_turn(left, self._plain(anchor), right)
                    if split_in_two is _halves:
                        return
        seen = []
        for key in _groupings(variants):
            groups: dict[object, list[Variant]] = defaultdict(list)
            for variant in variants:
                groups[key(variant) if variant.tokens else None].append(variant)
            if len(groups) > 1 and (parts := list(map(tuple, groups.values()))) not in seen:
                seen.append(parts)
                yield self._choice([self._factor(own, False) for own in parts], whole)

    def _choice(self, options: list[Factored], whole: bool) -> Factored:
        if len(options) == 2 and any(not o.nodes and not o.guard for o in options):
            options = [self._where_filled(option) for option in options]
        plain = [option for option in options if not option.guard]
        by_guard: dict[Guard, list[Factored]] = defaultdict(list)
        for option in sorted((o for o in options if o.guard), key=self._fullness):
            by_guard[option.guard].append(option)
        guard = either_of(option.guard for option in options)
        sure = all(option.sure for option in options if option.guard)
        branches = [
            Branch(tuple(sorted(own)), _one_of([option.nodes for option in found]))
            for own, found in by_guard.items()
        ]
        if sure or all(exclusive(*pair) for pair in combinations(by_guard, 2)):
            while branches and not branches[-1].body:
                branches.pop()
            chains = [If(tuple(branches))] * bool(branches)
        else:
            chains = [If((branch,)) for branch in branches if branch.body]
        fallbacks = [option.nodes for option in sorted(plain, key=self._fullness)]
        if sure and chains and len(plain) == 1:
            tests = (test for c in conditions_in(tuple(chains)) for test in c.tests)
            if not plain[0].nodes:
                return Factored(tuple(chains), guard)
            # No comparison can bar the `else`, and it has no conditions of its own to go first by.
            if plain[0].sure and not any(test.right for test in tests):
                return Factored(
                    (If((*branches, Branch((), plain[0].nodes))),), guard, plain[0].sure
                )
        if len(chains) == 1 and not plain:
            has_empty = len(branches) < len(by_guard) or not all(b.body for b in branches)
            if whole or has_empty or len(write_conditions(tuple(guard))) <= _LONGEST_GUARD:
                return Factored(tuple(chains), frozenset() if whole else guard, sure)
        empty = [()] * any(not option.nodes for option in options)
        either = Either((*((chain,) for chain in chains), *filter(None, fallbacks), *empty))
        kept = guard if empty else frozenset(test for test in guard if not test.options)
        return Factored((either,), frozenset() if whole else kept, any(o.sure for o in plain))

    def _fullness(self, option: Factored) -> tuple[int, int, int]:
        met = set.intersection(*map(self._meeting, option.guard)) if option.guard else ()
        return -len(slots_in(option.nodes)), len(met), -len(option.guard)

    def _where_filled(self, option: Factored) -> Factored:
        """Words that are left out only for an empty field, as `{% if city is not empty %}`."""
        unsure = [slot for slot in slots_in(option.nodes) if slot in self._unsure]
        simple = all(isinstance(node, str | Slot) for node in option.nodes)
        if option.guard or not simple or any(split(s.expression)[0] for s in unsure):
            return option
        if any(slot.step(step) is not None for slot in unsure for step in ("name", "bands")):
            return option
        slots = unsure or slots_in(option.nodes)
        names = {name for slot in slots for name in needed_inputs(slot.expression)}
        tests = frozenset(Condition(name, "is not empty") for name in names)
        failing = frozenset(test for test in tests if len(self._meeting(test)) < self._records)
        return Factored(option.nodes, failing or tests)


def _ends_a_word(token: Token) -> bool:
    """A choice doesn't start between a currency and its figure."""
    return isinstance(token[1], Slot) or not re.fullmatch(CURRENCY, token[1])


def _is_attached(token: Token) -> bool:
    """Nor does it end between a figure and its unit."""
    return token[1] not in (".", ",", ";")


def _in_turn(*parts: Factored) -> Factored:
    nodes: tuple[Node, ...] = tuple(node for part in parts for node in part.nodes)
    guard = frozenset[Condition]().union(*(part.guard for part in parts))
    return Factored(nodes, guard, all(part.sure for part in parts))


def _one_of(options: list[Nodes]) -> Nodes:
    return options[0] if len(options) == 1 else (Either(tuple(options)),)


def _length(found: Factored) -> int:
    return len(show_line(found.nodes)) + len(write_conditions(tuple(found.guard)))


def _common_start(texts: Sequence[Tokens]) -> int:
    columns = enumerate(zip(*texts, strict=False))
    return next((n for n, column in columns if len(set(column)) > 1), min(map(len, texts)))


def _find(tokens: Tokens, run: Tokens) -> list[int]:
    return [
        n for n in range(len(tokens)) if tokens[n] == run[0] and tokens[n : n + len(run)] == run
    ]


def _anchors(texts: list[Tokens]) -> list[Tokens]:
    """The longest runs that each text has once, of two words or with a slot."""
    first, found, start = min(texts, key=len), [], 0
    while start < len(first):
        end = start
        while end < len(first) and all(_find(t, first[start : end + 1]) for t in texts):
            end += 1
        run, start = first[start:end], max(end, start + 1)
        weight = sum(2 if isinstance(part, Slot) else part[0].isalnum() for _, part in run)
        if weight >= 2 and all(len(_find(text, run)) == 1 for text in texts):
            found.append(run)
    return sorted(found, key=len, reverse=True)


def _cut(
    variants: Sequence[Variant], anchor: Tokens
) -> tuple[list[tuple[Tokens, Tokens]], list[dict[Tokens, Guard]]]:
    """Each variant's words before an anchor and after it, and the guards of each side's words."""
    pairs = []
    for tokens, _ in variants:
        (at,) = _find(tokens, anchor)
        pairs.append((tokens[:at], tokens[at + len(anchor) :]))
    guards: list[dict[Tokens, Guard]] = [{}, {}]
    for pair, variant in zip(pairs, variants, strict=True):
        for own, half in zip(guards, pair, strict=True):
            own[half] = own.get(half, variant.guard) & variant.guard
    return pairs, guards


def _led_halves(variants: Sequence[Variant], anchor: Tokens) -> list[tuple[Variant, ...]] | None:
    """The two sides, if a record's conditions leave no choice on one. The other keeps them all."""
    pairs, guards = _cut(variants, anchor)
    for side, own in enumerate(guards):
        if all(exclusive(*pair) for pair in combinations(own.values(), 2)):
            led = tuple(Variant(p[1 - side], v.guard) for p, v in zip(pairs, variants, strict=True))
            halves = [tuple(Variant(*found) for found in own.items()), led]
            return halves[::-1] if side else halves
    return None


def _halves(variants: Sequence[Variant], anchor: Tokens) -> list[tuple[Variant, ...]] | None:
    """The two sides of an anchor, if neither depends on the other."""
    pairs, guards = _cut(variants, anchor)
    if any(
        guards[0][a] | guards[1][b] != v.guard for (a, b), v in zip(pairs, variants, strict=True)
    ):
        return None
    linked = {pairs[0][0]}
    for _ in pairs:
        rights = {right for left, right in pairs if left in linked}
        linked |= {left for left, right in pairs if right in rights}
    if len(linked) < len(guards[0]):
        return None
    return [tuple(Variant(*found) for found in own.items()) for own in guards]


def _groupings(variants: Sequence[Variant]) -> Iterator[Callable[[Variant], object]]:
    """By the first words, by the last, and by whether they have the most common of the slots."""
    start = _common_start([variant.tokens for variant in variants])
    yield lambda variant: variant.tokens[: start + 1]
    yield lambda variant: variant.tokens[-2:] if len(variants) < 9 else variant.tokens[: start + 1]
    slots = [part for v in variants for part in {p for _, p in v.tokens if isinstance(p, Slot)}]
    some = sorted(slot for slot in slots if slots.count(slot) < len(variants))
    if slot := max(some, key=some.count, default=None):
        yield lambda variant: any(part == slot for _, part in variant.tokens)
