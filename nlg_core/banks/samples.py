"""A few texts from a bank, to show how it writes."""

from nlg_core.settings.project import Project
from nlg_core.store.bank import Bank

_WORDS = (["people"], ["time", "first"], ["make", "new"])  # in nearly any English corpus


def sample_texts(project: Project, bank: Bank, count: int = 5) -> list[tuple[str, str]]:
    """Pairs of an id and a text: reports of held-out records, or sentences from common words."""
    if bank.kind == "sentences":
        from nlg_core.sentences.writer import SentenceOptions, SentenceWriter

        requests = [{"id": " ".join(words), "words": words} for words in _WORDS]
        writer = SentenceWriter(bank.path, project.settings.sentences)
        return [(row.id, row.text) for row in writer.write(requests, SentenceOptions())]

    from nlg_core.reports.check.evaluate import held_out
    from nlg_core.reports.write.writer import ReportOptions, ReportWriter

    records = list({record.id: record for record, _ in held_out(bank.path)}.values())[:count]
    reports = ReportWriter(bank.path, project.settings.reports).write(records, ReportOptions())
    return [(report.id, report.text) for report in reports]
