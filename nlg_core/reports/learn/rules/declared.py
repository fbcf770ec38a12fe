"""Apply the conditions that a person declared for words."""

from collections.abc import Iterator, Sequence

from nlg_core.errors import InputError
from nlg_core.reports.fields.pairs import pair_name
from nlg_core.reports.language.conditions import Condition, parse_conditions
from nlg_core.reports.language.expressions import inputs
from nlg_core.reports.learn.bind.texts import Verdict, Word
from nlg_core.reports.learn.rules.evidence import Evidence
from nlg_core.reports.learn.rules.marks import Finding
from nlg_core.reports.learn.sentences.units import Pattern
from nlg_core.settings.reports import DeclaredWording


def mark_declared(
    patterns: Sequence[Pattern], evidence: Evidence, wordings: Sequence[DeclaredWording]
) -> Iterator[Finding]:
    """Replace what was learned of each declared phrase, on whichever word it had come to rest."""
    for wording in wordings:
        conditions = parse_conditions(wording.when)
        names = [name for condition in conditions for name in condition.inputs]
        for name in [*names, *filter(None, [wording.field])]:
            if evidence.profile.field(name) is None:
                raise InputError(
                    f"The wording \"{wording.words}\" names '{name}', which is not a field."
                )
        verdict, uses = Verdict(conditions, True, False, _stated(conditions), True), list[int]()
        for pattern in patterns:
            said = {name for w in pattern.words if w.slot for name in inputs(w.slot.expression)}
            found = _find(pattern.words, wording.words) if wording.field in (None, *said) else []
            learned = {condition for word in found for condition in word.verdict.conditions}
            for word in pattern.words if found else ():
                kept = tuple(
                    c for c in word.verdict.conditions if word.verdict.says or c not in learned
                )
                word.verdict = verdict if word in found else word.verdict._replace(conditions=kept)
            uses += pattern.units * bool(found)
        yield Finding(wording.words, conditions, evidence.rows(uses), declared=True)


def _find(words: list[Word], phrase: str) -> list[Word]:
    wanted, found = phrase.lower().replace(" ", ""), []
    for start in range(len(words)):
        text = ""
        for end in range(start, len(words)):
            if not wanted.startswith(text := text + words[end].text.lower()):
                break
            found += words[start : end + 1] * (text == wanted)
    return [word for word in found if not word.slot]


def _stated(conditions: tuple[Condition, ...]) -> tuple[str, ...]:
    """The field that declared words express, or else the facts that they compare."""
    if not conditions:
        return ()
    test = conditions[0].tests[0]
    if test.values:
        return test.inputs[:1]
    return (pair_name(*test.inputs[:2]) if len(test.inputs) > 1 else f"{test.inputs[0]} ~ 0",)
