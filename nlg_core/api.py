"""The Python API, which needs no Prefect. Import its names from `nlg_core`."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, Self

from nlg_core.errors import InputError
from nlg_core.settings.project import Kind, Project
from nlg_core.store.run_log import connect_with_runs

if TYPE_CHECKING:
    import pyarrow as pa
    from duckdb import DuckDBPyConnection

    from nlg_core.banks.build import BuildResult
    from nlg_core.ingest.cells.chunk import Chunk
    from nlg_core.ingest.records import Records
    from nlg_core.ingest.sources import ArrowStream
    from nlg_core.reports.check.verify.checker import Checker
    from nlg_core.reports.check.verify.findings import Checked
    from nlg_core.reports.write.writer import Report, ReportWriter
    from nlg_core.sentences.writer import Sentence, SentenceWriter

Pick = Literal["rank", "random"]


def build(
    project: Path | str = ".",
    *,
    workers: int = 1,
    history: "ArrowStream | None" = None,
    kind: Kind | None = None,
    text: str | None = None,
    id: str | None = None,
    entity: str | None = None,
    period: str | None = None,
) -> "BuildResult":
    """Build a project's bank and make it current. A bank that fails the gate raises.

    `history` is a table to learn from. If the folder has no project, one is started with the
    `kind` and the columns given. More than one worker spawns processes, so the calling script
    needs a `__main__` guard.
    """
    from nlg_core.banks.build import build_bank
    from nlg_core.banks.given_history import project_with_history
    from nlg_core.store.runner import LocalRunner
    from nlg_core.work.workers import Workers

    named = {"text": text, "id": id, "entity": entity, "period": period}
    columns = {key: name for key, name in named.items() if name}
    if history is not None:
        loaded = project_with_history(Path(project).expanduser().resolve(), history, kind, columns)
    elif columns or kind:
        raise InputError("kind, text, id, entity and period describe a `history`, so give one.")
    else:
        loaded = Project.load(project)
    with Workers(workers) as pool:
        result = build_bank(loaded, LocalRunner(loaded.store.cache, pool))
    result.raise_if_rejected()
    return result


class Mill:
    """Writes from one bank of a project: the current one, or the `version` given.

    It keeps to that bank, and keeps it from being pruned, until it is closed.
    """

    def __init__(self, project: Path | str = ".", *, version: str | None = None) -> None:
        from nlg_core.banks.open_bank import open_bank

        self._project = Project.load(project)
        self._stack = ExitStack()
        self._connection: DuckDBPyConnection | None = None  # the last that `register` was given
        self._bank = self._stack.enter_context(open_bank(self._project, version))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        self.close()

    def close(self) -> None:
        """Let go of the bank."""
        self._stack.close()

    @property
    def version(self) -> str:
        """The bank's version."""
        return self._bank.version

    def reports(
        self,
        records: "Records",
        *,
        pick: Pick = "rank",
        variety: float = 0.0,
        seed: int = 0,
        trace: bool = False,
    ) -> Iterator["Report"]:
        """A report for each record, in order. `records` are a table, mappings, or a source."""
        from nlg_core.reports.write.writer import ReportOptions

        options = ReportOptions(pick=pick, variety=variety, seed=seed, trace=trace)
        return self._report_writer.reports(self._read(records), options)

    def report(
        self,
        record: Mapping[str, object],
        *,
        pick: Pick = "rank",
        variety: float = 0.0,
        seed: int = 0,
        trace: bool = False,
    ) -> "Report":
        """The report of one record."""
        return next(self.reports([record], pick=pick, variety=variety, seed=seed, trace=trace))

    def report_table(
        self,
        records: "Records",
        *,
        pick: Pick = "rank",
        variety: float = 0.0,
        seed: int = 0,
        trace: bool = False,
    ) -> "pa.Table":
        """The same reports as an Arrow table, with the columns of a run's Parquet file."""
        return self._table(records, pick=pick, variety=variety, seed=seed, trace=trace)

    def _table(
        self,
        records: "Records",
        *,
        pick: Pick,
        variety: float,
        seed: int,
        trace: bool = False,
        apart: bool = False,
    ) -> "pa.Table":
        import pyarrow as pa

        from nlg_core.output.columns import record_batch, report_fields, schema_of
        from nlg_core.reports.write.writer import ReportOptions

        options = ReportOptions(pick=pick, variety=variety, seed=seed, trace=trace)
        writer, names = self._report_writer, report_fields(self._project.settings.corpus, trace)
        batches = writer.batches(self._read(records), as_objects=trace, apart=apart)
        written = (record_batch(writer.columns(batch, options), names) for batch in batches)
        return pa.Table.from_batches(written, schema_of(names))

    def register(
        self,
        connection: "DuckDBPyConnection",
        name: str = "report",
        *,
        pick: Pick = "rank",
        variety: float = 0.0,
        seed: int = 0,
    ) -> None:
        """Let a DuckDB connection run `SELECT id, report(r).text FROM records r`."""
        from nlg_core.output.function import register_function

        self._connection = connection
        # A query passes its rows a few at a time, so a text would depend on where they were cut.
        table_of = partial(self._table, pick=pick, variety=variety, seed=seed, apart=True)
        table_of([])  # a wrong call raises here, and not inside a query
        register_function(connection, name, table_of)

    def verify(self, texts: "Records", *, records: Path | str | None = None) -> Iterator["Checked"]:
        """Check each text against its record, in order. `texts` have the corpus's columns.

        `records` names the table of records, for texts that come without them.
        """
        from nlg_core.runs.verify import drafts_of

        checker, table = self._checker, str(records) if records else None
        return checker.check(drafts_of(self._project, self._bank.path, texts, table))

    def verify_table(self, texts: "Records", *, records: Path | str | None = None) -> "pa.Table":
        """The same results as an Arrow table, with the columns of `phrasemill verify`."""
        import pyarrow as pa

        from nlg_core.output.columns import record_batch
        from nlg_core.runs.verify import FIELDS, as_columns

        columns = as_columns(list(self.verify(texts, records=records)), self.version)
        return pa.Table.from_batches([record_batch(columns, FIELDS)])

    def sentences(
        self,
        requests: Iterable[Mapping[str, object]],
        *,
        search: Literal["beam", "evolve"] = "beam",
        top: int = 1,
        seed: int = 0,
        trace: bool = False,
    ) -> Iterator["Sentence"]:
        """Up to `top` sentences for each request, in order."""
        from nlg_core.runs.sentences import numbered
        from nlg_core.sentences.writer import SentenceOptions

        options = SentenceOptions(search=search, top=top, seed=seed, trace=trace)
        return self._sentence_writer.write(numbered(requests), options)

    def sentence(self, *words: str, seed: int = 0, trace: bool = False) -> "Sentence":
        """A sentence that has the words."""
        return next(self.sentences([{"words": list(words)}], seed=seed, trace=trace))

    def sql(self, query: str, /, **values: object) -> list[dict[str, Any]]:
        """The rows of a query on the bank or the log of runs, with each `$name` bound."""
        with connect_with_runs(self._project.store, self._bank) as connection:
            result = connection.execute(query, values or None)
            names = [column[0] for column in result.description or ()]
            return [dict(zip(names, row, strict=True)) for row in result.fetchall()]

    def _read(self, records: "Records") -> Iterator["Chunk"]:
        from nlg_core.banks.known_fields import known_fields
        from nlg_core.ingest.records import read_chunks

        corpus = self._project.settings.corpus
        return read_chunks(records, corpus, known=known_fields(self._bank.path))

    @cached_property
    def _report_writer(self) -> "ReportWriter":
        from nlg_core.runs.previous import open_writer

        self._project.require("reports")
        return open_writer(self._project, self._bank.path, connection=self._connection)

    @cached_property
    def _checker(self) -> "Checker":
        from nlg_core.reports.check.verify.checker import Checker

        return Checker(self._report_writer)

    @cached_property
    def _sentence_writer(self) -> "SentenceWriter":
        from nlg_core.sentences.writer import SentenceWriter

        self._project.require("sentences")
        return SentenceWriter(self._bank.path, self._project.settings.sentences)
