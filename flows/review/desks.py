"""The current bank, and drafts of the next one, which show saved decisions before a build."""

from contextlib import ExitStack, closing
from functools import cached_property
from pathlib import Path
from typing import Literal

import tomlkit

from nlg_core.errors import PhrasemillError
from nlg_core.reports.curation.model import Curation
from nlg_core.review.desk import Desk, Row
from nlg_core.review.standing import built_curation, saved_curation
from nlg_core.settings.project import Project
from nlg_core.store.disk import draft_folder
from nlg_core.store.store import Store
from nlg_flows.review import draft
from nlg_flows.review.job import Job

# The curation file as it is saved, or else with `only_approved` off or on.
Mode = Literal["saved", "all", "approved"]


class _Draft:
    """A bank under some curation, in a hidden folder of the store until it is closed."""

    def __init__(self, root: Path, curation: Curation, mode: Mode) -> None:
        self.curation, self.mode, self._project = curation, mode, Project.load(root)
        self._stack = ExitStack()
        self._folder = self._stack.enter_context(draft_folder(self._project.store.path))
        text = tomlkit.dumps(curation.model_dump(exclude_defaults=True))
        (self._folder / draft.CURATION).write_text(text, encoding="utf-8")
        self.job = Job(draft.__name__, root, self._folder)
        self._stack.callback(self.job.stop)

    @cached_property
    def desk(self) -> Desk:
        return self._stack.enter_context(closing(Desk(self._project, Store(self._folder))))

    def close(self) -> None:
        self._stack.close()


class Desks:
    """Builds one draft at a time, and only when it is asked for. For one thread."""

    def __init__(self, folder: Path) -> None:
        self.current = Desk(Project.load(folder))
        self._drafts: list[_Draft] = []
        self._nearest: dict[Mode, _Draft | None] = {}

    def close(self) -> None:
        self._nearest.clear()
        self._keep([])
        self.current.close()

    def follow(self) -> None:
        """Move on to the bank that a build has published."""
        if self.current.project.store.linked() != self.current.bank.version:
            new = Desk(Project.load(self.current.project.root))
            self.close()
            self.current = new

    def nearest(self, mode: Mode) -> Desk:
        """The latest finished draft of a mode, or else the current bank."""
        found = self._nearest.get(mode)
        return found.desk if found else self.current

    def finished(self) -> list[str]:
        """The jobs that have ended. When this changes, it is worth asking again."""
        return [found.job.id for found in self._drafts if not found.job.running]

    def ask(self, mode: Mode, again: bool = False) -> Row:
        """Start on the draft that a mode needs, and say whether `nearest` has it yet."""
        wanted = self._curation(mode)
        if wanted == built_curation(self.current.bank):
            self._nearest[mode] = None
            return {"waiting": False, "problem": None}
        self._keep([d for d in self._drafts if not (again and d.job.problem)])
        found = next((d for d in self._drafts if d.curation == wanted), None)
        if found and not found.job.running:
            self._nearest[mode] = self._nearest.get(mode) if found.job.problem else found
            return {"waiting": False, "problem": found.job.problem}
        if not any(d.job.running for d in self._drafts):
            self._start(wanted, mode)
        return {"waiting": True, "problem": None}

    def wait(self, mode: Mode) -> Desk:
        """The desk of a mode, however long its draft takes."""
        while (state := self.ask(mode))["waiting"]:
            self._drafts[-1].job.wait()
        if state["problem"]:
            raise PhrasemillError(state["problem"])
        return self.nearest(mode)

    def _curation(self, mode: Mode) -> Curation:
        saved = saved_curation(self.current.project)
        changes = {} if mode == "saved" else {"only_approved": mode == "approved"}
        return saved.model_copy(update={"settings": saved.settings.model_copy(update=changes)})

    def _start(self, curation: Curation, mode: Mode) -> None:
        """Of the earlier drafts, keep those in use and the latest of each other mode."""
        latest = {d.mode: d for d in self._drafts if d.mode != mode}
        self._keep([d for d in self._drafts if d in (*latest.values(), *self._nearest.values())])
        self._drafts.append(_Draft(self.current.project.root, curation, mode))

    def _keep(self, drafts: list[_Draft]) -> None:
        for old in self._drafts:
            if old not in drafts:
                old.close()
        self._drafts = drafts
