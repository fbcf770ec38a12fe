"""What a stage is, and how a pipeline asks for one to be run.

A stage is a module-level function `stage(out, *inputs)` that writes into the empty folder `out`.
Each input is the folder of an earlier stage, a list of such folders, a user's file (a `Path`,
hashed by content), a `Settings` object, or a plain JSON value. It may return counts of what it
dropped, by reason. The same inputs must give the same output, since the folder is cached under a
hash of them and of the code that the stage's module imports.

From the folders that a pipeline returns, publishing takes:

    tables/<name>.parquet   a table of the bank
    models/**               copied to the bank's `models/`
    manifest.json           an object merged into the bank's manifest (`warnings` are joined)
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

Drops = Mapping[str, int]
Stage = Callable[..., Drops | None]


@dataclass(frozen=True, slots=True)
class Memo:
    """A folder that outlives a stage, for work keyed more finely than by shard.

    As an input it is not hashed, so what it holds must never change a stage's output. Stages run
    side by side and can be killed: add a file to it only by renaming a finished one.
    """

    path: Path


class Runner(Protocol):
    """Runs stages through the cache: in this process, or as Prefect tasks."""

    def run(self, stage: Stage, /, *inputs: object) -> Path:
        """Run `stage(out, *inputs)` and return `out`."""

    def map(self, stage: Stage, shards: Sequence[object], /, *inputs: object) -> list[Path]:
        """Run `stage(out, shard, *inputs)` for every shard, in parallel where it can."""

    def memo(self, name: str) -> Memo:
        """The lasting folder of that name in the cache."""
