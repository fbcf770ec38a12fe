"""What the beam may take from a corpus sentence."""

import pytest
import treebank

from nlg_core.corpus import dictionary
from nlg_core.sentences.beam.evidence import Parse
from nlg_core.sentences.beam.steps import read_steps
from nlg_core.sentences.chunker import chunk


def phrases(tokens):
    steps = read_steps(Parse(tokens), chunk(tokens)[:-1])
    return {" ".join(word.text for word in step.phrase.words): step.phrase.role for step in steps}


def test_a_phrase_has_its_role_and_the_words_that_lead_into_it(parse):
    tokens = parse(
        "The/DT/2/det girl/NN/3/nsubj kicked/VBD/0/root/kick a/DT/5/det ball/NN/3/obj "
        "into/IN/8/case the/DT/8/det net/NN/3/obl +././3/punct"
    )
    assert phrases(tokens) == {
        "the girl": "subject",
        "kicked": "verb",
        "a ball": "object",
        "into the net": "adjunct",
    }


@pytest.mark.parametrize(
    ("tree", "bound"),
    [
        (
            "We/PRP/2/nsubj met/VBD/0/root/meet farmers/NNS/2/obj/farmer whose/WP$/5/nmod:poss "
            "cows/NNS/6/nsubj/cow graze/VBP/3/acl:relcl +././2/punct",
            "whose cows",
        ),
        (
            "We/PRP/2/nsubj know/VBP/0/root which/WDT/4/det cows/NNS/5/nsubj/cow "
            "graze/VBP/2/ccomp +././2/punct",
            "which cows",
        ),
        (
            "He/PRP/5/nsubj of/IN/4/case the/DT/4/det hat/NN/1/nmod left/VBD/0/root/leave "
            "+././5/punct",
            "he",
        ),
    ],
)
def test_a_phrase_that_only_stands_in_its_own_sentence_is_not_taken(parse, tree, bound):
    found = phrases(parse(tree))
    assert "verb" in found.values() and bound not in found


@pytest.mark.parametrize(
    ("helper", "asks"), [("can/MD/4/aux", True), ("to/TO/4/aux", False), ("being/VBG/4/aux", False)]
)
def test_only_a_finite_verb_before_its_subject_opens_a_question(parse, helper, asks):
    tokens = parse(f"{helper} the/DT/3/det cow/NN/4/nsubj graze/VB/0/root +?/./4/punct")
    assert ("auxiliary" in phrases(tokens).values()) == asks


def test_a_verb_used_as_a_noun_attests_nothing_of_the_verb(parse):
    tokens = parse(
        "The/DT/2/det baking/VBG/5/nsubj/bake of/IN/4/case bread/NN/2/obl ended/VBD/0/root/end "
        "+././5/punct"
    )
    assert {head for head, _, _ in Parse(tokens).links()} == {"bread/N", "end/V"}


def test_a_past_participle_may_be_its_verb():
    assert dictionary.inflections("run", "V")["VBN"] == "run"
    assert dictionary.inflections("abdomen", "N")["NNS"] != "abdomen"


def test_a_passives_doer_is_its_subject_and_no_place(parse):
    links = set(Parse(parse(treebank.SENTENCES[2])).links())
    assert {("build/V", "subject", "farmer/N"), ("build/V", "object", "house/N")} <= links
    assert not any(relation == "by" for _, relation, _ in links)


@pytest.mark.parametrize(
    "modifier",
    [
        "multi/JJ/5/amod +-/HYPH/5/punct +purpose/NN/6/compound",
        "multi/JJ/6/amod +-/JJ/6/amod +layered/JJ/6/amod",
        "very/RB/4/advmod high/JJ/5/amod class/NN/6/compound",
    ],
)
def test_a_part_of_a_modifier_modifies_nothing(parse, modifier):
    tree = f"Old/JJ/6/amod +,/,/6/punct {modifier} halls/NNS/7/nsubj/hall burn/VBP/0/root"
    links = Parse(parse(tree)).links()
    assert [link[2] for link in links if link[:2] == ("hall/N", "modifier")] == ["old/J"]


@pytest.mark.parametrize(
    ("word", "tagged_as", "lexeme"),
    [("clothes", "clothe", "clothes"), ("ashes", "ashe", "ash"), ("mice", "mouse", "mouse")],
)
def test_a_plural_goes_by_the_lemma_that_a_keyword_has(parse, word, tagged_as, lexeme):
    tokens = parse(f"{word}/NNS/2/nsubj/{tagged_as} burn/VBP/0/root")
    assert Parse(tokens).lexemes[0] == f"{lexeme}/N"
