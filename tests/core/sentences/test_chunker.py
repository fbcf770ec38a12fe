import pytest
import treebank

from nlg_core.sentences.chunker import chunk

# `treebank.SENTENCES` as CoNLL-2000 would chunk them, with a star on each longer chunk's head.
EXPECTED = [
    "[NP The *mill] [VP is] [PP near] [NP the *river] .",
    "[NP Anna *Berg] [VP sells] [NP bread] , [NP cakes] and [NP tea] .",
    "[NP The *house] [VP was *built] [PP by] [NP farmers] [PP in] [NP 1990] .",
    "[NP She] [VP wants to *buy] [NP a *bag] [PP of] [NP apples] .",
    "[NP We] [VP met] [NP the *man] [NP who] [VP owns] [NP the *shop] .",
    "[NP John] [NP 's *dog] [VP is] [ADJP very *old] .",
    "[NP There] [VP is] [NP a *problem] .",
    "[NP They] [VP left] [SBAR after] [VP eating] [NP the *cake] .",
    "[NP He] [VP stayed] [PP because *of] [NP the *rain] .",
    "[NP It] [VP costs] [NP $ *30] .",
]


def bracket(tokens):
    parts = []
    for piece in chunk(tokens):
        long = piece.end - piece.start > 1
        span = range(piece.start, piece.end)
        words = " ".join("*" * (long and i == piece.head) + tokens[i].text for i in span)
        parts.append(words if piece.tag == "O" else f"[{piece.tag} {words}]")
    return " ".join(parts)


@pytest.mark.parametrize(
    ("tree", "expected"), list(zip(treebank.SENTENCES, EXPECTED, strict=False))
)
def test_chunks_follow_conll_2000(parse, tree, expected):
    assert bracket(parse(tree)) == expected


def test_a_verb_phrase_holds_its_adverbs_but_not_its_particle(parse):
    tree = """He/PRP/5/nsubj has/VBZ/5/aux not/RB/5/advmod yet/RB/5/advmod given/VBN/0/root
        up/RP/5/compound:prt very/RB/8/advmod often/RB/5/advmod"""
    assert bracket(parse(tree)) == "[NP He] [VP has not yet *given] [PRT up] [ADVP very *often]"


def test_a_noun_phrase_holds_its_coordinated_modifiers(parse):
    tree = "a/DT/5/det red/JJ/5/amod and/CC/4/cc white/JJ/2/conj flag/NN/0/root"
    assert bracket(parse(tree)) == "[NP a red and white *flag]"
