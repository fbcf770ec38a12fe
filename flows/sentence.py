"""The flow that writes a batch of sentences."""

from pathlib import Path
from typing import Literal

from prefect import flow
from pydantic import AwareDatetime

from nlg_core.runs.sentences import open_sentence_run
from nlg_core.sentences.writer import SentenceOptions
from nlg_core.settings.project import Project
from nlg_flows.parameters import ProjectFolder
from nlg_flows.progress import show_progress
from nlg_tasks.clock import scheduled_time
from nlg_tasks.events import announce_success
from nlg_tasks.logs import send_logs_to_prefect
from nlg_tasks.runs import write_in_shards


@flow(name="phrasemill-sentence")
def sentence(
    project: ProjectFolder,
    batch: str,
    out: str | None = None,
    bank: str | None = None,
    search: Literal["beam", "evolve"] = "beam",
    top: int = 1,
    seed: int = 0,
    trace: bool = False,
    base: str | None = None,
    scheduled: AwareDatetime | None = None,
) -> dict[str, int]:
    """Write sentences for each request, and return the rows' counts. A failed row fails the run.

    Args:
        project: The folder that holds phrasemill.toml.
        batch: A JSON Lines file of requests.
        out: The output path. It and the batch's path may have {date}.
        bank: A version to use in place of the current bank.
        search: The search to use.
        top: How many sentences to write for each request.
        seed: Seeds the search.
        trace: Give each sentence's chunks, sources and scores.
        base: The folder that relative paths start from. By default, the project's.
        scheduled: The time that the run is for. By default, its deployment's scheduled time.
    """
    send_logs_to_prefect()
    loaded, when = Project.load(project), scheduled or scheduled_time()
    options = SentenceOptions(search=search, top=top, seed=seed, trace=trace)
    start = Path(base or loaded.root)
    with open_sentence_run(loaded, batch, out, options, base=start, version=bank, when=when) as run:
        write_in_shards(loaded, run, show_progress())
    run.raise_for_failures()
    announce_success(when)
    return run.tally.counts()
