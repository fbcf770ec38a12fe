"""How two banks differ: in their figures, their templates and the prose that they write."""

import difflib
from collections.abc import Iterable, Iterator
from itertools import tee

from nlg_core.banks.figures import figures
from nlg_core.banks.outline_file import read_outline
from nlg_core.corpus.records import Record
from nlg_core.errors import InputError
from nlg_core.settings.project import Project
from nlg_core.store import database
from nlg_core.store.bank import Bank
from nlg_core.store.store import Store


def choose_versions(store: Store, first: str | None, second: str | None) -> tuple[str, str]:
    """The two banks meant. One version, or else the newest, is compared with the current bank."""
    if first and second:
        return store.find(first).name, store.find(second).name
    current, versions = store.find().name, store.versions()
    others = [store.find(first).name] if first else [v for v in versions if v != current]
    if not others:
        raise InputError("The store has only one bank, so there is nothing to compare it with.")
    old, new = sorted([current, others[-1]], key=versions.index)
    return old, new


def describe_changes(old: Bank, new: Bank, most: int = 10) -> Iterator[str]:
    """Lines that give the figures that moved, and up to `most` templates added and removed."""
    yield f"{old.version} -> {new.version}"
    before, after = figures(old.manifest), figures(new.manifest)
    for name in dict.fromkeys([*after, *before]):
        if before.get(name) != after.get(name):
            yield f"  {name}: {_number(before.get(name))} -> {_number(after.get(name))}"
    tables = [str(bank.path / "tables" / "templates.parquet") for bank in (old, new)]
    with database.connect() as connection:
        rows = database.run(
            connection, "store/changed_templates", old=tables[0], new=tables[1], most=most or 1
        ).fetchall()
    for kind, sign in (("added", "+"), ("removed", "-")):
        changed = [row for row in rows if row[0] == kind]
        yield f"Templates {kind}: {changed[0][1] if changed else 0:,}"
        for _, _, template_id, text, frequency in changed[:most]:
            yield f"  {sign} {template_id}  {text}  (frequency {frequency})"


def describe_prose(
    old: Bank, new: Bank, project: Project, records: Iterable[Record]
) -> Iterator[str]:
    """Lines that give each record whose report changes, with [-old-] and {+new+} words."""
    from nlg_core.reports.write.writer import ReportOptions, ReportWriter

    settings, outline = project.settings.reports, read_outline(project)
    reports = (
        ReportWriter(bank.path, settings, outline=outline).write(copy, ReportOptions())
        for bank, copy in zip((old, new), tee(records), strict=True)
    )
    total = changed = 0
    for before, after in zip(*reports, strict=True):
        total += 1
        if (before.text, before.status) != (after.text, after.status):
            changed += 1
            status = f" ({before.status} -> {after.status})" * (before.status != after.status)
            yield f"\n{after.id}{status}\n  {mark_changes(before.text, after.text)}"
    yield f"\n{changed:,} of {total:,} reports would change."


def mark_changes(old: str, new: str) -> str:
    """The two texts as one, marked as `git diff --word-diff` does."""
    before, after, words = old.split(), new.split(), []
    for action, i, j, k, m in difflib.SequenceMatcher(None, before, after, False).get_opcodes():
        if action == "equal":
            words += before[i:j]
        else:
            words += [f"[-{' '.join(before[i:j])}-]"] * (i < j)
            words += [f"{{+{' '.join(after[k:m])}+}}"] * (k < m)
    return " ".join(words)


def _number(value: float | None) -> str:
    return "none" if value is None else f"{round(value, 3):,}"
