"""A model-written corpus in which the commonest wording is the wrong one."""

import random
import re
from collections import Counter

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


def introduction(person, verb):
    lemma, _, past = verb[:3]
    return (
        f"We/PRP/2/nsubj met/VBD/0/root/meet a/DT/4/det {person}/NN/2/obj who/WP/6/nsubj "
        f"{past}/VBD/4/acl:relcl/{lemma} +././2/punct"
    )


def weather(adjective, thing):
    return (
        f"The/DT/3/det {adjective}/JJ/3/amod wind/NN/4/nsubj shook/VBD/0/root/shake the/DT/6/det "
        f"{thing}/NN/4/obj +././4/punct"
    )


def state(adjective, thing):
    return f"The/DT/2/det {thing}/NN/4/nsubj was/VBD/4/cop/be {adjective}/JJ/0/root +././4/punct"


@pytest.fixture(scope="module")
def write(tmp_path_factory):
    chance = random.Random(0)
    trees = [deed(topic, chance) for topic in (FARM, LAB, LAB, LAB) for _ in range(200)]
    things, causes = ["roof", "wall", "bridge", "tower"], ["storm", "flood", "fire"]
    trees += [damage(thing, cause) for thing in things for cause in causes]
    people = f"{FARM[0]} {LAB[0]}".split()
    trees += [introduction(person, verb) for person in people for verb in village.VERBS]
    things += sorted({noun for verb in village.VERBS for noun in verb[4].split()} - {"door"})
    things += ["barn", "table", "bed", "road", "kitchen", "garden", "market", "river"]
    trees += [weather(adjective, thing) for thing in things for adjective in ("solar", "cold")]
    trees += [state(one, thing) for thing in things for one in ("cold", "muddy", "magnetic")]
    trees += village.trees(600)
    chance.shuffle(trees)
    folder = village.make_project(tmp_path_factory.mktemp("senses"), sentences=trees)
    nlg_core.build(folder)
    with nlg_core.Mill(folder) as mill:

        def rows(*words, tokens=(8, 20), **options):
            return list(mill.sentences([{"words": words, "tokens": tokens}], **options))

        yield rows


def adjectives(write, noun, *others, **options):
    texts = " ".join(write(noun, *others, seed=seed, **options)[0].text for seed in range(12))
    return Counter(re.findall(rf"(?i)\b(?:the|a) (\w+) {noun}", texts))


def test_an_adjective_keeps_the_sense_that_the_other_keywords_give(write):
    needs_one = {"tokens": (10, 10)}
    found = adjectives(write, "field", "tractor", "plough", **needs_one)
    assert set(found) in ({"muddy"}, {"muddy", "green"})
    assert set(adjectives(write, "field", "magnet", "measure", **needs_one)) == {"magnetic"}


def test_an_adjective_describes_its_noun_and_makes_no_term_of_it(write):
    found = adjectives(write, "wind", "shake", "door")
    assert found["cold"] > 2 * found["solar"]


@pytest.mark.parametrize("seed", range(4))
def test_who_acts_is_one_whom_the_corpus_has_near_the_keywords(write, seed):
    assert re.search("farmer|shepherd", write("cross", "lane", "cart", seed=seed)[0].text)
    assert re.search("physicist|chemist", write("detect", "current", "coil", seed=seed)[0].text)


@pytest.mark.parametrize("seed", range(4))
def test_two_ongoing_verbs_share_their_subject_and_its_helper(write, seed):
    text = write("eating", "reading", seed=seed)[0].text
    assert re.search(r" (is|are) \w+ing .*and \w+ing", text)


def test_an_ongoing_verb_is_only_joined_to_another(write):
    for row in write("eating", "walked", top=20):
        assert not re.search(r"walked (?!.*\b(is|are)\b).*and eating", row.text)


def test_who_does_a_passive_is_its_subject(write):
    rows = write("storm", "damage", "door", top=3, trace=True)
    assert any("by a storm" in row.text for row in rows)
    for row in rows:
        links = {(one["head"], one["relation"], one["dependent"]) for one in row.trace["links"]}
        assert ("damage/V", "by", "storm/N") not in links, row.text
        if "damaged by a storm" in row.text:
            assert ("damage/V", "subject", "storm/N") in links
