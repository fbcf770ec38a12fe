"""The compiled beam: sentences grow from the left, a phrase at a time, along attested shapes.

Sentences of one length compete only with those that have met the same constraints, so that one
which has paid for a rare keyword isn't lost to one which has yet to.
"""

from typing import NamedTuple

import numpy as np

from nlg_core.sentences.arrays import Array
from nlg_core.sentences.beam import weights
from nlg_core.sentences.beam.goal import RIVALRIES, Goal, can_finish, meet, rivalry
from nlg_core.sentences.beam.network import (
    HYPOTHESIS,
    MOST_TIES,
    TIE,
    Network,
    Route,
    Row,
    first_hypothesis,
)
from nlg_core.sentences.beam.phrases import EARLY, VERB
from nlg_core.sentences.beam.shapes import LOOSE
from nlg_core.sentences.beam.splicing import advance, agrees, governor, join
from nlg_core.sentences.compiled import compiled, lean
from nlg_core.sentences.ngrams.kenlm_file import Tables
from nlg_core.sentences.ngrams.lookup import log_probability
from nlg_core.sentences.request import MAX_TOKENS

BINS, BIN_SIZE = 1024, 3
CANDIDATES = 120

_CONTEXT_GAIN = 2.5  # the most that a phrase's words are expected to gain by those before them
_HASH = 0x2545F4914F6CDD1D


class Beam(NamedTuple):
    """The hypotheses, by their number of tokens, and how hard to prune them."""

    hypotheses: Array
    scores: Array
    best: Array  # by length and rivalry
    child: Array  # one hypothesis, in the making
    ties: Array
    words: Array
    margin: float
    width: int


def find_paths(
    network: Network, goal: Goal, model: Tables, starts: list[int], margin: float, width: int
) -> list[Route]:
    """The best sentences that the beam finishes, from any of the states `starts`."""
    hypotheses = np.empty((goal.tokens[1] + 1, BINS * BIN_SIZE), HYPOTHESIS)
    scores = np.full(hypotheses.shape, -np.inf)
    best = np.full((len(hypotheses), RIVALRIES), -np.inf)
    for row, state in enumerate(starts):
        hypotheses[0, row : row + 1] = first_hypothesis(state, network.begin_word)
        scores[0, row] = best[0, 0] = 0
    scratch = np.zeros(1, HYPOTHESIS), np.zeros(MOST_TIES, TIE), np.zeros(2 * MAX_TOKENS, np.int32)
    search(network, goal, Beam(hypotheses, scores, best, *scratch, margin, width), model)
    states, parents, nodes = (hypotheses[name].ravel() for name in ("state", "parent", "node"))
    ended = np.flatnonzero((scores.ravel() > -np.inf) & (states == network.end_state))
    paths = []
    for row in ended[np.argsort(-scores.ravel()[ended], kind="stable")[:CANDIDATES]].tolist():
        path = []
        while parents[row] >= 0:
            path.append(int(nodes[row]))
            row = parents[row]
        paths.append(Route(int(states[row]), path[::-1]))
    return paths


@compiled
def search(network: Network, goal: Goal, beam: Beam, model: Tables) -> None:
    """Grow the hypotheses in `beam.hypotheses[0]`, leaving those that end in `end_state`."""
    for node in network.nodes:
        ids = network.tokens[node.start : node.end]["word"]
        ids = ids[ids >= 0]
        node.hope = weights.WORDS * min(
            log_probability(model, ids, 0, len(ids)) + _CONTEXT_GAIN, 0.0
        )
    for position in range(goal.tokens[1]):
        scores = beam.scores[position]
        rows = np.flatnonzero(scores > -np.inf)
        lag = np.empty(len(rows))
        for i, row in enumerate(rows):
            now = beam.hypotheses[position, row]
            ended = now.state == network.end_state
            lag[i] = np.inf if ended else beam.best[position, now.rivalry] - scores[row]
        for i in np.argsort(lag)[: beam.width]:
            if lag[i] <= beam.margin:
                _expand(network, goal, beam, model, position, rows[i])


@lean
def _expand(
    network: Network, goal: Goal, beam: Beam, model: Tables, position: int, row: int
) -> None:
    """Try every phrase of every slot that the corpus lets follow a hypothesis."""
    now = beam.hypotheses[position, row]
    for slot in range(len(network.firsts) - 1):
        state = network.following[now.state, slot]
        if state < 0 or network.firsts[slot] == network.firsts[slot + 1]:
            continue
        head = governor(network, now, network.nodes[network.firsts[slot]])
        for index in range(network.firsts[slot], network.firsts[slot + 1]):
            node = network.nodes[index]
            if node.once & now.needs:
                continue
            spliced = head >= 0 and node.column >= 0 and node.above != head
            if spliced and network.foreign[head, node.column] == -np.inf:
                continue
            if position + node.end - node.start > goal.tokens[1] or not agrees(network, now, node):
                continue
            score = join(network, now, index, beam.ties) + network.shape_costs[now.state, slot]
            if score > -np.inf:
                beam.child[0] = now
                new = beam.child[0]
                new.parent, new.state = position * beam.scores.shape[1] + row, state
                new.score += score + network.reward[position + node.end - node.start]
                new.score -= network.reward[position]
                _read(network, goal, beam, model, position, index)


@lean
def _read(
    network: Network, goal: Goal, beam: Beam, model: Tables, position: int, index: int
) -> None:
    """Check the new phrase's tokens against the constraints, score its words, and keep it."""
    new, words, node = beam.child[0], beam.words, network.nodes[index]
    end, ended = position + node.end - node.start, new.state == network.end_state
    words[0], words[1], length = new.before, new.last, 2
    for place in range(node.start, node.end):
        token = network.tokens[place]
        if token.bits and new.content & token.bits == token.bits:
            return
        if not meet(goal, new, token, position + place - node.start):
            return
        new.content |= token.bits
        if token.word >= 0:
            words[length] = token.word
            length += 1
    if not can_finish(goal, new, end, ended):
        return
    new.rivalry = rivalry(goal, new, _stage(network, new, node))
    floor = beam.best[end, new.rivalry] - beam.margin
    if ended:
        words[length], floor = network.end_word, -np.inf
        length += 1
    if new.score + node.hope > floor:
        new.score += weights.WORDS * log_probability(model, words, 2, length)
        new.before, new.last = words[length - 2], words[length - 1]
        if new.score > floor:
            advance(network, new, index)
            new.linking |= node.linking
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
    if new.score > scores[worst]:
        scores[worst] = new.score
        beam.hypotheses[position, worst] = new
        if not ended:
            beam.best[position, new.rivalry] = max(beam.best[position, new.rivalry], new.score)
