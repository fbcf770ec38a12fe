"""The tables of a report bank that analysts query, and the warnings of a build."""

import json
import shutil
from collections import Counter, defaultdict
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from nlg_core.reports.fields.profile import Profile
from nlg_core.reports.language.expressions import field_of, inputs
from nlg_core.reports.language.template import slots_of
from nlg_core.reports.learn.bank_warnings import (
    about_declared_wording,
    about_synonyms,
    about_the_corpus,
    about_the_reports,
)
from nlg_core.reports.learn.bind.texts import Text, read_texts
from nlg_core.reports.model import CLUSTERS, FACTS, Style, Template, fields_behind, read_templates
from nlg_core.reports.reasons import Test
from nlg_core.reports.rows import FLAG, TEXT, TEXTS, WHOLE, write_rows
from nlg_core.work.memory import without_collection
from nlg_core.work.stages import Drops


@without_collection()
def write_tables(out: Path, extracted: Path, chosen: Path, trial: Path) -> Drops:
    """Write the tables, the stored records and the warnings. Returns the sentences held back."""
    templates = read_templates(chosen / "templates.json")
    style = Style.model_validate_json((chosen / "style.json").read_bytes())
    profile = Profile.model_validate_json((extracted / "profile.json").read_bytes())
    texts, tables = read_texts(extracted, sentences=False), out / "tables"
    _write_templates(tables, templates)
    _write_admissions(tables, templates)
    _write_concepts(tables, templates)
    unsayable = _write_fields(tables, profile, style, templates, texts)
    rows = ((n, s.heading, s.expected, s.fixed) for n, s in enumerate(style.sections))
    write_rows(
        tables / "sections.parquet",
        {"position": WHOLE, "heading": TEXT, "expected": TEXTS, "fixed": TEXTS},
        rows,
    )
    sources = pq.read_table(extracted / "uses.parquet")
    pq.write_table(
        sources.drop_columns(["unit", "text", "stands_for", "item"]), tables / "sources.parquet"
    )
    (out / "models").mkdir()
    for name in ("wording.parquet", "disagreements.parquet"):
        shutil.copyfile(extracted / name, tables / name)
    shutil.copyfile(extracted / "history.parquet", out / "models" / "history.parquet")
    facts = pq.read_table(extracted / "texts.parquet", columns=["facts"])["facts"]
    pq.write_table(pa.table({"facts": facts.unique()}), out / "models" / FACTS, compression="zstd")
    shutil.copyfile(trial / "held_out.parquet", out / "models" / "held_out.parquet")
    if (chosen / CLUSTERS).exists():
        shutil.copyfile(chosen / CLUSTERS, out / "models" / CLUSTERS)
    held = sum(template.reason is not None for template in templates)
    curated = chosen / "warnings.json"
    warnings: list[str] = json.loads(curated.read_bytes()) if curated.exists() else []
    records = len({(text.record.id, text.record.period) for text in texts})
    disagreements = pq.read_metadata(tables / "disagreements.parquet").num_rows
    warnings += about_the_corpus(records, disagreements, profile)
    warnings += about_synonyms((extracted / "unpooled.txt").read_text(encoding="utf-8"))
    warnings += about_the_reports(templates, unsayable, style)
    warnings += about_declared_wording(pq.read_table(tables / "wording.parquet").to_pylist())
    counts = {"usable": len(templates) - held, "held_back": held}
    reasons = Counter(template.reason_id for template in templates if template.reason_id)
    manifest = {
        "templates": counts,
        "held_back": dict(sorted(reasons.items())),
        "warnings": warnings,
    }
    (out / "manifest.json").write_text(json.dumps(manifest), encoding="utf-8")
    return {"template held back": held} if held else {}


def _write_templates(tables: Path, templates: list[Template]) -> None:
    columns = dict.fromkeys(
        ("template_id", "text", "conditions", "concept_id", "origin", "reason", "reason_id"), TEXT
    )
    columns |= {"approved": FLAG, "frequency": WHOLE, "records": WHOLE}
    columns |= dict.fromkeys(("says", "predicates", "relations", "sections", "needs"), TEXTS)
    columns["follows"] = pa.list_(TEXTS)
    write_rows(
        tables / "templates.parquet", columns, ([getattr(t, c) for c in columns] for t in templates)
    )
    slots = (
        (
            t.template_id,
            place,
            slot.expression,
            "|".join(slot.steps),
            [field_of(n) for n in inputs(slot.expression)],
        )
        for t in templates
        for place, slot in enumerate(slots_of(t.text))
    )
    columns = {
        "template_id": TEXT,
        "position": WHOLE,
        "expression": TEXT,
        "format": TEXT,
        "fields": TEXTS,
    }
    write_rows(tables / "slots.parquet", columns, slots)
    conditions = (
        (t.template_id, str(condition), [field_of(name) for name in condition.inputs])
        for t in templates
        for condition in t.parsed_conditions()
    )
    write_rows(
        tables / "conditions.parquet",
        {"template_id": TEXT, "condition": TEXT, "fields": TEXTS},
        conditions,
    )


def _write_admissions(tables: Path, templates: list[Template]) -> None:
    rows = (
        (t.template_id, test.value, test not in t.failed, t.failed.get(test))
        for t in templates
        if t.origin != "written"
        for test in Test
    )
    columns = {"template_id": TEXT, "test": TEXT, "passed": FLAG, "reason": TEXT}
    write_rows(tables / "admissions.parquet", columns, rows)


def _write_concepts(tables: Path, templates: list[Template]) -> None:
    members: dict[str, list[Template]] = defaultdict(list)
    for template in templates:
        if template.concept_id and template.reason is None:
            members[template.concept_id].append(template)
    rows = (
        (key, found[0].concept_name, len(found), sum(template.frequency for template in found))
        for key, found in sorted(members.items())
    )
    columns = {"concept_id": TEXT, "name": TEXT, "templates": WHOLE, "frequency": WHOLE}
    write_rows(tables / "concepts.parquet", columns, rows)


def _write_fields(
    tables: Path, profile: Profile, style: Style, templates: list[Template], texts: list[Text]
) -> list[str]:
    """Returns the expected fields that nothing says."""
    records = {(text.record.id, text.record.period): text.facts for text in texts}
    filled = Counter(
        name
        for facts in records.values()
        for name in {profile.general(n) for n in facts if "(" not in n}
    )
    said = [t.says for t in templates if t.reason is None]
    said += [
        [s.expression for s in slots_of(text)]
        for section in style.sections
        for text in section.texts()
    ]
    usable = Counter(
        name
        for names in said
        for name in {profile.general(read) for n in names for read in fields_behind(n)}
    )
    usable.update(
        {name.partition("[")[0]: 1 for name in list(usable) if name.partition("[")[0] not in usable}
    )
    expected = {profile.general(name) for section in style.sections for name in section.expected}
    rows = [
        (
            name,
            field.type,
            filled[name],
            name in expected,
            usable[name],
            field.low,
            field.high,
            field.values,
        )
        for name, field in sorted(profile.fields.items())
    ]
    columns = {"field": TEXT, "type": TEXT, "records": WHOLE, "expected": FLAG, "templates": WHOLE}
    write_rows(
        tables / "fields.parquet",
        columns | {"low": pa.float64(), "high": pa.float64(), "known_values": TEXTS},
        rows,
    )
    return sorted(name for name in expected & profile.fields.keys() if not usable[name])
