"""`phrasemill derive`."""

from itertools import islice
from typing import Annotated

from typer import Argument, Option, echo

from nlg_core.errors import InputError
from nlg_flows.cli.options import HERE, ProjectOption, read_secret
from nlg_flows.cli.printing import print_table

_READ = 1000  # records, from which the fields take their types
_NAME = "value"


def command(
    sql: Annotated[str, Argument(metavar="SQL", help='Such as "round(profit / sales * 100, 1)".')],
    records: Annotated[
        str | None, Argument(metavar="[RECORDS]", help="By default, the corpus.")
    ] = None,
    rows: Annotated[int, Option(min=1, help="How many to show.")] = 10,
    project: ProjectOption = HERE,
) -> None:
    """Try a derived field on sample rows, without a build."""
    from pathlib import Path

    from nlg_core.ingest.records import read_records
    from nlg_core.reports.facts.known import derive_in_series, without_a_text
    from nlg_core.reports.fields.derived import context_of, inputs_of
    from nlg_core.settings.project import Project

    loaded = Project.load(project)
    loaded.require("reports")
    corpus, settings = loaded.settings.corpus, loaded.settings.reports
    if not (source := records or corpus.records or corpus.path):
        raise InputError("The project has no corpus. Name some records to try it on.")
    read = read_records(
        source, corpus, root=Path() if records else loaded.root, secrets=read_secret
    )
    sample = list(islice((record for record in read if not record.problem), _READ))
    name = _NAME + "_" * any(_NAME in record.fields for record in sample)
    trying = settings.model_copy(update={"derived": settings.derived | {name: sql}})
    table = corpus.records if corpus.period and context_of(trying.derived) else None
    others = (
        list(read_records(table, corpus, root=loaded.root, secrets=read_secret)) if table else []
    )
    found, _ = derive_in_series(sample, without_a_text(others, sample), trying)
    names = [*inputs_of(trying.derived)[name], name]
    spread = found[:: max(1, len(found) // rows)][:rows]
    print_table(["id", *names], ([r.id, *map(r.fields.get, names)] for r in spread))
    filled = sum(name in record.fields for record in found)
    echo(f"\n{filled:,} of the first {len(found):,} record(s) have a value.", err=True)
