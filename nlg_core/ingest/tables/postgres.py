"""PostgreSQL's types that psycopg would round, leave as raw text, or stop a whole query at."""

import re
from datetime import UTC, datetime, timedelta
from typing import Any

from psycopg import DataError
from psycopg.abc import Buffer
from psycopg.adapt import Loader
from psycopg.types import TypeInfo
from psycopg.types.datetime import DateLoader, TimestampLoader, TimestamptzLoader

from nlg_core.ingest.tables.rows import NO_DATE, Interval, Unusable
from nlg_core.store import database

_PART = re.compile(r"(-?[\d.]+)([YMDHS])")
_DATES = {"date": DateLoader, "timestamp": TimestampLoader, "timestamptz": TimestamptzLoader}


def load_exactly(connection: Any) -> None:
    """Set up a psycopg connection before its query."""
    adapters = connection.adapters
    connection.execute(database.query("ingest/postgres/styles"))
    adapters.register_loader("interval", _IntervalLoader)
    for name, loader in _DATES.items():
        adapters.register_loader(name, type(loader.__name__, (_MomentLoader, loader), {}))
    arrays = connection.execute(database.query("ingest/postgres/array_types")).fetchall()
    for name, item, array in arrays:
        if not adapters.types.get(array):
            known = adapters.types.get(item)
            TypeInfo(name, item, array, delimiter=known.delimiter if known else ",").register(
                connection
            )


class _IntervalLoader(Loader):
    """psycopg's own takes a month for 30 days."""

    def load(self, data: Buffer) -> Interval | Unusable:
        days, _, clock = bytes(data).decode().partition("T")
        if not days.startswith("P"):
            return Unusable("it holds an infinite interval")
        long, short = ({u: float(n) for n, u in _PART.findall(part)} for part in (days, clock))
        seconds = 3600 * short.get("H", 0) + 60 * short.get("M", 0) + short.get("S", 0)
        months = 12 * long.get("Y", 0) + long.get("M", 0)
        return Interval(int(months), timedelta(long.get("D", 0), seconds))


class _MomentLoader:
    """An infinite date fails only its row, and the session's time zone is no part of the data."""

    def load(self, data: Buffer) -> Any:
        try:
            value = super().load(data)  # type: ignore[misc]
            return value.astimezone(UTC) if isinstance(value, datetime) and value.tzinfo else value
        except (DataError, OverflowError):
            return NO_DATE
