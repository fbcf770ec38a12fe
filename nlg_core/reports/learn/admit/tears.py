"""The cuts that English forbids, however well the words on both sides read together."""

from collections.abc import Sequence
from itertools import dropwhile, takewhile

from nlg_core.reports.language import english
from nlg_core.reports.learn.admit.figure_tears import FIGURE_TEARS
from nlg_core.reports.learn.admit.proposal import Cut, Join
from nlg_core.reports.learn.bind.texts import Word
from nlg_core.reports.learn.sentences.tree import (
    FINITE,
    announces_a_count,
    is_content,
    is_digit_slot,
    is_in,
    is_spliced,
    relation,
    subject_of,
    token,
)

_CLAUSE_LINKS = ("and", "but", "while")
# The tags that open two items of one list. Names are not among them: "Ames, Iowa [and Boone]".
_LIKE_ITEMS = ({"DT"}, {"CD"}, {"VBN", "VBD"}, {"VBG"}, {"JJ"}, {"NNS"})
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
    opens = not any(word.tag in FINITE for word in words[: join.at])
    if opens and any(relation(word) == "conj" for word in join.gone) and _is_a_verb(words, join.at):
        return True
    # "The owners are Ames [and Obi]", or "it said that Ames [and Obi] were fined"
    last, before = words[join.at - 1], token(words[join.at - 2]) if join.at > 1 else ""
    named = _first_token(join.gone) == "and" and last.slot and not is_digit_slot(last)
    plural = not _PLURAL.isdisjoint((before, _first_token(words[join.at :])))
    return bool(named) and before not in (",", "and") and plural


def _is_a_verb(words: list[Word], index: int) -> bool:
    return index < len(words) and words[index].tag[:2] in ("VB", "MD")


def _loses_its_agent(words: list[Word], join: Join) -> bool:
    """Whether a participle is left bare beside another: "is owned [by Acme] and run by Obi"."""
    tags = [word.tag for word in words[max(0, join.at - 1) : join.at + 1]]
    return tags == ["VBN", "CC"] and _first_token(join.gone) == "by"


def _loses_a_counted_item(words: list[Word], join: Join) -> bool:
    """Whether a list falls short of its count: "has two halls: A is old[, and B is new]"."""
    return _first_token(join.gone) in ("and", ";") and announces_a_count(words[: join.at])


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
    *FIGURE_TEARS,
    _leaves_a_list_open,
    _loses_a_partner,
    _loses_its_first_clause,
    _widens_a_denial,
    _widens_a_plural,
    _loses_its_pair,
    _loses_its_plural,
    _loses_its_agent,
    _loses_a_counted_item,
    _loses_its_comparative,
    _shares_a_noun,
    _loses_its_case,
    _changes_its_verb,
)
