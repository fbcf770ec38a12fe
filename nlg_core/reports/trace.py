"""Show where each span of a report came from, and why a field went unsaid."""

from collections import Counter
from functools import cache
from pathlib import Path
from typing import Any

import pyarrow.parquet as pq

from nlg_core.reports.fields.facts import View
from nlg_core.reports.language.template import Slot
from nlg_core.reports.model import for_item
from nlg_core.reports.plan.inventory import Inventory
from nlg_core.reports.plan.layout import Piece
from nlg_core.reports.plan.plans import Plan
from nlg_core.reports.plan.requirements import explain_test, template_tests

_SOURCES = 3


def trace_report(
    bank: Path, inventory: Inventory, plan: Plan, views: list[View], unsaid: list[str]
) -> dict[str, Any]:
    """The spans, which join up to the text; the templates with their sources; the unsaid fields."""
    spans: list[dict[str, Any]] = []
    for line in (line for heading, lines in plan.sections for line in (heading, *lines) if line):
        found = [("\n\n", Piece("\n\n"))] * bool(spans) + list(line.spans(views))
        spans += [_span(text, piece, inventory, views) for text, piece in found]
    templates = {
        template.template_id: {
            "text": template.text,
            "conditions": [str(condition) for condition in template.parsed_conditions()],
            "sources": _sources(bank, template.template_id),
        }
        for template in (inventory.templates[step.template] for step in plan.steps)
    }
    return {
        "spans": spans,
        "templates": templates,
        "unsaid": {name: _why(name, inventory, views) for name in unsaid},
    }


def _span(text: str, piece: Piece, inventory: Inventory, views: list[View]) -> dict[str, Any]:
    template = inventory.templates[piece.step.template] if piece.step else None
    item = views[piece.step.view].item if piece.step else None
    slot = piece.part if isinstance(piece.part, Slot) else None
    return {
        "text": text,
        "field": for_item(slot.expression, item[1] if item else None) if slot else None,
        "template": template.template_id if template else None,
        "conditions": [str(c) for c in template.parsed_conditions()] if template else [],
    }


@cache
def _sources(bank: Path, template_id: str) -> list[dict[str, str]]:
    columns, wanted = ["document_id", "source", "sentence"], [("template_id", "=", template_id)]
    table = pq.read_table(bank / "tables" / "sources.parquet", columns=columns, filters=wanted)
    return list(table.slice(0, _SOURCES).to_pylist())


def _why(name: str, inventory: Inventory, views: list[View]) -> str:
    if inventory.profile.field(name) is None:
        return "the corpus had no such field"
    item, general = inventory.profile.item_of(name), inventory.profile.general(name)
    saying = [t for t in inventory.templates if general in t.says or name in t.says]
    if not saying:
        return "no usable template says it: see the view held_back"
    view = next((view for view in views if item and view.item == item[:2]), views[0])
    mask = inventory.signer.sign(view.facts)
    failures = [[t for t in template_tests(s) if not inventory.passes(mask, [t])] for s in saying]
    fewest = min(map(len, failures))
    if not fewest:
        return "its templates would repeat another field, or need a sentence that isn't there"
    test, _ = Counter(
        test for found in failures if len(found) == fewest for test in found
    ).most_common(1)[0]
    return f"no template for it is true of this record; for the closest, {explain_test(test)}"
