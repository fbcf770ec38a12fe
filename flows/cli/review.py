"""`phrasemill review`."""

from contextlib import suppress
from typing import Annotated

from typer import Option, echo

from nlg_flows.cli.options import HERE, ProjectOption


def command(
    project: ProjectOption = HERE,
    port: Annotated[int, Option(min=0, max=65535, metavar="N", help="0 takes a free one.")] = 8765,
) -> None:
    """See, try and correct the current bank in a browser."""
    from nlg_flows.review.server import review_server

    with review_server(project, port) as server, suppress(KeyboardInterrupt):
        echo(server.url)
        echo("Open that address in a browser. Ctrl-C stops the server.", err=True)
        server.serve_forever()
