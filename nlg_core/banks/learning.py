"""From a project's corpus to the folders that make its bank: ingest, tag and learn."""

from pathlib import Path

from nlg_core.errors import InputError
from nlg_core.ingest.pipeline import Corpus, ingest
from nlg_core.ingest.sources import Secrets
from nlg_core.settings.project import Project
from nlg_core.store.runner import LocalRunner
from nlg_core.tag.pipeline import tag


def read_corpus(project: Project, runner: LocalRunner, secrets: Secrets | None = None) -> Corpus:
    settings = project.settings
    written = settings.kind == "reports" and (
        project.curation.is_file() or project.outline.is_file()
    )
    if not settings.corpus.path and not written:
        other = f", or write {project.outline.name}" * (settings.kind == "reports")
        raise InputError(f"There is nothing to learn from. Set `path` under [corpus]{other}.")
    return ingest(runner, settings.corpus, project.root, secrets=secrets)


def tag_corpus(project: Project, runner: LocalRunner, corpus: Corpus) -> list[Path]:
    if not corpus.shards:
        return []
    tagged = tag(runner, corpus.shards, project.settings.tagger, project.root)
    runner.workers.release()  # each holds a tagger, of 600 MB or more, that no later stage needs
    return tagged


def learn(
    project: Project, runner: LocalRunner, tagged: list[Path], curation: Path, records: Path | None
) -> list[Path]:
    """Run the stages of the project's kind, importing only those. `records` is as in `Corpus`."""
    settings = project.settings
    if settings.kind == "sentences":
        from nlg_core.sentences import pipeline as sentences

        return sentences.learn(runner, tagged, settings.sentences, settings.seed, project.root)
    from nlg_core.reports import pipeline as reports

    curated = curation if curation.is_file() else None
    return reports.learn(runner, tagged, settings.reports, settings.seed, curated, records)
