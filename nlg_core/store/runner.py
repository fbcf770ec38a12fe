"""The runner that needs no Prefect, and on which the Prefect one builds."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from nlg_core.store.cache import Cache, Job
from nlg_core.work.progress import Progress, Silent
from nlg_core.work.stages import Memo, Stage
from nlg_core.work.workers import Workers


@dataclass(slots=True)
class StageCount:
    """How many calls of a stage were run, and how many the cache already had."""

    ran: int = 0
    cached: int = 0


class LocalRunner:
    """Runs stages through a cache folder: in this process, or on `workers` where it has shards."""

    def __init__(
        self, cache: Path, workers: Workers | None = None, progress: Progress | None = None
    ) -> None:
        self.cache = Cache(cache)
        self.workers = workers or Workers(1)
        self.progress = progress or Silent()
        self.counts: dict[str, StageCount] = {}
        self.jobs: list[Job] = []

    def run(self, stage: Stage, /, *inputs: object) -> Path:
        """Run `stage(out, *inputs)` and return `out`."""
        return self._finish(stage, [self.cache.job(stage, inputs)])[0]

    def map(self, stage: Stage, shards: Sequence[object], /, *inputs: object) -> list[Path]:
        """Run `stage(out, shard, *inputs)` for every shard."""
        return self._finish(stage, [self.cache.job(stage, (shard, *inputs)) for shard in shards])

    def memo(self, name: str) -> Memo:
        """The lasting folder of that name in the cache."""
        return self.cache.memo(name)

    def drops(self) -> dict[str, int]:
        """What the stages so far dropped, by reason, whether they ran or were cached."""
        total: Counter[str] = Counter()
        for job in self.jobs:
            total.update(job.drops())
        return dict(sorted(total.items()))

    def execute(self, jobs: list[Job]) -> Iterator[object]:
        """Run the jobs, and yield once for each that finishes."""
        if len(jobs) == 1:
            jobs[0].run()
            return iter([None])
        return self.workers.map(Job.run, jobs)

    def reuse(self, jobs: list[Job]) -> None:
        """Learn of the jobs that the cache already has."""

    def _finish(self, stage: Stage, jobs: list[Job]) -> list[Path]:
        waiting = {job.entry: job for job in jobs if not job.is_done()}
        self.reuse([job for job in jobs if job.entry not in waiting])
        if waiting:
            with self.progress.step(stage.__name__.replace("_", " "), len(waiting)) as advance:
                for _ in self.execute(list(waiting.values())):
                    advance(1)
        count = self.counts.setdefault(stage.__name__, StageCount())
        count.ran += len(waiting)
        count.cached += len(jobs) - len(waiting)
        self.jobs += jobs
        return [job.out for job in jobs]
