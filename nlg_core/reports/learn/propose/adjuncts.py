"""Find the phrases that a sentence can do without, by its parse and its own words."""

from collections.abc import Iterator
from itertools import takewhile

from nlg_core.reports.fields.pairs import name_words
from nlg_core.reports.language.english import ARTICLES, NEGATIONS, stems
from nlg_core.reports.learn.bind.texts import Word
from nlg_core.reports.learn.sentences.phrases import EDGE
from nlg_core.reports.learn.sentences.tree import (
    FINITE,
    children,
    is_digit_slot,
    is_in,
    is_time,
    relation,
    token,
)

Span = tuple[int, int]  # the index of its first word, and of the one after its last

BREAKS = frozenset({EDGE, ",", "(", ")", "–", "—", ":"})

_OPTIONAL = frozenset(
    {"amod", "advmod", "obl", "nmod", "acl", "advcl", "appos", "conj", "parataxis"}
)


def adjuncts(words: list[Word], flat: bool) -> set[Span]:
    """Brackets and, where the tree means something, whole optional phrases with their commas."""
    tokens = [*map(token, words), EDGE]
    found = {*_brackets(tokens), *by_tags(words)}
    verbal = any(word.tag[:2] == "VB" for word in words)  # a parser makes little of a headline
    for head, span in _subtrees(words) if verbal and not flat else ():
        start, end = _with_commas(words, tokens, *span)
        whole = 0 < end - start < len(words) and tokens[start:end].count("(") == tokens[
            start:end
        ].count(")")
        if whole and relation(words[head]) in _OPTIONAL and _stands_free(words, tokens, start, end):
            found.add((start, end))
            found.update((start, n) for n in range(start + 1, end) if _opens_a_name(words, n))
    return found | set(_before_labels(words)) | set(glosses(words))


def _opens_a_name(words: list[Word], index: int) -> bool:
    """Whether a preposition is followed by a value that is no figure."""
    value = words[index + 1 : index + 2]
    named = any(word.slot and not is_digit_slot(word) for word in value)
    return named and words[index].tag == "IN" and token(words[index]) != "of"


def glosses(words: list[Word]) -> Iterator[Span]:
    """The nouns and adjectives between a local time and the next comma, and a bare "today"."""
    for index, word in enumerate(words):
        if token(word) == "today" and _only_dates_a_deed(words, index):
            yield index, index + 1
        if word.slot and is_time(word) and word.slot.step("zone") is None:
            rest = takewhile(lambda w: w.tag[:2] in ("NN", "JJ") and not w.slot, words[index + 1 :])
            end = index + 1 + len(list(rest))
            if index + 1 < end < len(words) and token(words[end]) == ",":
                yield index + 1, end


def _only_dates_a_deed(words: list[Word], index: int) -> bool:
    """What "was closed today" was closed, but "is closed today" or "sold none today" needs it."""
    word, neighbours = words[index], words[max(0, index - 1) : index + 2]
    beside = (w for w in neighbours if w.tag in ("VBD", "VBN"))
    past = next((w.tag for w in words if w.tag in FINITE and not w.slot), "") == "VBD"
    bare = index > 0 and not children(words, index) and relation(word) in ("obl", "advmod")
    return bare and past and any(beside) and NEGATIONS.isdisjoint(map(token, words))


def by_tags(words: list[Word]) -> Iterator[Span]:
    """A short phrase between a noun and a preposition: "access [via FTP] to"."""

    def is_nominal(word: Word) -> bool:
        return not is_digit_slot(word) if word.slot else word.tag[:2] in ("NN", "JJ", "DT")

    tokens = list(map(token, words))
    for start in range(1, len(words)):
        opens = words[start].tag in ("IN", "VBG") and tokens[start] not in ("of", "from")
        if (
            opens
            and words[start - 1].tag == "NN"
            and not (words[start - 1].slot or words[start].slot)
        ):
            end = start + 1 + len(list(takewhile(is_nominal, words[start + 1 :])))
            if start + 1 < end < len(words) and words[end].tag in ("IN", "TO"):
                yield from [(start, end)] * (tokens[end] != "of")


