"""Show where each span of a report came from, and why a field went unsaid."""

from collections import Counter
from functools import cache
from pathlib import Path
from typing import Any

import pyarrow.parquet as pq

from nlg_core.reports.fields.facts import View
from nlg_core.reports.language.expressions import Facts, field_of
from nlg_core.reports.language.template import Slot
from nlg_core.reports.model import Template, for_item
from nlg_core.reports.write.plan.fill import Shown
from nlg_core.reports.write.plan.inventory import Inventory
from nlg_core.reports.write.plan.layout import Piece
from nlg_core.reports.write.plan.plans import Plan
from nlg_core.reports.write.plan.requirements import compile_test, explain_test, template_tests
from nlg_core.reports.write.rivals import rival_of

_SOURCES = 3


def trace_report(
    bank: Path,
    inventory: Inventory,
    plan: Plan,
    views: list[View],
    unsaid: list[str],
    shown: Shown | None = None,
) -> dict[str, Any]:
    """The spans, which join up to the text; the templates, with sources and rivals; what is unsaid.

    `causes` has, for each unsaid field, the fields whose values keep it unsaid. Records with the
    same signature and facts share a trace, so it must read no value but through its spans.
    """
    spans: list[dict[str, Any]] = []
    for line in plan.lines:
        found = [("\n\n", Piece("\n\n"))] * bool(spans) + list(line.spans(views, shown))
        spans += [_span(text, piece, inventory, views) for text, piece in found]
    templates = {
        template.template_id: {
            "text": template.text,
            "conditions": [str(condition) for condition in template.parsed_conditions()],
            "sources": _sources(bank, template.twin if template.line else template.template_id),
        }
        | {"rival": rival_of(inventory, step.template, views[step.view])}
        | ({"line": template.line} if template.line else {})
        for step in plan.steps
        for template in [inventory.templates[step.template]]
    }
    reasons = {
        name: (plan.missed[name], [name]) if plan.missed else _why(name, inventory, views)
        for name in unsaid
    }
    return {
        "spans": spans,
        "templates": templates,
        "unsaid": {name: reason for name, (reason, _) in reasons.items()},
        "causes": {name: fields for name, (_, fields) in reasons.items()},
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
def _sources(bank: Path, template_id: str | None) -> list[dict[str, str]]:
    if not template_id:
        return []
    columns, wanted = ["document_id", "source", "sentence"], [("template_id", "=", template_id)]
    table = pq.read_table(bank / "tables" / "sources.parquet", columns=columns, filters=wanted)
    return list(table.slice(0, _SOURCES).to_pylist())


def _why(name: str, inventory: Inventory, views: list[View]) -> tuple[str, list[str]]:
    """The reason, and the fields that it blames."""
    profile = inventory.profile
    if profile.field(name) is None:
        return "the corpus had no such field", [name]
    item, general = profile.item_of(name), profile.general(name)
    saying = [t for t in inventory.templates if general in t.says or name in t.says]
    if not saying:
        return "no usable template says it: see the view held_back", [name]
    view = next((view for view in views if item and view.item == item[:2]), views[0])
    if (test := _closest_failure(saying, inventory, view.facts)) is None:
        reason = "its templates would repeat another field, or need a sentence that isn't there"
        return reason, [name]
    number = item[1] if item else None
    fields = [for_item(field_of(fact), number) for fact in compile_test(test, profile.names)[0]]
    reason = f"{for_item(explain_test(test), number)}, which rules out its closest wording"
    return reason, list(dict.fromkeys(fields))


def _closest_failure(templates: list[Template], inventory: Inventory, facts: Facts) -> str | None:
    """The test that most of the nearly true templates fail, or None if one is true."""
    mask = inventory.signer.sign(facts)

    @cache
    def causes(test: str) -> list[str]:
        """A test that reads an empty field fails for that reason alone."""
        if inventory.passes(mask, [test]):
            return []
        read = compile_test(test, inventory.profile.names)[0]
        given = (field_of(name) if name.startswith("place(") else name for name in read)
        return [f"has {name}" for name in given if name not in facts] or [test]

    failures = [{c for test in template_tests(t) for c in causes(test)} for t in templates]
    fewest = min(map(len, failures))
    counts = Counter(test for found in failures if len(found) == fewest for test in sorted(found))
    return max(counts, key=lambda test: (test.startswith("has "), counts[test]), default=None)
