"""Take "officials said" off the end of a sentence, where it names a source that no field holds.

A parser makes such a verb the head of the sentence, so that every fact would seem to rest on it.
"""

from collections import defaultdict
from collections.abc import Sequence

from nlg_core.reports.language.english import SAYING
from nlg_core.reports.learn import thresholds
from nlg_core.reports.learn.bind.texts import Word
from nlg_core.reports.learn.sentences.tree import FINITE, is_sentence, keep, root, token
from nlg_core.reports.learn.sentences.units import Unit


def drop_attributions(units: Sequence[Unit], texts: int) -> None:
    """One that all but every text has is the house's own wording, and stays."""
    found: dict[tuple[str, ...], list[tuple[Unit, int]]] = defaultdict(list)
    for unit in (unit for unit in units if not unit.flat):
        comma = max((n for n, word in enumerate(unit.words) if word.text == ","), default=0)
        if comma and _is_an_attribution(tail := unit.words[comma + 1 :]):
            found[tuple(map(token, tail))].append((unit, comma))
    for uses in found.values():
        for unit, comma in uses if len(uses) < thresholds.ALWAYS * texts else ():
            rest = keep(unit.words, range(comma))
            if is_sentence(rest) and not any(word.text in '"“”' for word in unit.words):
                rest[root(rest)].relation, unit.words = "root", rest


def _is_an_attribution(words: list[Word]) -> bool:
    if len(words) < 2 or any(word.slot for word in words):
        return False
    verbs = [word for word in words if word.tag in FINITE]
    named = all(word.tag[:2] in ("DT", "NN", "JJ", "PO", "VB") for word in words)
    ends = len(verbs) == 1 and verbs[0].lemma in SAYING and verbs[0] in (words[0], words[-1])
    return (named and ends) or (token(words[0]) == "according" and not verbs)
