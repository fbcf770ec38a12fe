"""`phrasemill sql`."""

from itertools import chain
from typing import Annotated, Literal

from typer import Argument, Option

from nlg_core.errors import InputError
from nlg_flows.cli.options import HERE, BankOption, ProjectOption
from nlg_flows.cli.printing import print_csv, print_json, print_table


def command(
    query: Annotated[str, Argument(metavar="QUERY", help="DuckDB's SQL. Try 'SHOW TABLES'.")],
    project: ProjectOption = HERE,
    format: Annotated[Literal["table", "csv", "json"], Option(help="How to print.")] = "table",
    bank: BankOption = None,
) -> None:
    """Query the bank's tables, and the log of runs."""
    import duckdb

    from nlg_core.store.locate import locate_store
    from nlg_core.store.run_log import connect_with_runs

    show = {"table": print_table, "csv": print_csv, "json": print_json}[format]
    store = locate_store(project)
    with store.open(bank) as opened:
        try:
            with connect_with_runs(store, opened) as connection:
                result = connection.execute(query)
                if result is None or not result.description:
                    raise InputError("The query is empty. Try 'SHOW TABLES'.")
                names = [column[0] for column in result.description]
                show(names, chain.from_iterable(iter(lambda: result.fetchmany(2048), [])))
        except duckdb.Error as error:
            raise InputError(str(error)) from None
