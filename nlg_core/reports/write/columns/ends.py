"""Which of many names a phrase writes alike: those whose first and last words are no different.

The rules for "the", short forms, possessives and repeated words read only a name's ends. Where
those are ordinary words, one name shows what is put around all the others.
"""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from nlg_core.ingest.tables.patterns import Lines
from nlg_core.reports.facts.column import Column, Flags
from nlg_core.reports.language import english
from nlg_core.reports.language.names import Names
from nlg_core.reports.language.phrases import Term
from nlg_core.reports.language.seams import NOTABLE_ENDINGS
from nlg_core.work.coded import Codes, Groups

STEPS = frozenset({"short", "the", "a"})  # that change no letter of a name

_PLAIN = r"[A-Z](?:[^\n]*[ -~])?[!-~]"
_MARKS = np.zeros(256, np.intp)
_MARKS[list(NOTABLE_ENDINGS.encode())] = np.arange(1, len(NOTABLE_ENDINGS) + 1)


class Words(NamedTuple):
    """One word of each value. A notable word has a number of its own, and any other 0."""

    texts: pa.Array
    numbers: Groups


class Ends:
    """The ends of each value of a column of text."""

    def __init__(self, column: Column, names: Names) -> None:
        self.values, self._names = column.values.fill_null(""), names
        self._notable = pa.array(sorted(names.notable_words()), pa.string())
        parts = pc.split_pattern(self.values, " ", max_splits=1, reverse=True)
        self.heads, self._last = pc.list_element(parts, 0), self._words(_last_of(parts))
        parts = pc.split_pattern(self.values, " ", max_splits=1)
        self._first = self._words(pc.list_element(parts, 0))
        self._several = Groups.of(pc.list_value_length(parts).to_numpy() > 1)

    def plain(self, term: Term, values: Codes) -> Flags:
        """Marks those of some values that a term writes as it does all others of their shape."""
        plain = self._plain[values]
        if term.slot.step("short") is not None:
            plain &= self._plain_if_short[values]
        if term.before.word and term.before.role != "article":
            plain &= ~_is_word(self._first.texts.take(values), term.before.word)
        if term.after.role:
            lasts = [self._last, *[self._before_last] * (term.slot.step("short") is not None)]
            for words in lasts:
                plain &= ~_is_word(words.texts.take(values), term.after.text.strip())
        return plain

    def shapes(self, term: Term, values: Codes) -> Iterator[Groups]:
        """Groupings of some plain values."""
        found = [self._first.numbers, self._last.numbers, self._several, self._ending]
        if term.slot.step("short") is not None:
            found += self._shapes_if_short
        yield from (groups.take(values) for groups in found)
        if term.before.role == "article" or term.slot.step("a") is not None:
            yield Column.of(self._first.texts.take(values)).groups

    @cached_property
    def _plain(self) -> Flags:
        lines, plain = Lines(self.values), ~self._is_known(self.values)
        if not lines.all_are(_PLAIN):
            plain &= _flags(lines.starting(f"{_PLAIN}$"))
        return plain & ~self._having(english.NOTABLE_NAME)

    @cached_property
    def _plain_if_short(self) -> Flags:
        ascii_end = _flags(pc.string_is_ascii(self._before_last.texts))
        return ~self._having("[(,&]") & ~self._is_known(self.heads) & ascii_end

    @cached_property
    def _shapes_if_short(self) -> list[Groups]:
        """Where the last word may go, the one before it becomes the end."""
        several = Groups.of(_flags(pc.match_substring(self.heads, " ")))
        found, may_go = (
            [self._before_last.numbers, _ending(self.heads), several],
            self._last.numbers,
        )
        return [Groups(groups.codes * (may_go.codes > 0), groups.size) for groups in found]

    @cached_property
    def _before_last(self) -> Words:
        return self._words(_last_of(pc.split_pattern(self.heads, " ", max_splits=1, reverse=True)))

    @cached_property
    def _ending(self) -> Groups:
        return _ending(self.values)

    def _words(self, texts: pa.Array) -> Words:
        notable = pc.is_in(pc.utf8_lower(texts), self._notable)
        own, codes = Column.of(texts.filter(notable)), np.zeros(len(texts), np.intp)
        codes[_flags(notable)] = own.codes + 1
        return Words(texts, Groups(codes, own.size + 1))

    def _is_known(self, values: pa.Array) -> Flags:
        known = pa.array([*self._names.short, *self._names.definite], values.type)
        return _flags(pc.is_in(values, known))

    def _having(self, pattern: str) -> Flags:
        if not Lines(self.values).any_has(pattern):
            return np.zeros(len(self.values), bool)
        return _flags(pc.match_substring_regex(self.values, pattern))


def _last_of(lists: pa.Array) -> pa.Array:
    return lists.values.take(lists.offsets.to_numpy()[1:] - 1)


def _ending(values: pa.Array) -> Groups:
    """By which of the last two characters are notable."""
    _, offsets, data = (own := values.cast(pa.large_string())).buffers()
    ends = np.frombuffer(offsets, np.int64)[own.offset : own.offset + len(own) + 1]
    characters = np.append(np.frombuffer(data or b"", np.uint8), np.zeros(2, np.uint8))
    last, before = (_MARKS[characters[ends[1:] - n]] * (np.diff(ends) >= n) for n in (1, 2))
    size = len(NOTABLE_ENDINGS) + 1
    return Groups(last * size + before, size * size)


def _is_word(words: pa.Array, word: str) -> Flags:
    return _flags(pc.equal(pc.utf8_lower(words), word.lower()))


def _flags(array: pa.Array) -> Flags:
    return np.array(array.to_numpy(zero_copy_only=False), bool)
