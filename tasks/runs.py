"""The steps of a report or sentence run as Prefect tasks: split, write each shard, deliver."""

import os
from functools import partial

from nlg_core.output.destinations import staging_folder
from nlg_core.runs.run import Run
from nlg_core.runs.shards import Shard
from nlg_core.settings.project import Project
from nlg_core.store.disk import draft_folder
from nlg_core.work.progress import Progress
from nlg_tasks.assets import deliver
from nlg_tasks.graph import call, uncached
from nlg_tasks.pool import open_pool, shard_task

split = uncached(Run.split)
_WRITE = {noun: shard_task(f"write_{noun}s", Shard.write) for noun in ("report", "sentence")}


def write_in_shards(project: Project, run: Run, progress: Progress) -> None:
    """Split, write in parallel, and deliver.

    The shards lie in the store, which workers share, or beside the output if that is read-only.
    """
    noun, store = run.author.noun, project.store.path
    scratch = store if os.access(store, os.W_OK) else staging_folder(run.destination)
    with draft_folder(scratch) as folder, open_pool(project) as pool:
        shards, start = call(split, [], run, folder)
        ends = []
        with progress.step(f"write {noun}s", len(shards)) as advance:
            for end in pool.map(_WRITE[noun], Shard.write, shards, lambda _shard: [start]):
                ends.append(end)
                advance(1)
        join = partial(run.join, [part for part, _ in ends])
        deliver(project, run, join, [state for _, state in ends] or [start])
