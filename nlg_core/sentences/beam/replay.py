"""Go over finished sentences again, to tell their scores' parts and their links."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from nlg_core.sentences.arrays import Array
from nlg_core.sentences.beam import weights
from nlg_core.sentences.beam.network import MOST_TIES, TIE, Network, Route, first_hypothesis
from nlg_core.sentences.beam.problem import Problem
from nlg_core.sentences.beam.splicing import advance, choice, join
from nlg_core.sentences.compiled import compiled
from nlg_core.sentences.ngrams.kenlm_file import Tables
from nlg_core.sentences.ngrams.lookup import log_probability
from nlg_core.sentences.request import MAX_TOKENS


class Replay(NamedTuple):
    """Arrays by sentence and phrase. Past a sentence's end its node is -1, and the rest 0."""

    nodes: Array
    words: Array  # the word model's log probability
    links: Array  # with the costs of splices
    choices: Array
    shapes: Array
    costs: Array
    rewards: Array
    ties: Array  # and by link. One that isn't made has the head -1.

    @property
    def scores(self) -> Array:
        """The search's score of each sentence."""
        return np.asarray(sum(self[1:-1], np.zeros(self.nodes.shape)).sum(axis=1))


def replay(problem: Problem, paths: Sequence[Route]) -> Replay:
    """Score sentences as the beam does."""
    nodes = np.full((len(paths), max(len(path.nodes) for path in paths)), -1)
    for row, path in zip(nodes, paths, strict=True):
        row[: len(path.nodes)] = path.nodes
    ties = np.zeros((*nodes.shape, MOST_TIES), TIE)
    ties["head"] = -1
    found = Replay(nodes, *np.zeros((6, *nodes.shape)), ties)  # type: ignore[call-arg]
    network = problem.network
    starts = np.concatenate([first_hypothesis(path.start, network.begin_word) for path in paths])
    _follow(network, problem.slots, problem.words, starts, found)
    return found


@compiled
def _follow(network: Network, slots: Array, model: Tables, starts: Array, out: Replay) -> None:
    words = np.zeros(2 * MAX_TOKENS, np.int32)
    for row in range(len(starts)):
        now, position, length = starts[row], 0, 2
        words[:2] = network.begin_word
        for step in range((out.nodes[row] >= 0).sum()):
            index, ties = out.nodes[row, step], out.ties[row, step]
            node, slot, before = network.nodes[index], slots[index], length
            for token in network.tokens[node.start : node.end]:
                words[length] = token.word
                length += token.word >= 0
            out.rewards[row, step] = -network.reward[position]
            position += node.end - node.start
            out.rewards[row, step] += network.reward[position]
            out.shapes[row, step] = network.shape_costs[now.state, slot]
            out.choices[row, step], out.costs[row, step] = choice(network, now, node), node.cost
            out.links[row, step] = join(network, now, index, ties) - node.cost
            out.links[row, step] -= out.choices[row, step]
            now.state = network.following[now.state, slot]
            words[length] = network.end_word
            ended = now.state == network.end_state
            out.words[row, step] = log_probability(model, words, before, length + ended)
            out.words[row, step] *= weights.WORDS
            advance(network, now, index)
