"""Whether a new bank may replace the current one."""

import logging
from contextlib import suppress
from pathlib import Path

from nlg_core.banks.figures import figures
from nlg_core.banks.learning import learn
from nlg_core.banks.outline_file import read_outline
from nlg_core.errors import InputError
from nlg_core.settings.project import Project
from nlg_core.store.bank import Bank, DamagedBankError
from nlg_core.store.publish import assemble
from nlg_core.store.runner import LocalRunner

logger = logging.getLogger(__name__)

_ORIGIN = ("corpus_hash", "settings", "seed", "tagger")  # a bank's inputs, curation aside


def check_gate(project: Project, runner: LocalRunner, tagged: list[Path], bank: Bank) -> list[str]:
    """The reasons not to make a bank current."""
    store, gate = project.store, project.settings.gate
    if store.is_settled(bank.version):
        return []
    objections = _below_minimum(bank, gate.minimum) + _breaks_outline(project, bank)
    if gate.compare and bank.kind == "reports" and store.linked():
        try:
            with store.open(kind="reports") as current:
                objections += _drop(project, runner, tagged, current, bank)
        except DamagedBankError:
            logger.warning("The current bank is damaged, so the new one is not compared with it.")
        except InputError as error:
            objections.append(f"It can't be compared with the current bank. {error}")
    return objections


def _breaks_outline(project: Project, bank: Bank) -> list[str]:
    """A rebuild must not stop the runs of an outline that works with the current bank."""

    def fault(path: Path) -> InputError | None:
        from nlg_core.reports.write.writer import ReportWriter

        try:
            ReportWriter(path, project.settings.reports, outline=read_outline(project))
        except InputError as error:
            return error
        return None

    if bank.kind != "reports" or not project.outline.exists() or not (new := fault(bank.path)):
        return []
    with suppress(InputError), project.store.open(kind="reports") as current:
        if not fault(current.path):
            return [f"The outline doesn't fit it. {new}"]
    logger.warning("Reports can't be written until the outline is mended. %s", new)
    return []


def _below_minimum(bank: Bank, minimum: dict[str, float]) -> list[str]:
    found = figures(bank.manifest)
    if unknown := sorted(minimum.keys() - found.keys()):
        raise InputError(
            f"[gate] asks for '{unknown[0]}', which the bank lacks. It has: {', '.join(found)}."
        )
    return [
        f"{name} is {found[name]:g}, below the minimum of {least:g}."
        for name, least in minimum.items()
        if found[name] < least
    ]


def _drop(
    project: Project, runner: LocalRunner, tagged: list[Path], old: Bank, new: Bank
) -> list[str]:
    """Compare two banks under one curation, so that a person's choices never count as a drop."""
    if old.manifest.get("curation") == new.manifest["curation"]:
        return _compare(project, runner, old.path, new.path)
    if not tagged or all(old.manifest.get(key) == new.manifest[key] for key in _ORIGIN):
        return []
    # The old corpus may be gone, so learn the new one again, under the old curation.
    with runner.cache.scratch() as folder:
        curation, stand_in = folder / project.curation.name, folder / new.version
        if (text := old.manifest.get("curation")) is not None:
            curation.write_text(text, encoding="utf-8")
        try:
            learned = learn(
                project, runner, tagged, curation, new.path / "models" / "history.parquet"
            )
        except InputError as error:
            logger.warning("The banks aren't compared: the old curation no longer fits. %s", error)
            return []
        stand_in.mkdir()
        assemble(stand_in, new.version, new.kind, learned, {})
        return _compare(project, runner, old.path, stand_in)


def _compare(project: Project, runner: LocalRunner, old: Path, new: Path) -> list[str]:
    from nlg_core.reports.check.evaluate import compare, held_out
    from nlg_core.reports.write.writer import ReportWriter

    if not (references := held_out(new)):
        return []
    with runner.progress.step("compare with the current bank", 1) as advance:
        before, after = (ReportWriter(bank, project.settings.reports) for bank in (old, new))
        result = compare(before, after, references, project.settings.seed)
        advance(1)
    if not result["significant_drop"]:
        return []
    scores = ", ".join(f"{name} {value:g}" for name, value in figures(result, None).items())
    return [f"It scores significantly below {old.name} on held-out records ({scores})."]
