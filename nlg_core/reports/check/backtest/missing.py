"""Rank what a bank can't say by the texts that said it, each with a remedy."""

import json
import shlex
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import pyarrow.compute as pc
import pyarrow.parquet as pq

from nlg_core.reports.check.backtest.fields import fields_said
from nlg_core.reports.check.backtest.table import FieldReplay
from nlg_core.reports.fields.profile import Profile
from nlg_core.reports.language.template import escape
from nlg_core.reports.model import Template
from nlg_core.reports.reasons import Reason

_LEAST_MISSED = 0.05  # of a field's texts; fewer are records unlike the rest


class Gap(NamedTuple):
    """Something that writers say and the bank doesn't."""

    kind: str  # "field", "figure" or "phrase"
    what: str
    texts: int
    example: str
    reason: str
    remedy: str  # a command, or lines for the project file


def find_missing(
    learned: Path,
    templates: list[Template],
    rows: Sequence[FieldReplay],
    stated: dict[str, int],
    dismissed: Collection[str],
) -> list[Gap]:
    """A field's texts are those of the corpus that state it, times the share that replay missed."""
    profile = Profile.model_validate_json((learned / "profile.json").read_bytes())
    gaps = [gap for gap in _losses(learned, templates) if gap.what not in dismissed]
    for row in rows:
        missed = 1 - row.bank_said / row.writers_said
        if missed >= _LEAST_MISSED:
            own = [t for t in templates if row.field in fields_said(t.says, profile)]
            gaps.append(_field(row.field, round(stated[row.field] * missed), own, learned))
    return sorted(gaps, key=lambda gap: (-gap.texts, gap.what))


def _field(name: str, texts: int, templates: list[Template], learned: Path) -> Gap:
    held = max((t for t in templates if t.reason), key=lambda t: t.frequency, default=None)
    usable = max((t for t in templates if not t.reason), key=lambda t: t.frequency, default=None)
    if held and (not usable or held.frequency > usable.frequency):
        reason = f"Its commonest template is held back: {held.reason}. If it is true, approve it."
        remedy = f"phrasemill curate approve {held.template_id}"
        return Gap("field", name, texts, _source(held, learned), reason, remedy)
    label = escape(name.replace("_", " "))
    remedy = f"phrasemill curate add {shlex.quote(f'The {label} is {{{name}}}.')}"
    reason = "No template says it."
    if usable:
        reason = "Its templates don't fit every record, or writers too seldom say it."
    return Gap("field", name, texts, _source(usable, learned) if usable else "", reason, remedy)


def _source(template: Template, learned: Path) -> str:
    own = pc.field("template_id") == template.template_id
    sentences = pq.read_table(learned / "uses.parquet", columns=["sentence"], filters=own)
    return str(sentences["sentence"][0]) if len(sentences) else template.text


def _losses(learned: Path, templates: Sequence[Template]) -> Iterator[Gap]:
    vouched = "\n".join(t.text.casefold() for t in templates if t.approved and not t.reason)
    for row in pq.read_table(learned / "losses.parquet").to_pylist():
        kind, wording = row["kind"], row["wording"]
        words = json.dumps(wording, ensure_ascii=False)
        if kind == "figure":
            reason = "No formula over the record explains it. If SQL can, derive a field."
            remedy = (
                '[reports.derived]\nNAME = "SQL"  # try it: phrasemill derive "SQL"\n'
                f"# Or do without it, under [reports]: dismissed = [{words}]"
            )
        else:
            why = Reason[row["reason_id"].upper()].value
            reason = f"It {why}. If the record shows when it is true, declare that."
            remedy = f'[[reports.wording]]\nwords = {words}\nwhen = "CONDITIONS"'
        if wording.casefold() not in vouched:
            yield Gap(kind, wording, row["texts"], row["example"], reason, remedy)
