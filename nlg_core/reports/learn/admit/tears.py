"""The cuts that English forbids, however well the words on both sides read together."""

from collections.abc import Sequence
from itertools import dropwhile, takewhile

from nlg_core.reports.language import english
from nlg_core.reports.language.formats import number_format
from nlg_core.reports.learn.admit.proposal import Cut, Join
from nlg_core.reports.learn.bind.texts import Word
from nlg_core.reports.learn.sentences.tree import (
    FINITE,
    is_content,
    is_digit_slot,
    is_in,
    is_spliced,
    outside_brackets,
    relation,
    subject_of,
    token,
)

_SHARES = ("%", "percent", "cent")
_CLAUSE_LINKS = ("and", "but", "while")
_RANGES = ("-", "–", "to", "through")
_BEYOND = ("above", "below", "over", "under", "up", "after", "before", "beyond", "so")
# The tags that open two items of one list. Names are not among them: "Ames, Iowa [and Boone]".
_LIKE_ITEMS = ({"DT"}, {"CD"}, {"VBN", "VBD"}, {"VBG"}, {"JJ"}, {"NNS"})
_COMPARING = ("compared", "versus", "vs.", "against", "relative")
_PLURAL = frozenset({"are", "were", "have"})
_PAIRS = {"and": {"both", "between"}, "or": {"either"}, "nor": {"neither"}}


def tears(words: list[Word], join: Join) -> bool:
    """Whether what is left at a join needs the words that are gone."""
    return _qualifies(join.gone) or any(tear(words, join) for tear in _TEARS)


def _first_token(words: Sequence[Word]) -> str:
    """Past any comma."""
    return next((token(word) for word in words if word.text != ","), "")


def _qualifies(gone: Sequence[Word]) -> bool:
    """Whether a phrase qualifies what stands beside it: "not", "excluding fees", "largest"."""
    if any(word.verdict.says or (word.tag in FINITE and not word.slot) for word in gone):
        return any(map(_is_a_proviso, gone[:2]))  # else a whole statement, with its own "not"
    content = [word for word in gone if is_content(word)]
    lone = len(content) == 1
    return any(
        (token(word) in english.SCOPE and not word.verdict.ruled)
        or (lone and is_in(word, english.UP | english.DOWN) and relation(word) != "amod")
        or (lone and word.tag == "JJS")
        for word in (content if len(content) <= 2 else content[:1])
    )


def _is_a_proviso(word: Word) -> bool:
    return token(word) in english.SCOPE - english.NEGATIONS and not word.verdict.ruled


def _shares_a_noun(words: list[Word], join: Join) -> bool:
    """Whether one of several is left with the noun of all: "the first [and second] terms"."""
    listed = _first_token(join.gone) in ("and", "or")
    noun = any(w.tag[:2] == "NN" and not w.slot for w in words[join.at : join.at + 1])
    return listed and noun and join.at > 0


def _loses_its_case(words: list[Word], join: Join) -> bool:
    """Whether a noun is parted from its preposition: "[a car behind] the van drew near"."""
    last = join.gone[-1] if join.gone and join.at < len(words) else None
    governed = join.at > 0 and words[join.at - 1].tag in ("IN", "TO")
    nominal = last and (words[join.at].tag[:2] in ("DT", "NN") or words[join.at].slot)
    # A parser may take the "as" of "in the same lane as" for a conjunction.
    opens = last and relation(last) == "mark" and all(w.text == "," for w in join.gone[-2:-1])
    return bool(last and nominal and last.tag == "IN" and not opens and not governed)


def _changes_its_verb(words: list[Word], join: Join) -> bool:
    """Whether a subject is given another's verb: "the van [stood when a car] backed up"."""
    gone = join.gone
    opens = bool(gone) and gone[0].tag in FINITE and not gone[0].slot and join.at > 0
    return opens and gone[-1].tag not in ("CC", ",") and words[join.at - 1].tag not in ("CC", ",")


def _loses_its_comparative(words: list[Word], join: Join) -> bool:
    return bool(join.gone) and [token(word) for word in words[join.at : join.at + 1]] == ["than"]


def _loses_its_open_end(words: list[Word], join: Join) -> bool:
    """Whether a bound is left to stand for all beyond it: "aged 65 [or older]", "B [and up]"."""
    rest = dropwhile(lambda word: word.text == ",", outside_brackets(join.gone))
    gone = list(takewhile(lambda word: word.text != ",", rest))
    if len(gone) < 2 or token(gone[0]) not in ("or", "and"):
        return False
    beyond = gone[1].tag in ("JJR", "RBR") or token(gone[1]) in _BEYOND
    return beyond and (token(gone[0]) == "or" or len(gone) == 2)


def _loses_its_whole(words: list[Word], join: Join) -> bool:
    """Whether a figure is parted from what it is a share of: "8% [of revenue]"."""
    figure = any(
        is_digit_slot(w) or token(w) in _SHARES for w in words[max(0, join.at - 1) : join.at]
    )
    return figure and [token(word) for word in join.gone[:1]] in (["of"], ["out"])


def _loses_its_pair(words: list[Word], join: Join) -> bool:
    """Whether the second of two is gone: "both Ames [and Obi] won"."""
    link = _first_token(join.gone)
    before = list(map(token, words[: join.at]))[::-1]
    return link in _PAIRS and not _PAIRS[link].isdisjoint(takewhile(link.__ne__, before))


