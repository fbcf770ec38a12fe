import random
from collections import Counter

import duckdb
import kenlm
import numpy as np
import pytest

from nlg_core.sentences.bank import SentenceBank
from nlg_core.sentences.constraints import constrain
from nlg_core.sentences.evolve.fitness import fitness, make_scorer, make_shares
from nlg_core.sentences.evolve.search import EvolveSearch
from nlg_core.sentences.evolve.slots import configure, draw
from nlg_core.sentences.request import Request
from nlg_core.sentences.templates import SEQUENCE_MODELS, Template, sequences
from nlg_core.sentences.writer import SentenceOptions
from nlg_core.settings.sentences import EvolveSettings, FitnessWeights

# Equation 3 of the paper, with its weights.
WEIGHTS = {
    "chunk_tags": 75,
    "blank_constructions": 5,
    "pos_constructions": 5,
    "cluster_junctions": 5,
    "pos_junctions": 5,
    "head_clusters": 2.5,
    "head_pos": 2.5,
    "clusters": 1,
    "pos": 1,
}


@pytest.fixture(scope="module")
def bank(village_bank):
    return SentenceBank(village_bank)


@pytest.fixture(scope="module")
def templates(village_bank, bank):
    """The published table's templates and frequencies, in the search's order."""
    with duckdb.connect(str(village_bank / "bank.duckdb"), read_only=True) as connection:
        rows = connection.execute(
            "SELECT template_id, frequency, chunk_tag, text, pos_construction, "
            "blank_construction, head FROM templates"
        ).fetchall()
    by_id = {
        key: (Template(tag, *(tuple(text.split()) for text in texts), head), frequency)
        for key, frequency, tag, *texts, head in rows
    }
    return [by_id[key.decode()] for key in bank.table("templates")["template_id"]]


@pytest.fixture(scope="module")
def evolution(bank):
    return EvolveSearch(bank, EvolveSettings()).run(constrain(Request(words=("cat",))), 1)


@pytest.fixture(scope="module")
def kenlm_fitness(village_bank, templates):
    paths = {name: str(village_bank / f"models/{name}.klm") for name in SEQUENCE_MODELS}
    models = {name: kenlm.Model(path) for name, path in paths.items()}

    def score(genes):
        total = 0
        for name, rows in sequences([templates[gene][0] for gene in genes]).items():
            scored = (models[name].full_scores(" ".join(row), False, False) for row in rows)
            terms = [term for row in scored for term, _, _ in list(row)[1:]]
            total += WEIGHTS[name] * sum(terms) / len(terms)
        return total

    return score


def test_compiled_fitness_equals_kenlms(bank, templates, kenlm_fitness):
    scorer, chance = make_scorer(bank, FitnessWeights()), random.Random(0)
    for _ in range(300):
        genes = np.array(chance.choices(range(len(templates)), k=chance.randint(1, 12)), np.int32)
        expected, given = kenlm_fitness(genes), (scorer, genes, len(genes), make_shares(13), -1)
        assert fitness(*given, -np.inf) == pytest.approx(expected, abs=1e-4)
        assert fitness(*given, expected - 0.01) > -np.inf
        assert fitness(*given, expected + 0.01) == -np.inf


def test_so_does_the_fitness_that_mutants_inherit(evolution, kenlm_fitness):
    population = evolution.population
    for row in population.order[: population.elite]:
        expected = kenlm_fitness(population.genes[row, : population.length[row]])
        assert population.fitness[row] == pytest.approx(expected, abs=1e-4)


def test_the_best_fitness_rises_and_never_falls(evolution):
    best = evolution.history[:, 0]
    assert len(best) == 101
    assert (np.diff(best) >= 0).all()
    assert best[-1] > best[0] + 10


def test_the_elite_keeps_the_variety_floors(evolution, templates):
    population = evolution.population
    rows = population.order[: population.elite]
    elite = [[templates[g][0] for g in population.genes[r, : population.length[r]]] for r in rows]
    assert len({tuple(t.blanks for t in organism) for organism in elite}) >= 80
    assert len({tuple(t.pos for t in organism) for organism in elite}) >= 150


def test_draws_damp_tags_and_then_templates(evolution, templates):
    single = {i: pair for i, pair in enumerate(templates) if len(pair[0].symbols) == 1}
    by_tag, damped = Counter(), Counter()
    for template, frequency in single.values():
        by_tag[template.tag] += frequency
        damped[template.tag] += frequency**0.4
    total = sum(count**0.4 for count in by_tag.values())
    configuration = configure(evolution.slots, evolution.needs, 1, -1, 0, 0)
    drawn = Counter(draw(evolution.slots, configuration) for _ in range(40_000))
    for i, (template, frequency) in single.items():
        share = by_tag[template.tag] ** 0.4 / total * frequency**0.4 / damped[template.tag]
        assert drawn[i] / 40_000 == pytest.approx(share, abs=0.01)


def test_an_unknown_word_is_placed_by_its_part_of_speech(write):
    [row] = write({"words": ["glorped", "zibble"]}, search="evolve", trace=True)
    tags = {word.lower(): chunk["tag"] for chunk in row.trace["chunks"] for word in chunk["words"]}
    assert (tags["glorped"], tags["zibble"]) == ("VP", "NP")


def test_a_chunk_that_the_bank_lacks_is_named(write):
    [row] = write({"chunks": [{"tag": "PRT"}]}, search="evolve")
    assert (row.status, row.reason) == ("failed", "The bank has no PRT chunk.")


def test_the_plot_is_drawn(village_writer, tmp_path):
    village_writer.plot({"words": ["cat"]}, SentenceOptions("evolve"), tmp_path / "fitness.svg")
    assert "Generation" in (tmp_path / "fitness.svg").read_text()
