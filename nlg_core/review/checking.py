"""Check a pasted draft against a record."""

from typing import Any

from nlg_core.review.desk import Desk, Row


def verify_draft(desk: Desk, record: dict[str, Any], text: str) -> Row:
    """Its status and findings, and the text in spans that each have the number of one, or None."""
    from nlg_core.runs.verify import drafts_of

    row = record | {desk.project.settings.corpus.text: text}
    (checked,) = desk.checker.check(drafts_of(desk.project, desk.bank.path, [row], None))
    # A browser counts some characters as two, so the text is cut here.
    spans, position = list[Row](), 0
    for number, finding in enumerate(checked.findings):
        if finding.start is not None and finding.end is not None:
            spans.append({"text": checked.text[position : finding.start], "finding": None})
            spans.append({"text": finding.text, "finding": number})
            position = finding.end
    spans.append({"text": checked.text[position:], "finding": None})
    findings = [finding._asdict() for finding in checked.findings]
    return {
        "status": checked.status,
        "reason": checked.reason,
        "findings": findings,
        "spans": spans,
    }
