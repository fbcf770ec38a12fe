import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nlg_core.tag.labels import bio, is_tree, penn_tag
from nlg_core.tag.universal import to_universal

LABELS = "prep pobj pcomp agent dative conj cc punct attr acomp expl compound nsubj npadvmod nmod"


@st.composite
def parses(draw):
    order = draw(st.permutations(range(draw(st.integers(1, 12)))))
    heads = [-1] * len(order)
    for placed, word in enumerate(order[1:], 1):
        heads[word] = draw(st.sampled_from(order[:placed]))

    def column(values):
        return [draw(st.sampled_from(values.split())) for _ in order]

    labels = [
        "ROOT" if head < 0 else label for head, label in zip(heads, column(LABELS), strict=True)
    ]
    return heads, labels, column("NN VBZ IN CD $"), column("be go"), column("O B-PERSON I-PERSON")


@settings(derandomize=True, max_examples=300, deadline=None)
@given(parses())
def test_any_parse_converts_to_a_tree_without_clearnlp_labels(parse):
    heads, relations = to_universal(*parse)
    assert is_tree(heads)
    assert relations[heads.index(-1)] == "root"
    assert not set(relations) & {"prep", "pobj", "pcomp", "attr", "acomp", "agent", "npadvmod"}
    assert not any(" " in relation for relation in relations)


@pytest.mark.parametrize("heads", [[-1, -1], [1, 0], [-1, 2, 1], [-1, 5], []])
def test_what_is_no_tree(heads):
    assert not is_tree(heads)


@pytest.mark.parametrize(
    ("word", "upos", "features", "tag"),
    [
        ("runs", "VERB", "Mood=Ind|Number=Sing|Person=3|Tense=Pres|VerbForm=Fin", "VBZ"),
        ("taken", "VERB", "Tense=Past|VerbForm=Part", "VBN"),
        ("might", "AUX", "VerbForm=Fin", "MD"),
        ("cats", "NOUN", "Number=Plur", "NNS"),
        ("to", "PART", "_", "TO"),
        ("?", "PUNCT", "_", "."),
    ],
)
def test_penn_tags_from_universal_ones(word, upos, features, tag):
    assert penn_tag(word, upos, features) == tag


def test_entity_schemes():
    assert bio("S-GPE", "B-GPE") == "B-GPE"
    assert bio("E-PER", "B-PERSON") == "I-PERSON"
    assert bio("I-ORG", "O") == "B-ORG"
