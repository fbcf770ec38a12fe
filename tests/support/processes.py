"""Child processes for tests, and waiting on them."""

import os
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil

PHRASEMILL = (sys.executable, "-m", "nlg_flows.cli")


def environment(**extra):
    """The environment of a child that can import the tests' helpers."""
    path = filter(None, [str(Path(__file__).parent), os.environ.get("PYTHONPATH")])
    return os.environ | {"PYTHONPATH": os.pathsep.join(path)} | extra


def run(*command, cwd=None, **extra):
    options = {"capture_output": True, "text": True, "timeout": 900, "cwd": cwd}
    return subprocess.run(list(map(str, command)), env=environment(**extra), **options)


@contextmanager
def running(*command, log=None, **extra):
    """A child that is killed afterwards, with all that it started."""
    with Path(log or os.devnull).open("w") as output:
        options = {"stdout": output, "stderr": output, "env": environment(**extra)}
        with subprocess.Popen(list(map(str, command)), **options) as process:
            try:
                yield process
            finally:
                if process.poll() is None:
                    family = psutil.Process(process.pid).children(recursive=True)
                    process.kill()
                    for child in family:
                        with suppress(psutil.NoSuchProcess):
                            child.kill()


def wait_until(condition, seconds=300, pause=0.05):
    """The condition's first true value."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(pause)
    return value


def has_ended(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True