def _loses_its_plural(words: list[Word], join: Join) -> bool:
    """Whether one is left with the verb of several: "a van [and a bus] collided"."""
    if not join.at or "and" not in map(token, join.gone) or any(w.tag in FINITE for w in join.gone):
        return False
    if _first_token(join.gone) != "and" and join.gone[0].text != ",":
        return False
    if not any(word.tag in FINITE for word in words[: join.at]):
        return any(relation(word) == "conj" for word in join.gone) and _is_a_verb(words, join.at)
    # "The owners are Ames [and Obi]"
    last = words[join.at - 1]
    named = _first_token(join.gone) == "and" and last.slot and not is_digit_slot(last)
    return bool(named) and token(words[join.at - 2]) in _PLURAL


def _is_a_verb(words: list[Word], index: int) -> bool:
    return index < len(words) and words[index].tag[:2] in ("VB", "MD")


def _loses_its_base(words: list[Word], join: Join) -> bool:
    """Whether a change is parted from when it is measured from: "[compared with May,] rose 3%"."""
    gone = list(dropwhile(lambda word: word.text == ",", join.gone))
    if not gone or token(gone[0]) not in _COMPARING or any(map(_is_an_amount, gone)):
        return False
    return any(is_in(w, english.UP | english.DOWN) for w in words) and any(
        map(_is_an_amount, words)
    )


def _loses_its_amount(words: list[Word], join: Join) -> bool:
    """Whether a rise or a fall is left with no figure at all: "output increased [3 percent]"."""
    verb = words[join.at - 1] if join.at else None
    moved = verb and verb.tag[:2] == "VB" and is_in(verb, english.UP | english.DOWN)
    return (
        bool(moved)
        and any(map(_is_an_amount, join.gone[:3]))
        and not any(map(_is_an_amount, words[join.at :]))
    )


def _is_an_amount(word: Word) -> bool:
    return bool(word.slot and number_format(word.slot))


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


def _is_written(word: Word) -> bool:
    return not word.slot and word.text[0].isdigit()


def _loses_its_first_clause(words: list[Word], join: Join) -> bool:
    """Whether "and" is left with no clause before it: "[Sales rose] in May, and costs fell"."""
    verbless = list(takewhile(lambda word: word.tag not in FINITE, words))
    links = (n for n in range(max(1, join.at), len(verbless)) if token(words[n]) in _CLAUSE_LINKS)
    return any(word.tag in FINITE for word in join.gone) and any(
        n == join.at or words[n - 1].text == "," or subject_of(words, words[n].head) is not None
        for n in links
    )


def _widens_a_denial(words: list[Word], join: Join) -> bool:
    """Whether a denial has lost its limit: "bought no shares [on Monday]"."""
    limit = join.cut is not Cut.SPAN and any(word.tag == "IN" for word in join.gone[:1])
    clause = takewhile(lambda text: text not in (",", "and"), map(token, words[: join.at][::-1]))
    return limit and not english.NEGATIONS.isdisjoint(clause)


def _widens_a_plural(words: list[Word], join: Join) -> bool:
    """Whether some have become all: "is for adults [who have tried two other drugs]"."""
    if len(join.gone) < 2 or join.gone[0].tag not in ("WP", "WDT"):
        return False
    return join.gone[1].tag == "VBP" or token(join.gone[1]) == "were"


def _loses_a_partner(words: list[Word], join: Join) -> bool:
    """Whether two lists that "respectively" pairs off have lost that word, or a member."""
    if _first_token(join.gone) == "respectively":
        return True
    listed = any(token(word) == "and" or word.slot for word in join.gone)
    return listed and any(token(word) == "respectively" for word in words)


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


def _leaves_a_list_open(words: list[Word], join: Join) -> bool:
    """Whether a list has lost its "and": "has a gym, a pool of 25 m [and a sauna]"."""
    gone, kept = [word for word in join.gone if word.text != ","], words[: join.at]
    if join.gone and join.gone[0].text == ",":  # other items may go with the last
        gone = list(dropwhile(lambda word: token(word) != "and", gone))
    rest = words[join.at : join.at + 2]
    ended = not rest or token(rest[0]) not in (",", "and") or rest[-1].tag in FINITE
    if len(gone) < 2 or token(gone[0]) != "and" or not ended:
        return False
    if is_spliced(kept) and any(word.tag in FINITE for word in gone):
        return True
    item = list(takewhile(lambda word: word.tag not in (",", "CC", *FINITE), reversed(kept)))
    listed = 0 < len(item) < len(kept) and kept[-len(item) - 1].text == ","
    if not listed:
        return False
    tags = {item[-1].tag, gone[1].tag}
    return any(tags <= own for own in _LIKE_ITEMS) or all(map(is_digit_slot, (item[-1], gone[1])))


_TEARS = (
    _leaves_a_list_open,
    _loses_a_partner,
    _changes_partners,
    _loses_its_first_clause,
    _widens_a_denial,
    _widens_a_plural,
    _loses_its_pair,
    _loses_its_plural,
    _loses_its_base,
    _loses_its_amount,
    _loses_its_range,
    _splits_a_figure,
    _loses_its_comparative,
    _loses_its_open_end,
    _loses_its_whole,
    _shares_a_noun,
    _loses_its_case,
    _changes_its_verb,
)
