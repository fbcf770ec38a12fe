"""What the page may ask, each a function of the open bank."""

import subprocess
import sys
import threading
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from pydantic import ConfigDict, ValidationError, validate_call

from nlg_core.errors import InputError, PhrasemillError
from nlg_core.review import browse, decide, health, preference, trying
from nlg_core.review.desk import Desk
from nlg_core.settings.project import Project

_SHARED: list[Callable[..., object]] = [browse.overview, health.health]
_SHARED += [preference.next_pair, preference.vote, preference.results]
_OWN: dict[str, list[Callable[..., object]]] = {
    "reports": [
        *(browse.concepts, browse.templates, browse.sources, browse.merges),
        *(decide.curation, decide.judge, decide.write, decide.merge, decide.set_rules),
        *(trying.sample, trying.try_record),
    ],
    "sentences": [browse.chunks, browse.clusters, trying.try_words],
}
_check = validate_call(config=ConfigDict(arbitrary_types_allowed=True))
_CALLS = {kind: {f.__name__: _check(f) for f in (*_SHARED, *own)} for kind, own in _OWN.items()}


class Api:
    """Answers one call at a time, from whichever bank is current."""

    def __init__(self, folder: Path) -> None:
        self._desk, self._lock = Desk(Project.load(folder)), threading.Lock()

    def close(self) -> None:
        with self._lock:
            self._desk.close()

    def call(self, name: str, arguments: Mapping[str, Any]) -> object:
        if name == "build":
            return self._build()
        with self._lock:
            self._follow()
            if (function := _CALLS[self._desk.bank.kind].get(name)) is None:
                raise InputError(f"A bank of {self._desk.bank.kind} has no '{name}'.")
            try:
                return function(self._desk, **arguments)
            except ValidationError as error:
                problem = error.errors()[0]
                raise InputError(f"{problem['loc'][0]}: {problem['msg']}") from None

    def _follow(self) -> None:
        old = self._desk
        if old.project.store.linked() != old.bank.version:
            self._desk = Desk(Project.load(old.project.root))
            old.close()

    def _build(self) -> list[str]:
        """In its own process, so that the page stays quick and this one loads no tagger."""
        command = [sys.executable, "-P", "-m", "nlg_flows.cli", "build", "--direct"]
        done = subprocess.run(
            [*command, "--project", str(self._desk.project.root)], capture_output=True, text=True
        )
        if done.returncode:
            raise PhrasemillError(
                done.stderr.rpartition("Error: ")[2].strip() or "The build failed."
            )
        lines = done.stderr.splitlines()
        return [line for line in lines if line.startswith(("Published", "Nothing", "Warning"))]
