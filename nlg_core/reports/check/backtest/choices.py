"""Hold back wording that the trial would use where held-out writers chose another."""

import shutil
from collections import defaultdict
from collections.abc import Iterator
from functools import cache, partial
from pathlib import Path

import numpy as np
import pyarrow.parquet as pq
from pydantic import BaseModel

from nlg_core.reports.check.backtest.fields import fields_said
from nlg_core.reports.fields.profile import Profile
from nlg_core.reports.fields.stored import load_records
from nlg_core.reports.language.template import slots_of
from nlg_core.reports.learn import thresholds
from nlg_core.reports.learn.bind.texts import read_texts
from nlg_core.reports.learn.rules.evidence import Evidence, Flags
from nlg_core.reports.model import Template, read_templates, write_templates
from nlg_core.reports.reasons import Fault, Reason
from nlg_core.work.memory import without_collection

FOUND = "replay.json"

_FEWEST_MISSES = 2  # one may be the writer's slip


class Case(BaseModel):
    """A held-out text."""

    record_id: str
    period: str | None
    said: list[str]  # the fields that it states
    off: list[str]  # those of them whose figure is not what the slot gives


class Choice(BaseModel):
    """Wording that a rule predicts, tried on the held-out texts that state its facts."""

    template_id: str
    text: str
    fields: list[str]
    tried: list[int]  # cases
    missed: list[int]  # those that had other wording

    @property
    def is_false(self) -> bool:
        """Whether writers contradict it more often than they slip."""
        return len(self.missed) >= max(_FEWEST_MISSES, thresholds.SLIP * len(self.tried))


class Replayed(BaseModel):
    """What the verdict needs of the held-out texts."""

    cases: list[Case]
    choices: list[Choice]
    stated: dict[str, int]  # field -> the texts of the whole corpus that state it


@without_collection()
def replay_choices(out: Path, whole: Path, trial: Path) -> None:
    """Copy the whole corpus's folder with such templates held back, and write `replay.json`."""
    shutil.copytree(whole, out, dirs_exist_ok=True)
    profile = Profile.model_validate_json((whole / "profile.json").read_bytes())
    keys = {(record.id, record.period) for record, _ in load_records(trial / "held_out.parquet")}
    texts = read_texts(whole, sentences=False)
    held = [n for n, text in enumerate(texts) if (text.record.id, text.record.period) in keys]
    said, tokens = (_by_text(whole, column) for column in ("says", "tokens"))
    off: dict[str, set[str]] = defaultdict(set)
    for row in pq.read_table(whole / "disagreements.parquet").to_pylist():
        off[row["document_id"]].add(row["field"])
    cases = [
        Case(
            record_id=texts[n].record.id,
            period=texts[n].record.period,
            said=sorted(fields_said(said[n], profile)),
            off=sorted(fields_said(off[texts[n].document_id], profile)),
        )
        for n in held
    ]
    templates = [
        t for t in read_templates(trial / "templates.json") if t.predicted and not t.reason
    ]
    choices = (
        list(_try(templates, Evidence(texts, [], profile), held, said, tokens)) if templates else []
    )
    stated: dict[str, int] = defaultdict(int)
    for name in (name for names in said.values() for name in sorted(fields_said(names, profile))):
        stated[name] += 1
    found = Replayed(cases=cases, choices=choices, stated=stated)
    (out / FOUND).write_text(found.model_dump_json(), encoding="utf-8")
    if false := {choice.template_id for choice in choices if choice.is_false}:
        templates = read_templates(whole / "templates.json")
        for template in (t for t in templates if t.template_id in false and not t.reason):
            template.hold(Fault(Reason.REPLAY))
        write_templates(out / "templates.json", templates)


def _by_text(folder: Path, column: str) -> dict[int, set[str]]:
    table = pq.read_table(folder / "tokens.parquet", columns=["text", column]).to_pydict()
    found: dict[int, set[str]] = defaultdict(set)
    for text, values in zip(table["text"], table[column], strict=True):
        found[text].update(values)
    return found


def _try(
    templates: list[Template],
    evidence: Evidence,
    held: list[int],
    said: dict[int, set[str]],
    tokens: dict[int, set[str]],
) -> Iterator[Choice]:
    """Only wording that the trial's own texts all but always had has rivals, and no synonyms."""
    wholes = np.flatnonzero(evidence.kinds == 0)
    seen = ~np.isin(np.arange(len(wholes)), held)
    saying, having = (cache(partial(_flags, found, len(wholes))) for found in (said, tokens))
    for template in templates:
        worded = set(template.says) - {slot.expression for slot in slots_of(template.text)}
        stating = np.logical_or.reduce([np.zeros_like(seen), *map(saying, worded)])
        chances = evidence.meet(template.parsed_conditions())[wholes] & stating
        least = max(thresholds.FEWEST, thresholds.PREDICTED * np.sum(chances & seen))
        sure = [
            own for own in map(having, template.predicted) if np.sum(own & chances & seen) >= least
        ]
        if sure and chances[held].any():
            missed = chances & ~np.logical_and.reduce(sure)
            yield Choice(
                template_id=template.template_id,
                text=template.text,
                fields=sorted(fields_said(worded, evidence.profile)),
                tried=np.flatnonzero(chances[held]).tolist(),
                missed=np.flatnonzero(missed[held]).tolist(),
            )


def _flags(found: dict[int, set[str]], texts: int, wanted: str) -> Flags:
    return np.fromiter((wanted in found.get(text, ()) for text in range(texts)), bool, texts)
