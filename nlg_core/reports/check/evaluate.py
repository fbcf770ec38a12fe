"""Evaluate a bank on held-out records, and compare two banks on the same ones."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from nlg_core.corpus.records import Record
from nlg_core.errors import InputError
from nlg_core.reports.check.scores import (
    Case,
    chance_of_no_gain,
    distinct_share,
    similarity,
    unsupported_tokens,
)
from nlg_core.reports.fields.stored import load_records
from nlg_core.reports.sampling import sample
from nlg_core.reports.write.writer import Report, ReportOptions, ReportWriter

SIGNIFICANCE = 0.05
_MOST_CASES = 500  # in a build's own evaluation
_LEAST_DROP = 1.0  # BLEU; with many records a trifling drop is significant too


def held_out(bank: Path) -> list[tuple[Record, str]]:
    """The records, with their texts, that a bank's trial model didn't learn from."""
    references = load_records(bank / "models" / "held_out.parquet")
    keys = list(dict.fromkeys((record.id, record.period) for record, _ in references))
    kept = set(sample(keys, _MOST_CASES))
    return [(record, text) for record, text in references if (record.id, record.period) in kept]


def _cases(references: Iterable[tuple[Record, str]]) -> list[Case]:
    cases: dict[tuple[str, str | None], Case] = {}
    for record, text in references:
        cases.setdefault((record.id, record.period), Case(record, [])).references.append(text)
    return list(cases.values())


def _write(writer: ReportWriter, cases: Sequence[Case], options: ReportOptions) -> list[Report]:
    return list(writer.write((case.record for case in cases), options))


def _prose(reports: Sequence[Report]) -> list[str]:
    """Without headings, as the references are."""
    return [" ".join(text for _, texts in report.sections for text in texts) for report in reports]


def evaluate(
    writer: ReportWriter, references: Iterable[tuple[Record, str]], seed: int = 0
) -> dict[str, Any]:
    """Scores for ranked and for random choice, and the p-value that ranking is no better."""
    cases = _cases(references)
    if not cases:
        raise InputError("There is nothing to evaluate: no record has a text.")
    reports = {
        pick: _write(writer, cases, ReportOptions(pick, seed=seed)) for pick in ("rank", "random")
    }
    return {
        "records": len(cases),
        **{pick: _scores(writer, found, cases) for pick, found in reports.items()},
        "p_value": chance_of_no_gain(
            _prose(reports["rank"]), _prose(reports["random"]), cases, seed
        ),
    }


def _scores(
    writer: ReportWriter, reports: Sequence[Report], cases: Sequence[Case]
) -> dict[str, float]:
    texts = _prose(reports)
    expected = [writer.expected(case.record) for case in cases]
    unsaid = sum(
        len(names if r.status == "failed" else r.unsaid)
        for r, names in zip(reports, expected, strict=True)
    )
    unsupported = sum(
        len(unsupported_tokens(writer.literals(r), case))
        for r, case in zip(reports, cases, strict=True)
    )
    return similarity(texts, cases) | {
        "coverage_pct": round(100 - 100 * unsaid / max(1, sum(map(len, expected))), 2),
        "failed_pct": round(100 * sum(r.status == "failed" for r in reports) / len(reports), 2),
        "unsupported_tokens_pct": round(
            100 * unsupported / max(1, sum(len(t.split()) for t in texts)), 2
        ),
        "distinct_bigrams_pct": distinct_share([text.lower().split() for text in texts]),
        "distinct_plans_pct": round(
            100 * len({tuple(r.templates) for r in reports}) / len(reports), 2
        ),
    }


def compare(
    old: ReportWriter, new: ReportWriter, references: Iterable[tuple[Record, str]], seed: int = 0
) -> dict[str, Any]:
    """Score two banks' trial models, which saw none of the held-out records, on those records."""
    cases = _cases(references)
    if not cases:
        return {"records": 0, "significant_drop": False}
    before, after = (
        _prose(_write(writer.trial(), cases, ReportOptions())) for writer in (old, new)
    )
    scores = {"old": similarity(before, cases), "new": similarity(after, cases)}
    p_value = chance_of_no_gain(before, after, cases, seed)
    dropped = (
        p_value < SIGNIFICANCE and scores["old"]["bleu"] - scores["new"]["bleu"] >= _LEAST_DROP
    )
    return {"records": len(cases), **scores, "p_value": p_value, "significant_drop": dropped}
