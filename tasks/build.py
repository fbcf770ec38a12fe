"""The steps of a build, for our flow or for yours."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from prefect import Task, tags

from nlg_core.banks import build, gate, learning
from nlg_core.banks.build import BuildResult
from nlg_core.banks.pinned import pinned_curation
from nlg_core.ingest.pipeline import Corpus
from nlg_core.settings.project import Project
from nlg_core.store.bank import Bank
from nlg_core.work.progress import Progress, Silent
from nlg_core.work.stages import Stage
from nlg_tasks import assets
from nlg_tasks.graph import Graph, call, uncached
from nlg_tasks.logs import send_logs_to_prefect
from nlg_tasks.pool import ShardTask, open_pool
from nlg_tasks.secrets import load_secret
from nlg_tasks.stages import StageRunner, stage_of

# These run in the flow's own process, which holds the store's lock.
publish_bank = uncached(build.publish_bank)
check_gate = uncached(gate.check_gate)
promote = uncached(build.promote)


class Build:
    """One build of a project. Each step runs its tasks, and returns when they have finished."""

    def __init__(self, project: Project, runner: StageRunner) -> None:
        self._project, self._runner, self._graph = project, runner, runner.graph
        self._records: Path | None = None

    def ingest(self) -> Corpus:
        """Read the corpus into shards."""
        with tags("phrasemill-ingest"):
            corpus = learning.read_corpus(self._project, self._runner, load_secret)
        self._records = corpus.records
        return corpus

    def tag(self, corpus: Corpus) -> list[Path]:
        """Tag each shard."""
        with tags("phrasemill-tag"):
            return learning.tag_corpus(self._project, self._runner, corpus)

    def learn(self, tagged: list[Path]) -> list[Path]:
        """Run the stages of the project's kind, and return the folders to publish."""
        with tags("phrasemill-learn"):
            return learning.learn(
                self._project, self._runner, tagged, self._project.curation, self._records
            )

    def publish(self, corpus: Corpus, learned: Sequence[Path]) -> Bank:
        """Add the bank to the store. It is not in use until it is promoted."""
        with tags("phrasemill-publish"):
            upstream = self._graph.upstream(corpus.summary, learned)
            bank, state = call(publish_bank, upstream, self._project, self._runner, corpus, learned)
            self._graph.makers[bank.path] = state
            assets.record_corpus(self._project, bank, self._graph.upstream(corpus.summary))
        return bank

    def check(self, tagged: list[Path], bank: Bank) -> list[str]:
        """The gate's reasons not to use the bank."""
        with tags("phrasemill-publish"):
            upstream = self._graph.upstream(bank.path)
            return call(check_gate, upstream, self._project, self._runner, tagged, bank)[0]

    def promote(self, bank: Bank, *objections: list[str]) -> BuildResult:
        """Make the bank current unless a check has objected, and leave its asset and artifacts."""
        self._runner.workers.release()
        reasons = [reason for check in objections for reason in check]
        upstream = [*self._graph.upstream(bank.path), *objections]
        with tags("phrasemill-publish"):
            result, state = call(promote, upstream, self._project, self._runner, bank, reasons)
            assets.record_bank(self._project, self._runner, bank, result, [state])
        return result

    def run(self, stage: Stage | ShardTask, /, *inputs: object) -> Path:
        """Run `stage(out, *inputs)` as a task, through the cache, and return `out`."""
        return self._runner.run(self._adopt(stage), *inputs)

    def map(
        self, stage: Stage | ShardTask, shards: Sequence[object], /, *inputs: object
    ) -> list[Path]:
        """Run `stage(out, shard, *inputs)` as a task for each shard."""
        return self._runner.map(self._adopt(stage), shards, *inputs)

    def _adopt(self, stage: Stage | ShardTask) -> Stage:
        if not isinstance(stage, Task):
            return stage
        self._runner.tasks[stage_of(stage)] = stage
        return stage_of(stage)


@contextmanager
def open_build(
    project: Path | str,
    *,
    wait_for: Iterable[object] = (),
    tasks: Iterable[ShardTask] = (),
    progress: Progress | None = None,
) -> Iterator[Build]:
    """Hold a project's store for one build.

    Args:
        project: The folder that holds phrasemill.toml.
        wait_for: Futures or results of the tasks that the build follows.
        tasks: Stages' tasks with other options, to run in place of the usual ones.
        progress: Shows the stages as they run.
    """
    send_logs_to_prefect()
    graph = Graph(wait_for)
    loaded = Project.load(project)
    with loaded.store.lock(), pinned_curation(loaded) as loaded, open_pool(loaded) as pool:
        runner = StageRunner(loaded.store.cache, pool, graph, progress or Silent(), tasks)
        yield Build(loaded, runner)
