"""Fit the beam's weights to labelled sentences, and show what each feature adds.

    python benchmarks/sentence_weights.py [--describe PROJECT] [--write]

`sentence_labels.csv` has model-written requests, sentences that the search wrote for them, a
model's label of whether each makes sense, and its features. After adding a row or changing a
feature, `--describe` computes the features again, from a project's bank. `--write` saves the fit.
"""

import argparse
import csv
import json
from dataclasses import replace
from itertools import groupby
from pathlib import Path

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit
from scipy.stats import mannwhitneyu

from nlg_core.sentences.bank import SentenceBank
from nlg_core.sentences.beam.features import BASE, FEATURES, WEIGHTS_FILE, read_weights
from nlg_core.sentences.beam.goal import make_goal
from nlg_core.sentences.beam.kernel import find_paths
from nlg_core.sentences.beam.search import REACHES, BeamSearch
from nlg_core.sentences.constraints import Need, constrain
from nlg_core.sentences.request import Request
from nlg_core.settings.sentences import BeamSettings

LABELS = Path(__file__).with_name("sentence_labels.csv")
GIVEN = ("words", "sentence", "makes_sense")
FOLDS = 5
PENALTY = 1.0  # on the squares of the weights


def read_labels():
    with LABELS.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def as_arrays(rows):
    """The features, the labels and the request's number, of each row that has features."""
    rows = [row for row in rows if row[FEATURES[0] + "_cost"]]
    features = np.array([[float(row[name + "_cost"]) for name in FEATURES] for row in rows])
    _, requests = np.unique([row["words"] for row in rows], return_inverse=True)
    return features, np.array([int(row["makes_sense"]) for row in rows]), requests


def pairs(labels, requests):
    """The rows of each sentence that makes sense, and of each that doesn't for its request."""
    return np.nonzero((requests[:, None] == requests) & (labels[:, None] > labels))


def fit(features, labels, requests):
    """A logistic regression whose weights are zero or less. The base comes last.

    Half of the loss is on the labels, which makes the score a confidence. The other half is on
    pairs for one request, since those are what the search has to tell apart.
    """
    rows = np.column_stack([features, np.ones(len(features))])
    better, worse = pairs(labels, requests)
    signed = np.vstack([rows * (2 * labels[:, None] - 1), rows[better] - rows[worse]])
    shares = np.repeat([1, len(rows) / len(better)], [len(rows), len(better)])

    def loss(weights):
        margins, costs = signed @ weights, np.append(weights[:-1], 0)
        value = shares @ np.logaddexp(0, -margins) + PENALTY * costs @ costs
        return value, 2 * PENALTY * costs - (shares * expit(-margins)) @ signed

    bounds = [(None, 0)] * features.shape[1] + [(None, None)]
    return minimize(loss, np.zeros(len(bounds)), jac=True, bounds=bounds, tol=1e-12).x


def named(weights):
    return dict(zip((*FEATURES, BASE), (weights.round(3) + 0.0).tolist(), strict=True))


def cross_validate(features, labels, requests):
    """On requests left out of the fit: the log loss of pairs, the share in order, and the AUC."""
    scores = np.zeros(len(labels))
    for fold in range(FOLDS):
        out = requests % FOLDS == fold
        weights = fit(features[~out], labels[~out], requests[~out])
        scores[out] = features[out] @ weights[:-1] + weights[-1]
    better, worse = pairs(labels, requests)
    margins, good, bad = scores[better] - scores[worse], scores[labels == 1], scores[labels == 0]
    area = mannwhitneyu(good, bad).statistic / len(good) / len(bad)
    loss = np.logaddexp(0, -margins).mean() + np.logaddexp(0, scores * (1 - 2 * labels)).mean()
    return loss / 2, (margins > 0).mean(), area


def describe(search, words, sentences):
    """The features of each sentence's best derivation, or None if the search can't write it."""
    request, found = constrain(Request(words=words)), dict.fromkeys(sentences)
    for reach in REACHES[:2]:
        if not all(found.values()) and (lattice := search.lattice(request, 0, reach)):
            found = {text: known or force(lattice, request, text) for text, known in found.items()}
    return found


def force(lattice, request, sentence):
    """Search with every token pinned to the sentence's."""
    wanted, network = sentence.split(), lattice.network
    said = np.array([word.text for offer in lattice.offers for word in offer.phrase.words])
    tokens, nodes = network.tokens.copy(), network.nodes.copy()
    tokens["needs"] = sum((said == word) << place for place, word in enumerate(wanted))
    nodes["once"] = 0
    needs = tuple(Need(word, at=place) for place, word in enumerate(wanted))
    goal = make_goal(replace(request, needs=needs, tokens=(len(wanted),) * 2))
    paths = find_paths(network._replace(tokens=tokens, nodes=nodes), goal, 50.0, 1000)
    return lattice.features(paths[0]) if paths else None


def write_features(project, rows):
    weights = dict.fromkeys(FEATURES, 0.0) | read_weights()
    search = BeamSearch(SentenceBank(project / "store/current"), BeamSettings(), weights)
    table = [[*GIVEN, *(name + "_cost" for name in FEATURES)]]
    for words, group in groupby(rows, lambda row: row["words"]):
        own = list(group)
        found = describe(search, words, [row["sentence"] for row in own])
        for row in own:
            features = found[row["sentence"]]
            cells = [f"{round(features[name], 2) + 0:g}" if features else "" for name in FEATURES]
            table.append([*map(row.get, GIVEN), *cells])
    with LABELS.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, lineterminator="\n").writerows(table)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--describe", type=Path, metavar="PROJECT")
    parser.add_argument("--write", action="store_true")
    arguments = parser.parse_args()
    if arguments.describe:
        write_features(arguments.describe, read_labels())
    features, labels, requests = as_arrays(read_labels())
    weights = named(fit(features, labels, requests))
    if arguments.write:
        WEIGHTS_FILE.write_text(json.dumps(weights, indent=2) + "\n", encoding="utf-8")
    loss, ordered, area = cross_validate(features, labels, requests)
    print(f"{len(labels)} sentences, {requests.max() + 1} requests, {labels.mean():.0%} make sense")
    print(f"Held out: log loss {loss:.4f}, {ordered:.1%} of pairs in order, AUC {area:.3f}")
    print(f"{'Feature':20} Weight  Log loss without it")
    for column, name in enumerate(FEATURES):
        without, *_ = cross_validate(np.delete(features, column, axis=1), labels, requests)
        print(f"{name:20} {weights[name]:6.2f}  {without - loss:+.4f}")


if __name__ == "__main__":
    main()
