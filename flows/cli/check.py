"""`phrasemill check`."""

import json
from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

from typer import Argument, Exit, Option, echo

from nlg_flows.cli.options import HERE, NOT_THE_TEXTS, BankOption, ProjectOption, read_secret

if TYPE_CHECKING:
    from nlg_core.settings.project import Project

_SHOWN = 8  # of what is missing


def command(
    records: Annotated[
        str | None, Argument(metavar="[RECORDS]", help="Also list the templates that these use.")
    ] = None,
    project: ProjectOption = HERE,
    format: Annotated[
        Literal["text", "json"], Option(help="JSON has all that is missing.")
    ] = "text",
    bank: BankOption = None,
) -> None:
    """Test the outline or the bank against the history. Exit 1 if it is unfit to run alone."""
    from nlg_core.banks.open_bank import open_bank
    from nlg_core.banks.verdicts import verdict_of
    from nlg_core.runs.previous import open_writer
    from nlg_core.settings.project import Project

    loaded = Project.load(project)
    loaded.require("reports")
    with open_bank(loaded, bank) as opened:
        if loaded.outline.exists():
            from nlg_core.banks.outline_verdict import outline_verdict

            verdict = outline_verdict(opened, open_writer(loaded, opened.path, read_secret))
        else:
            verdict = verdict_of(opened)
        found = {"bank": opened.version, **verdict}
        if records:
            found["records"] = _used(loaded, opened.path, records)
    if format == "json":
        echo(json.dumps(found, indent=2, ensure_ascii=False))
    else:
        _print(found)
    raise Exit(0 if found["fit"] else 1)


def _used(project: "Project", bank: Path, source: str) -> dict[str, Any]:
    from nlg_core.banks.known_fields import known_fields
    from nlg_core.ingest.cells.names import field_name
    from nlg_core.ingest.records import read_with_columns, to_records
    from nlg_core.runs.previous import open_writer

    writer, corpus = open_writer(project, bank, read_secret), project.settings.corpus
    names, chunks = read_with_columns(source, corpus, secrets=read_secret, known=known_fields(bank))
    warnings = writer.check_columns(names)
    if field_name(corpus.text) in names:
        echo(NOT_THE_TEXTS, err=True)
    statuses, uses = Counter[str](), Counter[str]()
    for report in writer.write(to_records(chunks)):
        statuses[report.status] += 1
        uses.update(dict.fromkeys(report.templates, 1))
    shown = {"template_id", "text", "conditions", "approved"}
    known = {t.template_id: t for t in writer.plans.inventory.templates}
    templates = [
        known[key].model_dump(include=shown) | {"uses": n} for key, n in uses.most_common()
    ]
    return {"statuses": dict(statuses), "warnings": warnings, "templates": templates}


def _print(found: dict[str, Any]) -> None:
    from nlg_core.banks.verdicts import backtest_lines, gap_lines

    name = f"The outline {found['outline']}" if "outline" in found else f"Bank {found['bank']}"
    echo(f"{name} is {'fit' if found['fit'] else 'not fit'} to run unattended.")
    echo("\n".join(found["summary"]))
    if results := found.get("backtest"):
        echo("\n" + "\n".join(backtest_lines(results)))
    if found["missing"]:
        must = sum(gap.get("must", False) for gap in found["missing"])
        need = f"{must} must be mended" if must else "None need be mended"
        echo(f"\nWhat writers say and it doesn't, what matters most first. {need}.")
    for number, gap in enumerate(found["missing"][:_SHOWN], 1):
        echo("\n" + "\n".join(gap_lines(number, gap)))
    if used := found.get("records"):
        counts = ", ".join(f"{n:,} {status}" for status, n in used["statuses"].items()) or "none"
        echo(f"\nThe records' reports ({counts}) use {len(used['templates'])} template(s):")
        for row in used["templates"]:
            standing = "approved" if row["approved"] else "unreviewed"
            when = f"  WHEN {row['conditions']}" * bool(row["conditions"])
            echo(f"{row['uses']:>7,}  {row['template_id']}  {standing:<10}  {row['text']}{when}")
        for warning in used["warnings"]:
            echo(f"Warning: {warning}", err=True)
