"""The cuts that change what a figure means, by taking its base, its bound or its period."""

from collections.abc import Sequence
from itertools import dropwhile, takewhile

from nlg_core.reports.language import english
from nlg_core.reports.language.formats import number_format
from nlg_core.reports.language.units import quantities_of
from nlg_core.reports.learn.admit.proposal import Cut, Join
from nlg_core.reports.learn.bind.readings import is_bearing
from nlg_core.reports.learn.bind.texts import Word
from nlg_core.reports.learn.sentences.tree import (
    is_digit_slot,
    is_in,
    outside_brackets,
    token,
)

_SHARES = ("%", "percent", "cent")
_ADVERBS = ("RB", "RBR", "RP")
_RANGES = ("-", "–", "to", "through")
_BEYOND = ("above", "below", "over", "under", "up", "after", "before", "beyond", "so")
_COMPARING = ("compared", "versus", "vs.", "against", "relative")


def _loses_its_whole(words: list[Word], join: Join) -> bool:
    """Whether a figure is parted from what it is a share of: "8% [of revenue]"."""
    figure = any(
        is_digit_slot(w) or token(w) in _SHARES for w in words[max(0, join.at - 1) : join.at]
    )
    return figure and [token(word) for word in join.gone[:1]] in (["of"], ["out"])


def _loses_its_open_end(words: list[Word], join: Join) -> bool:
    """Whether a bound is left to stand for all beyond it: "aged 65 [or older]", "B [and up]"."""
    gone = _first_phrase(outside_brackets(join.gone))
    if len(gone) < 2 or token(gone[0]) not in ("or", "and"):
        return False
    beyond = gone[1].tag in ("JJR", "RBR") or token(gone[1]) in _BEYOND
    return beyond and (token(gone[0]) == "or" or len(gone) == 2)


def _loses_its_base(words: list[Word], join: Join) -> bool:
    """Whether a change is parted from when it is measured from: "[compared with May,] rose 3%"."""
    phrase = _first_phrase(join.gone)
    if not phrase or token(phrase[0]) not in _COMPARING or any(map(_is_an_amount, join.gone)):
        return False
    moved = any(is_in(word, english.UP | english.DOWN) for word in words)
    return moved and any(map(_is_an_amount, words))


def _loses_its_amount(words: list[Word], join: Join) -> bool:
    """Whether a rise or a fall is left with no figure at all: "output increased [3 percent]"."""
    verb = words[join.at - 1] if join.at else None
    moved = verb and verb.tag[:2] == "VB" and is_in(verb, english.UP | english.DOWN)
    return (
        bool(moved)
        and any(map(_is_an_amount, join.gone[:3]))
        and not any(map(_is_an_amount, words[join.at :]))
    )


def _loses_its_span(words: list[Word], join: Join) -> bool:
    """Whether an amount is parted from the time that it took: "[in a 12-month period] 90 calls"."""
    phrase = _first_phrase(join.gone)
    timed = any(
        _is_written(a) and b.text == "-" and is_in(c, english.PERIODS)
        for a, b, c in zip(phrase, phrase[1:], phrase[2:], strict=False)
    )
    alone = not any(map(_is_an_amount, phrase))
    return timed and alone and phrase[0].tag == "IN" and any(map(_is_an_amount, words))


def _loses_its_bearing(words: list[Word], join: Join) -> bool:
    """Whether a measure is parted from which way it goes: "3 miles [north of Ames]", "2-0 [up]"."""
    before, gone = outside_brackets(words[: join.at])[-1:], outside_brackets(join.gone)[:1]
    measured = any(is_digit_slot(word) or quantities_of(word.text) for word in before)
    return measured and any(is_bearing(word.text) or word.tag in _ADVERBS for word in gone)


def _loses_its_range(words: list[Word], join: Join) -> bool:
    """Whether one end is left to stand for a range: "2019 [through 2021] models"."""
    if len(join.gone) < 2 or not join.at or not is_digit_slot(words[join.at - 1]):
        return False
    link, end = token(join.gone[0]), join.gone[1]
    counted = any(word.slot or word.tag[:2] == "NN" for word in words[join.at : join.at + 1])
    ranged = link in ("-", "–", "through") or (
        link == "to" and counted and join.cut is not Cut.SPAN
    )
    return ranged and end.text[0].isdigit()


def _splits_a_figure(words: list[Word], join: Join) -> bool:
    """Whether a figure in the wording is part of one that is gone: "4-1/4 [to 4-1/2] percent".

    Writers may have those words for a single figure, but no slot is there to be tried.
    """
    only_figures = all(_is_written(w) or is_digit_slot(w) or token(w) in _RANGES for w in join.gone)
    beside = words[max(0, join.at - 1) : join.at + 1]
    return bool(join.gone) and only_figures and any(map(_is_written, beside))


def _changes_partners(words: list[Word], join: Join) -> bool:
    """Whether a figure is left with another's name: "5 in [Ames and 7 in] Boone"."""
    before, gone, after = (
        [is_digit_slot(word) for word in own if word.slot]
        for own in (words[: join.at], join.gone, words[join.at :])
    )
    joined = any(word.tag == "CC" or token(word) == "while" for word in join.gone)
    if not (before and gone and after and joined):
        return False
    return before[-1] == gone[-1] != after[0] == gone[0]


def _first_phrase(words: Sequence[Word]) -> list[Word]:
    """Past any comma, and up to the next."""
    rest = dropwhile(lambda word: word.text == ",", words)
    return list(takewhile(lambda word: word.text != ",", rest))


def _is_an_amount(word: Word) -> bool:
    dated = word.slot and any(word.slot.step(step) is not None for step in ("date", "year", "time"))
    return bool(word.slot and (number_format(word.slot) or (is_digit_slot(word) and not dated)))


def _is_written(word: Word) -> bool:
    return not word.slot and word.text[0].isdigit()


FIGURE_TEARS = (
    _loses_its_whole,
    _loses_its_open_end,
    _loses_its_base,
    _loses_its_amount,
    _loses_its_span,
    _loses_its_bearing,
    _loses_its_range,
    _splits_a_figure,
    _changes_partners,
)