def _before_labels(words: list[Word]) -> Iterator[Span]:
    """The modifiers of a field's own name: "the [maximum path] width was {width_yards} yards"."""
    fields = (w.slot.expression for w in words if w.slot and "(" not in w.slot.expression)
    for name in fields:
        labels = [
            [n for n, w in enumerate(words) if is_in(w, stems(part))] for part in name_words(name)
        ]
        for end in (n for own in labels for n in own if all(labels) and words[n].tag == "NN"):
            start = end
            while start and relation(words[start - 1]) in ("amod", "compound"):
                start -= 1
            if 0 < start < end and token(words[start - 1]) in ARTICLES:
                yield start, end


def _brackets(tokens: list[str]) -> Iterator[Span]:
    opened = []
    for index, text in enumerate(tokens):
        if text == "(":
            opened.append(index)
        elif text == ")" and opened:
            yield opened.pop(), index + 1


def _subtrees(words: list[Word]) -> Iterator[tuple[int, Span]]:
    """Each head whose dependents stand together, with their span."""
    members: list[list[int]] = [[] for _ in words]
    for index in range(len(words)):
        head = index
        for _ in words:
            members[head].append(index)
            if (head := words[head].head) < 0:
                break
    for head, own in enumerate(members):
        if own[-1] - own[0] + 1 == len(own):
            yield head, (own[0], own[-1] + 1)


def _with_commas(words: list[Word], tokens: list[str], start: int, end: int) -> Span:
    """With the commas that only set it off. Of one on each side, a list or an address keeps one."""
    start, end = start + (tokens[start] == ","), end - (tokens[end - 1] == ",")
    before, after = tokens[start - 1] == ",", tokens[end] == ","
    if before and after and end + 1 < len(words):
        subject = max((n for n in range(start) if relation(words[n]) == "nsubj"), default=0)
        earlier = "," in tokens[subject : start - 1]
        return start - 1, end + (words[end + 1].tag in (*FINITE, "IN") and not earlier)
    return start - before, end + (after and not start)


def _stands_free(words: list[Word], tokens: list[str], start: int, end: int) -> bool:
    """Whether the words on both sides are whole without it. Parsers often miss that they aren't."""
    first = words[start + (tokens[start] == ",")]
    after = words[end] if end < len(words) else None
    # A parser may take a main verb for a participle, unless a comma sets it off.
    verbal = first.tag in FINITE or (first.tag == "VBN" and tokens[start] != ",")
    if (verbal and not first.slot) or (after and not after.space and after.text != ","):
        return False
    if not words[start].space and start and tokens[start] != ",":
        return False  # half of "semi-detached"
    if all(word.tag[:2] in ("JJ", "RB") and not word.slot for word in words[start:end]):
        # After "the", a word may pick one of several.
        return tokens[start - 1] != "the" and words[first.head].head != start - 1
    if not start:
        return tokens[end - 1] == ","
    closes = tokens[end] in BREAKS or tokens[end - 1] == ","
    goes_on = after and (after.tag in ("CC", *FINITE) or _opens_a_statement(words, end))
    return bool(closes or goes_on) and _can_end(words, tokens, start - 1, token(first))


def _opens_a_statement(words: list[Word], index: int) -> bool:
    """ "In {city}" holds by itself, but "in a row" needs "for the third week"."""
    head = words[words[index].head]
    return words[index].tag == "IN" and token(words[index]) != "of" and bool(head.slot)


def _can_end(words: list[Word], tokens: list[str], last: int, following: str) -> bool:
    """Not at the first half of "8% of revenue", "from A to B" or "low in cost"."""
    word, near = words[last], words[max(0, last - 3) : last + 1]
    if following in ("of", "than") or (word.verdict.says and word.tag[:2] == "JJ"):
        return False
    lead = takewhile(lambda w: w.tag not in (",", *FINITE), reversed(words[: last + 1]))
    opened = {"to": "from", "and": "between"}.get(following, "") in map(token, (*near, *lead))
    if opened and any(map(is_digit_slot, near)):
        return False
    nominal = word.slot or word.tag[:2] == "NN" or tokens[last] in (")", "%")
    return bool(nominal or word.verdict.ruled)
