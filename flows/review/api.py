"""What the page may ask: functions of an open bank, and what concerns the server itself."""

import hashlib
import threading
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, get_args

from pydantic import ConfigDict, PositiveInt, ValidationError, validate_call

from nlg_core.errors import InputError
from nlg_core.review import (
    browse,
    checking,
    decide,
    health,
    outlining,
    preference,
    preview,
    reading,
    trying,
)
from nlg_core.review.desk import PAGE, Row
from nlg_flows.review.desks import Desks, Mode
from nlg_flows.review.job import Job
from nlg_flows.review.shelf import Shelf

_SHARED: list[Callable[..., object]] = [browse.overview, health.health]
_SHARED += [preference.next_pair, preference.vote, preference.results]
_OWN: dict[str, list[Callable[..., object]]] = {
    "reports": [
        *(browse.concepts, browse.templates, browse.sources, browse.merges),
        *(decide.curation, decide.judge, decide.write, decide.merge, decide.set_rules),
        *(decide.approve_all, decide.undo, preview.writing_aids, preview.preview),
        *(outlining.outline, outlining.outline_reports, outlining.outline_backtest),
        outlining.save_outline,
        *(trying.sample, trying.try_record, checking.verify_draft),
    ],
    "sentences": [browse.chunks, browse.clusters, trying.try_words],
}
_check = validate_call(config=ConfigDict(arbitrary_types_allowed=True))
_CALLS = {kind: {f.__name__: _check(f) for f in (*_SHARED, *own)} for kind, own in _OWN.items()}


class Api:
    """Answers one call at a time, from whichever bank is current.

    A call with `draft` is answered from the nearest draft of that mode. `source` names records.
    """

    def __init__(self, folder: Path) -> None:
        self._desks, self._lock = Desks(folder), threading.Lock()
        self._shelf = Shelf(self._desks.current.project)
        self._build: Job | None = None
        own: dict[str, Callable[..., object]] = {
            "status": self._status,
            "start_build": lambda: self._start_build().id,
            "draft": self._desks.ask,
            "reports": self._reports,
            "loss": self._loss,
            "files": self._shelf.files,
            "upload": self._shelf.upload,
        }
        self._own = {name: _check(function) for name, function in own.items()}

    def close(self) -> None:
        with self._lock:
            self._desks.close()
            self._shelf.close()

    def call(self, name: str, arguments: Mapping[str, Any]) -> object:
        if name == "build":
            with self._lock:
                job = self._start_build()
            return job.wait()
        with self._lock:
            self._desks.follow()
            try:
                return self._answer(name, dict(arguments))
            except ValidationError as error:
                problem = error.errors()[0]
                raise InputError(f"{problem['loc'][0]}: {problem['msg']}") from None

    def _answer(self, name: str, arguments: dict[str, Any]) -> object:
        if "source" in arguments:
            arguments["source"] = self._shelf.find(arguments["source"])
        if name in self._own:
            return self._own[name](**arguments)
        if (mode := arguments.pop("draft", None)) not in (None, *get_args(Mode)):
            raise InputError(f"draft: there is no mode '{mode}'.")
        desk = self._desks.nearest(mode) if mode else self._desks.current
        if (function := _CALLS[desk.bank.kind].get(name)) is None:
            raise InputError(f"A bank of {desk.bank.kind} has no '{name}'.")
        return function(desk, **arguments)

    def _status(self) -> Row:
        """What a page watches for: another bank, a decision, a draft, or the end of a build."""
        desk, job = self._desks.current, self._build
        files = {"curation": desk.project.curation, "outline": desk.project.outline}
        saved = {name: path.read_bytes() if path.is_file() else b"" for name, path in files.items()}
        keys = ("id", "running", "problem", "lines")
        return {
            "version": desk.bank.version,
            **{name: hashlib.sha256(text).hexdigest() for name, text in saved.items()},
            "drafts": self._desks.finished(),
            "build": job and {key: getattr(job, key) for key in keys},
        }

    def _start_build(self) -> Job:
        """Or join the one under way."""
        if not (self._build and self._build.running):
            root = self._desks.current.project.root
            self._build = Job("nlg_flows.cli", "build", "--direct", "--project", root)
        return self._build

    def _reports(
        self, source: Path | None = None, most: PositiveInt = PAGE, keep: Sequence[str] = ()
    ) -> Row:
        return reading.reports(self._reader("saved"), source, most, keep)

    def _loss(self, source: Path | None = None) -> Row:
        return reading.loss(self._reader("approved"), source)

    def _reader(self, mode: Mode) -> reading.Reader:
        return reading.Reader(self._desks.nearest("all"), self._desks.nearest(mode))
