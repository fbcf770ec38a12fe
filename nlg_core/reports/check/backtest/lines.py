"""Write every record of the history from an outline, and test each line against the texts."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from pydantic import BaseModel

from nlg_core.reports.check.backtest.comparison import Comparison, LineResult, Said
from nlg_core.reports.check.backtest.history import PastText
from nlg_core.reports.check.backtest.rules import RuleSearch
from nlg_core.reports.check.backtest.words import Corpus
from nlg_core.reports.language.outline.nodes import Sentence, walk
from nlg_core.reports.write.outline.plans import OutlinePlans
from nlg_core.reports.write.writer import Report, ReportOptions, ReportWriter


class Backtest(BaseModel):
    """`statuses` counts the history's records, and `failure` is their commonest reason to fail."""

    texts: int
    statuses: dict[str, int]
    failure: str
    lines: list[LineResult]


def backtest(writer: ReportWriter, texts: Sequence[PastText]) -> Backtest:
    """For a writer with an outline. Its concepts are the bank's, which a build has replayed."""
    plans = writer.plans
    if not isinstance(plans, OutlinePlans):
        raise ValueError("a backtest needs an outline")
    records = {_key(text): text.record for text in texts}
    written = writer.write(records.values(), ReportOptions(trace=True))
    statuses, reasons, lines = Counter[str](), Counter[str](), {}
    for key, report in zip(records, written, strict=True):
        statuses[report.status] += 1
        reasons.update([report.reason or ""] * (report.status == "failed"))
        lines[key] = _lines_of(report)
    learned = (c for t in plans.bank.inventory.templates for c in t.parsed_conditions())
    search = RuleSearch(texts, plans.inventory.profile, (t for c in learned for t in c.tests))
    corpus, source = Corpus(texts), plans.outline.source.text.split("\n")
    results = [
        Comparison(
            corpus, search, node, given, [lines[_key(t)].get(node.number) for t in texts]
        ).result(source[node.number - 1].strip())
        for node, (given, _) in walk(plans.outline.lines)
        if isinstance(node, Sentence) and not node.heading
    ]
    failure = reasons.most_common(1)[0][0] if reasons else ""
    return Backtest(texts=len(texts), statuses=dict(statuses), failure=failure, lines=results)


def _key(text: PastText) -> tuple[str, str | None, str | None]:
    return text.record.id, text.record.entity, text.record.period


def _lines_of(report: Report) -> dict[int, Said]:
    """A line that is said for several items is compared for the first."""
    trace: dict[str, Any] = report.trace or {"spans": []}
    found, ended, last = dict[int, Said](), set[int](), 0
    for span in trace["spans"] if report.text else ():
        line = trace["templates"].get(span["template"], {}).get("line", 0)
        ended.update([last] * (line != last))
        if (last := line) and line not in ended:
            found.setdefault(line, Said(span["template"])).add(span["text"], span["field"])
    return found
