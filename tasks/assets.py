"""The corpus, the bank and each output as Prefect assets, each linked to what it was made from.

The keys of a corpus and a bank hold its hash, so an old report still leads to the bank that wrote
it. No key is known until a run is under way, which is why these tasks are made as they are needed.
"""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from prefect.assets import Asset, AssetProperties, materialize
from prefect.cache_policies import NO_CACHE

from nlg_core.banks.build import BuildResult
from nlg_core.ingest.sources import parse_source
from nlg_core.runs.run import Run
from nlg_core.settings.project import Project
from nlg_core.store.bank import Bank
from nlg_core.store.hashing import hash_value
from nlg_core.store.runner import LocalRunner
from nlg_tasks import artifacts
from nlg_tasks.graph import call, uncached
from nlg_tasks.names import plain, project_id, project_name

_PATH_CHARACTERS = 400  # a key may have 512


def record_corpus(project: Project, bank: Bank, upstream: list[object]) -> None:
    """Record the corpus that a bank was learned from, if it has one."""

    def record_corpus() -> dict[str, Any]:
        source = parse_source(project.settings.corpus.path or "").place
        return {"source": source, **bank.manifest.get("corpus", {})}

    if corpus := _corpus(project, bank):
        _materialize(record_corpus, corpus, [], upstream)


def record_bank(
    project: Project, runner: LocalRunner, bank: Bank, result: BuildResult, upstream: list[object]
) -> None:
    """Record a bank, with the artifacts of its build and its verdict."""

    def record_bank() -> dict[str, Any]:
        artifacts.record_build(project, runner, bank, result)
        artifacts.record_verdict(project, bank)
        fit = {"fit": verdict["fit"]} if (verdict := bank.manifest.get("verdict")) else {}
        return {"status": result.status, "path": str(bank.path), **fit}

    _materialize(record_bank, _bank(project, bank), _corpus(project, bank), upstream)


def deliver(project: Project, run: Run, finish: Callable[[], None], upstream: list[object]) -> None:
    """Call `finish` in the task that makes a run's output. Leave an artifact either way."""

    def deliver() -> dict[str, Any]:
        try:
            finish()
        finally:
            artifacts.record_run(project, run)
        return {"bank": bank.version, **run.tally.counts()}

    bank = Bank.read(project.store.find(run.manifest["bank"]))
    output = [_file(Path(str(run.destination)))] if run.destination.folder else []
    _materialize(deliver, output, [*_bank(project, bank), *_corpus(project, bank)], upstream)


def _materialize(
    make: Callable[[], dict[str, Any]],
    made: list[Asset],
    sources: list[Asset],
    upstream: list[object],
) -> None:
    """Run a function as a task, and keep what it returns as its assets' metadata."""

    def run() -> None:
        metadata = make()
        for asset in made:
            asset.add_metadata(metadata)

    run.__name__ = run.__qualname__ = make.__name__
    options: dict[str, Any] = {"cache_policy": NO_CACHE, "persist_result": False}
    as_task: Any = (
        materialize(*made, by="phrasemill", asset_deps=[*sources], **options) if made else uncached
    )
    call(as_task(run), upstream)


def _corpus(project: Project, bank: Bank) -> list[Asset]:
    has_corpus = bank.manifest["settings"]["corpus"]["path"]
    return _own(project, "corpus", bank.manifest["corpus_hash"][:10]) if has_corpus else []


def _bank(project: Project, bank: Bank) -> list[Asset]:
    return _own(project, "bank", bank.version)


def _own(project: Project, kind: str, version: str) -> list[Asset]:
    name = AssetProperties(name=f"{project_name(project)} {kind} {version}")
    return [Asset(key=f"phrasemill://{project_id(project)}/{kind}/{version}", properties=name)]


def _file(path: Path) -> Asset:
    """A key can't be percent-encoded, so a path that needs changing is told apart by its hash."""
    place = "/".join(map(plain, str(path).split("/")))[:_PATH_CHARACTERS]
    mark = "" if place == str(path) else f"-{hash_value(str(path))[:8]}"
    return Asset(key=f"file://{place}{mark}", properties=AssetProperties(name=path.name))
