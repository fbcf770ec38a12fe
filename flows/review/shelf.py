"""The files of records that the page may read: the project's, and those that a browser sent."""

import hashlib
import tempfile
from pathlib import Path

from pydantic import Base64Bytes

from nlg_core.errors import InputError
from nlg_core.review.waiting import record_files
from nlg_core.settings.project import Project


class Shelf:
    """Sent files last until it is closed."""

    def __init__(self, project: Project) -> None:
        self._project, self._folder = project, tempfile.TemporaryDirectory()
        self._sent: dict[str, Path] = {}

    def close(self) -> None:
        self._folder.cleanup()

    def files(self) -> list[str]:
        return [*record_files(self._project), *self._sent]

    def upload(self, name: str, content: Base64Bytes) -> str:
        """Keep a file, and return what to call it."""
        digest, name = hashlib.sha256(content).hexdigest()[:6], Path(name).name
        (folder := Path(self._folder.name, digest)).mkdir(exist_ok=True)
        (folder / name).write_bytes(content)
        self._sent[source := f"{name} (sent, {digest})"] = folder / name
        return source

    def find(self, source: object) -> Path | None:
        """Only a listed file, so that the page can't be used to read others."""
        if not source:
            return None
        if source not in self.files():
            raise InputError(
                f"There is no file of records '{source}'. Choose another, or send it again."
            )
        return self._sent.get(str(source)) or self._project.root / str(source)
