"""The Join test for a phrase that the parse makes optional, and that no writer has left out.

A parser errs in the same way in every text of a formula, so many records may give one bad cut.
"""

from collections.abc import Sequence
from itertools import accumulate, takewhile

from nlg_core.reports.learn import thresholds
from nlg_core.reports.learn.admit.claims import own_words
from nlg_core.reports.learn.admit.proposal import Join, Proposal
from nlg_core.reports.learn.admit.usage import Usage, lemma_of
from nlg_core.reports.learn.bind.texts import Word
from nlg_core.reports.learn.sentences.tree import (
    FINITE,
    is_content,
    is_digit_slot,
    is_in,
    is_sentence,
)

_NOUNS = ("NN", "NNS", "NNP", "VB", "VBP", "FW")  # a tagger takes a strange one for any of these


def is_no_adjunct(proposal: Proposal, join: Join, usage: Usage) -> bool:
    """Whether what is gone was needed, whatever the parse says."""
    words = proposal.words
    return (
        _loses_its_limit(words, join, usage)
        or _loses_its_point(words, join)
        or _loses_its_noun(words, join)
        or _loses_its_verb(proposal, join)
    )


def loses_every_verb(proposal: Proposal, join: Join) -> bool:
    """Whether a cut leaves no verb where there was one, even if other sentences end so."""
    lost, kept = (any(w.tag in FINITE for w in own) for own in (join.gone, proposal.words))
    return lost and not kept and not proposal.flat


def _loses_its_limit(words: list[Word], join: Join, usage: Usage) -> bool:
    """Whether a figure has lost words that it always has: "70 pupils [on free meals]"."""
    figure = _figure_at(words, join.at)
    limit = next(filter(is_content, _rest_of_phrase(join.gone)), None)
    if not figure or not figure.slot or not limit or limit.verdict.says:
        return False
    return usage.share(lemma_of(limit), figure.slot.key) >= thresholds.RIGHT


def _outside_brackets(words: Sequence[Word]) -> list[Word]:
    depths = accumulate((word.text == "(") - (word.text == ")") for word in words)
    return [w for w, depth in zip(words, depths, strict=True) if depth <= 0 and w.text != ")"]


def _ends_a_phrase(word: Word) -> bool:
    return bool(word.slot) or word.tag in (",", ":", "CC", *FINITE)


def _figure_at(words: list[Word], at: int) -> Word | None:
    """The figure in whose phrase a place is, or in whose subject: "the wage [for a cook] is $9"."""
    last = next(filter(_ends_a_phrase, reversed(_outside_brackets(words[:at]))), None)
    if at < len(words) and words[at].tag in FINITE and not (last and last.slot):
        last = next((word for word in words[at:] if word.slot or word.tag in (",", "CC")), None)
    return last if last and is_digit_slot(last) else None


def _rest_of_phrase(gone: Sequence[Word]) -> list[Word]:
    """The first of some words, short of those that lead up to another value."""
    words = _outside_brackets(gone)
    own = list(takewhile(lambda word: not _ends_a_phrase(word), words))
    if value := next((word.slot for word in words[len(own) : len(own) + 1]), None):
        start = max((n for n, word in enumerate(own) if word.tag in ("IN", "TO")), default=0)
        return [word for word in own[:start] if not is_in(word, own_words(value.key))]
    return own


def _loses_its_point(words: list[Word], join: Join) -> bool:
    """Whether only "has" or "is" is left to join some values: "Acme has {drug} [on order]"."""
    clause = list(takewhile(lambda word: word.tag not in ("CC", ":"), reversed(words[: join.at])))
    own = list(takewhile(lambda word: word.tag not in (",", "CC", "-LRB-"), join.gone))
    verbal = any(word.tag in FINITE and not word.slot for word in clause)
    telling = any(map(is_content, own)) or any(word.slot for word in own[:1])
    return verbal and telling and not any(map(is_content, clause))


def _loses_its_noun(words: list[Word], join: Join) -> bool:
    """Whether a value is parted from the noun that it modifies: "raised {drug} [levels]"."""
    noun = any(w.tag in _NOUNS and not w.slot for w in join.gone[:1])
    return noun and any(word.slot for word in words[max(0, join.at - 1) : join.at])


def _loses_its_verb(proposal: Proposal, join: Join) -> bool:
    """A parser that has missed the main verb takes it, and all the rest, for an adjunct."""
    verbal = any(word.tag in (*FINITE, "VBN") for word in join.gone)
    return verbal and not proposal.flat and not is_sentence(proposal.words)
