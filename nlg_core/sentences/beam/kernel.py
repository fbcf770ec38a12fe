"""The compiled beam: sentences grow from the left, a phrase at a time, along the grammar's arcs.

Sentences of one length compete only with those that have met the same constraints, so that one
which has paid for a rare keyword isn't lost to one which has yet to.
"""

from typing import NamedTuple

import numpy as np

from nlg_core.sentences.arrays import Array
from nlg_core.sentences.beam.goal import Goal, can_finish, meet, ones, rivalry
from nlg_core.sentences.beam.grammar import (
    ANYONE,
    FINITE,
    NOUN,
    ONGOING,
    PAST,
    PRESENT,
    SUBJECT,
    VERB,
)
from nlg_core.sentences.beam.network import AWAITED, Network, Row
from nlg_core.sentences.beam.phrases import ANAPHOR
from nlg_core.sentences.compiled import compiled, lean
from nlg_core.sentences.ngrams.kenlm_file import Tables
from nlg_core.sentences.ngrams.lookup import log_probability

BINS, BIN_SIZE = 2048, 3

_HOPE = 2.0  # the most that a sentence is expected to gain by its end, and by each need to come
_HASH = 0x2545F4914F6CDD1D


class Beam(NamedTuple):
    """The hypotheses, by their number of tokens, and how hard to prune them."""

    hypotheses: Array
    scores: Array
    best: Array  # by length and rivalry
    finished: Array  # the best score of a whole sentence
    stack: Array
    words: Array
    margin: float
    width: int


@compiled
def search(network: Network, goal: Goal, beam: Beam, model: Tables) -> None:
    """Grow the hypothesis in `beam.hypotheses[0, 0]`, leaving those that end in `end_state`."""
    for position in range(goal.tokens[1]):
        scores = beam.scores[position]
        rows = np.flatnonzero(scores > -np.inf)
        lag = np.empty(len(rows))
        for i, row in enumerate(rows):
            lag[i] = beam.best[position, beam.hypotheses[position, row].rivalry] - scores[row]
        for i in np.argsort(lag)[: beam.width]:
            unmet = len(goal.need_after) - ones(beam.hypotheses[position, rows[i]].needs)
            hope = scores[rows[i]] + _HOPE * (unmet + 1)
            if lag[i] <= beam.margin and hope > beam.finished[0]:
                _expand(network, goal, beam, model, position, rows[i])


@lean
def _expand(
    network: Network, goal: Goal, beam: Beam, model: Tables, position: int, row: int
) -> None:
    """Follow every arc from a hypothesis. `stack[0]` is the one in hand, `stack[1]` its child."""
    stack, depth = beam.stack, 3
    stack[2] = beam.hypotheses[position, row]
    stack[2].parent = position * beam.scores.shape[1] + row
    while depth > 2:
        depth -= 1
        stack[0] = stack[depth]
        state = stack[0].state
        for index in range(network.first_arcs[state], network.first_arcs[state + 1]):
            arc = network.arcs[index]
            stack[depth] = stack[0]
            if not _enter(network, arc, stack[depth]):
                continue
            stack[depth].arc = index
            if arc.first < 0:
                stack[depth].score += _tie(network, arc, stack[depth], arc.choice)
                depth += 1
            for offer in range(arc.first, arc.end):
                if _take(network, beam, arc, depth, network.offers[offer]):
                    _read(network, goal, beam, model, position)


@lean
def _enter(network: Network, arc: Row, now: Row) -> bool:
    """Take an arc as far as it doesn't depend on its phrase."""
    if now.mood & arc.needs_flags != arc.needs_flags or now.mood & arc.bars_flags:
        return False
    if arc.new_clause:
        tenses = PAST if now.agreement & ANYONE * PAST else 0
        tenses |= PRESENT if now.agreement & ANYONE * PRESENT else 0
        now.mood &= ~ONGOING
        now.agreement = ANYONE * (tenses if tenses else FINITE)
    now.agreement &= arc.agreement
    now.mood ^= arc.flips_flags
    now.state = arc.target
    now.score += arc.cost
    if arc.closes:
        now.score += network.phrases[now.phrase].closed
    elif arc.opens:
        now.score += network.phrases[now.phrase].open
    return bool(now.agreement != 0)


