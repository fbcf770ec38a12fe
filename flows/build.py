"""The flow that builds a bank."""

from prefect import flow
from pydantic import AwareDatetime

from nlg_flows.parameters import ProjectFolder
from nlg_flows.progress import show_progress
from nlg_tasks.build import open_build
from nlg_tasks.clock import scheduled_time
from nlg_tasks.events import announce_success


@flow(name="phrasemill-build")
def build(project: ProjectFolder, scheduled: AwareDatetime | None = None) -> str:
    """Learn a project's bank, make it current if it passes the gate, and return its version.

    A report bank is learned by: explain -> learn_templates -> learn_checks -> replay_choices ->
    find_concepts -> train_ranker -> curate -> gather_statistics -> write_tables -> keep_history ->
    evaluate_trial -> store_plans.

    A sentence bank is learned by: chunk_shard -> cluster_words -> abstract_shard ->
    merge_templates -> estimate_model -> index_lexemes -> index_frames -> index_templates ->
    merge_counts.

    Args:
        project: The folder that holds phrasemill.toml.
        scheduled: The time that the schedules after this one are for. By default, its own.
    """
    with open_build(project, progress=show_progress()) as steps:
        corpus = steps.ingest()
        tagged = steps.tag(corpus)
        learned = steps.learn(tagged)
        bank = steps.publish(corpus, learned)
        objections = steps.check(tagged, bank)
        result = steps.promote(bank, objections)
    result.raise_if_rejected()
    announce_success(scheduled or scheduled_time())
    return result.version
