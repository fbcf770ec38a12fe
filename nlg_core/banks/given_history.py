"""Build from a table in memory, which is kept as a file so that it is cached like any corpus."""

from dataclasses import replace
from pathlib import Path

import pyarrow as pa

from nlg_core.banks.scaffold import start_project
from nlg_core.errors import InputError
from nlg_core.ingest.cells.names import field_name
from nlg_core.ingest.pipeline import preview
from nlg_core.ingest.sources import ArrowStream
from nlg_core.ingest.tables.columnar import open_stream
from nlg_core.settings.corpus import CorpusSettings
from nlg_core.settings.project import Kind, Project
from nlg_core.store.disk import draft_folder, writing_in
from nlg_core.store.locate import PROJECT_FILE

HISTORY = "history.arrows"


def project_with_history(
    folder: Path, history: ArrowStream, kind: Kind | None, columns: dict[str, str]
) -> Project:
    """The folder's project with this table as its corpus. One is started if there is none."""
    if not isinstance(history, ArrowStream):
        raise InputError(
            f"history is a {type(history).__name__}. Give a table of PyArrow, Polars or pandas, "
            "or a DuckDB relation; name a file with `path` under [corpus]."
        )
    if kind not in (None, "reports", "sentences"):
        raise InputError(f"kind must be 'reports' or 'sentences', not {kind!r}.")
    if exists := (folder / PROJECT_FILE).exists():
        corpus = _agreed_corpus(Project.load(folder), kind, columns)
    else:
        corpus = CorpusSettings.model_validate({"path": HISTORY, **columns})
    _save(history, folder, corpus)
    if not exists:
        start_project(folder, kind or "reports", corpus, None, folder)
    project = Project.load(folder)
    corpus = project.settings.corpus.model_copy(update={"path": HISTORY})
    return replace(project, settings=project.settings.model_copy(update={"corpus": corpus}))


def _agreed_corpus(project: Project, kind: Kind | None, columns: dict[str, str]) -> CorpusSettings:
    if kind:
        project.require(kind)
    for key, name in columns.items():
        own = getattr(project.settings.corpus, key) or ("id" if key == "id" else "")
        if field_name(own) != field_name(name):
            raise InputError(
                f"{key}={name!r} is not what {project.root / PROJECT_FILE} has. "
                f"Set `{key}` under [corpus] there, or build in another folder."
            )
    return project.settings.corpus


def _save(history: ArrowStream, folder: Path, corpus: CorpusSettings) -> None:
    """A table that can't be used leaves the one before it in place."""
    with writing_in(folder):
        folder.mkdir(parents=True, exist_ok=True)
    with draft_folder(folder) as draft:
        with (
            open_stream(history) as reader,
            pa.ipc.new_stream(str(draft / HISTORY), reader.schema) as writer,
        ):
            for batch in reader:
                writer.write_batch(batch)
        preview(corpus.model_copy(update={"path": str(draft / HISTORY)}), folder, limit=1)
        (draft / HISTORY).replace(folder / HISTORY)
