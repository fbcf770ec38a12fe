"""Go back one step in the curation file."""

from collections.abc import Iterator

from pydantic import BaseModel

from nlg_core.errors import InputError
from nlg_core.reports.curation.file import CurationFile
from nlg_core.reports.curation.history import Step
from nlg_core.reports.curation.ledger import Ledger


class Undoer:
    """Each method returns notes for the person."""

    def __init__(self, file: CurationFile, ledger: Ledger) -> None:
        self._file, self._history, self._ledger = file, file.history, ledger

    def action(self, action: str | None = None) -> list[str]:
        """Take back all that one command or click did: by default, the last."""
        steps = self._history.steps
        if action is None and steps:
            action = steps[-1].action
        if not (found := [step for step in steps if step.action == action]):
            raise InputError("That is undone already." if action else "There is nothing to undo.")
        return [self._reverse(step) for step in reversed(found)]

    def last_about(self, key: str) -> list[str]:
        """Take back the last decision about a template or a concept."""
        for step in reversed(self._history.steps):
            if key in step.keys:
                return [self._reverse(step)]
        # An entry written by hand has no step. Removing it is one, so that it can be put back.
        for kind, entry in list(self._entries(key)):
            self._file.remove(kind, entry)
        if not self._history.end_step(f"Took back the decision about {key}."):
            raise InputError(f"The curation file has no decision about {key}.")
        return [self._history.steps[-1].title]

    def _reverse(self, step: Step) -> str:
        self._history.refuse_if_built_on(step)
        for change in reversed(step.changes):
            self._file.reverse(change)
        self._history.drop(step)
        return f"Undone: {step.title}"

    def _entries(self, key: str) -> Iterator[tuple[str, BaseModel]]:
        ledger = self._ledger
        if key.startswith("c"):
            yield from (("concept", concept) for concept in ledger.concepts([key]))
        elif own := ledger.own(key):
            yield own[0]
        else:
            like = ledger.entry(key)
            yield from (("reject", entry) for entry in ledger.rejections(like.text))
            yield from (("approve", entry) for entry in ledger.approvals_of(like))
            yield from (("edit", edit) for edit in ledger.edits_of(like))