@lean
def _tie(network: Network, arc: Row, now: Row, entry: int) -> float:
    total = 0.0
    for i in range(arc.tie_count):
        register, relation = arc.ties[i, 0], arc.ties[i, 1]
        other = now.subject if register == SUBJECT else now.verb if register == VERB else now.noun
        relation = now.link if relation == AWAITED else relation
        if arc.ties[i, 2]:
            total += network.affinity[entry, relation, other]
        else:
            total += network.affinity[other, relation, entry]
    return total


@lean
def _take(network: Network, beam: Beam, arc: Row, depth: int, offer: Row) -> bool:
    """Make `stack[1]` the hypothesis with a phrase added, if the grammar allows it."""
    now, phrase = beam.stack[depth], network.phrases[offer.phrase]
    if not now.agreement & offer.agreement or now.content & phrase.content:
        return False
    entry = now.noun if phrase.entry == ANAPHOR else phrase.entry
    if phrase.entry == ANAPHOR and (now.noun == now.subject or now.plural != phrase.plural):
        return False
    relation = now.link if arc.ties[0, 1] == AWAITED else arc.ties[0, 1]
    if phrase.link >= 0 and not phrase.is_preposition and phrase.link != relation:
        return False
    tie = _tie(network, arc, now, entry)
    if tie == -np.inf:
        return False
    beam.stack[1] = now
    new = beam.stack[1]
    new.phrase = offer.phrase
    new.agreement &= offer.agreement
    new.links += tie
    new.score += tie + phrase.cost + (network.repeat_cost if now.linking & phrase.linking else 0.0)
    new.content |= phrase.content
    new.linking |= phrase.linking
    if arc.remembers >> SUBJECT & 1:
        new.subject = entry
    if arc.remembers >> VERB & 1:
        new.verb = entry
    if arc.remembers >> NOUN & 1:
        new.noun, new.plural = entry, phrase.plural
        new.link = relation if arc.tie_count == 1 else now.link
    if phrase.is_preposition:
        new.link = phrase.link
    return True


@lean
def _read(network: Network, goal: Goal, beam: Beam, model: Tables, position: int) -> None:
    """Check the new phrase's tokens against the constraints, score its words, and keep it."""
    new, words = beam.stack[1], beam.words
    phrase = network.phrases[new.phrase]
    end = position + phrase.end - phrase.first
    if end > goal.tokens[1]:
        return
    words[0], words[1], length = new.before, new.last, 2
    for index in range(phrase.first, phrase.end):
        token = network.tokens[index]
        if not meet(goal, new, token, position + index - phrase.first):
            return
        if token.word >= 0:
            words[length] = token.word
            length += 1
    if not can_finish(goal, new, end, new.state == network.end_state):
        return
    new.score += goal.reward[end] - goal.reward[position]
    new.rivalry = rivalry(goal, new)
    floor = beam.best[end, new.rivalry] - beam.margin
    if new.state == network.end_state:
        words[length], floor = network.end_word, -np.inf
        length += 1
    if new.score > floor:
        new.score += log_probability(model, words, 2, length)
        new.before, new.last = words[length - 2], words[length - 1]
        if new.score > floor:
            _keep(network, beam, end)


@lean
def _keep(network: Network, beam: Beam, position: int) -> None:
    """Put the new hypothesis among the best few that are at the same point with the same words."""
    new, scores = beam.stack[1], beam.scores[position]
    key = ((new.needs * 521 + new.rivalry) * 67 + new.state) * 1021 + new.verb
    key = key * 1021 + network.phrases[new.phrase].entry
    first = worst = (key * _HASH >> 40) % BINS * BIN_SIZE
    for row in range(first, first + BIN_SIZE):
        old = beam.hypotheses[position, row]
        alike = old.agreement == new.agreement and old.subject == new.subject
        if scores[row] > -np.inf and alike and old.last == new.last and old.state == new.state:
            worst = row
            break
        if scores[row] < scores[worst]:
            worst = row
    if new.state == network.end_state:
        beam.finished[0] = max(beam.finished[0], new.score)
    if new.score > scores[worst]:
        scores[worst] = new.score
        beam.hypotheses[position, worst] = new
        beam.best[position, new.rivalry] = max(beam.best[position, new.rivalry], new.score)
