"""The Prefect API that flows report to: the user's, or else a local server of our own.

The local server is a child that listens on loopback and ends when its standard input closes, so
it never outlives this process, even one that is killed.
"""

import fcntl
import logging
import os
import signal
import socket
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from nlg_core.errors import InputError, PhrasemillError
from nlg_core.store.disk import writing_in
from nlg_core.work.libraries import require_series

logger = logging.getLogger("nlg_core.server")

_START_SECONDS = 300
# A lease that is kept in memory ends with the server, and then nothing ever frees its slot.
_ON_DISK = "prefect.server.concurrency.lease_storage.filesystem"
_LEASES = {"PREFECT_SERVER_CONCURRENCY_LEASE_STORAGE": _ON_DISK}


def configured_api() -> str | None:
    """The user's API address. Importing Prefect is slow, so ask only if a file may set one."""
    if url := os.environ.get("PREFECT_API_URL"):
        return url
    profiles = os.environ.get("PREFECT_PROFILES_PATH") or _home() / "profiles.toml"
    signs = dict.fromkeys([Path(profiles), Path(".env")], b"prefect_api_url")
    signs |= {Path("prefect.toml"): b"url", Path("pyproject.toml"): b"tool.prefect"}
    if not any(
        path.is_file() and sign in path.read_bytes().lower() for path, sign in signs.items()
    ):
        return None
    from prefect.settings import get_current_settings

    return get_current_settings().api.url


@contextmanager
def prefect_api(*, port: int = 0, full: bool = False) -> Iterator[str]:
    """Let flows run in the block. A `full` server also has the scheduler and the web page."""
    require_series("prefect")
    if url := configured_api():
        _check(url)
        yield url
        return
    logger.info("Starting a local Prefect server%s.", "" if full else " (--direct needs none)")
    with local_server(port, full=full) as url:
        from prefect.settings import PREFECT_API_URL, temporary_settings

        with temporary_settings({PREFECT_API_URL: url}):
            yield url


@contextmanager
def local_server(port: int = 0, *, full: bool = False) -> Iterator[str]:
    """Start a server, and give its API's address."""
    try:
        listener = socket.create_server(("127.0.0.1", port))
    except OSError as error:
        raise InputError(f"Can't listen on port {port} ({error}). Choose another --port.") from None
    url = f"http://127.0.0.1:{listener.getsockname()[1]}/api"
    command = [sys.executable, "-P", "-m", __name__, str(listener.fileno()), *["full"] * full]
    with open_in_home("phrasemill-server.log") as log:
        fcntl.flock(log, fcntl.LOCK_EX)  # two servers can't set up Prefect's database at once
        with listener:
            server = subprocess.Popen(
                command,
                stdin=subprocess.PIPE,
                stdout=log,
                stderr=log,
                pass_fds=[listener.fileno()],
                env=_LEASES | os.environ | {"PREFECT_UI_API_URL": url},
                start_new_session=True,  # after Ctrl-C it must still record the run's end
            )
        with server:
            _wait_for(url, log)
            fcntl.flock(log, fcntl.LOCK_UN)
            try:
                yield url
            finally:
                _flush_prefect()


def open_in_home(name: str) -> IO[str]:
    """A file in Prefect's folder, to append to or to lock."""
    with writing_in(_home()):
        _home().mkdir(parents=True, exist_ok=True)
        return (_home() / name).open("a")


def _wait_for(url: str, log: IO[str]) -> None:
    import httpx
    import prefect.flow_engine  # noqa: F401  # loads while the server starts

    try:  # the socket is listening already, so this returns when the server is up, or dead
        httpx.get(f"{url}/health", timeout=_START_SECONDS, trust_env=False).raise_for_status()
    except httpx.HTTPError:
        raise PhrasemillError(
            f"The local Prefect server didn't start; {log.name} says why. --direct needs none."
        ) from None


def _flush_prefect() -> None:
    """Send the logs and task states that Prefect still holds, while there is a server for them."""
    from prefect.events.worker import EventsWorker
    from prefect.logging.handlers import APILogWorker

    APILogWorker.drain_all()
    EventsWorker.drain_all()


def _check(url: str) -> None:
    from prefect import get_client
    from prefect.settings import PREFECT_CLIENT_MAX_RETRIES, temporary_settings

    quick = temporary_settings({PREFECT_CLIENT_MAX_RETRIES: 1})  # the default takes a minute
    with quick, get_client(sync_client=True) as client:
        if error := client.api_healthcheck():
            raise PhrasemillError(
                f"The Prefect API at {url} doesn't answer ({error}). Start it, or use --direct."
            )


def _home() -> Path:
    return Path(os.environ.get("PREFECT_HOME", "~/.prefect")).expanduser()


def _serve(descriptor: int, full: bool) -> None:
    def end_with_parent() -> None:
        sys.stdin.read()
        time.sleep(0.2)  # lets the last events reach the database
        os._exit(0)

    # systemd signals all of a service's processes at once, and the runs' ends must still be heard.
    signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGTERM})
    threading.Thread(target=end_with_parent, daemon=True).start()
    import uvicorn
    from prefect.server.api.server import create_app

    from nlg_flows.same_origin import SameOrigin

    listener = socket.socket(fileno=descriptor)
    app = SameOrigin(create_app(ephemeral=not full, final=True), listener.getsockname()[1])
    no_frames = [("X-Frame-Options", "DENY")]
    config = uvicorn.Config(app, log_level="error", lifespan="on", headers=no_frames)
    uvicorn.Server(config).run([listener])


if __name__ == "__main__":
    _serve(int(sys.argv[1]), "full" in sys.argv)
