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
from nlg_core.reports.templates.evidence import Evidence, Finding, Rows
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
                        word.conditions, word.vouched, word.doubt = conditions, True, ""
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
    stated: dict[str, list[Pattern]] = defaultdict(list)
    qualified: dict[tuple[str, str], list[tuple[Pattern, int]]] = defaultdict(list)
    for pattern in patterns:
        slots = [(n, w.slot.expression) for n, w in enumerate(pattern.words) if w.slot]
        for _, name in slots:
            stated[name].append(pattern)
        for index, word in enumerate(pattern.words):
            near = [name for n, name in slots if abs(n - index) <= 2]
            if near and token(word) in english.SCOPE - english.NEGATIONS:
                qualified[token(word), near[-1]].append((pattern, index))
    everyone: dict[str, Rows] = {}
    for (text, name), found in qualified.items():
        rows = evidence.rows(unit for pattern, _ in found for unit in pattern.units)
        if name not in everyone:
            everyone[name] = evidence.rows(
                unit for pattern in stated[name] for unit in pattern.units
            )
        if other := _missing_field(rows, everyone[name], evidence):
            _mark_absence(found, stated[name], name, other)
            yield evidence.finding(f"{{{name}}} {text}", Condition(other, "is empty"), rows)


def _missing_field(rows: Rows, everyone: Rows, evidence: Evidence) -> str | None:
    """The field that is empty in these rows and in few others."""
    for name in evidence.profile.fields if evidence.support(rows) >= 5 else ():
        empty = evidence.holds(Condition(name, "is empty"))
        lacking, both = everyone[empty[everyone]], np.count_nonzero(empty[rows])
        if len(lacking) <= len(everyone) / 2 and both >= max(0.9 * len(rows), 0.7 * len(lacking)):
            return name
    return None


def _mark_absence(
    qualified: list[tuple[Pattern, int]], stated: list[Pattern], name: str, other: str
) -> None:
    """The qualifier needs the field empty, and the figure without it needs the field filled."""
    for pattern, index in qualified:
        start = index - (index > 0 and token(pattern.words[index - 1]) == "or")
        for word in pattern.words[start : index + 1]:
            word.conditions, word.says, word.vouched = (Condition(other, "is empty"),), "", True
    for pattern in stated:
        if not any(c.left == other and not c.right for w in pattern.words for c in w.conditions):
            for word in pattern.words:
                if token(word) == f"{{{name}}}" and f"{{{other}}}" not in map(token, pattern.words):
                    word.conditions += (Condition(other, "is not empty"),)
