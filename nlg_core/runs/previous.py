"""The sources of a run's series, besides the bank and the batch."""

import logging
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from duckdb import DuckDBPyConnection

from nlg_core.banks.known_fields import known_fields
from nlg_core.banks.outline_file import read_outline
from nlg_core.errors import InputError
from nlg_core.ingest.cells.chunk import Chunk
from nlg_core.ingest.records import Reading, read_chunks
from nlg_core.ingest.sources import Secrets, parse_source
from nlg_core.output.paths import fill
from nlg_core.reports.language.outline.nodes import Source
from nlg_core.reports.write.writer import ReportWriter
from nlg_core.runs.periods import bind
from nlg_core.settings.project import Project

logger = logging.getLogger(__name__)


class PreviousSource(NamedTuple):
    name: str
    read: Callable[[], Iterator[Chunk]]


def previous_sources(
    project: Project,
    bank: Path,
    values: Mapping[str, str],
    secrets: Secrets | None,
    connection: DuckDBPyConnection | None = None,
) -> dict[str, PreviousSource]:
    """By their keys in a run's manifest. `values` fill a path and a query, as for the records.

    `connection` is a user's own, which may have a source's file open.
    """
    corpus, setting = project.settings.corpus, project.settings.reports.previous
    found, named = {}, setting not in ("bank", "batch")
    if named and not corpus.period:
        raise InputError("`previous` under [reports] needs a `period` column under [corpus].")
    reading = Reading(root=project.root, secrets=secrets, connection=connection)
    if corpus.records and corpus.period and setting != "bank":
        found["records"] = _table(project, bank, corpus.records, reading)
    return found | ({"previous": _named(project, bank, values, reading)} if named else {})


def _table(project: Project, bank: Path, name: str, reading: Reading) -> PreviousSource:
    """The corpus's own table. A run may be far from it, and the bank has its rows as they were."""

    def read() -> Iterator[Chunk]:
        reading["known"] = known_fields(bank)
        try:
            yield from read_chunks(name, project.settings.corpus, **reading)
        except InputError as error:
            logger.warning("The series has `records` only as of the build. %s", error)

    return PreviousSource(name, read)


def _named(
    project: Project, bank: Path, values: Mapping[str, str], given: Reading
) -> PreviousSource:
    corpus, (place, part) = project.settings.corpus, parse_source(project.settings.reports.previous)
    name = fill(place, values) + f"#{part}" * bool(part)

    def read() -> Iterator[Chunk]:
        reading = given | Reading(params=values, known=known_fields(bank))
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
    outline: Source | None = None,
) -> ReportWriter:
    """A writer outside a run, which writes what a run of today would, or with another `outline`."""
    sources = previous_sources(project, bank, bind(project.settings), secrets, connection)
    writer = ReportWriter(bank, project.settings.reports, outline=outline or read_outline(project))
    return writer.with_sources([source.read for source in sources.values()])
