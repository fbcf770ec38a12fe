"""A build's stages as Prefect tasks."""

from collections.abc import Iterator
from pathlib import Path

from nlg_core.banks import build, gate
from nlg_core.store.cache import Job
from nlg_core.store.runner import LocalRunner
from nlg_core.work.progress import Progress
from nlg_tasks.pool import Pool
from nlg_tasks.step import step


class TaskRunner(LocalRunner):
    """Makes a task of each stage and shard that the cache doesn't have yet."""

    def __init__(self, cache: Path, pool: Pool, progress: Progress) -> None:
        super().__init__(cache, pool.workers, progress)
        self.pool = pool

    def execute(self, jobs: list[Job]) -> Iterator[object]:
        return self.pool.map(jobs[0].stage.__name__, Job.run, jobs)


# These run in the flow's own process, which holds the store's lock.
publish_bank = step(build.publish_bank)
check_gate = step(gate.check_gate)
promote = step(build.promote)
