"""The curation actions of the review page, and which decisions await a build."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import groupby
from typing import Any, Literal

from nlg_core.errors import InputError
from nlg_core.reports.curation.actions import Curator, curating
from nlg_core.reports.curation.history import KINDS, History, Step
from nlg_core.reports.curation.model import Curation
from nlg_core.review.desk import Desk, Row
from nlg_core.review.standing import built_curation, saved_curation

Seen = dict[str, str | None]  # a template's id -> the decision that the page showed for it


def judge(
    desk: Desk, action: Literal["approve", "reject", "undo"], key: str, seen: Seen | None = None
) -> list[str]:
    with _deciding(desk, seen or {}) as curator:
        undo = curator.undoer.last_about
        return {"approve": curator.approve, "reject": curator.reject, "undo": undo}[action](key)


def approve_all(desk: Desk, keys: list[str]) -> list[str]:
    """Approve templates about which nothing is decided, in one step to undo."""
    with _deciding(desk, dict.fromkeys(keys)) as curator:
        doubts = [note for key in keys for note in curator.approve(key)[1:]]
    return [f"Approved {len(keys):,} template{'s' * (len(keys) != 1)}.", *doubts]


def write(
    desk: Desk,
    text: str,
    when: str = "",
    key: str = "",
    section: str = "",
    twins: bool | None = None,
    seen: Seen | None = None,
) -> list[str]:
    """Edit the template `key`, or add one. An approval made meanwhile doesn't stand in its way."""
    with _deciding(desk, seen or {}, (None, "approved")) as curator:
        if key:
            return curator.edit(key, text, when, twins)
        return curator.add({"text": text, "when": when, "section": section or None})


def merge(desk: Desk, keys: list[str], name: str | None = None) -> list[str]:
    with _deciding(desk, {}) as curator:
        return curator.merge(keys, name)


def set_rules(desk: Desk, rules: dict[str, Any]) -> list[str]:
    with _deciding(desk, {}) as curator:
        return curator.set(rules)


def undo(desk: Desk, action: str) -> list[str]:
    """Take back one line of the history."""
    with _deciding(desk, {}) as curator:
        notes = curator.undoer.action(action)
    return notes if len(notes) == 1 else [f"Undid {len(notes):,} decisions."]


def curation(desk: Desk) -> Row:
    """The settings, how the file differs from the bank's, and its history, the latest first."""
    now, built = saved_curation(desk.project), built_curation(desk.bank)
    before, after = dict(_listed(built)), dict(_listed(now))
    pending = [line for key, line in after.items() if key not in before]
    pending += [line | {"kind": "undo"} for key, line in before.items() if key not in after]
    pending += [{"kind": "settings", "text": "The editorial rules"}] * (
        now.settings != built.settings
    )
    history = History(desk.project.curation.resolve(), now)
    actions = [list(steps) for _, steps in groupby(history.steps, lambda step: step.action)]
    unbuilt, otherwise = history.since(built)
    lines = [_line(steps) | {"pending": steps[0].action in unbuilt} for steps in actions[::-1]]
    rules = now.settings.model_dump()
    return {"rules": rules, "pending": pending, "history": lines, "otherwise": otherwise}


@contextmanager
def _deciding(
    desk: Desk, seen: Mapping[str, str | None], harmless: Sequence[str | None] = ()
) -> Iterator[Curator]:
    """Refuses a decision about a template that someone else has decided on meanwhile."""
    with curating(desk.project, desk.known) as curator:
        decisions = desk.standing().decisions
        for key, shown in seen.items():
            if (now := decisions.get(key)) not in (shown, *harmless):
                raise InputError(
                    f"Nothing is saved: template {key} has been {now or 'changed'} elsewhere "
                    "since this page showed it. Look at it again."
                )
        yield curator


def _line(steps: list[Step]) -> Row:
    more = f" and {len(steps) - 1:,} more" * (len(steps) > 1)
    return {"action": steps[0].action, "title": steps[0].title + more}


def _listed(found: Curation) -> Iterator[tuple[str, Row]]:
    for kind in KINDS:
        for entry in getattr(found, kind):
            text = entry.name or entry.templates[0] if kind == "concept" else entry.text
            key = entry.id if kind == "concept" else getattr(entry, "template_id", None)
            yield kind + entry.model_dump_json(), {"kind": kind, "text": text, "key": key}
