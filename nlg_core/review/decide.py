"""The curation actions of the review page, and which decisions await a build."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any, Literal

from nlg_core.reports.curation.actions import curating
from nlg_core.reports.curation.model import Curation, Edit, parse_curation, read_text
from nlg_core.reports.language.conditions import parse_conditions
from nlg_core.reports.language.template import template_id
from nlg_core.review.desk import Desk, Row

_KINDS = ("reject", "approve", "edit", "add", "concept")

_parse = lru_cache(maxsize=4)(parse_curation)


def judge(desk: Desk, action: Literal["approve", "reject", "undo"], key: str) -> list[str]:
    with curating(desk.project) as curator:
        return {"approve": curator.approve, "reject": curator.reject, "undo": curator.undo}[action](
            key
        )


def write(desk: Desk, text: str, when: str = "", key: str = "", section: str = "") -> list[str]:
    """Edit the template `key`, or add one."""
    with curating(desk.project) as curator:
        if key:
            return curator.edit(key, text, when)
        return curator.add({"text": text, "when": when, "section": section or None})


def merge(desk: Desk, keys: list[str], name: str | None = None) -> list[str]:
    with curating(desk.project) as curator:
        return curator.merge(keys, name)


def set_rules(desk: Desk, rules: dict[str, Any]) -> list[str]:
    with curating(desk.project) as curator:
        return curator.set(rules)


def curation(desk: Desk) -> Row:
    """The settings, and how the file differs from the one that the bank was built with."""
    now = _current(desk)
    built = _parse(desk.bank.manifest.get("curation") or "", "The bank's curation")
    before, after = dict(_listed(built)), dict(_listed(now))
    pending = [line for key, line in after.items() if key not in before]
    pending += [line | {"kind": "undo"} for key, line in before.items() if key not in after]
    pending += [{"kind": "settings", "text": "The editorial rules"}] * (
        now.settings != built.settings
    )
    return {"rules": now.settings.model_dump(), "pending": pending}


def decisions(desk: Desk) -> dict[str, str]:
    """What the file says of a template, by its id or, for a rejection, by its text."""
    now = _current(desk)
    decided = {entry.template_id: "approved" for entry in now.approve}
    decided |= {entry.template_id: "written" for entry in (*now.edit, *now.add)}
    decided |= {_original(edit): "edited" for edit in now.edit}
    return decided | {entry.text: "rejected" for entry in now.reject}


def _original(edit: Edit) -> str:
    return template_id(edit.replaces, parse_conditions(edit.replaces_when))


def _current(desk: Desk) -> Curation:
    return _parse(read_text(desk.project.curation), desk.project.curation)


def _listed(found: Curation) -> Iterator[tuple[str, Row]]:
    for kind in _KINDS:
        for entry in getattr(found, kind):
            text = entry.name or entry.templates[0] if kind == "concept" else entry.text
            key = entry.id if kind == "concept" else getattr(entry, "template_id", None)
            yield kind + entry.model_dump_json(), {"kind": kind, "text": text, "key": key}
