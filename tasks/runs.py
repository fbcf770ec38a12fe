"""The steps of a report or sentence run as Prefect tasks."""

from pathlib import Path

from nlg_core.runs.run import Run
from nlg_core.runs.shards import Part, Shard
from nlg_core.settings.project import Project
from nlg_core.store.disk import draft_folder
from nlg_core.work.progress import Progress
from nlg_tasks.artifacts import record_run
from nlg_tasks.pool import open_pool
from nlg_tasks.step import step


def write_in_shards(project: Project, run: Run, progress: Progress) -> None:
    """Split, write in parallel, and deliver. The shards lie in the store, which workers share."""
    with draft_folder(project.store.path) as folder, open_pool(project) as pool:
        shards = split(run, folder)
        parts = []
        with progress.step(f"write {run.author.noun}s", len(shards)) as advance:
            for part in pool.map(f"write_{run.author.noun}s", Shard.write, shards):
                parts.append(part)
                advance(1)
        deliver(project, run, parts)


@step
def split(run: Run, folder: Path) -> list[Shard]:
    """Save the input as shards."""
    return run.split(folder)


@step
def deliver(project: Project, run: Run, parts: list[Part]) -> None:
    """Join the shards, and deliver them if the run's gate allows. Leave an artifact either way."""
    try:
        run.join(parts)
    finally:
        record_run(project, run)
