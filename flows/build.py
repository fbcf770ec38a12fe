"""The flow that builds a bank."""

from prefect import flow

from nlg_core.banks.build import learn, read_corpus, tag_corpus
from nlg_core.banks.pinned import pinned_curation
from nlg_core.settings.project import Project
from nlg_flows.progress import show_progress
from nlg_tasks.artifacts import record_build
from nlg_tasks.events import announce_success
from nlg_tasks.pool import open_pool
from nlg_tasks.secrets import load_secret
from nlg_tasks.stages import TaskRunner, check_gate, promote, publish_bank


@flow(name="phrasemill-build")
def build(project: str) -> str:
    """Learn a project's bank, make it current if it passes the gate, and return its version.

    Args:
        project: The folder that holds phrasemill.toml.
    """
    loaded = Project.load(project)
    with loaded.store.lock(), pinned_curation(loaded) as loaded:
        with open_pool(loaded) as pool:
            runner = TaskRunner(loaded.store.cache, pool, show_progress())
            corpus = read_corpus(loaded, runner, load_secret)
            tagged = tag_corpus(loaded, runner, corpus)
            learned = learn(loaded, runner, tagged, loaded.curation)
            bank = publish_bank(loaded, runner, corpus, learned)
            objections = check_gate(loaded, runner, tagged, bank)
        result = promote(loaded.store, runner, bank, objections)
        record_build(loaded, runner, bank, result)
    result.raise_if_rejected()
    announce_success()
    return result.version
