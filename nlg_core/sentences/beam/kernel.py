"""The compiled beam: sentences grow from the left, a phrase at a time, along attested shapes.

Sentences of one length compete only with those that have met the same constraints, so that one
which has paid for a rare keyword isn't lost to one which has yet to.
"""

from typing import NamedTuple

import numpy as np

from nlg_core.sentences.arrays import Array
from nlg_core.sentences.beam.goal import RIVALRIES, Goal, can_finish, meet, ones, rivalry
from nlg_core.sentences.beam.network import HYPOTHESIS, Network, Row, first_hypothesis
from nlg_core.sentences.beam.phrases import EARLY, VERB
from nlg_core.sentences.beam.shapes import LOOSE
from nlg_core.sentences.beam.splicing import advance, agrees, join
from nlg_core.sentences.compiled import compiled, lean

BINS, BIN_SIZE = 1024, 3
CANDIDATES = 40

# Hypotheses of one length share the bins. Those that have met more needs are ranked this much
# higher for each, or those that put off a dear keyword would crowd them out.
_CREDIT = 4.0
_HASH = 0x2545F4914F6CDD1D


class Beam(NamedTuple):
    """The hypotheses, by their number of tokens, and how hard to prune them."""

    hypotheses: Array
    scores: Array  # with their credit
    best: Array  # by length and rivalry
    finished: Array  # one number: the best score of a whole sentence
    child: Array  # one hypothesis, in the making
    margin: float
    width: int


def find_paths(network: Network, goal: Goal, margin: float, width: int) -> list[Array]:
    """The best sentences that the beam finishes, each as its hypothesis after every phrase."""
    hypotheses = np.empty((goal.tokens[1] + 1, BINS * BIN_SIZE), HYPOTHESIS)
    scores = np.full(hypotheses.shape, -np.inf)
    best = np.full((len(hypotheses), RIVALRIES), -np.inf)
    for row, state in enumerate(network.starts):
        hypotheses[0, row : row + 1] = first_hypothesis(state)
        scores[0, row] = best[0, 0] = 0
    scratch = np.full(1, -np.inf), np.zeros(1, HYPOTHESIS)
    search(network, goal, Beam(hypotheses, scores, best, *scratch, margin, width))
    hypotheses, scores = hypotheses.ravel(), scores.ravel()
    parents, kept = hypotheses["parent"], np.flatnonzero(scores > -np.inf)
    ended = kept[hypotheses["state"][kept] == network.end_state]
    paths = []
    for row in ended[np.argsort(-scores[ended], kind="stable")[:CANDIDATES]].tolist():
        rows = []
        while parents[row] >= 0:
            rows.append(row)
            row = parents[row]
        paths.append(hypotheses[rows[::-1]])
    return paths


@compiled
def search(network: Network, goal: Goal, beam: Beam) -> None:
    """Grow the hypotheses in `beam.hypotheses[0]`, leaving those that end in `end_state`."""
    for position in range(goal.tokens[1]):
        rows = np.flatnonzero(beam.scores[position] > -np.inf)
        lag = np.empty(len(rows))
        for i, row in enumerate(rows):
            now = beam.hypotheses[position, row]
            ended = now.state == network.end_state
            lag[i] = np.inf if ended else beam.best[position, now.rivalry] - now.score
        for i in np.argsort(lag)[: beam.width]:
            if lag[i] <= beam.margin:
                _expand(network, goal, beam, position, rows[i])


@lean
def _expand(network: Network, goal: Goal, beam: Beam, position: int, row: int) -> None:
    """Try every phrase of every slot that the corpus lets follow a hypothesis."""
    now, new = beam.hypotheses[position, row], beam.child[0]
    floor = beam.finished[0] - beam.margin  # a score can only fall
    for slot in range(len(network.firsts) - 1):
        state, shape = network.following[now.state, slot], network.shapes[now.state, slot]
        if state < 0 or now.score + network.shape_weight * shape <= floor:
            continue
        for index in range(network.firsts[slot], network.firsts[slot + 1]):
            node = network.nodes[index]
            if node.once & now.needs or position + node.end - node.start > goal.tokens[1]:
                continue
            if now.score + node.cost <= floor or not agrees(network, now, node):
                continue
            beam.child[0] = now
            new.parent, new.state = position * beam.scores.shape[1] + row, state
            new.shape = shape
            new.score += network.shape_weight * shape + node.cost + join(network, now, node, new)
            if new.score > floor:
                _read(network, goal, beam, position, index)


@lean
def _read(network: Network, goal: Goal, beam: Beam, position: int, index: int) -> None:
    """Check the new phrase's tokens against the constraints, and keep it."""
    new, node = beam.child[0], network.nodes[index]
    end, ended = position + node.end - node.start, new.state == network.end_state
    for place in range(node.start, node.end):
        token = network.tokens[place]
        if token.bits and new.content & token.bits == token.bits:
            return
        if not meet(goal, new, token, position + place - node.start):
            return
        new.content |= token.bits
    if not can_finish(goal, new, end, ended):
        return
    new.rivalry = rivalry(goal, new, _stage(network, new, node))
    if ended or new.score > beam.best[end, new.rivalry] - beam.margin:
        advance(network, new, index)
        _keep(network, beam, end)


@lean
def _stage(network: Network, new: Row, node: Row) -> int:
    """Whether a sentence with a phrase added could end, or what it has yet to pay for."""
    if new.state == network.end_state or network.following[new.state, LOOSE] >= 0:
        return 0
    if node.becomes == VERB:
        return 1
    return 2 if new.early >= 0 or node.becomes == EARLY else 1 if new.verb >= 0 else 3


@lean
def _keep(network: Network, beam: Beam, position: int) -> None:
    """Put the new hypothesis among the best few that are at the same point with the same head."""
    new, scores = beam.child[0], beam.scores[position]
    ended = new.state == network.end_state
    key = ((new.needs * 521 + new.rivalry) * 1021 + new.verb) * 1021 + new.previous
    key = key * 1021 + (new.content if ended else new.state)
    first = worst = (key * _HASH >> 40) % BINS * BIN_SIZE
    for row in range(first, first + BIN_SIZE):
        old = beam.hypotheses[position, row]
        alike = old.content == new.content and old.state == new.state and old.verb == new.verb
        if scores[row] > -np.inf and alike and old.needs == new.needs:
            same_way = old.agreement == new.agreement and old.rivalry == new.rivalry
            if ended or (same_way and old.previous == new.previous):
                worst = row
                break
        if scores[row] < scores[worst]:
            worst = row
    ranked = new.score + _CREDIT * ones(new.needs)
    if ranked > scores[worst]:
        scores[worst] = ranked
        beam.hypotheses[position, worst] = new
        if ended:
            beam.finished[0] = max(beam.finished[0], new.score)
        else:
            beam.best[position, new.rivalry] = max(beam.best[position, new.rivalry], new.score)
