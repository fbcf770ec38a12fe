"""Time whole commands, for the benchmarks that go through the command line."""

import os
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import psutil

PHRASEMILL = str(Path(sys.executable).with_name("phrasemill"))


class Cost(NamedTuple):
    seconds: float
    cpu_seconds: float
    megabytes: float

    def __str__(self) -> str:
        return f"{self.seconds:7.2f} s  {self.cpu_seconds:7.2f} s CPU  {self.megabytes:6,.0f} MB"


def measure(*command: object) -> Cost:
    """Run a command. Its memory is the peak of the sum over its processes."""
    with tempfile.TemporaryFile() as errors:
        before, start, peak = os.times(), time.perf_counter(), 0
        process = psutil.Popen(list(map(str, command)), stdout=subprocess.DEVNULL, stderr=errors)
        family, polls = [process], 0
        while process.poll() is None:
            with suppress(psutil.NoSuchProcess):
                if (polls := polls + 1) % 100 == 0:
                    family = [process, *process.children(recursive=True)]
                peak = max(peak, sum(member.memory_info().rss for member in family))
            time.sleep(0.01)
        seconds, after = time.perf_counter() - start, os.times()
        if process.returncode:
            errors.seek(0)
            sys.exit(errors.read().decode())
    return Cost(seconds, sum(after[2:4]) - sum(before[2:4]), peak / 1e6)


def build(project: Path, kind: str, corpus: Path, *flags: str) -> Cost:
    """Build a project with the settings that `init` writes, starting it if need be."""
    if not project.exists():
        measure(
            PHRASEMILL,
            "init",
            project,
            "--kind",
            kind,
            "--corpus",
            corpus,
            "--tagger",
            "spacy",
            *flags,
        )
    return measure(PHRASEMILL, "build", "-p", project, "--direct")
