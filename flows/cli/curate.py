"""`phrasemill curate`."""

from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

from typer import Argument, Option, Typer, echo

from nlg_core.errors import InputError
from nlg_flows.cli.options import HERE, ProjectOption, read_secret

if TYPE_CHECKING:
    from nlg_core.reports.curation.actions import Curator
    from nlg_core.reports.curation.known import Known

app = Typer(help="Correct a report bank. The next build applies it.", no_args_is_help=True)

Templates = Annotated[list[str], Argument(metavar="TEMPLATE_ID...", show_default=False)]
When = Annotated[str | None, Option(metavar="CONDITIONS", help='Such as "sales > target".')]


def _decide(
    folder: Path, decide: "Callable[[Curator], list[str]]", known: "Known | None" = None
) -> None:
    from nlg_core.reports.curation.actions import curating
    from nlg_core.settings.project import Project

    project = Project.load(folder)
    with curating(project, known) as curator:
        notes = decide(curator)
    for note in [*notes, f"Saved in {project.curation.name}. `phrasemill build` applies it."]:
        echo(note, err=True)


@app.command()
def reject(templates: Templates, project: ProjectOption = HERE) -> None:
    """Never use these templates."""
    _decide(project, lambda curator: [note for key in templates for note in curator.reject(key)])


@app.command()
def approve(
    templates: Annotated[
        list[str] | None, Argument(metavar="[TEMPLATE_ID...]", show_default=False)
    ] = None,
    records: Annotated[
        str | None,
        Option("--records", metavar="RECORDS", help="Approve what these records' reports use."),
    ] = None,
    dry_run: Annotated[
        bool, Option("--dry-run", help="With --records: list the templates, and save nothing.")
    ] = False,
    project: ProjectOption = HERE,
) -> None:
    """Vouch for templates, even held-back ones, and prefer them."""
    if bool(templates) == bool(records) or (dry_run and not records):
        raise InputError("Give either template ids, or --records with or without --dry-run.")
    if records:
        _approve_used(project, records, dry_run)
    else:
        _decide(project, lambda c: [note for key in templates or () for note in c.approve(key)])


def _approve_used(folder: Path, source: str, dry_run: bool) -> None:
    """The reports are those that the review page shows, with the decisions saved so far."""
    from nlg_core.review.reading import Reader, unapproved
    from nlg_core.settings.project import Project
    from nlg_flows.review.desks import Desks

    Project.load(folder).require("reports")
    with closing(Desks(folder)) as desks:
        if desks.ask("all")["waiting"] or desks.ask("saved")["waiting"]:
            echo("Drafting the next bank, to see which templates it would use.", err=True)
        reader = Reader(desk := desks.wait("all"), desks.wait("saved"))
        found, summary = unapproved(reader, source, read_secret)
        echo(summary, err=True)
        if dry_run:
            for template, uses in found:
                echo(f"{template.template_id}\t{uses}\t{template.text}\t{template.conditions}")
        elif keys := [template.template_id for template, _ in found]:
            _decide(folder, lambda c: [note for key in keys for note in c.approve(key)], desk.known)


@app.command()
def edit(
    template: Annotated[str, Argument(metavar="TEMPLATE_ID")],
    text: Annotated[str | None, Argument(metavar="[TEXT]", show_default=False)] = None,
    when: When = None,
    twins: Annotated[
        bool | None,
        Option(
            "--twins/--no-twins",
            help="Also change the same text under other conditions. Default: yes, without --when.",
        ),
    ] = None,
    project: ProjectOption = HERE,
) -> None:
    """Change a template's text, its conditions, or both."""
    _decide(project, lambda curator: curator.edit(template, text, when, twins))


@app.command()
def add(
    text: Annotated[str, Argument(metavar="TEXT", help='Such as "{shop} sold {sales|commas}."')],
    when: When = None,
    section: Annotated[str | None, Option(metavar="HEADING", help="Where it stands.")] = None,
    project: ProjectOption = HERE,
    paragraph: Annotated[bool, Option("--paragraph", help="It starts a paragraph.")] = False,
) -> None:
    """Write a template."""
    values = {"text": text, "when": when or "", "section": section, "paragraph": paragraph}
    _decide(project, lambda curator: curator.add(values))


@app.command()
def merge(
    concepts: Annotated[list[str], Argument(metavar="CONCEPT_ID...", show_default=False)],
    name: Annotated[str | None, Option("--name", metavar="NAME", help="Name it too.")] = None,
    project: ProjectOption = HERE,
) -> None:
    """Make two or more concepts one."""
    _decide(project, lambda curator: curator.merge(concepts, name))


@app.command()
def name(
    concept: Annotated[str, Argument(metavar="CONCEPT_ID")],
    name: Annotated[str, Argument(metavar="NAME")],
    project: ProjectOption = HERE,
) -> None:
    """Name a concept."""
    _decide(project, lambda curator: curator.merge([concept], name))


@app.command()
def undo(
    key: Annotated[str | None, Argument(metavar="[ID]", show_default=False)] = None,
    project: ProjectOption = HERE,
) -> None:
    """Go back one step: the last about a template or a concept, or else the last command."""
    _decide(project, lambda c: c.undoer.last_about(key) if key else c.undoer.action())


@app.command("set")
def set_rules(
    only_approved: Annotated[
        bool | None, Option("--only-approved/--all", help="Which templates are used.")
    ] = None,
    prefer: Annotated[Literal["shorter", "longer", "neither"] | None, Option()] = None,
    drop: Annotated[
        str | None, Option(metavar="KIND,...", help="Clauses to drop: subordinate, subjective.")
    ] = None,
    ban: Annotated[str | None, Option(metavar="WORD,...", help="The whole banned list.")] = None,
    project: ProjectOption = HERE,
) -> None:
    """Change the editorial settings."""
    given = {
        "only_approved": only_approved,
        "prefer": prefer,
        "drop": _list(drop),
        "ban": _list(ban),
    }
    if not (values := {key: value for key, value in given.items() if value is not None}):
        raise InputError("Give a setting to change. See `phrasemill curate set --help`.")
    _decide(project, lambda curator: curator.set(values))


@app.command("import")
def import_bank(
    source: Annotated[Path, Argument(metavar="DIR", help="Another project, or one of its banks.")],
    project: ProjectOption = HERE,
) -> None:
    """Copy in the approved templates of another bank."""
    from nlg_core.reports.curation.presets import import_approved

    _decide(project, lambda curator: import_approved(curator, source))


def _list(text: str | None) -> list[str] | None:
    return None if text is None else [item.strip() for item in text.split(",") if item.strip()]
