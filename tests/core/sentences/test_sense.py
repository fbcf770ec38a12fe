"""A model-written corpus in which the commonest wording is the wrong one."""

import random
import re

import pytest
import village

import nlg_core

FARM = ("farmer shepherd", "plough/ploughed cross/crossed", "tractor horse cart", "muddy green")
LAB = ("physicist chemist", "measure/measured detect/detected", "magnet coil probe", "magnetic")
KIN = {FARM: "meadow pasture lane", LAB: "force current"}


def deed(topic, chance):
    """Such as: The farmer ploughed the muddy field with a tractor."""
    person, verb, tool, adjective = (chance.choice(words.split()) for words in topic)
    lemma, past = verb.split("/")
    noun = chance.choice(["field", "field", *KIN[topic].split()])
    return (
        f"The/DT/2/det {person}/NN/3/nsubj {past}/VBD/0/root/{lemma} the/DT/6/det "
        f"{adjective}/JJ/6/amod {noun}/NN/3/obj with/IN/9/case a/DT/9/det {tool}/NN/3/obl "
        "+././3/punct"
    )


def damage(thing, cause):
    return (
        f"The/DT/2/det {thing}/NN/4/nsubj:pass was/VBD/4/aux:pass/be damaged/VBN/0/root/damage "
        f"by/IN/7/case a/DT/7/det {cause}/NN/4/obl:agent +././4/punct"
    )


@pytest.fixture(scope="module")
def write(tmp_path_factory):
    chance = random.Random(0)
    trees = [deed(topic, chance) for topic in (FARM, LAB, LAB, LAB) for _ in range(200)]
    things, causes = ["roof", "wall", "bridge", "tower"], ["storm", "flood", "fire"]
    trees += [damage(thing, cause) for thing in things for cause in causes]
    trees += village.trees(600)
    chance.shuffle(trees)
    folder = village.make_project(tmp_path_factory.mktemp("senses"), sentences=trees)
    nlg_core.build(folder)
    with nlg_core.Mill(folder) as mill:
        yield lambda *words, **options: list(mill.sentences([{"words": words}], **options))


@pytest.mark.parametrize("seed", range(4))
def test_an_adjective_keeps_the_sense_that_the_other_keywords_give(write, seed):
    assert re.search("(muddy|green) field", write("tractor", "field", "plough", seed=seed)[0].text)
    assert "magnetic field" in write("magnet", "field", "measure", seed=seed)[0].text


def test_who_does_a_passive_is_its_subject(write):
    rows = write("storm", "damage", "door", top=3, trace=True)
    assert any("by a storm" in row.text for row in rows)
    for row in rows:
        links = {(one["head"], one["relation"], one["dependent"]) for one in row.trace["links"]}
        assert ("damage/V", "by", "storm/N") not in links, row.text
        if "damaged by a storm" in row.text:
            assert ("damage/V", "subject", "storm/N") in links
