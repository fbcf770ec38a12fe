"""Apply the conditions that a person declared for words, and those that rest on an empty field."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from nlg_core.errors import InputError
from nlg_core.reports.fields.pairs import pair_name
from nlg_core.reports.language import english
from nlg_core.reports.language.conditions import Condition, parse_conditions
from nlg_core.reports.language.expressions import inputs
from nlg_core.reports.templates.evidence import Evidence, Finding
from nlg_core.reports.templates.tree import token
from nlg_core.reports.templates.units import Pattern
from nlg_core.settings.reports import DeclaredWording


def mark_declared(
    patterns: Sequence[Pattern], evidence: Evidence, wordings: Sequence[DeclaredWording]
) -> Iterator[Finding]:
    """Replace what was learned of each declared phrase."""
    for wording in wordings:
        conditions, wanted = parse_conditions(wording.when), wording.words.lower().replace(" ", "")
        names = [name for condition in conditions for name in condition.inputs]
        for name in [*names, *filter(None, [wording.field])]:
            if evidence.profile.field(name) is None:
                raise InputError(
                    f"The wording \"{wording.words}\" names '{name}', which is not a field."
                )
        uses: list[int] = []
        for pattern in patterns:
            words = pattern.words
            said = {name for word in words if word.slot for name in inputs(word.slot.expression)}
            if wording.field and wording.field not in said:
                continue
            for start in range(len(words)):
                ends = (n for n in range(start + 1, min(start + 12, len(words) + 1)))
                end = next(
                    (n for n in ends if "".join(w.text.lower() for w in words[start:n]) == wanted),
                    start,
                )
                for word in words[start:end]:
                    if not word.slot:
                        word.conditions, word.vouched = conditions, True
                        word.says, word.compares = _subject_of(conditions)
                        uses += pattern.units
        for condition in conditions:
            yield replace(
                evidence.finding(wording.words, condition, evidence.rows(uses)), declared=True
            )


def _subject_of(conditions: tuple[Condition, ...]) -> tuple[str, str]:
    """The field that declared words express, or else the facts that they compare."""
    if not conditions:
        return "", ""
    names = conditions[0].inputs
    if conditions[0].values:
        return names[0], ""
    return "", pair_name(*names[:2]) if len(names) > 1 else f"{names[0]} ~ 0"


def mark_absences(patterns: Sequence[Pattern], evidence: Evidence) -> Iterator[Finding]:
    """Learn qualifiers that mean another field is empty: "8 or less" has no upper end."""
    stated: dict[str, list[int]] = defaultdict(list)
    places: dict[tuple[str, str], list[tuple[Pattern, int]]] = defaultdict(list)
    for pattern in patterns:
        slots = [(n, w.slot.expression) for n, w in enumerate(pattern.words) if w.slot]
        for _, name in slots:
            stated[name] += pattern.units
        for index, word in enumerate(pattern.words):
            near = [name for n, name in slots if abs(n - index) <= 2]
            if near and token(word) in english.SCOPE - english.NEGATIONS:
                places[token(word), near[-1]].append((pattern, index))
    for (text, name), found in places.items():
        rows = evidence.rows(unit for pattern, _ in found for unit in pattern.units)
        everyone = evidence.rows(stated[name])
        for other in evidence.profile.fields if evidence.support(rows) >= 5 else ():
            lacking = np.setdiff1d(everyone, evidence.present.get(other, []))
            both = len(np.intersect1d(rows, lacking))
            if len(lacking) <= len(everyone) / 2 and both >= max(
                0.9 * len(rows), 0.7 * len(lacking)
            ):
                for pattern, index in found:
                    joined = [index - 1] * (index > 0 and token(pattern.words[index - 1]) == "or")
                    for place in (*joined, index):
                        pattern.words[place].conditions = (Condition(other, "is empty"),)
                        pattern.words[place].says, pattern.words[place].vouched = "", True
                yield evidence.finding(f"{{{name}}} {text}", Condition(other, "is empty"), rows)
                break
