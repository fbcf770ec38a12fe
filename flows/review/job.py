"""A build in a process of its own, so that the page stays quick and the server loads no tagger."""

import secrets
import subprocess
import sys
import threading

from nlg_core.errors import PhrasemillError


class Job:
    """Runs a module's command line, and keeps what it says."""

    def __init__(self, module: str, *arguments: object) -> None:
        self.id, self._said = secrets.token_hex(4), ""
        command = [sys.executable, "-P", "-m", module, *map(str, arguments)]
        self._process = subprocess.Popen(
            command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True
        )
        self._listener = threading.Thread(target=self._listen, daemon=True)
        self._listener.start()

    @property
    def running(self) -> bool:
        return self._listener.is_alive()

    @property
    def problem(self) -> str | None:
        """Why it failed, once it has."""
        if self.running or not self._process.returncode:
            return None
        return self._said.rpartition("Error: ")[2].strip() or "The build failed."

    @property
    def lines(self) -> list[str]:
        """Its outcome and its warnings."""
        lines = self._said.splitlines()
        return [line for line in lines if line.startswith(("Published", "Nothing", "Warning"))]

    def wait(self) -> list[str]:
        """Its lines, or else its problem as an error."""
        self._listener.join()
        if problem := self.problem:
            raise PhrasemillError(problem)
        return self.lines

    def stop(self) -> None:
        self._process.terminate()
        self._listener.join()

    def _listen(self) -> None:
        self._said = self._process.communicate()[1]
