"""`phrasemill report`."""

from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal, cast

from typer import Argument, Option

from nlg_flows.cli.options import (
    HERE,
    BankOption,
    DirectOption,
    ParamOption,
    ProjectOption,
    SeedOption,
    pairs,
    read_secret,
)
from nlg_flows.cli.routing import wants_flow, write_here

if TYPE_CHECKING:
    from nlg_core.settings.operations import FailOn


class Fault(StrEnum):
    partial = "partial"
    warning = "warning"


def command(
    records: Annotated[str, Argument(metavar="RECORDS", help="A file, folder, glob or query.")],
    project: ProjectOption = HERE,
    out: Annotated[
        str | None,
        Option(
            metavar="FILE",
            help="A .jsonl, .csv or .parquet table, or a file for each record: 'out/{id}.md', "
            ".html or .docx.",
        ),
    ] = None,
    direct: DirectOption = False,
    pick: Annotated[Literal["rank", "random"], Option(help="How to choose templates.")] = "rank",
    variety: Annotated[
        float, Option(metavar="X", help="From 0 to 1: how far to stray from the best plan.")
    ] = 0.0,
    seed: SeedOption = 0,
    trace: Annotated[bool, Option("--trace", help="Say where each span came from.")] = False,
    period: Annotated[
        str | None, Option(metavar="VALUE", help="The period to write; fills $period and {period}.")
    ] = None,
    param: ParamOption = None,
    fail_on: Annotated[
        list[Fault] | None, Option(help="Deliver nothing if a row has this fault. Can be repeated.")
    ] = None,
    min_rows: Annotated[
        int | None, Option(min=0, metavar="N", help="Deliver nothing with fewer records.")
    ] = None,
    bank: BankOption = None,
) -> None:
    """Write a report for each record."""
    from nlg_core.ingest.sources import parse_source
    from nlg_core.reports.write.writer import ReportOptions
    from nlg_core.runs.reports import ReportCall, open_report_run
    from nlg_core.settings.project import Project
    from nlg_flows.server import prefect_api

    source = parse_source(records)  # refuses a password before Prefect can store it as a parameter
    loaded = Project.load(project)
    params = pairs("--param", param)
    faults = cast("list[FailOn]", [fault.value for fault in fail_on or ()])
    options = ReportOptions(pick=pick, variety=variety, seed=seed, trace=trace)
    if direct or not wants_flow(loaded):
        call = ReportCall(
            records=records,
            out=out,
            base=Path.cwd(),
            options=options,
            version=bank,
            period=period,
            params=params,
            fail_on=faults,
            min_rows=min_rows,
        )
        with open_report_run(loaded, call, read_secret) as run:
            # A flow would send the query again.
            if direct or source.is_database or not run.needs_several_shards():
                write_here(run)
                return
    with prefect_api():
        from nlg_flows.report import report

        report(
            project=str(loaded.root),
            records=records,
            out=out,
            period=period,
            params=params,
            fail_on=faults,
            min_rows=min_rows,
            bank=bank,
            pick=pick,
            variety=variety,
            seed=seed,
            trace=trace,
            base=str(Path.cwd()),
        )
