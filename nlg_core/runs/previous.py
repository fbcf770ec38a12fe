"""The source of previous periods that a project names."""

from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from duckdb import DuckDBPyConnection

from nlg_core.banks.known_fields import known_fields
from nlg_core.errors import InputError
from nlg_core.ingest.cells.chunk import Chunk
from nlg_core.ingest.records import Reading, read_chunks
from nlg_core.ingest.sources import Secrets, parse_source
from nlg_core.output.paths import fill
from nlg_core.reports.writer import ReportWriter
from nlg_core.runs.periods import bind
from nlg_core.settings.project import Project


class PreviousSource(NamedTuple):
    name: str
    read: Callable[[], Iterator[Chunk]]


def previous_source(
    project: Project,
    bank: Path,
    values: Mapping[str, str],
    secrets: Secrets | None,
    connection: DuckDBPyConnection | None = None,
) -> PreviousSource | None:
    """`values` fill its path and its query, as they do the records'.

    `connection` is a user's own, which may have the source's file open.
    """
    corpus, setting = project.settings.corpus, project.settings.reports.previous
    if setting != "bank" and not corpus.period:
        raise InputError("`previous` under [reports] needs a `period` column under [corpus].")
    if setting in ("bank", "batch"):
        return None
    place, part = parse_source(setting)
    name = fill(place, values) + f"#{part}" * bool(part)

    def read() -> Iterator[Chunk]:
        reading = Reading(root=project.root, params=values, secrets=secrets, connection=connection)
        reading["known"] = known_fields(bank)
        try:
            for chunk in read_chunks(name, corpus, **reading):
                for key, cells in ((corpus.entity, chunk.entities), (corpus.period, chunk.periods)):
                    if key and cells is None:
                        raise InputError(f"{name} has no column '{key}'.")
                yield chunk
        except InputError as error:
            raise InputError(
                f'Can\'t read `previous` under [reports], which is "bank", "batch" or a source '
                f"of records: {error}"
            ) from error

    return PreviousSource(name, read)


def open_writer(
    project: Project,
    bank: Path,
    secrets: Secrets | None = None,
    connection: DuckDBPyConnection | None = None,
) -> ReportWriter:
    """A writer outside a run, which finds previous periods where a run of today would."""
    source = previous_source(project, bank, bind(project.settings), secrets, connection)
    return ReportWriter(bank, project.settings.reports).with_source(source and source.read)
