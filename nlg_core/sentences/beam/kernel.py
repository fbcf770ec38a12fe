"""The compiled beam: sentences grow from the left, a phrase at a time, along the grammar's arcs.

Sentences of one length compete only with those that have met the same constraints, so that one
which has paid for a rare keyword isn't lost to one which has yet to.
"""

from typing import NamedTuple

import numpy as np

from nlg_core.sentences.arrays import Array
from nlg_core.sentences.beam.grammar import ANYONE, FINITE, NOUN, ONGOING, SUBJECT, VERB
from nlg_core.sentences.beam.phrases import ANAPHOR
from nlg_core.sentences.compiled import compiled, lean
from nlg_core.sentences.ngrams.kenlm_file import Tables
from nlg_core.sentences.ngrams.lookup import log_probability

AWAITED = -1  # as a relation: the preposition that awaits its noun
BINS, BIN_SIZE, RIVALRIES = 2048, 3, 509

_HASH = 0x2545F4914F6CDD1D


def _record(small: str, large: str = "", real: str = "") -> np.dtype:
    kinds = ((small, "i4"), (large, "i8"), (real, "f8"))
    return np.dtype([(name, kind) for names, kind in kinds for name in names.split()], align=True)


ARC = np.dtype(
    [
        *((name, "i4") for name in ("target", "first", "end", "choice", "tie_count")),
        ("ties", "i4", (2, 3)),
        *((name, "i4") for name in ("remembers", "needs_flags", "bars_flags", "flips_flags")),
        ("agreement", "i8"),
        *((name, "i4") for name in ("new_clause", "closes", "opens")),
        ("cost", "f8"),
    ],
    align=True,
)
OFFER = _record("phrase", "agreement")
PHRASE = _record(
    "first end entry plural link is_preposition", "content linking", "cost closed open"
)
TOKEN = _record("word needs starts_chunk chunks")
HYPOTHESIS = _record(
    "parent arc phrase state flags subject verb noun plural link before last "
    "needs chunks_met chunks rivalry",
    "agreement content linking",
    "score links",
)


class Network(NamedTuple):
    """What a sentence can be made of."""

    arcs: Array
    first_arcs: Array
    offers: Array
    phrases: Array
    tokens: Array
    affinity: Array
    end_state: int
    end_word: int
    repeat_cost: float


class Goal(NamedTuple):
    """The constraints. `need_at` and `chunk_at` give what each position must hold, or -1."""

    tokens: tuple[int, int]
    chunk_count: tuple[int, int]
    need_at: Array
    need_after: Array
    free_needs: int
    chunk_at: Array
    chunk_after: Array
    free_chunks: int
    counts_chunks: bool
    credit: Array  # by need: what meeting it is expected to cost
    reward: Array  # by number of tokens


class Beam(NamedTuple):
    """The hypotheses, by their number of tokens, and how hard to prune them."""

    hypotheses: Array
    scores: Array
    best: Array  # by length and rivalry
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
            if lag[i] <= beam.margin:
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
def _enter(network: Network, arc: Array, now: Array) -> bool:
    """Take an arc as far as it doesn't depend on its phrase."""
    if now["flags"] & arc["needs_flags"] != arc["needs_flags"] or now["flags"] & arc["bars_flags"]:
        return False
    if arc["new_clause"]:
        tenses = (1 if now["agreement"] & 0xFF else 0) | (256 if now["agreement"] & 0xFF00 else 0)
        now["flags"] &= ~ONGOING
        now["agreement"] = ANYONE * (tenses if tenses else FINITE)
    now["agreement"] &= arc["agreement"]
    now["flags"] ^= arc["flips_flags"]
    now["state"] = arc["target"]
    now["score"] += arc["cost"]
    if arc["closes"]:
        now["score"] += network.phrases[now["phrase"]].closed
    elif arc["opens"]:
        now["score"] += network.phrases[now["phrase"]].open
    return bool(now["agreement"] != 0)


@lean
def _tie(network: Network, arc: Array, now: Array, entry: int) -> float:
    total = 0.0
    for i in range(arc["tie_count"]):
        register, relation = arc["ties"][i, 0], arc["ties"][i, 1]
        other = (
            now["subject"]
            if register == SUBJECT
            else now["verb"]
            if register == VERB
            else now["noun"]
        )
        relation = now["link"] if relation == AWAITED else relation
        if arc["ties"][i, 2]:
            total += network.affinity[entry, relation, other]
        else:
            total += network.affinity[other, relation, entry]
    return total


