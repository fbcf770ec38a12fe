"""The last stage of a build: the trial's scores, the table `replay`, and the verdict."""

import json
import shutil
import tempfile
from collections import Counter
from functools import partial
from pathlib import Path

import pyarrow.parquet as pq

from nlg_core.reports.check.backtest.choices import FOUND, Replayed
from nlg_core.reports.check.backtest.fields import fields_said
from nlg_core.reports.check.backtest.missing import find_missing
from nlg_core.reports.check.backtest.table import by_field, write_replay
from nlg_core.reports.check.backtest.templates import backtest_templates, contradictions, mending
from nlg_core.reports.check.backtest.verdict import about_unused_wording, doubts_about, verdict
from nlg_core.reports.check.evaluate import evaluate, held_out
from nlg_core.reports.model import read_templates
from nlg_core.reports.write.writer import ReportWriter
from nlg_core.settings.reports import ReportSettings
from nlg_core.work.memory import without_collection


@without_collection()
def evaluate_trial(
    out: Path, parts: list[Path], whole: list[Path], settings: ReportSettings, seed: int
) -> None:
    """`parts` make up the bank so far. `whole` are the bank's evidence and templates."""
    with tempfile.TemporaryDirectory(dir=out) as folder:
        for part in parts:
            shutil.copytree(part, folder, dirs_exist_ok=True)
        _evaluate(out, Path(folder), whole, settings, seed)


def _evaluate(
    out: Path, bank: Path, whole: list[Path], settings: ReportSettings, seed: int
) -> None:
    learned, chosen = whole
    references, writer = held_out(bank), ReportWriter(bank, settings, model="trial")
    scores = evaluate(writer, references, seed) if references else None
    records = {(record.id, record.period): record for record, _ in references}
    reports = dict(zip(records, writer.write(records.values()), strict=True))
    inventory = writer.plans.inventory
    says = {template.template_id: template.says for template in inventory.templates}
    ours = {
        key: fields_said((name for t in report.templates for name in says[t]), inventory.profile)
        for key, report in reports.items()
    }
    found = Replayed.model_validate_json((learned / FOUND).read_bytes())
    rows = by_field(found, ours)
    write_replay(out / "tables" / "replay.parquet", rows)

    templates = read_templates(chosen / "templates.json")
    usable = [template for template in templates if not template.reason]
    keys = pq.read_table(learned / "texts.parquet", columns=["id", "period"])
    size = len(keys.group_by(keys.column_names).aggregate([]))
    doubts = list(doubts_about(size, inventory.profile.by_type, usable))
    statuses = Counter(report.status for report in reports.values())
    backtest = partial(backtest_templates, bank, settings)
    vouched = backtest([template for template in usable if template.approved])
    doubts += [
        fault for key, own in vouched.items() for fault in contradictions(f"template {key}", own)
    ]
    missing = find_missing(
        learned, templates, rows, found.stated, settings.dismissed, len(keys), backtest
    )
    judged = verdict(found, rows, statuses, missing, doubts, len(keys))
    known = {template.template_id: template for template in usable}
    judged["backtest"] = [
        own.model_dump() | {"template_id": key, "remedy": mending(known[key], own)}
        for key, own in vouched.items()
    ]
    manifest: dict[str, object] = {"evaluation": scores, "verdict": judged}
    manifest["warnings"] = list(about_unused_wording(settings.wording, templates))
    (out / "manifest.json").write_text(json.dumps(manifest), encoding="utf-8")
