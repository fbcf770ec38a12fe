"""A query on a DuckDB file, or on a server by URL. Parameters are bound, never pasted in."""

import json
import os
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from decimal import Decimal
from functools import partial
from pathlib import Path
from urllib.parse import quote, quote_plus

import duckdb

from nlg_core.errors import InputError, PhrasemillError
from nlg_core.ingest.files import open_text
from nlg_core.ingest.sources import Secrets, Source
from nlg_core.ingest.tables.blocks import Table, to_blocks
from nlg_core.ingest.tables.columnar import arrow_table, in_utc
from nlg_core.ingest.tables.rows import object_row
from nlg_core.store import database

_BATCH_ROWS = 8192
_TABLE_NAME = re.compile(r'(?:\w+|"[^"]+")(?:\.(?:\w+|"[^"]+"))*')
# Strings, quoted names and comments come first, so that nothing in them counts as a parameter.
_PARAMETER = re.compile(
    r"""'[^']*' | "[^"]*" | --[^\n]* | /\*.*?\*/ | (?P<quote>\$\w*\$).*?(?P=quote)
    | (?<![\w:])[$:](?P<name>[A-Za-z_]\w*)""",
    re.S | re.X,
)


@contextmanager
def open_query(
    source: Source,
    root: Path,
    params: Mapping[str, str],
    secrets: Secrets | None,
    connection: duckdb.DuckDBPyConnection | None,
) -> Iterator[Table]:
    """The rows of a source's query. A DuckDB file that `connection` has open is read through it."""
    query = _query(source, root)
    if source.is_server:
        opened = _open_server(source.place, _url(source.place, secrets), query, params)
    else:
        opened = _open_duckdb(root / Path(source.place).expanduser(), query, params, connection)
    with opened as table:
        yield table


def query_parameters(source: Source, root: Path) -> set[str]:
    """The names of the parameters in a source's query, outside its strings and comments."""
    return {found["name"] for found in _PARAMETER.finditer(_query(source, root)) if found["name"]}


def _query(source: Source, root: Path) -> str:
    if source.query_file:
        with open_text(root / source.query_file, "utf-8") as stream:
            return stream.read()
    if not source.part:
        raise InputError(
            f"Say what to read from {source.place}: add #TABLE, #QUERY.sql or '#SELECT ...' to it."
        )
    return f"SELECT * FROM {source.part}" if _TABLE_NAME.fullmatch(source.part) else source.part


def _bind(names: set[str], params: Mapping[str, str]) -> dict[str, str]:
    if missing := sorted(names - set(params)):
        flag = "--period VALUE" if missing[0] == "period" else f"--param {missing[0]}=VALUE"
        raise InputError(f"The query has no value for ${missing[0]}. Give one with {flag}.")
    return {name: params[name] for name in names}


@contextmanager
def _open_duckdb(
    path: Path, query: str, params: Mapping[str, str], users: duckdb.DuckDBPyConnection | None
) -> Iterator[Table]:
    if not path.is_file():
        raise InputError(f"{path} does not exist. Check the path.")
    try:
        with _connect(path, users) as connection:
            names = set(connection.extract_statements(query)[-1].named_parameters)
            result = connection.sql(query, params=_bind(names, params) or None)
            if result is None:
                raise InputError(f"The query on {path.name} failed: it is not a SELECT.")
            yield arrow_table(path.name, in_utc(result.to_arrow_reader(_BATCH_ROWS)))
    except (duckdb.ConnectionException, duckdb.ResourceInUseException):
        raise InputError(
            f"This process has {path.name} open already. Close it, or run the query on your own "
            "connection and pass its relation: mill.reports(connection.sql(QUERY))."
        ) from None
    except (duckdb.Error, OSError, IndexError) as error:
        raise InputError(f"The query on {path.name} failed: {error}") from None


def _connect(path: Path, users: duckdb.DuckDBPyConnection | None) -> duckdb.DuckDBPyConnection:
    """DuckDB lets a process open a file only once, so one that the user has open is shared."""
    if users is not None:
        shared = users.cursor()
        for quoted_name, file in database.run(shared, "ingest/attached_files").fetchall():
            if Path(file).resolve() == path.resolve():
                return shared.execute(f"USE {quoted_name}; BEGIN TRANSACTION READ ONLY")
        shared.close()
    return database.open_file(path, read_only=True)


def _url(place: str, secrets: Secrets | None) -> str:
    kind, _, name = place.partition(":")
    if kind == "env":
        if not os.environ.get(name):
            raise InputError(f"Set the environment variable {name} to the database's URL.")
        return os.environ[name]
    if kind == "block":
        if secrets is None:
            raise InputError(f"{place} needs Prefect. Without it, use env:NAME.")
        return secrets(name)
    return place


@contextmanager
def _open_server(
    label: str, address: str, query: str, params: Mapping[str, str]
) -> Iterator[Table]:
    """Errors are raised outside their handlers, so that no traceback can carry the URL."""
    try:
        import sqlalchemy
    except ImportError:
        raise InputError(f"{label} needs the `sql` extra: pip install '.[sql]'") from None
    values = _bind({m["name"] for m in _PARAMETER.finditer(query) if m["name"]}, params)
    statement = _PARAMETER.sub(_placeholder, query)
    failure: PhrasemillError = InputError(f"{label} is not a URL like postgresql://USER@HOST/NAME.")
    password = ""
    try:
        url = sqlalchemy.make_url(re.sub(r"^postgres(ql)?://", "postgresql+psycopg://", address))
        password = str(url.password or url.query.get("password", ""))
        if "@" in (url.host or ""):
            raise ValueError  # an unescaped "@": the host holds part of the password
        exact = {"json_deserializer": partial(json.loads, parse_float=Decimal)}
        options = exact if url.get_backend_name() == "postgresql" else {}
        engine = sqlalchemy.create_engine(url, poolclass=sqlalchemy.NullPool, **options)
        # The transaction is never committed.
        with engine.connect() as connection:
            connection.execution_options(yield_per=_BATCH_ROWS, postgresql_readonly=True)
            if engine.driver == "psycopg":
                from nlg_core.ingest.tables.postgres import load_exactly

                load_exactly(connection.connection.driver_connection)
            result = connection.execute(sqlalchemy.text(statement), values)
            names = tuple(result.keys())
            if len(set(names)) < len(names):
                raise InputError(f"The query on {label} has two columns of one name. Rename one.")
            rows = (object_row(number, row._asdict()) for number, row in enumerate(result, 1))
            yield Table(label, to_blocks(rows), names)
        return
    except (ImportError, sqlalchemy.exc.NoSuchModuleError) as error:
        failure = InputError(f"{label} needs its database's driver installed: {error}")
    except sqlalchemy.exc.DBAPIError as error:
        cause = f"The query on {label} failed: {_without(password, str(error.orig))}"
        passing = isinstance(error, sqlalchemy.exc.OperationalError)  # the server may come back
        failure = PhrasemillError(cause) if passing else InputError(cause)
    except (sqlalchemy.exc.SQLAlchemyError, ValueError) as error:
        if isinstance(error, sqlalchemy.exc.InvalidRequestError):
            failure = InputError(f"The query on {label} failed: {_without(password, str(error))}")
    raise failure


def _placeholder(found: re.Match[str]) -> str:
    """SQLAlchemy's form. The brackets let `$period::date` work."""
    return f"(:{found['name']})" if found["name"] else found[0].replace(":", r"\:")


def _without(password: str, message: str) -> str:
    for spelling in filter(None, (password, quote(password, safe=""), quote_plus(password))):
        message = message.replace(spelling, "***")
    return message.strip()
