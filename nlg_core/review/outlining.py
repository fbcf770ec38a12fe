"""Edit the outline beside the reports that it gives, and each line's backtest."""

from collections import Counter
from pathlib import Path

from nlg_core.banks import outline_file
from nlg_core.banks.outline_verdict import outline_verdict
from nlg_core.errors import InputError
from nlg_core.reports.language.outline.nodes import Source
from nlg_core.reports.write.writer import ReportWriter
from nlg_core.review import waiting
from nlg_core.review.desk import Desk, Row
from nlg_core.review.reading import as_row, first_traced
from nlg_core.runs.previous import open_writer

_REPORTS = 10
_MOST_RECORDS = 2000
_MOST_TEXTS = 1000  # `phrasemill check` reads them all


def outline(desk: Desk) -> Row:
    """The file's text if it is `saved`, or else what the bank has learned."""
    from nlg_core.reports.learn.page.page import learned_outline

    fields = desk.rows("fields")
    if source := outline_file.read_outline(desk.project):
        return {"text": source.text, "saved": source.text, "fields": fields}
    try:
        learned = learned_outline(desk.bank, desk.project.settings.reports)
    except InputError:  # it has no template
        return {"text": "", "saved": None, "fields": fields}
    return {"text": outline_file.with_head(desk.project, learned), "saved": None, "fields": fields}


def outline_reports(desk: Desk, text: str, source: Path | None = None) -> Row:
    """The first reports that a text would give, and the statuses of more."""
    writer, records = _writer(desk, text), waiting.load(desk, source)[:_MOST_RECORDS]
    statuses = Counter(report.status for report in writer.write(records))
    rows = list(map(as_row, first_traced(writer, records, _REPORTS)))
    return {"total": len(records), "statuses": dict(statuses.most_common()), "rows": rows}


def outline_backtest(desk: Desk, text: str) -> Row:
    """The verdict on a text, with a result for each line."""
    return outline_verdict(desk.bank, _writer(desk, text), _MOST_TEXTS)


def save_outline(desk: Desk, text: str, before: str | None = None) -> list[str]:
    """A text with a mistake is refused, since the next run would stop at it."""
    _writer(desk, text)
    outline_file.save_edit(desk.project, text, before)
    return [f"Saved {desk.project.outline.name}. Report runs follow it from now on."]


def _writer(desk: Desk, text: str) -> ReportWriter:
    return open_writer(desk.project, desk.bank.path, outline=Source(text))
