"""From tagged shards to the folders of a report bank."""

from pathlib import Path

from nlg_core.reports.bank_tables import write_tables
from nlg_core.reports.curation.model import read_curation
from nlg_core.reports.curation.stage import curate
from nlg_core.reports.evaluate import evaluate_trial
from nlg_core.reports.explain.stage import explain
from nlg_core.reports.learn import learn_templates
from nlg_core.reports.ranker.stages import find_concepts, gather_statistics, train_ranker
from nlg_core.settings.reports import ReportSettings
from nlg_core.work.stages import Runner


def learn(
    runner: Runner, tagged: list[Path], settings: ReportSettings, seed: int, curation: Path | None
) -> list[Path]:
    """Learn two models side by side: the bank's, and a trial without the held-out records.

    The ranker is trained on the trial and serves both. The trial is what a build evaluates.
    """
    explained = runner.map(explain, [False, True], tagged, settings)
    extracted = runner.map(learn_templates, explained, settings)
    chosen = runner.map(find_concepts, extracted, seed)
    if curation:
        both = [list(folders) for folders in zip(extracted, chosen, strict=True)]
        extracted = chosen = runner.map(curate, both, read_curation(curation), settings)
    models = [list(model) for model in zip(("reports", "trial"), extracted, chosen, strict=True)]
    whole, trial = runner.map(gather_statistics, models)
    ranker = runner.run(train_ranker, extracted[1], chosen[1], seed)
    tables = runner.run(write_tables, extracted[0], chosen[0], extracted[1])
    evaluation = runner.run(evaluate_trial, trial, ranker, tables, settings, seed)
    return [whole, trial, ranker, tables, evaluation]