@lean
def _take(network: Network, beam: Beam, arc: Array, depth: int, offer: Array) -> bool:
    """Make `stack[1]` the hypothesis with a phrase added, if the grammar allows it."""
    now, phrase = beam.stack[depth], network.phrases[offer["phrase"]]
    if not now.agreement & offer["agreement"] or now.content & phrase.content:
        return False
    entry = now.noun if phrase.entry == ANAPHOR else phrase.entry
    if phrase.entry == ANAPHOR and (now.noun == now.subject or now.plural != phrase.plural):
        return False
    relation = now.link if arc["ties"][0, 1] == AWAITED else arc["ties"][0, 1]
    if phrase.link >= 0 and not phrase.is_preposition and phrase.link != relation:
        return False
    tie = _tie(network, arc, now, entry)
    if tie == -np.inf:
        return False
    beam.stack[1] = now
    new = beam.stack[1]
    new.phrase = offer["phrase"]
    new.agreement &= offer["agreement"]
    new.links += tie
    new.score += tie + phrase.cost + (network.repeat_cost if now.linking & phrase.linking else 0.0)
    new.content |= phrase.content
    new.linking |= phrase.linking
    if arc["remembers"] >> SUBJECT & 1:
        new.subject = entry
    if arc["remembers"] >> VERB & 1:
        new.verb = entry
    if arc["remembers"] >> NOUN & 1:
        new.noun, new.plural = entry, phrase.plural
        new.link = relation if arc["tie_count"] == 1 else now.link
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
        if not _meet(goal, new, token, position + index - phrase.first):
            return
        if token.word >= 0:
            words[length] = token.word
            length += 1
    if not _can_finish(goal, new, end, new.state == network.end_state):
        return
    new.score += goal.reward[end] - goal.reward[position]
    new.rivalry = _rivalry(goal, new)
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
def _meet(goal: Goal, new: Array, token: Array, position: int) -> bool:
    """Count the need and the chunk that a token meets. False if its place called for another."""
    if token["needs"] or goal.need_at[position] >= 0:
        need = _claim(
            token["needs"], new["needs"], goal.need_at[position], goal.free_needs, goal.need_after
        )
        if need >= 0:
            new["needs"] |= 1 << need
            new["score"] += goal.credit[need]
        elif goal.need_at[position] >= 0:
            return False
    if token["starts_chunk"]:
        fixed = goal.chunk_at[new["chunks"]]
        chunk = _claim(
            token["chunks"], new["chunks_met"], fixed, goal.free_chunks, goal.chunk_after
        )
        if chunk >= 0:
            new["chunks_met"] |= 1 << chunk
        elif fixed >= 0:
            return False
        new["chunks"] += 1
    return True


@lean
def _claim(able: int, met: int, fixed: int, free: int, after: Array) -> int:
    """The first requirement that may be met here and now, or -1."""
    able &= ~met & (1 << fixed if fixed >= 0 else free)
    for index in range(len(after) if able else 0):
        if able >> index & 1 and not after[index] & ~met:
            return index
    return -1


@lean
def _ones(bits: int) -> int:
    count = 0
    while bits:
        bits &= bits - 1
        count += 1
    return count


@lean
def _can_finish(goal: Goal, new: Array, position: int, finished: bool) -> bool:
    needs = len(goal.need_after) - _ones(new["needs"])
    chunks = len(goal.chunk_after) - _ones(new["chunks_met"])
    if finished:
        sized = position >= goal.tokens[0] and new["chunks"] >= goal.chunk_count[0]
        return bool(sized and needs + chunks == 0 and new["chunks"] <= goal.chunk_count[1])
    room = goal.tokens[1] - position
    fits = max(needs, chunks, 1, goal.chunk_count[0] - new["chunks"]) <= room
    return bool(fits and new["chunks"] + max(chunks, 1) <= goal.chunk_count[1])


@lean
def _rivalry(goal: Goal, new: Array) -> int:
    """With many keywords there are too many sets of them, so only their number counts."""
    needs = new["needs"] if len(goal.need_after) <= 5 else _ones(new["needs"])
    chunks = new["chunks"] if goal.counts_chunks else 0
    return int(
        ((needs * 8 + (new["flags"] & ~ONGOING)) * 4099 + new["chunks_met"] * 61 + chunks)
        % RIVALRIES
    )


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
    if new.score > scores[worst]:
        scores[worst] = new.score
        beam.hypotheses[position, worst] = new
        beam.best[position, new.rivalry] = max(beam.best[position, new.rivalry], new.score)
