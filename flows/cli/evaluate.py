"""`phrasemill evaluate`."""

import json
from pathlib import Path
from typing import Annotated, Any, Literal

from typer import Argument, Option, echo

from nlg_core.errors import InputError
from nlg_flows.cli.options import (
    HERE,
    NOT_THE_TEXTS,
    BankOption,
    ProjectOption,
    SeedOption,
    read_secret,
)
from nlg_flows.cli.printing import print_table


def command(
    references: Annotated[
        str, Argument(metavar="REFERENCES", help="Held-out records with their texts.")
    ],
    project: ProjectOption = HERE,
    format: Annotated[Literal["table", "json"], Option(help="How to print.")] = "table",
    seed: SeedOption = 0,
    bank: BankOption = None,
) -> None:
    """Score the bank's reports against what people wrote."""
    from nlg_core.banks.known_fields import known_fields
    from nlg_core.ingest.records import read_references
    from nlg_core.reports.check.evaluate import evaluate
    from nlg_core.runs.previous import open_writer
    from nlg_core.settings.project import Project

    loaded = Project.load(project)
    loaded.require("reports")
    with loaded.store.open(bank, kind="reports") as opened:
        corpus, known = loaded.settings.corpus, known_fields(opened.path)
        pairs = list(
            read_references(references, corpus, root=Path.cwd(), secrets=read_secret, known=known)
        )
        if not pairs:
            raise InputError(f"{references} has no texts to compare with.")
        scores = evaluate(open_writer(loaded, opened.path, read_secret), pairs, seed)
    echo(NOT_THE_TEXTS, err=True)
    if format == "json":
        echo(json.dumps({"bank": opened.version, **scores}, indent=2))
    else:
        _print_scores({"bank": opened.version, **scores})


def _print_scores(scores: dict[str, Any]) -> None:
    """Groups that have the same measures stand side by side; the rest follow, one a line."""
    groups = {name: value for name, value in scores.items() if isinstance(value, dict)}
    measures = list(next(iter(groups.values()), ()))
    columns = {name: group for name, group in groups.items() if list(group) == measures}
    rows = ([measure, *(group[measure] for group in columns.values())] for measure in measures)
    print_table(["measure", *columns], rows)
    echo()
    for name, value in scores.items():
        if name not in columns:
            pairs = (f"{key} {item}" for key, item in groups.get(name, {}).items())
            echo(f"{name}: {', '.join(pairs) if name in groups else value}")
