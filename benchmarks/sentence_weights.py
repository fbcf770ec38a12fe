"""Fit the beam's weights to labelled sentences, and show what each feature adds.

    python benchmarks/sentence_weights.py [--write]
    python benchmarks/sentence_weights.py --candidates PROJECT REQUESTS > more.csv

A row of `sentence_labels.csv` is a sentence that the search wrote for a model-written request: its
features, and a model's label: 0 if it makes no sense, 1 if it does but is awkward, 2 if it is
natural. The wording comes from other people's corpora, so it is left out. `--write` saves the fit.
`--candidates` prints more such rows, with their wording, for a file that has some keywords on each
line. Fill in `label` and give the file as `--labels`. A new or changed feature needs new rows.
"""

import argparse
import csv
import json
import sys
from itertools import islice
from pathlib import Path

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit
from scipy.stats import mannwhitneyu

from nlg_core.sentences.beam.features import BASE, FEATURES, WEIGHTS_FILE

LABELS = Path(__file__).with_name("sentence_labels.csv")
CANDIDATES = 5  # for each request
FOLDS = 5
PENALTY = 1.0  # on the squares of the weights
# A word that wasn't asked for may well make sense, so the labels alone would let it in for free.
MOST = {"fillers": -0.5}


def read_labels(paths):
    """The features, the label and the request's number, of each row."""
    rows = []
    for path in paths:
        with path.open(encoding="utf-8", newline="") as file:
            rows += csv.DictReader(file)
    features = np.array([[float(row[name]) for name in FEATURES] for row in rows])
    _, requests = np.unique([row["request"] for row in rows], return_inverse=True)
    return features, np.array([int(row["label"]) for row in rows]), requests


def pairs(labels, requests):
    """The rows of each sentence and of each with a lower label for its request."""
    return np.nonzero((requests[:, None] == requests) & (labels[:, None] > labels))


def fit(features, labels, requests, names=FEATURES):
    """A logistic regression whose weights are zero or less. The base comes last.

    Half of the loss is on whether a sentence makes sense, which makes the score a confidence. The
    other half is on pairs for one request, since those are what the search has to tell apart.
    """
    rows = np.column_stack([features, np.ones(len(features))])
    better, worse = pairs(labels, requests)
    signed = np.vstack([rows * np.where(labels, 1, -1)[:, None], rows[better] - rows[worse]])
    shares = np.repeat([1, len(rows) / len(better)], [len(rows), len(better)])

    def loss(weights):
        margins, costs = signed @ weights, np.append(weights[:-1], 0)
        value = shares @ np.logaddexp(0, -margins) + PENALTY * costs @ costs
        return value, 2 * PENALTY * costs - (shares * expit(-margins)) @ signed

    bounds = [(None, MOST.get(name, 0)) for name in names] + [(None, None)]
    return minimize(loss, np.zeros(len(bounds)), jac=True, bounds=bounds, tol=1e-9).x


def named(weights):
    return dict(zip((*FEATURES, BASE), (weights.round(2) + 0.0).tolist(), strict=True))


def cross_validate(features, labels, requests, names=FEATURES):
    """On requests left out of the fit: the log loss, the share of pairs in order, and the AUC."""
    scores = np.zeros(len(labels))
    for fold in range(FOLDS):
        out = requests % FOLDS == fold
        weights = fit(features[~out], labels[~out], requests[~out], names)
        scores[out] = features[out] @ weights[:-1] + weights[-1]
    better, worse = pairs(labels, requests)
    margins, good, bad = scores[better] - scores[worse], scores[labels > 0], scores[labels == 0]
    area = mannwhitneyu(good, bad).statistic / len(good) / len(bad)
    loss = (
        np.logaddexp(0, -margins).mean() + np.logaddexp(0, scores * np.where(labels, -1, 1)).mean()
    )
    return loss / 2, (margins > 0).mean(), area


def print_candidates(project, requests):
    from nlg_core.sentences.bank import SentenceBank
    from nlg_core.sentences.beam.search import BeamSearch
    from nlg_core.sentences.constraints import constrain
    from nlg_core.sentences.request import BEAM_TOKENS, Request
    from nlg_core.settings.sentences import BeamSettings

    search = BeamSearch(SentenceBank(project / "store/current"), BeamSettings())
    writer = csv.writer(sys.stdout, lineterminator="\n")
    writer.writerow(["sentence", "request", "label", *FEATURES])
    for line in filter(str.strip, requests.read_text(encoding="utf-8").splitlines()):
        wanted = constrain(Request(words=line, tokens=BEAM_TOKENS))
        for draft in islice(search.drafts(wanted, wanted.seed(0)), CANDIDATES):
            values = (round(draft.features[name], 2) for name in FEATURES)
            writer.writerow([" ".join(draft.words), line, "", *values])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--candidates", type=Path, nargs=2, metavar=("PROJECT", "REQUESTS"))
    parser.add_argument("--labels", type=Path, nargs="+", default=[LABELS])
    parser.add_argument("--write", action="store_true")
    arguments = parser.parse_args()
    if arguments.candidates:
        print_candidates(*arguments.candidates)
        return
    features, labels, requests = read_labels(arguments.labels)
    weights = named(fit(features, labels, requests))
    if arguments.write:
        WEIGHTS_FILE.write_text(json.dumps(weights, indent=2) + "\n", encoding="utf-8")
    loss, ordered, area = cross_validate(features, labels, requests)
    sensible = (labels > 0).mean()
    print(f"{len(labels)} sentences, {requests.max() + 1} requests, {sensible:.0%} make sense")
    print(f"Held out: log loss {loss:.4f}, {ordered:.1%} of pairs in order, AUC {area:.3f}")
    print(f"{'Feature':20} Weight  Log loss without it")
    for column, name in enumerate(FEATURES):
        others = [other for other in FEATURES if other != name]
        without, *_ = cross_validate(np.delete(features, column, axis=1), labels, requests, others)
        print(f"{name:20} {weights[name]:6.2f}  {without - loss:+.4f}")


if __name__ == "__main__":
    main()
