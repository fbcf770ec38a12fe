"""The steps that led to the curation file, so that each can be taken back alone.

They are kept beside the file, which stays the only source of decisions. A step counts only while
the file still shows it, so editing by hand or going back in version control does no harm.
"""

import json
import secrets
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ValidationError

from nlg_core.errors import InputError
from nlg_core.reports.curation.model import Curation

KINDS = ("reject", "approve", "edit", "add", "concept")

_MOST_ACTIONS = 500

Values = dict[str, Any]
Marks = Counter[str]  # entries and settings, each as text that is equal only for an equal one


class Change(BaseModel):
    """An entry or a setting, before and after. None stands for no entry."""

    kind: str
    old: Values | None
    new: Values | None


class Step(BaseModel):
    """One decision, about the templates or concepts in `keys`."""

    action: str  # shared by the steps of one command or one click
    title: str
    keys: list[str]
    changes: list[Change]

    @cached_property
    def effect(self) -> tuple[Marks, Marks]:
        """What it took out of the file, and what it put in."""
        old = _marks((change.kind, change.old) for change in self.changes)
        new = _marks((change.kind, change.new) for change in self.changes)
        return old - new, new - old

    def touches(self) -> set[str]:
        return set(self.keys).union(*self.effect)

    def is_in(self, shown: Marks) -> bool:
        return all(shown[mark] >= count for mark, count in self.effect[1].items())

    def take_from(self, shown: Marks) -> bool:
        """Turn what is shown into what stood before this step, if its result is there."""
        if found := self.is_in(shown):
            shown.update(self.effect[0])
            shown.subtract(self.effect[1])
        return found


class History:
    """The steps that a file still shows, oldest first."""

    def __init__(self, file: Path, curation: Curation) -> None:
        self.path = file.with_name(f".{file.name}.history")
        self._shown = _shown(curation)
        steps, shown = list(_read(self.path)), self._shown.copy()
        self.steps = [step for step in reversed(steps) if step.take_from(shown)][::-1]
        self._action, self._changes = secrets.token_hex(4), list[Change]()

    def __str__(self) -> str:
        kept = set(list(dict.fromkeys(step.action for step in self.steps))[-_MOST_ACTIONS:])
        return "".join(f"{step.model_dump_json()}\n" for step in self.steps if step.action in kept)

    def since(self, earlier: Curation) -> tuple[set[str], bool]:
        """The actions that an earlier state of the file lacks, and whether it differs otherwise."""
        then, shown, actions = _shown(earlier), self._shown.copy(), set()
        for step in reversed(self.steps):
            if shown == then:
                break
            if not step.is_in(then) and step.take_from(shown):
                actions.add(step.action)
        return actions, shown != then

    def note(self, kind: str, old: Values | None, new: Values | None) -> None:
        """Add to the step under way."""
        self._changes.append(Change(kind=kind, old=old, new=new))

    def end_step(self, title: str, keys: Iterable[str] = ()) -> bool:
        """Make a step of the changes noted, unless they come to nothing."""
        step = Step(action=self._action, title=title, keys=sorted({*keys}), changes=self._changes)
        self._changes = []
        if changed := any(step.effect):
            self.steps.append(step)
        return changed

    def refuse_if_built_on(self, step: Step) -> None:
        """Steps about one thing are taken back in order, or the later one would be lost."""
        touched = step.touches()
        for later in reversed(self.steps[self.steps.index(step) + 1 :]):
            if touched & later.touches():
                raise InputError(f"A later decision builds on it. First undo this: {later.title}")

    def drop(self, step: Step) -> None:
        """Forget a step, and the changes that reversed it."""
        self.steps.remove(step)
        self._changes = []


def values_of(entry: BaseModel) -> Values:
    """An entry's keys, as the file has them."""
    return entry.model_dump(exclude_defaults=True)


def _read(path: Path) -> Iterator[Step]:
    for line in path.read_bytes().splitlines() if path.exists() else ():
        with suppress(ValidationError):  # a merge may leave lines that are no step
            yield Step.model_validate_json(line)


def _shown(curation: Curation) -> Marks:
    settings = _marks(("settings", {key: value}) for key, value in curation.settings)
    return settings + _marks((k, values_of(entry)) for k in KINDS for entry in getattr(curation, k))


def _marks(entries: Iterable[tuple[str, Values | None]]) -> Marks:
    return Counter(kind + json.dumps(found, sort_keys=True) for kind, found in entries if found)
