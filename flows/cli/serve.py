"""`phrasemill serve`."""

import os
from typing import Annotated

from typer import Option, echo

from nlg_core.errors import InputError
from nlg_flows.cli.options import HERE, ProjectOption


def command(
    project: ProjectOption = HERE,
    port: Annotated[
        int, Option(min=0, max=65535, metavar="N", help="The local Prefect server's port.")
    ] = 4200,
) -> None:
    """Run the project's schedules until stopped."""
    from nlg_core.settings.project import Project
    from nlg_core.work.libraries import require_series
    from nlg_flows.server import prefect_api

    loaded = Project.load(project)
    if not loaded.settings.schedules:
        raise InputError(
            "The project has no schedules. Add one to phrasemill.toml:\n"
            '  [schedules.rebuild]\n  run = "build"\n'
            '  cron = "0 2 * * *"'
        )
    os.environ["PREFECT_LOGGING_HANDLERS_CONSOLE_LEVEL"] = "INFO"  # a service keeps a full log
    require_series("prefect")
    from nlg_flows.schedules import check_outputs, register
    from nlg_flows.serving import serve, sole_server

    check_outputs(loaded)
    with sole_server(loaded), prefect_api(port=port, full=True) as url:
        served = register(loaded)
        echo(f"Prefect's API is at {url}. Ctrl-C stops these deployments:", err=True)
        for deployment in served:
            echo(f"  {deployment.flow_name}/{deployment.name}", err=True)
        serve(served)
