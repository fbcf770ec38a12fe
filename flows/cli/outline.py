"""`phrasemill outline`."""

from typing import Annotated

from typer import Option, echo

from nlg_core.errors import InputError
from nlg_flows.cli.options import HERE, BankOption, ProjectOption


def command(
    project: ProjectOption = HERE,
    write: Annotated[
        bool, Option("--write", help="Save it as outline.txt, which then decides what is said.")
    ] = False,
    diff: Annotated[
        bool, Option("--diff", help="Show what the learner would now change in outline.txt.")
    ] = False,
    bank: BankOption = None,
) -> None:
    """Show what the bank has learned as one page, which you can edit."""
    from nlg_core.banks import outline_file
    from nlg_core.banks.open_bank import open_bank
    from nlg_core.reports.learn.page.page import learned_outline
    from nlg_core.settings.project import Project

    if write and diff:
        raise InputError("Give --write or --diff, not both.")
    loaded = Project.load(project)
    loaded.require("reports")
    with open_bank(loaded, bank) as opened:
        learned = learned_outline(opened, loaded.settings.reports)
    if write:
        outline_file.write_learned(loaded, learned)
        echo(f"Wrote {loaded.outline}. It now decides what is said.", err=True)
        echo("Edit it, and test each edit with `phrasemill check`.", err=True)
    elif diff:
        echo("\n".join(outline_file.learned_changes(loaded, learned)))
    else:
        echo(learned, nl=False)
        if loaded.outline.exists():
            echo(f"That is the learner's. Reports follow {loaded.outline}: see --diff.", err=True)
