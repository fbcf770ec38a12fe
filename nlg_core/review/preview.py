"""Show a template on some records before it is saved."""

from collections.abc import Iterator
from pathlib import Path

from nlg_core.corpus.records import Record
from nlg_core.reports.curation.actions import checked
from nlg_core.reports.curation.ledger import Ledger
from nlg_core.reports.curation.model import Entry
from nlg_core.reports.curation.written import to_template
from nlg_core.reports.fields.contract import Contract
from nlg_core.reports.language.expressions import ITEM
from nlg_core.reports.language.template import parse_parts
from nlg_core.reports.model import Template
from nlg_core.reports.write.plan.fill import Line
from nlg_core.reports.write.plan.layout import Piece
from nlg_core.reports.write.plan.requirements import compile_test, template_tests
from nlg_core.review import waiting
from nlg_core.review.desk import Desk, Row
from nlg_core.review.standing import saved_curation

_MOST_RECORDS = 200
_EXAMPLES = 3


def writing_aids(desk: Desk, key: str = "") -> Row:
    """The fields that a template may use, and the conditions of the twins of one that is edited."""
    ledger = Ledger(saved_curation(desk.project), desk.known)
    twins = [twin.when for twin in ledger.twins(ledger.entry(key))] if key else []
    return {"fields": desk.rows("fields"), "twins": twins}


def preview(desk: Desk, text: str, when: str = "", source: Path | None = None) -> Row:
    """The doubts about a template, how many records it is true of, and what it says of a few."""
    entry = checked(Entry, {"text": text, "when": when})
    doubts, records = desk.known.check(entry), waiting.load(desk, source)[:_MOST_RECORDS]
    texts = list(_filled(desk, to_template(entry), records))
    examples = list(dict.fromkeys(texts))[:_EXAMPLES]
    return {"doubts": doubts, "records": len(records), "true": len(texts), "examples": examples}


def _filled(desk: Desk, template: Template, records: list[Record]) -> Iterator[str]:
    """Its text for each record that it is true of: for the first such item, if it is about one."""
    writer = desk.reports
    profile = writer.plans.inventory.profile
    line = Line([Piece(part) for part in parse_parts(template.text)], profile, {})
    tests = [compile_test(test, profile.names)[1] for test in template_tests(template)]
    for_items = any(ITEM in name for name in template.says)
    for record in Contract(profile, writer.settings).complete(records):
        views = (view for view in writer.views(record) if bool(view.item) == for_items)
        if true := [view for view in views if all(passes(view.facts) for passes in tests)]:
            yield line.fill(true)
