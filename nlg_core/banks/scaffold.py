"""Start a project: read its corpus once, and write a short project file."""

import json
import re
import textwrap
from collections.abc import Iterator, Mapping, Sequence
from datetime import date
from pathlib import Path

from nlg_core.banks.taggers import choose_tagger
from nlg_core.corpus.records import Record
from nlg_core.errors import InputError
from nlg_core.ingest.pipeline import preview
from nlg_core.ingest.sources import Secrets, relocate
from nlg_core.ingest.units import find_units
from nlg_core.settings.corpus import CorpusSettings
from nlg_core.settings.project import Kind
from nlg_core.settings.tagger import TaggerName, TaggerSettings
from nlg_core.store.disk import writing_in
from nlg_core.store.locate import DEFAULT_STORE, PROJECT_FILE

_PERIODS = {
    r"\d{4}-\d\d": "month",
    r"\d{4}-W\d\d": "week",
    r"\d{4}-Q\d": "quarter",
    r"\d{4}": "year",
}


def start_project(
    folder: Path,
    kind: Kind,
    corpus: CorpusSettings,
    tagger: TaggerName | None,
    base: Path,
    secrets: Secrets | None = None,
) -> list[str]:
    """Write the project file, and return notes for the user. The corpus's paths start at `base`."""
    path = folder / PROJECT_FILE
    if path.exists():
        raise InputError(f"{path} exists already. Edit it, or choose another folder.")
    records = preview(corpus, base, secrets=secrets) if corpus.path else []
    if units := find_units(records):
        corpus = corpus.model_copy(update={"units": units})
        records = preview(corpus, base, secrets=secrets)
    chosen, note = (
        (TaggerSettings(name=tagger), "")
        if tagger
        else choose_tagger(corpus.path and str(base / corpus.path))
    )
    given = corpus.model_dump(exclude_defaults=True)
    for key in given.keys() & {"path", "records"}:
        given[key] = relocate(given[key], base, folder.resolve())
    lines = [
        "# A Phrasemill project. Paths are relative to this file; docs/settings.md has every key.",
        *_table("", {"kind": kind}),
        *_table("corpus", given),
        *_table("tagger", chosen.model_dump(include={"name", "model"}, exclude_none=True), note),
    ]
    notes = [f"Wrote {path}.", *filter(None, [note])]
    if kind == "reports":
        from nlg_core.reports.fields import infer_types

        types = infer_types(records)
        lines += [*_delivery(records), *_fields(types), *_SCHEDULES]
        found = ", ".join(types) or "none, so slots will be entity types"
        notes.insert(1, f"Fields: {found if len(types) <= 30 else len(types)}.")
    with writing_in(folder):
        folder.mkdir(parents=True, exist_ok=True)
        path.write_text("\n".join(lines) + "\n", encoding="utf-8")
    if not (ignored := folder / ".gitignore").exists():
        ignored.write_text(f"/{DEFAULT_STORE}/\n")
    return notes


_SCHEDULES = (
    "",
    "# `phrasemill serve` runs schedules such as these.",
    "# [schedules.rebuild]",
    '# run = "build"',
    '# cron = "0 2 * * 1"',
    "#",
    "# [schedules.reports]",
    '# run = "report"',
    '# after = "rebuild"',
    '# input = "records.csv"',
    '# out = "reports/{date}.jsonl"',
)


def _fields(types: Mapping[str, str]) -> Iterator[str]:
    comment = "What each field holds. Correct a type here, or add to a field's contract."
    for name, kind in types.items():
        key = name if re.fullmatch(r"[A-Za-z0-9_-]+", name) else _value(name)
        yield from _table(f"reports.fields.{key}", {"type": kind}, comment)
        comment = ""


def _delivery(records: Sequence[Record]) -> Iterator[str]:
    """The `[delivery]` table, where the history's periods show their unit."""
    periods = {record.period for record in records if record.period}
    values = {}
    for pattern, unit in _PERIODS.items():
        if periods and all(re.fullmatch(pattern, period) for period in periods):
            values = {"period": unit}
    if len(periods) > 1 and all(map(_is_monday, periods)):
        values = {"period": "week", "period_format": "%Y-%m-%d"}
    if values:
        yield from _table("delivery", values, "A scheduled run covers the last whole period.")


def _is_monday(period: str) -> bool:
    try:
        return period.count("-") == 2 and date.fromisoformat(period).weekday() == 0
    except ValueError:
        return False


def _table(name: str, values: Mapping[str, object], comment: str = "") -> Iterator[str]:
    if name:
        yield ""
        yield from (f"# {line}" for line in textwrap.wrap(comment, 98))
        yield f"[{name}]"
    yield from (f"{key} = {_value(value)}" for key, value in values.items())


def _value(value: object) -> str:
    """JSON's strings and lists of strings are TOML too."""
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{_value(k)} = {_value(v)}" for k, v in value.items()) + " }"
    return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")
