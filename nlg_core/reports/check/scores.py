"""Measure reports against what people wrote for the same records."""

import random
import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from sacrebleu.metrics.bleu import BLEU
from sacrebleu.metrics.chrf import CHRF

from nlg_core.corpus.records import Record

_RESAMPLES = 1000
_MARKED = re.compile(r"\d[\d,.]*\d|\d|(?<=[a-z,;] )[A-Z]\w+")


class Case(NamedTuple):
    """A held-out record with its texts."""

    record: Record
    references: list[str]


def _columns(cases: Sequence[Case]) -> list[list[str | None]]:
    width = max(len(case.references) for case in cases)
    return [
        [c.references[n] if n < len(c.references) else None for c in cases] for n in range(width)
    ]


def similarity(texts: Sequence[str], cases: Sequence[Case]) -> dict[str, float]:
    """Corpus BLEU and chrF, without regard to case."""
    metrics = {"bleu": BLEU(lowercase=True, force=True), "chrf": CHRF(lowercase=True)}
    columns = _columns(cases)
    return {name: round(m.corpus_score(texts, columns).score, 2) for name, m in metrics.items()}  # type: ignore[arg-type]


def chance_of_no_gain(
    better: Sequence[str], worse: Sequence[str], cases: Sequence[Case], seed: int
) -> float:
    """The p-value of a paired bootstrap test that the first texts have the higher corpus BLEU."""
    metric, chance = BLEU(lowercase=True, force=True, effective_order=True), random.Random(seed)
    draws = np.array(
        [
            np.bincount(chance.choices(range(len(cases)), k=len(cases)), minlength=len(cases))
            for _ in range(_RESAMPLES)
        ]
    )
    scores = []
    for texts in (better, worse):
        parts = (
            metric.sentence_score(text, case.references)
            for text, case in zip(texts, cases, strict=True)
        )
        totals = draws @ np.array([[s.sys_len, s.ref_len, *s.counts, *s.totals] for s in parts])
        scores.append(
            [BLEU.compute_bleu(t[2:6], t[6:], t[0], t[1], "exp").score for t in totals.tolist()]
        )
    return round(
        (1 + int(np.sum(np.array(scores[0]) <= np.array(scores[1])))) / (_RESAMPLES + 1), 4
    )


def unsupported_tokens(literals: Sequence[str], case: Case) -> list[str]:
    """The numbers and names in a report's literal text that neither its record nor a writer had."""
    known = " ".join([*case.record.fields, str(case.record.fields), *case.references]).lower()
    return [
        token for text in literals for token in _MARKED.findall(text) if token.lower() not in known
    ]


def distinct_share(sequences: Sequence[Sequence[str]]) -> float:
    """The percentage of distinct pairs among all neighbouring words."""
    pairs = [pair for words in sequences for pair in pairwise(words)]
    return round(100 * len(set(pairs)) / max(1, len(pairs)), 2)
