"""Learn which facts writers put in one paragraph."""

from collections import defaultdict
from collections.abc import Sequence
from statistics import mean

from nlg_core.reports.learn import thresholds
from nlg_core.reports.learn.sentences.units import Unit


def find_paragraphs(sentences: Sequence[tuple[Unit, set[str]]]) -> list[list[str]]:
    """The names that each paragraph says, in order. `sentences` are a section's, with theirs.

    A name joins the paragraph whose names it most often shares one with, the commonest names first.
    """
    where: dict[str, dict[int, int]] = defaultdict(dict)  # name -> text -> its first paragraph
    for unit, names in sentences:
        for name in names:
            where[name].setdefault(unit.text, unit.paragraph)
    if len({unit.paragraph for unit, _ in sentences}) < 2:
        return []
    groups: list[list[str]] = []
    for name in sorted(where, key=lambda name: (-len(where[name]), name)):
        shares = [_together(where[name], where[group[0]]) for group in groups]
        best = max((share for share in shares if share is not None), default=0)
        if best >= 1 - thresholds.MOSTLY:
            groups[shares.index(best)].append(name)
        elif None not in shares and len(where[name]) >= thresholds.FEWEST:
            groups.append([name])
    return sorted(map(sorted, groups), key=lambda g: mean(p for n in g for p in where[n].values()))


def _together(first: dict[int, int], second: dict[int, int]) -> float | None:
    """Of the texts that say two names, the share with both in one paragraph."""
    both = first.keys() & second.keys()
    return mean(first[text] == second[text] for text in both) if both else None
