"""Find a dateline, as in "OSLO (NTB) — Sales rose", which can only open a report."""

import re
from collections.abc import Sequence
from itertools import groupby, takewhile

from nlg_core.reports.learn import thresholds
from nlg_core.reports.learn.bind.texts import Word, spell_out
from nlg_core.reports.learn.sentences.tree import FINITE, keep, root, unpaired_brackets
from nlg_core.reports.learn.sentences.units import Unit

_LONG_DASHES = ("—", "--")
_DASHES = (*_LONG_DASHES, "–", "-")


def after_dateline(words: list[Word]) -> int:
    """The index at which the sentence itself starts, which is 0 where it has no dateline."""
    place = list(takewhile(lambda w: w.text not in _DASHES and not w.text[0].islower(), words))
    dash, *rest = words[len(place) :] or words
    if not place or not rest or dash.text not in _DASHES or unpaired_brackets(place):
        return 0
    # A short dash may join two names, and two long ones may set off an aside.
    capitals = re.match(r"[A-Z. ]{4,}\b", spell_out(place)) and rest[0].space
    alone = dash.text in _LONG_DASHES and all(word.text not in _LONG_DASHES for word in rest)
    starts = rest[0].text[0].isupper() and any(word.tag in FINITE for word in rest)
    return len(place) + 1 if (capitals or alone) and starts else 0


def drop_datelines(units: Sequence[Unit]) -> None:
    """They stay where all but every text has one, since that is the house's style."""
    firsts = [next(own) for _, own in groupby(units, lambda unit: unit.text)]
    found = [(u, start) for u in firsts if not u.flat and (start := after_dateline(u.words))]
    for unit, start in found if len(found) < thresholds.ALWAYS * len(firsts) else ():
        unit.words = keep(unit.words, range(start, len(unit.words)))
        unit.words[root(unit.words)].relation = "root"
