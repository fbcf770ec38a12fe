"""From tagged shards to the folders of a report bank."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from nlg_core.reports.check.backtest.choices import replay_choices
from nlg_core.reports.check.backtest.history import keep_history
from nlg_core.reports.check.backtest.stage import evaluate_trial
from nlg_core.reports.check.verify.stage import learn_checks
from nlg_core.reports.curation.model import read_curation
from nlg_core.reports.curation.stage import curate
from nlg_core.reports.learn.bank_tables import write_tables
from nlg_core.reports.learn.bind.stage import explain
from nlg_core.reports.learn.plans import store_plans
from nlg_core.reports.learn.rank.stages import find_concepts, gather_statistics, train_ranker
from nlg_core.reports.learn.stage import learn_templates
from nlg_core.reports.reasons import require_special
from nlg_core.settings.reports import ReportSettings
from nlg_core.tag import entailment_files
from nlg_core.work.stages import Runner, Stage

_FEW_SHARDS = 8  # up to here, starting workers takes longer than the stages that a curation reruns
_AFTER_EXPLAINING = ("wording", "sections", "checks_off", "previous", "dismissed")


def learn(
    runner: Runner,
    tagged: list[Path],
    settings: ReportSettings,
    seed: int,
    curation: Path | None,
    records: Path | None,
) -> list[Path]:
    """Learn two models side by side: the bank's, and a trial without the held-out records.

    The ranker is trained on the trial and serves both. It comes before curation, so a decision on
    one template doesn't reorder the others. The trial is what a build evaluates.
    """
    require_special(settings.checks_off)
    explained = runner.map(
        explain, [False, True], tagged, _without(settings, *_AFTER_EXPLAINING), records
    )
    judge = entailment_files.state() if tagged else "", runner.memo("entailment")
    extracted = runner.map(
        learn_templates, explained, _without(settings, "previous", "dismissed"), *judge
    )
    checks = runner.run(learn_checks, explained[0], extracted[0])
    extracted[0] = runner.run(replay_choices, *extracted)
    chosen = runner.map(find_concepts, extracted, seed)
    ranker = runner.run(train_ranker, extracted[1], chosen[1], seed)
    each = runner.map if len(tagged) > _FEW_SHARDS else partial(_in_turn, runner)
    if curation:
        both = [list(folders) for folders in zip(extracted, chosen, strict=True)]
        extracted = chosen = each(curate, both, read_curation(curation), settings)
    models = [list(model) for model in zip(("reports", "trial"), extracted, chosen, strict=True)]
    whole, trial = each(gather_statistics, models)
    tables = runner.run(write_tables, extracted[0], chosen[0], extracted[1])
    history = runner.run(keep_history, explained[0])
    parts, own = [whole, trial, ranker, tables, history], [extracted[0], chosen[0]]
    evaluation = runner.run(evaluate_trial, parts, own, settings, seed)
    plans = runner.run(store_plans, whole, ranker, extracted[0])
    return [whole, trial, ranker, plans, tables, history, checks, evaluation]


def _in_turn(runner: Runner, stage: Stage, models: Sequence[object], *inputs: object) -> list[Path]:
    return [runner.run(stage, model, *inputs) for model in models]


def _without(settings: ReportSettings, *unread: str) -> ReportSettings:
    """A stage's inputs are its cache key, so a setting that it doesn't read is left out."""
    usual = ReportSettings()
    return settings.model_copy(update={name: getattr(usual, name) for name in unread})
