"""The steps of a build. `build_bank` takes them in this process; the flow makes tasks of them."""

import json
import logging
import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from nlg_core.banks.gate import check_gate
from nlg_core.banks.learning import learn, read_corpus, tag_corpus
from nlg_core.banks.pinned import pinned_curation
from nlg_core.banks.verdicts import summary_of
from nlg_core.errors import PhrasemillError
from nlg_core.ingest.pipeline import Corpus
from nlg_core.ingest.sources import Secrets
from nlg_core.settings.project import Project
from nlg_core.store.bank import Bank
from nlg_core.store.hashing import hash_value
from nlg_core.store.publish import publish
from nlg_core.store.runner import LocalRunner
from nlg_core.tag.models import describe

logger = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class BuildResult:
    """What a build came to."""

    version: str
    """The bank that the project's inputs give."""
    status: Literal["published", "unchanged", "rejected"]
    previous: str | None
    """The bank that was current before."""
    objections: tuple[str, ...] = ()
    """Why the gate rejected the bank."""

    def raise_if_rejected(self) -> None:
        if self.status == "rejected":
            reasons = "".join(f"\n  {reason}" for reason in self.objections)
            raise PhrasemillError(
                f"Bank {self.version} failed the gate, so it is not in use:{reasons}\n"
                f"To use it all the same: `phrasemill banks use {self.version}`."
            )


def build_bank(
    project: Project, runner: LocalRunner, secrets: Secrets | None = None
) -> BuildResult:
    """Build the project's bank, and make it current if it passes the gate."""
    with project.store.lock(), pinned_curation(project) as project:
        corpus = read_corpus(project, runner, secrets)
        tagged = tag_corpus(project, runner, corpus)
        learned = learn(project, runner, tagged, project.curation, corpus.records)
        bank = publish_bank(project, runner, corpus, learned)
        objections = check_gate(project, runner, tagged, bank)
        return promote(project, runner, bank, objections)


def publish_bank(
    project: Project, runner: LocalRunner, corpus: Corpus, learned: Sequence[Path]
) -> Bank:
    """Add the learned bank to the store, with how it was made."""
    settings = project.settings
    made = {
        "seed": settings.seed,
        "settings": settings.model_dump(mode="json", include={"corpus", "tagger", settings.kind}),
        "tagger": describe(settings.tagger, project.root) if corpus.shards else None,
        "corpus_hash": hash_value(runner.cache.describe(corpus.shards)),
    }
    curated = settings.kind == "reports" and project.curation.is_file()
    curation = project.curation.read_text(encoding="utf-8-sig") if curated else None
    recipe = made | {"curation": curation, "dropped": runner.drops()}
    files = runner.cache.user_files.items()
    inputs = {os.path.relpath(path, project.root): digest for path, digest in sorted(files)}
    with runner.progress.step("publish", 1) as advance:
        bank = publish(
            project.store, settings.kind, [corpus.summary, *learned], recipe, {"inputs": inputs}
        )
        advance(1)
    return bank


def promote(
    project: Project, runner: LocalRunner, bank: Bank, objections: list[str]
) -> BuildResult:
    """Make a bank current if it is new and the gate has no objection."""
    store, outlined = project.store, project.settings.kind == "reports" and project.outline.exists()
    previous = store.linked()
    (store.cache / "used.json").write_text(json.dumps([job.entry.name for job in runner.jobs]))
    if store.is_settled(bank.version):
        store.link(bank.version, "built")
        kept = "" if previous == bank.version else f", and {previous} stays in use as chosen"
        logger.info("Nothing changed: the bank is still %s%s.", bank.version, kept)
        return BuildResult(bank.version, "unchanged", previous)
    empty = outlined and not bank.manifest["tables"].get("templates")  # as an outline alone has
    for warning in () if empty else bank.manifest["warnings"]:
        logger.warning("%s", warning)
    if objections:
        return BuildResult(bank.version, "rejected", previous, tuple(objections))
    store.link(bank.version)
    store.link(bank.version, "built")
    templates = bank.manifest["tables"].get("templates", 0)
    held = bank.manifest.get("templates", {}).get("held_back", 0)
    counts = f"{templates - held:,} templates" + f", and {held:,} held back" * bool(held)
    logger.info("Published bank %s, with %s.", bank.version, counts)
    if outlined:
        logger.info("%s decides what is said. `phrasemill check` tests it.", project.outline.name)
    elif verdict := bank.manifest.get("verdict"):
        logger.info("%s", "\n".join(summary_of(verdict)))
    return BuildResult(bank.version, "published", previous)
