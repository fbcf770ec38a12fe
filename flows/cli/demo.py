"""`phrasemill demo`."""

import shlex
import textwrap
from pathlib import Path
from typing import Annotated

from typer import Option, echo, secho

from nlg_flows.cli.options import DirectOption

_REQUESTS = (["city", "build"], ["war", "end"], ["people", "language", "speak"], ["water", "find"])


def command(
    project: Annotated[
        Path, Option("--project", "-p", metavar="DIR", help="Where to put the two projects.")
    ] = Path("phrasemill-demo"),
    direct: DirectOption = False,
) -> None:
    """Build two example banks, and write from both."""
    from contextlib import nullcontext

    from nlg_core.examples.demo import prepare_earnings, prepare_wikipedia
    from nlg_flows.cli.build import build_project
    from nlg_flows.server import prefect_api

    earnings, wikipedia = project / "earnings", project / "wikipedia"
    with nullcontext() if direct else prefect_api():
        echo("Learning from 500 model-written earnings notes and their records.", err=True)
        prepare_earnings(earnings)
        build_project(earnings, direct)
        _show_outline(earnings)
        _show_reports(earnings)
        echo("\nLearning from Wikipedia articles (CC BY-SA).", err=True)
        prepare_wikipedia(wikipedia)
        build_project(wikipedia, direct)
        _show_sentences(wikipedia)
    first, second = shlex.quote(str(earnings)), shlex.quote(str(wikipedia))
    secho("\nThings to try", bold=True)
    echo(f"  phrasemill outline -p {first} --write    # then edit {first}/outline.txt")
    echo(f"  phrasemill check -p {first}")
    echo(f"  phrasemill report -p {first} {first}/records.csv --trace")
    echo(
        f"  phrasemill sql -p {first} 'SELECT text FROM templates ORDER BY frequency DESC LIMIT 9'"
    )
    echo(f"  phrasemill review -p {first}")
    echo(f"  phrasemill sentence -p {second} river city --top 3")


def _show_outline(folder: Path) -> None:
    from nlg_core.reports.learn.page.page import learned_outline
    from nlg_core.settings.project import Project

    secho("\nThe outline that it learned, with each line tested against the notes\n", bold=True)
    project = Project.load(folder)
    with project.store.open() as bank:
        for line in learned_outline(bank, project.settings.reports).splitlines():
            secho(f"  {line}", dim=line.startswith("//"))


def _show_reports(folder: Path) -> None:
    from itertools import islice

    from nlg_core import Mill
    from nlg_core.ingest.records import read_records

    secho("\nReports from records that the bank has never seen", bold=True)
    path = folder / "records.csv"
    with Mill(folder) as mill:
        for record, report in islice(zip(read_records(path), mill.reports(path), strict=True), 4):
            facts = ", ".join(f"{name}={value}" for name, value in record.fields.items())
            secho("\n" + _indented(facts), dim=True)
            echo("\n" + _indented(report.text or f"Failed: {report.reason}", "    "))


def _show_sentences(folder: Path) -> None:
    from nlg_core import Mill

    secho("\nSentences from keywords\n", bold=True)
    with Mill(folder) as mill:
        for words in _REQUESTS:
            sentence = mill.sentence(*words)
            echo(f"  {', '.join(words):<26}{sentence.text or f'Failed: {sentence.reason}'}")


def _indented(text: str, margin: str = "  ") -> str:
    return textwrap.fill(text, 96, initial_indent=margin, subsequent_indent=margin)
