"""The compiled evolution: restarts, mutation, and elitist selection with variety floors."""

from typing import NamedTuple

import numpy as np

from nlg_core.sentences.arrays import Array
from nlg_core.sentences.compiled import compiled, lean
from nlg_core.sentences.evolve.fitness import Scorer, fitness
from nlg_core.sentences.evolve.layout import Layout, between, lay_out
from nlg_core.sentences.evolve.slots import Needs, Slots, draw

_FIRST_TRIES, _TRIES = 300_000, 8


class Population(NamedTuple):
    """The organisms, a row each. `order` lists the rows: the elite, restarts, then mutants."""

    genes: Array
    configurations: Array
    length: Array  # in slots
    fitness: Array
    shares: Array  # of the fitness, by slot and model
    kinds: Array  # hashes of the blank and the part-of-speech constructions
    order: Array
    elite: int
    floors: tuple[int, int]  # how many distinct ones of each kind the elite must have


@compiled
def evolve(
    population: Population,
    scorer: Scorer,
    layout: Layout,
    slots: Slots,
    needs: Needs,
    history: Array,
    seed: int,
) -> bool:
    """Evolve, noting the elite's best and mean fitness at the start and after each generation.

    Returns false if no layout was found. A newcomer below the weakest of an elite that meets the
    floors can't be selected, so its fitness is never finished. That changes no result.
    """
    np.random.seed(seed)
    order, parents = population.order, (len(population.order) + 1) // 2
    floor = -np.inf
    for generation in range(len(history)):
        for place in range(population.elite if generation else 0, len(order)):
            row, changed = order[place], -1
            if generation and place >= parents:
                changed = _mutate(population, slots, row, order[place - parents])
            else:
                fallback = order[between(0, place - 1)] if place else -1
                if not _restart(population, layout, slots, needs, row, fallback):
                    return False
            _assess(population, scorer, row, changed, floor)
        varied = select(population)
        scores = population.fitness[order[: population.elite]]
        history[generation, 0], history[generation, 1] = scores[0], scores.mean()
        floor = scores[-1] if varied else -np.inf
    return True


@compiled
def select(population: Population) -> bool:
    """Put the elite first in `order`, the fittest leading, and say whether it meets the floors."""
    order = population.order
    finite = population.fitness[order] > -np.inf
    ranked = order[finite][np.argsort(-population.fitness[order[finite]], kind="mergesort")]
    chosen = np.zeros(len(ranked), np.bool_)
    seen = np.zeros((2, 4 * population.elite), np.int64)
    missing = np.array(population.floors)
    room = population.elite
    for place in range(len(ranked)):
        for kind in range(2):
            wanted = missing[kind] > 0 and (room > 0 or chosen[place])
            if wanted and _is_new(seen[kind], population.kinds[ranked[place], kind]):
                missing[kind] -= 1
                room -= 0 if chosen[place] else 1
                chosen[place] = True
    for place in range(len(ranked)):
        if room and not chosen[place]:
            chosen[place] = True
            room -= 1
    for place, row in enumerate(np.concatenate((ranked[chosen], ranked[~chosen], order[~finite]))):
        order[place] = row
    return bool(missing[0] == 0 and missing[1] == 0)


@lean
def _is_new(table: Array, key: int) -> bool:
    bucket = (key >> 8) % len(table)
    while table[bucket] and table[bucket] != key:
        bucket = (bucket + 1) % len(table)
    new = table[bucket] == 0
    table[bucket] = key
    return bool(new)


@lean
def _restart(
    population: Population, layout: Layout, slots: Slots, needs: Needs, row: int, fallback: int
) -> bool:
    """Give a row a new layout, or that of `fallback` if layouts are scarce, and new templates."""
    count = 0
    for _ in range(_TRIES if fallback >= 0 else _FIRST_TRIES):
        count = lay_out(layout, slots, needs, population.configurations[row])
        if count:
            break
    population.length[row] = count
    if not count and fallback >= 0:
        _copy(population, row, fallback)
    for slot in range(population.length[row]):
        population.genes[row, slot] = draw(slots, population.configurations[row, slot])
    return bool(population.length[row] > 0)


@lean
def _mutate(population: Population, slots: Slots, row: int, parent: int) -> int:
    """Redraw one slot of a copy. Returns the slot, or -1 if the parent was never scored."""
    _copy(population, row, parent)
    changed = between(0, population.length[row] - 1)
    population.genes[row, changed] = draw(slots, population.configurations[row, changed])
    if population.fitness[parent] == -np.inf:
        return -1
    for slot in range(population.length[row] + 1):
        for model in range(population.shares.shape[2]):
            population.shares[row, slot, model] = population.shares[parent, slot, model]
    return changed


@lean
def _copy(population: Population, row: int, parent: int) -> None:
    population.length[row] = population.length[parent]
    for slot in range(population.length[parent]):
        population.genes[row, slot] = population.genes[parent, slot]
        population.configurations[row, slot] = population.configurations[parent, slot]


@lean
def _assess(population: Population, scorer: Scorer, row: int, changed: int, floor: float) -> None:
    genes, count = population.genes[row], population.length[row]
    population.fitness[row] = fitness(scorer, genes, count, population.shares[row], changed, floor)
    for kind in range(2 if population.fitness[row] > -np.inf else 0):
        key = 0
        for slot in range(count):
            key = (key + scorer.ids[genes[slot], 1 + kind]) * 0x2545F4914F6CDD1D
        population.kinds[row, kind] = key | 1
