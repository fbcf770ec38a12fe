"""Save what the templates stage found, for later stages and for the bank's tables."""

from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from nlg_core.reports.language.conditions import write_conditions
from nlg_core.reports.learn.rules.evidence import Evidence
from nlg_core.reports.learn.rules.marks import Finding
from nlg_core.reports.learn.sentences.tree import token
from nlg_core.reports.learn.templates import Extraction
from nlg_core.reports.rows import FLAG, TEXT, TEXTS, WHOLE, write_rows

_EXAMPLES = 20


def write_uses(path: Path, found: Extraction, evidence: Evidence) -> None:
    """One row for each template and unit. `position` counts the usable templates of a section."""
    rows = []
    positions: Counter[tuple[int, str]] = Counter()
    for use in dict.fromkeys(found.uses):
        unit = evidence.units[use.unit]
        text, place = evidence.texts[unit.view], (unit.text, unit.section)
        stands_for = use.stands_for and not found.templates[use.template_id].reason
        item = unit.item[1] if unit.item else None
        keys = (
            text.document_id,
            text.source,
            text.record.id,
            text.record.entity,
            text.record.period,
        )
        rows.append(
            (
                use.template_id,
                use.unit,
                *place,
                positions[place],
                stands_for,
                item,
                *keys,
                unit.sentence,
            )
        )
        positions[place] += stands_for
    columns = {"template_id": TEXT, "unit": WHOLE, "text": WHOLE, "section": TEXT}
    columns |= {"position": WHOLE, "stands_for": FLAG, "item": WHOLE}
    names = ("document_id", "source", "record_id", "entity", "period", "sentence")
    write_rows(path, columns | dict.fromkeys(names, TEXT), rows)


def write_tokens(path: Path, evidence: Evidence, said: list[set[str]]) -> None:
    """Each unit's words and slots, and what it says, whether or not it became a template."""
    rows = (
        (u.text, u.item[1] if u.item else None, [token(w) for w in u.words], sorted(names))
        for u, names in zip(evidence.units, said, strict=True)
    )
    write_rows(path, {"text": WHOLE, "item": WHOLE, "tokens": TEXTS, "says": TEXTS}, rows)


def write_findings(path: Path, findings: Iterable[Finding], evidence: Evidence) -> None:
    """Each learned or declared condition, with its support and the first counterexamples."""
    rows = {}
    for finding in findings:
        for condition in finding.conditions:
            holds, names = evidence.holds(condition)[finding.rows], set(condition.inputs)
            against = [
                r for r in finding.rows[~holds].tolist() if evidence.facts[r].keys() >= names
            ]
            examples = [evidence.texts[row].document_id for row in against[:_EXAMPLES]]
            support, key = evidence.support(finding.rows[holds]), write_conditions((condition,))
            rows[finding.wording, key] = finding.declared, support, len(against), examples
    columns = {"wording": TEXT, "condition": TEXT, "declared": FLAG, "support": WHOLE}
    columns |= {"counterexamples": WHOLE, "counterexample_documents": TEXTS}
    write_rows(path, columns, ((*key, *rest) for key, rest in sorted(rows.items())))
