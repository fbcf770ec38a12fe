"""Save what the templates stage found, for later stages and for the bank's tables."""

from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from nlg_core.reports.language.expressions import getter
from nlg_core.reports.templates.evidence import Evidence, Finding
from nlg_core.reports.templates.extract import Extraction
from nlg_core.reports.templates.reliability import Reliability
from nlg_core.reports.templates.tree import token

TEXT, WHOLE, TEXTS = pa.string(), pa.int32(), pa.list_(pa.string())
_EXAMPLES = 20


def write_rows(
    path: Path, columns: dict[str, pa.DataType], rows: Iterable[Sequence[object]]
) -> None:
    """Save tuples as a Parquet file, which has its columns even without rows."""
    cells = list(zip(*rows, strict=True)) or [()] * len(columns)
    arrays = [pa.array(column, kind) for column, kind in zip(cells, columns.values(), strict=True)]
    path.parent.mkdir(parents=True, exist_ok=True)
    pq.write_table(pa.table(arrays, list(columns)), path)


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
            (use.template_id, *place, positions[place], stands_for, item, *keys, unit.sentence)
        )
        positions[place] += stands_for
    columns = {"template_id": TEXT, "text": WHOLE, "section": TEXT, "position": WHOLE}
    columns |= {"stands_for": pa.bool_(), "item": WHOLE}
    names = ("document_id", "source", "record_id", "entity", "period", "sentence")
    write_rows(path, columns | dict.fromkeys(names, TEXT), rows)


def write_tokens(path: Path, evidence: Evidence) -> None:
    """Each unit's words and slots, whether or not it became a template."""
    rows = (
        (u.text, u.item[1] if u.item else None, [token(w) for w in u.words]) for u in evidence.units
    )
    write_rows(path, {"text": WHOLE, "item": WHOLE, "tokens": TEXTS}, rows)


def write_findings(path: Path, findings: Iterable[Finding], evidence: Evidence) -> None:
    """Each learned or declared condition, with its support and the first counterexamples."""
    rows = {
        (f.wording, str(f.condition)): (
            f.declared,
            f.support,
            len(f.counterexamples),
            [evidence.texts[row].document_id for row in f.counterexamples[:_EXAMPLES]],
        )
        for f in findings
    }
    columns = {"wording": TEXT, "condition": TEXT, "declared": pa.bool_(), "support": WHOLE}
    columns |= {"counterexamples": WHOLE, "counterexample_documents": TEXTS}
    write_rows(path, columns, ((*key, *rest) for key, rest in sorted(rows.items())))


def write_disagreements(path: Path, reliability: Reliability, evidence: Evidence) -> None:
    """Each figure that stands in a field's place but is not the record's."""
    rows = set()
    for number, name, written in reliability.disagreements():
        unit = evidence.units[number]
        text, value = evidence.texts[unit.view], getter(name)(evidence.facts[unit.view])
        rows.add((text.document_id, text.source, name, str(value), written, unit.sentence))
    columns = ("document_id", "source", "field", "value", "written", "sentence")
    write_rows(path, dict.fromkeys(columns, TEXT), sorted(rows))
