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


def introduction(person, verb):
    lemma, _, past = verb[:3]
    return (
        f"We/PRP/2/nsubj met/VBD/0/root/meet a/DT/4/det {person}/NN/2/obj who/WP/6/nsubj "
        f"{past}/VBD/4/acl:relcl/{lemma} +././2/punct"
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
    trees += [state(one, thing) for thing in things for one in ("cold", "muddy", "magnetic")]
    trees += village.trees(600)
    chance.shuffle(trees)
    folder = village.make_project(tmp_path_factory.mktemp("senses"), sentences=trees)
    nlg_core.build(folder)
    with nlg_core.Mill(folder) as mill:

        def rows(*words, tokens=None, **options):
            return list(mill.sentences([{"words": words, "tokens": tokens}], **options))

        yield rows


def words(row):
    return re.findall(r"\w+", row.text.lower())


@pytest.mark.parametrize("seed", range(4))
def test_a_sentence_says_no_more_than_was_asked(write, seed):
    [row] = write("cross", "lane", "cart", seed=seed)
    assert re.fullmatch(r"(He|She|They) cross\w* (a|the) lane with (a|the) cart\.", row.text)


@pytest.mark.parametrize("tokens", [(3, 20), (12, 14)])
def test_nobody_is_brought_in_or_described_unasked(write, tokens):
    people = {*village.PEOPLE, *FARM[0].split(), *LAB[0].split()}
    people |= set(map(village.plural, people))
    for row in write("carry", "basket", tokens=tokens, top=10):
        assert row.status == "ok" and people.isdisjoint(words(row)), row.text
    for row in write("girl", "kick", tokens=tokens, top=10):
        assert not re.search(rf"(?i)({'|'.join(village.ADJECTIVES)}) girl", row.text), row.text
        assert set(village.ADJECTIVES).isdisjoint(words(row)[-1:]), row.text


def test_a_person_is_described_when_asked(write):
    assert re.search(r"old girl", write("old", "girl", "kick")[0].text)


def test_a_keyword_has_its_usual_part_of_speech_unless_the_request_fixes_another(write):
    def tag_of_field(*keywords):
        [row] = write(*keywords, trace=True)
        return [c["tag"] for c in row.trace["chunks"] if "field" in " ".join(c["words"])]

    assert tag_of_field("field", "ball", "sleep") == ["NP"]
    assert tag_of_field("field/VERB", "ball") == ["VP"]


def test_a_pair_that_the_corpus_lacks_is_named_and_lowers_the_confidence(write):
    [known], [unknown] = write("plough", "meadow"), write("plough", "magnet")
    assert known.warnings == []
    assert any("plough" in one and '"magnet' in one for one in unknown.warnings)
    assert 0 <= unknown.confidence < known.confidence <= 1


@pytest.mark.parametrize("seed", range(4))
def test_two_ongoing_verbs_share_their_subject_and_its_helper(write, seed):
    text = write("eating", "reading", seed=seed)[0].text
    assert re.search(r" (is|are|was|were) \w+ing .*and \w+ing", text)


def test_an_ongoing_verb_is_only_joined_to_another(write):
    for row in write("eating", "walked", top=20):
        assert not re.search(r"walked (?!.*\b(is|are|was|were)\b).*and eating", row.text)


def test_who_does_a_passive_is_its_subject(write):
    rows = write("storm", "damage", "door", top=3, trace=True)
    assert any(re.search("by (a|the) storm", row.text) for row in rows)
    for row in rows:
        links = {(one["head"], one["relation"], one["dependent"]) for one in row.trace["links"]}
        assert ("damage/V", "by", "storm/N") not in links, row.text
        if re.search("damaged by (a|the) storm", row.text):
            assert ("damage/V", "subject", "storm/N") in links
