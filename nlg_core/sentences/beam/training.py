"""The stage that trains LambdaRank to put the real sentence, and what is near it, on top."""

import json
from pathlib import Path

import numpy as np

from nlg_core.sentences.arrays import Array, load
from nlg_core.sentences.beam.features import FEATURES
from nlg_core.sentences.beam.ranker import MODEL, SEARCH_SCALE
from nlg_core.sentences.beam.rehearsal import GRADES

_SENTENCES_FOR_A_QUERY = 700  # which keeps the rehearsal to a small part of the build
_MOST_QUERIES, _FEWEST_QUERIES = 400, 30
_QUERIES_IN_A_SHARD = 100
_TREES = 60


def rehearsal_shares(sentences: int) -> list[list[int]]:
    """How the held-out sentences to rehearse with are divided, if the corpus has enough."""
    queries = min(sentences // _SENTENCES_FOR_A_QUERY, _MOST_QUERIES)
    shards = max(2, -(-queries // _QUERIES_IN_A_SHARD)) * (queries >= _FEWEST_QUERIES)
    return [[start, queries, shards] for start in range(shards)]


def train_ranker(out: Path, rehearsals: list[Path], seed: int) -> None:
    """Write the model, unless there is too little to learn from."""
    parts = list(map(load, rehearsals))
    queries = sum(len(part["sizes"]) for part in parts)
    trained = queries >= _FEWEST_QUERIES
    if trained:
        names = ("features", "grades", "sizes")
        features, grades, sizes = (np.concatenate([part[name] for part in parts]) for name in names)
        (out / "models").mkdir()
        (out / "models" / MODEL).write_text(fit(features, grades, sizes, seed), encoding="utf-8")
    manifest = {"sentences": {"ranker_queries": queries * trained}}
    (out / "manifest.json").write_text(json.dumps(manifest), encoding="utf-8")


def fit(features: Array, grades: Array, sizes: Array, seed: int) -> str:
    """A model's text. `sizes` are the numbers of rows that each query has."""
    import lightgbm

    start = SEARCH_SCALE * features[:, list(FEATURES).index("search_score")]
    data = lightgbm.Dataset(
        features, grades, group=sizes, init_score=start, feature_name=list(FEATURES)
    )
    settings = {
        "objective": "lambdarank",
        "label_gain": list(range(GRADES + 1)),  # linear, so that the top is nearest on average
        "lambdarank_truncation_level": 20,
        "monotone_constraints": list(FEATURES.values()),
        "num_leaves": 8,
        "learning_rate": 0.05,
        "min_data_in_leaf": 500,
        "deterministic": True,
        "force_row_wise": True,
        "num_threads": 1,
        "seed": seed % 2**31,
        "verbosity": -1,
    }
    return lightgbm.train(settings, data, num_boost_round=_TREES).model_to_string()
