"""Find the values that a slot would not write as writers do: `LAYOFF` for "lay off".

A value is matched without regard to case and spaces, and one format serves its whole field. Where
that format fails a value, its words are left as wording, for a rule to explain.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from nlg_core.reports.language.english import PREPOSITIONS
from nlg_core.reports.language.formats import Names, value_writer
from nlg_core.reports.language.template import Slot
from nlg_core.reports.learn import thresholds
from nlg_core.reports.learn.bind.formats import Example, Formats

_MARKS = frozenset(':;|/\\_*#=+~^"')


def unwritable_values(
    examples: Sequence[Example], formats: Formats, names: Names
) -> set[tuple[str, str]]:
    """Each with its field. Only ordinary words count, as a name can do with a space less."""
    lead, miscased, attached = (Counter[tuple[str, str]]() for _ in range(3))
    uses = Counter(example for example in examples if example.form == "text")
    every = Counter((example.field, str(example.value)) for example in uses.elements())
    for example, count in uses.items():
        steps, value = formats.get((example.field, example.form), ()), str(example.value)
        ours = value_writer(Slot(example.field, steps), names)(value) or ""
        theirs = example.written
        ordinary = theirs.islower() or (example.opens and theirs[1:].islower() and " " in theirs)
        shouted = len(ours) > 1 and ours.isupper()
        fails = ordinary and (shouted or _word_count(ours) != _word_count(theirs))
        miscased[example.field, value] += count * _is_miscased(ours, example)
        attached[example.field, value] += count * _is_a_phrase(ours, example)
        lead[example.field, value] += count if fails else -count
    least = {key: max(thresholds.FEWEST, thresholds.MOSTLY * n) for key, n in every.items()}
    return {
        key
        for key in every
        if lead[key] > 0 or miscased[key] >= least[key] or attached[key] >= thresholds.FEWEST
    }


def with_foreign_marks(
    examples: Sequence[Example], formats: Formats, names: Names
) -> Iterator[tuple[str, str]]:
    """The values with a mark that writers leave out, each with its field: `Ohio: Lake County`."""
    having: dict[tuple[str, str], list[Example]] = defaultdict(list)
    for example in (e for e in examples if not _MARKS.isdisjoint(e.value)):
        slot = Slot(example.field, formats.get((example.field, example.form), ()))
        for mark in _MARKS.intersection(value_writer(slot, names)(example.value) or ""):
            having[example.field, mark].append(example)
    for (field, mark), found in having.items():
        kept = sum(mark in example.written for example in found)
        if len(found) >= thresholds.FEWEST and kept < thresholds.SELDOM * len(found):
            yield from ((field, str(example.value)) for example in found)


def _is_a_phrase(ours: str, example: Example) -> bool:
    """Whether a value's first word is a preposition of the sentence: "located in Ames"."""
    own, theirs = (text.partition(" ")[0] for text in (ours, example.written))
    return own != theirs and theirs in PREPOSITIONS


def _is_miscased(ours: str, example: Example) -> bool:
    """As "italian" is for "Italian", and "KWH" for "kWh"."""
    pairs = enumerate(zip(ours.split(), example.written.split(), strict=False))
    return any(
        own.isupper() or (own.islower() and own not in str(example.value) and n >= example.opens)
        for n, (own, theirs) in pairs
        if own.lower() == theirs.lower() and not theirs.islower() and not theirs.isupper()
    )


def _word_count(text: str) -> int:
    return len(text.replace("-", " ").split())
