"""Find the values that a slot would not write as writers do: `LAYOFF` for "lay off".

A value is matched without regard to case and spaces, and one format serves its whole field. Where
that format fails a value, its words are left as wording, for a rule to explain.
"""

from collections import Counter
from collections.abc import Iterable

from nlg_core.reports.language.english import PREPOSITIONS
from nlg_core.reports.language.formats import Names, value_writer
from nlg_core.reports.language.template import Slot
from nlg_core.reports.learn import thresholds
from nlg_core.reports.learn.bind.formats import Example, Formats


def unwritable_values(
    examples: Iterable[Example], formats: Formats, names: Names
) -> set[tuple[str, str]]:
    """Each with its field. Only ordinary words count, as a name can do with a space less."""
    lead: Counter[tuple[str, str]] = Counter()
    uses = Counter(example for example in examples if example.form == "text")
    uses_of = Counter(str(example.value) for example in uses.elements())
    for example, count in uses.items():
        steps, value = formats.get((example.field, example.form), ()), str(example.value)
        ours = value_writer(Slot(example.field, steps), names)(value) or ""
        theirs = example.written
        ordinary = theirs.islower() or (example.opens and theirs[1:].islower() and " " in theirs)
        shouted = len(ours) > 1 and ours.isupper()
        fails = ordinary and (shouted or _word_count(ours) != _word_count(theirs))
        fails = fails or (uses_of[value] >= thresholds.FEWEST and _is_miscased(ours, example))
        lead[example.field, value] += count if fails else -count
    return {key for key, count in lead.items() if count > 0}


def _is_miscased(ours: str, example: Example) -> bool:
    """As "italian" is for "Italian", "BCF" for "Bcf", and "In Ames" for "located in Ames"."""
    pairs = list(zip(ours.split(), example.written.split(), strict=False))[example.opens :]
    if not example.opens and pairs[0][0] != pairs[0][1] in PREPOSITIONS:
        return True
    return any(
        own.lower() == theirs.lower() and theirs[0].isupper() and (own.islower() or own.isupper())
        for own, theirs in pairs
        if own != theirs and not theirs.isupper()
    )


def _word_count(text: str) -> int:
    return len(text.replace("-", " ").split())
