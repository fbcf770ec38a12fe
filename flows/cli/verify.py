"""`phrasemill verify`."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from nlg_flows.cli.options import HERE, BankOption, ParamOption, ProjectOption, pairs, read_secret

if TYPE_CHECKING:
    from collections.abc import Sequence

    from nlg_core.reports.check.verify.findings import Checked, Finding

_STATUS_STYLES = {"ok": "green", "doubtful": "yellow", "wrong": "bold red", "failed": "bold red"}
_KIND_STYLES = {"contradicted": "bold red", "unsupported": "yellow", "missing": "cyan"}


def command(
    texts: Annotated[
        str, Argument(metavar="TEXTS", help="Records with their texts, or documents.")
    ],
    project: ProjectOption = HERE,
    out: Annotated[str | None, Option(metavar="FILE", help=".jsonl, .csv or .parquet.")] = None,
    records: Annotated[
        str | None, Option(metavar="TABLE", help="The records, if the texts come without them.")
    ] = None,
    strict: Annotated[bool, Option("--strict", help="Exit 1 for a doubtful text too.")] = False,
    period: Annotated[
        str | None, Option(metavar="VALUE", help="The period to check; fills $period and {period}.")
    ] = None,
    param: ParamOption = None,
    bank: BankOption = None,
) -> None:
    """Check texts against their records. Exit 1 if one is wrong."""
    from nlg_core.runs.reports import ReportCall
    from nlg_core.runs.verify import verify_texts
    from nlg_core.settings.project import Project

    params = pairs("--param", param)
    call = ReportCall(
        records=texts, out=out, base=Path.cwd(), version=bank, period=period, params=params
    )
    verification = verify_texts(Project.load(project), call, records, read_secret)
    if out or not sys.stdout.isatty():
        verification.deliver()
    else:
        _print(verification.results)
    verification.raise_unless_passed(strict=strict)


def _print(results: "Sequence[Checked]") -> None:
    """Each text, with its findings in numbered brackets so that they show without colour too."""
    from rich.console import Console
    from rich.text import Text

    console = Console(highlight=False, soft_wrap=True)
    for checked in results:
        status = checked.status, _STATUS_STYLES[checked.status]
        console.print(Text.assemble((_shown(checked.id), "bold"), ": ", status))
        marked, notes, position = Text(), Text(), 0
        for number, finding in enumerate(checked.findings, 1):
            style = _KIND_STYLES[finding.kind]
            if finding.start is not None and finding.end is not None:
                marked.append(_shown(checked.text[position : finding.start]))
                marked.append(f"[{_shown(finding.text or '')}]({number})", style)
                position = finding.end
            notes.append(f"\n  {number}. ").append(finding.kind, style).append(_note(finding))
        marked.append(_shown(checked.reason or checked.text[position:]))
        console.print(marked + notes, end="\n\n")


def _note(finding: "Finding") -> str:
    if not finding.field:
        return ": nothing in the record shows it"
    return _shown(f": {finding.field}, expected {finding.expected}")


def _shown(text: str) -> str:
    """Without the characters that would command a terminal."""
    return "".join(c if c.isprintable() or c == "\n" else " " for c in text)
