"""The curation stage: learned templates and a person's decisions in; the bank's templates out."""

import json
import shutil
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from nlg_core.reports.curation.concepts import key_of, merge_concepts, place_templates
from nlg_core.reports.curation.decisions import Decisions
from nlg_core.reports.curation.expectations import (
    allow_repeats,
    choose_subject,
    expect,
    only_tested,
)
from nlg_core.reports.curation.fields import Fields
from nlg_core.reports.curation.model import Curation
from nlg_core.reports.curation.recut import reject_recut
from nlg_core.reports.curation.rules import apply_rules
from nlg_core.reports.fields.profile import Profile
from nlg_core.reports.model import CLUSTERS, Style, read_templates, write_templates
from nlg_core.settings.reports import ReportSettings
from nlg_core.work.memory import without_collection


@without_collection()
def curate(out: Path, folders: list[Path], curation: Curation, settings: ReportSettings) -> None:
    """Copy the earlier stages' folders, as curated, and write `warnings.json`."""
    for folder in folders:
        shutil.copytree(folder, out, dirs_exist_ok=True)
    profile = Profile.model_validate_json((out / "profile.json").read_bytes())
    style = Style.model_validate_json((out / "style.json").read_bytes())
    learned = read_templates(out / "templates.json")
    has_corpus = pq.read_metadata(out / "texts.parquet").num_rows > 0
    style.in_order = profile.written = not has_corpus

    decisions = Decisions(learned, curation)
    decisions.warnings += reject_recut(learned, curation.reject, out)
    fields = Fields(profile, settings, learned=has_corpus)
    unlearned = {
        template.template_id for template in decisions.fresh if template.origin == "written"
    }
    for entry in (*curation.approve, *curation.edit, *curation.add):
        if entry.template_id in unlearned:
            fields.admit(entry)
    templates = list(decisions.templates.values())
    warnings = [*decisions.warnings, *apply_rules(templates, style, curation.settings)]
    _plan_for(decisions, style, profile)
    place_templates(templates)
    before = {t.template_id: (t.concept_id, t.concept_name) for t in templates}
    warnings += merge_concepts(templates, curation.concept)
    keys = set(map(key_of, curation.concept))
    merged = {t.template_id: before[t.template_id] for t in templates if t.concept_id in keys}
    (out / CLUSTERS).write_text(json.dumps(merged), encoding="utf-8")

    write_templates(out / "templates.json", templates)
    (out / "style.json").write_text(style.model_dump_json(), encoding="utf-8")
    (out / "profile.json").write_text(profile.model_dump_json(), encoding="utf-8")
    (out / "warnings.json").write_text(json.dumps(warnings), encoding="utf-8")
    _hand_down(out / "uses.parquet", decisions.heirs)


def _plan_for(decisions: Decisions, style: Style, profile: Profile) -> None:
    fresh = [template for template in decisions.fresh if template.reason is None]
    if style.in_order:
        profile.subject = choose_subject(fresh, profile)
    for template in fresh:
        expect(template, decisions.settled.get(template.template_id, []), style, profile)
    if style.in_order:
        allow_repeats(fresh, style)
        style.left_out = only_tested(fresh, profile)


def _hand_down(path: Path, heirs: dict[str, str]) -> None:
    """Give each edit the uses of its original, in their places. The original keeps its sources."""
    if heirs:
        uses, rows, keys = pq.read_table(path), list[int](), list[str]()
        for row, key in enumerate(uses["template_id"].to_pylist()):
            keys += [key, heirs[key]] if key in heirs else [key]
            rows += [row] * (len(keys) - len(rows))
        place = uses.schema.get_field_index("template_id")
        uses = uses.take(pa.array(rows, pa.int64()))
        pq.write_table(uses.set_column(place, "template_id", pa.array(keys, pa.string())), path)
