"""Options that several commands share."""

from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

from typer import Option

from nlg_core.errors import InputError

HERE = Path()
NOT_THE_TEXTS = "This judges the bank, and not these texts. To check them, run `phrasemill verify`."

ProjectOption = Annotated[
    Path, Option("--project", "-p", metavar="DIR", help="The project's folder.")
]
BankOption = Annotated[
    str | None, Option("--bank", metavar="VERSION", help="Use this bank, not the current one.")
]
DirectOption = Annotated[bool, Option("--direct", help="Run without Prefect.")]
SeedOption = Annotated[int, Option(min=0, max=2**31 - 1, metavar="N", help="Seeds every choice.")]
ParamOption = Annotated[
    list[str] | None,
    Option("--param", metavar="NAME=VALUE", help="Fills $NAME in a query and {NAME} in a path."),
]


def pairs(flag: str, items: Iterable[str] | None) -> dict[str, str]:
    """The values of a repeated `NAME=VALUE` option."""
    found = {}
    for item in items or ():
        name, equals, value = item.partition("=")
        if not (name and equals):
            raise InputError(f"{flag} takes a name, '=' and a value, not '{item}'.")
        found[name] = value
    return found


def read_secret(name: str) -> str:
    """A Prefect Secret block, for a command that is not a flow."""
    from nlg_flows.server import prefect_api

    with prefect_api():
        from nlg_tasks.secrets import load_secret

        return load_secret(name)
