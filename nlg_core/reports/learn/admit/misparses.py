"""The Join test for a phrase that the parse makes optional, and that no writer has left out.

A parser errs in the same way in every text of a formula, so many records may give one bad cut.
"""

from itertools import dropwhile, takewhile

from nlg_core.reports.language.english import DOWN, FUNCTION, PERIODS, UP
from nlg_core.reports.language.units import quantities_of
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
    outside_brackets,
    token,
)

_MANY = 3 * thresholds.FEWEST  # statements, from which to say what they always have
_NOUNS = ("NN", "NNS", "NNP", "VB", "VBP", "FW")  # a tagger takes a strange one for any of these


def is_no_adjunct(words: list[Word], join: Join, usage: Usage) -> bool:
    """Whether what is gone was needed, whatever the parse says."""
    return (
        is_always_there(words, join, usage.facts(words), usage)
        or _loses_its_point(words, join)
        or _loses_its_noun(words, join)
        or _loses_its_group(words, join)
        or _stops_short(words, join)
        or _loses_its_period(words, join)
    )


def loses_every_verb(proposal: Proposal, join: Join) -> bool:
    """Whether a cut leaves no verb where there was one, even if other sentences end so."""
    lost, kept = ([w for w in own if w.tag in FINITE] for own in (join.gone, proposal.words))
    # Where writers have no subjects, a tagger takes any noun for a verb, but not for "is".
    if not kept and any(not proposal.flat or token(word) in FUNCTION for word in lost):
        return True
    # Nor for one in the past: "all 17 aboard [taken off]".
    told = any(word.tag in ("VBD", "VBN") and not word.slot for word in join.gone)
    return proposal.flat and told and not any(word.tag[:2] == "VB" for word in proposal.words)


def is_always_there(words: list[Word], join: Join, facts: set[str], usage: Usage) -> bool:
    """Whether writers never give one of some facts without it: "70 pupils [on free meals]".

    A comma or a conjunction shows that a phrase only adds, and a value's own name goes with it.
    """
    gone, before = outside_brackets(join.gone), words[max(0, join.at - 2) : join.at - 1]
    # In "sentenced Obi, 57[, to six years]", the comma only closes an aside.
    closes = [word.tag for word in (*before, *gone[:2])] in ([",", ",", "IN"], [",", ",", "TO"])
    closes = closes and is_digit_slot(words[join.at - 1])
    phrase = list(takewhile(lambda word: word.tag != ",", gone[closes:]))
    if not phrase or phrase[0].tag == "CC":
        return _takes_a_shared_end(gone, facts, usage)
    inner = join.at and any(word.tag in ("IN", "TO") for word in words[join.at : join.at + 1])
    if inner and words[join.at - 1].tag == "NN" and not words[join.at - 1].slot:
        return False  # the preposition after it was the noun's all along: "access [via FTP] to"
    return _is_usual(phrase, facts, usage)


def _takes_a_shared_end(gone: list[Word], facts: set[str], usage: Usage) -> bool:
    """Whether a list's last item goes with what ends every such list: "[and 3 cats in a week]"."""
    item = list(dropwhile(lambda word: token(word) != "and", gone))
    start = next((n for n, word in enumerate(item) if word.tag == "IN"), 0)
    if not start or any(word.tag in FINITE for word in gone):
        return False
    return _is_usual(item[start:], facts, usage) and not _is_usual(item[:start], facts, usage)


def _is_usual(phrase: list[Word], facts: set[str], usage: Usage) -> bool:
    labels = {label for word in phrase if word.slot for label in own_words(word.slot.key)}
    common = [fact for fact in facts if len(usage.stating[fact]) >= _MANY]
    return any(
        usage.share(lemma_of(word), fact) >= thresholds.RIGHT
        for word in phrase
        if is_content(word) and not is_in(word, labels) and not _is_a_unit(word)
        for fact in common
    )


def _is_a_unit(word: Word) -> bool:
    return bool(quantities_of(word.text)) or token(word) == "percent"


def _loses_its_point(words: list[Word], join: Join) -> bool:
    """Whether only "has" or "is" is left to join some values: "Acme has {drug} [on order]"."""
    clause = list(takewhile(lambda word: word.tag not in ("CC", ":"), reversed(words[: join.at])))
    own = list(takewhile(lambda word: word.tag not in (",", "CC", "-LRB-"), join.gone))
    verbal = any(word.tag in FINITE and not word.slot for word in clause)
    telling = any(map(is_content, own)) or any(word.slot for word in own[:1])
    return verbal and telling and not any(map(is_content, clause))


def _loses_its_noun(words: list[Word], join: Join) -> bool:
    """Whether a value is parted from the noun that it modifies: "raised {drug} [levels]".

    Brackets make no difference: "{firm} [(XYZ) director {name}] sold".
    """
    first = outside_brackets(join.gone)[:1]
    named = any(word.tag in FINITE for word in words[join.at : join.at + 1])  # as its subject
    noun = any(named if word.slot else word.tag in _NOUNS for word in first)
    before = words[max(0, join.at - 1) : join.at]
    digits = any(word.text[0].isdigit() for word in join.gone[:1])  # "(555) [010-0168]"
    return any((word.slot and noun) or (digits and word.text == ")") for word in before)


def _loses_its_group(words: list[Word], join: Join) -> bool:
    """Whether a rank is parted from what it is among: "the second town [in Ohio]"."""
    before = words[max(0, join.at - 2) : join.at]
    ranked = any(word.slot and word.slot.step("ordinal") is not None for word in before)
    return ranked and any(word.tag not in (",", "CC", "-LRB-") for word in join.gone[:1])


def _loses_its_period(words: list[Word], join: Join) -> bool:
    """Whether a rise or a fall is parted from how long it took: "rose 3% [over 12 months]"."""
    near = words[max(0, join.at - 5) : join.at]
    moved = any(is_in(w, UP | DOWN) for w in near) and any(map(is_digit_slot, near[-2:]))
    phrase = list(takewhile(lambda word: word.tag not in (",", "CC"), join.gone))
    years = (
        w.slot.step("year") is not None or w.slot.step("date") == "yyyy" for w in phrase if w.slot
    )
    return moved and (any(is_in(word, PERIODS) for word in phrase) or any(years))


def _stops_short(words: list[Word], join: Join) -> bool:
    """Whether a cut stops inside the phrase that its comma opens: "Ames[, 3 miles] from Boone".

    A parser may take that phrase's last noun for the verb: "in May[, most of the year's] rise".
    """
    gone = join.gone
    if len(gone) < 2 or gone[0].text != "," or gone[-1].text == "," or join.at == len(words):
        return False
    after = words[join.at].tag
    worded = any(is_content(word) and word.tag != "NNP" for word in gone)
    return (after == "IN" and (is_digit_slot(gone[1]) or gone[1].tag == "DT")) or (
        after[:2] == "VB" and worded
    )
