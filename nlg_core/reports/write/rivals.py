"""Find the template that came nearest to taking a sentence's place, and say why it didn't."""

from rapidfuzz import fuzz

from nlg_core.reports.fields.facts import View
from nlg_core.reports.language.context import context_fact
from nlg_core.reports.model import Template, for_item
from nlg_core.reports.write.plan.inventory import Inventory
from nlg_core.reports.write.plan.requirements import compile_test, explain_test, template_tests


def rival_of(inventory: Inventory, number: int, view: View) -> dict[str, str] | None:
    """For a template in a plan. A line of an outline has none, as nothing could replace it."""
    chosen = inventory.templates[number]
    if number not in inventory.rivals:
        inventory.rivals[number] = None if chosen.line else _nearest(chosen, inventory)
    if (rival := inventory.rivals[number]) is None:
        return None
    reason = _false_of(rival, inventory, view) or _passed_over(rival, chosen)
    item = view.item[1] if view.item else None
    return {"template": rival.template_id, "text": rival.text, "reason": for_item(reason, item)}


def _nearest(chosen: Template, inventory: Inventory) -> Template | None:
    """Of the templates that say the most of the same, the one that is worded most alike."""
    says = set(chosen.says) - {inventory.profile.subject} or set(chosen.says)
    others = [t for t in inventory.templates if t is not chosen and not t.line]
    shares = [len(says.intersection(t.says)) / (1 + len({*chosen.says, *t.says})) for t in others]
    most = max(shares, default=0)
    alike = (t for t, share in zip(others, shares, strict=True) if share == most > 0)
    return max(alike, key=lambda t: (fuzz.ratio(t.text, chosen.text), t.frequency), default=None)


def _false_of(rival: Template, inventory: Inventory, view: View) -> str | None:
    """An empty field is named first, since it fails every test that reads it."""
    for test in sorted(template_tests(rival), key=lambda test: not test.startswith("has ")):
        read, passes = compile_test(test, inventory.profile.names)
        if not passes(view.facts):
            lacking = (name for name in read if context_fact(name) and name not in view.facts)
            return explain_test(next((f"has {name}" for name in lacking), test))
    return None


def _passed_over(rival: Template, chosen: Template) -> str:
    if chosen.approved and not rival.approved:
        return "it is true too, but a person approved this one"
    if fewer := sorted(set(chosen.says) - set(rival.says)):
        return f"it is true too, but doesn't say {', '.join(fewer)}"
    texts = (
        f"it is in {rival.frequency:,} of the history's texts, and this one in {chosen.frequency:,}"
    )
    return f"it is true too, so the ranking decided: {texts}"
