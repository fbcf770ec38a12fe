"""Start from the approved templates of another bank."""

from collections.abc import Iterator
from pathlib import Path

from nlg_core.errors import InputError
from nlg_core.reports.curation.actions import Curator
from nlg_core.reports.curation.written import to_entry
from nlg_core.reports.language.template import slots_of
from nlg_core.reports.model import Style, Template, read_templates
from nlg_core.store import database
from nlg_core.store.bank import MANIFEST, Bank
from nlg_core.store.locate import locate_store


def import_approved(curator: Curator, source: Path) -> list[str]:
    """Copy them in as written templates, from a project's folder or a bank's."""
    templates = _approved(source)
    if not templates:
        raise InputError(
            f"The bank of {source} has no approved templates. Approve some there, and build it."
        )
    skipped = list(_add(curator, templates))
    if len(skipped) == len(templates):
        raise InputError("\n".join(["None of its templates fits this project.", *skipped]))
    return [*skipped, f"Added {len(templates) - len(skipped)} of {len(templates)} template(s)."]


def _add(curator: Curator, templates: list[Template]) -> Iterator[str]:
    for template in templates:
        coded = any(slot.step("name") is not None for slot in slots_of(template.text))
        try:
            if coded or "place(" in template.conditions:
                raise InputError(f'"{template.text}" needs names or an order from its own corpus.')
            curator.add(to_entry(template).model_dump())
        except InputError as error:
            yield f"Skipped: {error}"


def _approved(source: Path) -> list[Template]:
    """In the order of a report, which is the order in which a bank without a corpus writes."""
    bank = Bank.read(source if (source / MANIFEST).is_file() else locate_store(source).find())
    if bank.kind != "reports":
        raise InputError(f"The bank of {source} writes {bank.kind}, not reports.")
    bank.verify()
    folder = bank.path / "models" / "reports"
    templates = [t for t in read_templates(folder / "templates.json") if t.approved]
    style = Style.model_validate_json((folder / "style.json").read_bytes())
    if style.in_order:
        return templates
    with database.connect(bank.database, read_only=True) as connection:
        order = [
            key for (key,) in database.run(connection, "review/curate/report_order").fetchall()
        ]
    return sorted(templates, key=lambda template: order.index(template.template_id))
