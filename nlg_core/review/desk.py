"""One bank, open for review."""

from contextlib import ExitStack
from functools import cached_property
from typing import TYPE_CHECKING, Any

from nlg_core.banks.open_bank import open_bank
from nlg_core.banks.outline_file import read_outline
from nlg_core.corpus.records import Record
from nlg_core.reports.curation.known import Known
from nlg_core.review.standing import Standing, built_curation, saved_curation
from nlg_core.settings.project import Project
from nlg_core.store import database
from nlg_core.store.store import Store

if TYPE_CHECKING:
    from nlg_core.reports.check.verify.checker import Checker
    from nlg_core.reports.write.writer import ReportWriter
    from nlg_core.sentences.writer import SentenceWriter

Row = dict[str, Any]

PAGE = 50  # rows in one answer


class Desk:
    """Keeps the project's current bank from being pruned until it is closed. For one thread.

    With a `store` of its own, it has that store's bank: a draft of the project's next one.
    """

    def __init__(self, project: Project, store: Store | None = None) -> None:
        self.project, self._stack = project, ExitStack()
        opening = store.open(kind=project.settings.kind) if store else open_bank(project)
        self.bank = self._stack.enter_context(opening)
        connection = database.connect(self.bank.database, read_only=True)
        self._connection = self._stack.enter_context(connection)
        self._standing: Standing | None = None
        self._writer: ReportWriter | None = None
        self._checker: tuple[ReportWriter, Checker] | None = None

    def close(self) -> None:
        self._stack.close()

    def rows(self, query: str, /, **values: object) -> list[Row]:
        """The rows of one of the queries for this kind of bank."""
        result = database.run(self._connection, f"review/{self.bank.kind}/{query}", **values)
        names = [column[0] for column in result.description or ()]
        return [dict(zip(names, row, strict=True)) for row in result.fetchall()]

    def page(self, query: str, offset: int, /, **values: object) -> Row:
        """Some rows of a query that counts them all in `total`."""
        rows = self.rows(query, offset=offset, most=PAGE, **values)
        return {"total": rows[0]["total"] if rows else 0, "rows": rows}

    def standing(self) -> Standing:
        """The bank under the curation file as it is now. This renews the view `standing`."""
        now = saved_curation(self.project)
        if self._standing is None or self._standing.now is not now:
            self._standing = Standing(self.known, built_curation(self.bank), now)
            self._connection.register("decided", self._standing.templates_table())
            self._connection.register("merged", self._standing.concepts_table())
            self._connection.register("unmerged", self._standing.unmerged_table())
            self.rows("standing")
        return self._standing

    @cached_property
    def known(self) -> Known:
        return Known(self.project, self.bank)

    @property
    def reports(self) -> "ReportWriter":
        """It follows the outline file, as a run would."""
        from nlg_core.runs.previous import open_writer

        if self._writer is None or self._writer.outline != read_outline(self.project):
            self._writer = open_writer(self.project, self.bank.path)
        return self._writer

    @property
    def checker(self) -> "Checker":
        from nlg_core.reports.check.verify.checker import Checker

        if self._checker is None or self._checker[0] is not self.reports:
            self._checker = self.reports, Checker(self.reports)
        return self._checker[1]

    @cached_property
    def trial(self) -> "ReportWriter":
        """The bank's twin, which never saw the held-out texts."""
        return self.reports.trial()

    @cached_property
    def held_out(self) -> list[tuple[Record, str]]:
        from nlg_core.reports.check.evaluate import held_out

        return held_out(self.bank.path)

    @cached_property
    def sentences(self) -> "SentenceWriter":
        from nlg_core.sentences.writer import SentenceWriter

        return SentenceWriter(self.bank.path, self.project.settings.sentences)
