"""`phrasemill banks`."""

from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option, Typer, echo

from nlg_core.banks.figures import figures
from nlg_core.errors import InputError
from nlg_core.store.bank import Bank, DamagedBankError
from nlg_core.store.locate import locate_store
from nlg_core.store.store import Store
from nlg_flows.cli.options import HERE, ProjectOption, read_secret
from nlg_flows.cli.printing import print_csv, print_json, print_table

app = Typer(help="List, compare, choose and remove banks.", no_args_is_help=True)


@app.command("list")
def list_banks(
    project: ProjectOption = HERE,
    format: Annotated[Literal["table", "csv", "json"], Option(help="How to print.")] = "table",
) -> None:
    """List the banks, oldest first."""
    store = locate_store(project)
    current = store.linked()
    rows = [_row(store, version, version == current) for version in store.versions()]
    show = {"table": print_table, "csv": print_csv, "json": print_json}[format]
    show(["version", "state", "created", "templates", "bleu", "megabytes"], rows)


def _row(store: Store, version: str, current: bool) -> list[object]:
    try:
        store.verify(bank := Bank.read(store.banks / version))
    except InputError as error:
        state = "damaged" if isinstance(error, DamagedBankError) else "newer format"
        return [version, "current, " * current + state, None, None, None, None]
    found = figures(bank.manifest)
    bleu = next((round(n, 1) for name, n in found.items() if name.endswith(".bleu")), None)
    size = sum(file["bytes"] for file in bank.manifest["files"].values())
    created = bank.manifest["created"][:19] + "Z"
    templates = found.get("tables.templates")
    return [version, "current" * current, created, templates, bleu, round(size / 1e6, 1)]


@app.command()
def diff(
    first: Annotated[str | None, Argument(metavar="[OLD]", show_default=False)] = None,
    second: Annotated[str | None, Argument(metavar="[NEW]", show_default=False)] = None,
    project: ProjectOption = HERE,
    records: Annotated[
        str | None, Option(metavar="FILE", help="Show how these records' reports would change.")
    ] = None,
) -> None:
    """Compare two banks: by default, the current one and the newest other."""
    from nlg_core.banks.diff import choose_versions, describe_changes, describe_prose
    from nlg_core.settings.project import Project

    loaded = Project.load(project)
    store, settings = loaded.store, loaded.settings
    if records:
        loaded.require("reports")
    versions = choose_versions(store, first, second)
    kind = "reports" if records else None
    with store.open(versions[0], kind=kind) as old, store.open(versions[1], kind=kind) as new:
        for line in describe_changes(old, new):
            echo(line)
        if records:
            from nlg_core.banks.known_fields import known_fields
            from nlg_core.ingest.records import read_records

            known = known_fields(new.path)
            rows = read_records(
                records, settings.corpus, root=Path.cwd(), secrets=read_secret, known=known
            )
            for line in describe_prose(old, new, loaded, rows):
                echo(line)


@app.command()
def use(
    version: Annotated[str, Argument(metavar="VERSION", help="A version, or its start.")],
    project: ProjectOption = HERE,
) -> None:
    """Make a bank current, whatever the gate said."""
    store = locate_store(project)
    with store.lock(), store.open(version) as bank:
        store.link(bank.version)
    echo(f"The current bank is {bank.version}.", err=True)


@app.command()
def prune(
    project: ProjectOption = HERE,
    keep: Annotated[int, Option(min=0, metavar="N", help="Keep the newest N banks too.")] = 3,
) -> None:
    """Remove old banks and unused cache entries, but never the current bank."""
    from nlg_core.settings.project import Project
    from nlg_core.store.prune import prune

    loaded = Project.load(project)
    pinned = [schedule.bank for schedule in loaded.settings.schedules.values() if schedule.bank]
    pruned = prune(loaded.store, keep, pinned)
    for version in pruned.removed:
        echo(version)
    for version in pruned.in_use:
        echo(f"Kept {version}, which a run is reading.", err=True)
    echo(f"Banks removed: {len(pruned.removed)}. Cache entries: {pruned.cache_entries}.", err=True)
