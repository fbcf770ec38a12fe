"""Train LambdaRank to order candidates by their edit distance to what the writer really put."""

from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

import numpy as np
from rapidfuzz.distance import Levenshtein

from nlg_core.reports.learn.bind.corpus import draw
from nlg_core.reports.learn.rank.gather import Gatherer
from nlg_core.reports.write.plan.catalogue import Catalogue
from nlg_core.reports.write.plan.choices import Choices, State, Step
from nlg_core.reports.write.ranker.features import FEATURES, describe
from nlg_core.reports.write.ranker.statistics import Floats, Integers
from nlg_core.work.ranking import cap_query

_FOLDS = 5
_MOST_QUERIES = 4000
_FEWEST_QUERIES = 40
_GRADES = 10

Query = tuple[Floats, Integers]


def train(gatherer: Gatherer, seed: int, path: Path) -> int:
    """Write the model, unless there is too little to learn from. Returns the number of queries."""
    queries = _queries(gatherer)
    if len(queries) < _FEWEST_QUERIES:
        return len(queries)
    import lightgbm

    data = lightgbm.Dataset(
        np.concatenate([rows for rows, _ in queries]),
        np.concatenate([grades for _, grades in queries]),
        group=[len(grades) for _, grades in queries],
        feature_name=list(FEATURES),
    )
    settings = {
        "objective": "lambdarank",
        "label_gain": list(range(_GRADES + 1)),  # linear, so that the top is closest on average
        "lambdarank_truncation_level": 15,
        "monotone_constraints": list(FEATURES.values()),
        "num_leaves": 12,
        "learning_rate": 0.12,
        "min_data_in_leaf": 20,
        "deterministic": True,
        "force_row_wise": True,
        "num_threads": 1,
        "seed": seed % 2**31,
        "verbosity": -1,
    }
    lightgbm.train(settings, data, num_boost_round=60).save_model(path)
    return len(queries)


def _queries(gatherer: Gatherer) -> list[Query]:
    """A text's own record is left out of the statistics, or the model learns to look it up."""
    folds = np.array([int(draw("fold " + text.record.id) * _FOLDS) for text in gatherer.texts])
    columns = ["text", "section", "item", "template_id", "stands_for"]
    rows = [row for row in gatherer.uses.select(columns).to_pylist() if row["stands_for"]]
    sections = {section.heading: section for section in gatherer.inventory.style.sections}
    queries: list[Query] = []
    for fold in np.unique(folds):
        if len(queries) >= _MOST_QUERIES / 2:
            break
        catalogue = Catalogue(gatherer.inventory, gatherer.gather(folds != fold)[0])
        own = [row for row in rows if folds[row["text"]] == fold]
        every = len(own) // _MOST_QUERIES + 1
        for number, ((text, heading), uses) in enumerate(
            groupby(own, lambda r: (r["text"], r["section"]))
        ):
            if number % every == 0:
                signature = gatherer.signatures[text]
                views = {item[1]: view for view, (item, _) in enumerate(signature) if item}
                steps = [
                    (Step(gatherer.index[u["template_id"]], views.get(u["item"], 0)), u["item"])
                    for u in uses
                ]
                queries += _text_queries(
                    gatherer, Choices(catalogue, signature, sections[heading]), steps
                )
    return queries


def _text_queries(
    gatherer: Gatherer, choices: Choices, steps: list[tuple[Step, int | None]]
) -> Iterator[Query]:
    state, tokens = State(), gatherer.tokens
    for step, item in steps:
        if options := choices.following(state):
            candidates = [(t, option) for option in options for t in option.group.templates]
            templates, rows = [t for t, _ in candidates], describe(choices, state, candidates)
            likeness = [
                Levenshtein.normalized_similarity(tokens[t], tokens[step.template])
                for t in templates
            ]
            grades = np.rint(np.array(likeness) * _GRADES).astype(np.int64)
            if grades.min() < grades.max():
                yield cap_query(rows, grades)
        said = state.said | choices.catalogue.kind(step.template, item or 0).says
        state = State((*state.steps, step), said)
