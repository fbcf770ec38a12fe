"""A stage as a Prefect task, and the runner that makes a pipeline's calls into runs of those."""

from collections.abc import Iterable, Iterator
from functools import cache, partial
from pathlib import Path

from prefect.states import Completed

from nlg_core.store.cache import Job
from nlg_core.store.runner import LocalRunner
from nlg_core.work.progress import Progress
from nlg_core.work.stages import Stage
from nlg_tasks.graph import Graph, call
from nlg_tasks.pool import Pool, ShardTask, shard_task


@cache
def stage_task(stage: Stage) -> ShardTask:
    """The one task of a stage, with its name and description."""
    return shard_task(stage.__name__, stage)


def stage_of(task: ShardTask) -> Stage:
    """The stage that a task runs, whatever options it has been given since."""
    stage: Stage = vars(task.fn)["does"]
    return stage


class StageRunner(LocalRunner):
    """Runs each shard of a stage as a task, after the tasks that made its inputs."""

    def __init__(
        self, cache: Path, pool: Pool, graph: Graph, progress: Progress, tasks: Iterable[ShardTask]
    ) -> None:
        super().__init__(cache, pool.workers, progress)
        self.pool, self.graph = pool, graph
        self.tasks = {stage_of(task): task for task in tasks}

    def execute(self, jobs: list[Job]) -> Iterator[object]:
        task = self._task(jobs[0].stage)
        ends = self.pool.map(task, Job.run, jobs, lambda job: self.graph.upstream(job.inputs))
        for job, (_, state) in zip(jobs, ends, strict=True):
            self.graph.makers[job.out] = state
            yield job

    def reuse(self, jobs: list[Job]) -> None:
        """One run stands for all of a stage's cached shards: the graph is whole, at little cost."""
        if new := [job for job in jobs if job.out not in self.graph.makers]:
            cached = partial(Completed, name="Cached", data=len(new))
            upstream = self.graph.upstream([job.inputs for job in new])
            _, state = call(self._task(new[0].stage), upstream, cached)
            self.graph.makers |= dict.fromkeys((job.out for job in new), state)

    def _task(self, stage: Stage) -> ShardTask:
        return self.tasks.get(stage) or stage_task(stage)
