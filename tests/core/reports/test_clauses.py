"""Splitting a sentence into clauses, where its model-written parse is right and where it is not."""

import pytest

from nlg_core.reports.language.template import Slot
from nlg_core.reports.learn.bind.texts import Word
from nlg_core.reports.learn.propose.clauses import split_clauses

# word/tag/head/relation, with heads counted from 0. A word in braces is a slot.
START = "{club}/NNP/1/nsubj has/VBZ/-1/root {members}/CD/3/nummod members/NNS/1/obj "


def clauses(parse):
    words = []
    for text, tag, head, relation in (word.split("/") for word in parse.split()):
        slot = Slot(text[1:-1]) if text[0] == "{" else None
        words.append(Word(text, True, text, tag, "", int(head), relation, slot))
    return [" ".join(word.text for word in clause) for clause in split_clauses(words, "club")]


def test_a_second_verb_shares_the_subject():
    parse = START + "and/CC/5/cc owns/VBZ/1/conj {ground}/NNP/5/obj"
    assert clauses(parse) == ["{club} has {members} members", "{club} owns {ground}"]


@pytest.mark.parametrize(
    "rest",
    [
        "and/CC/6/cc its/PRP$/6/nmod:poss ground/NN/3/conj is/VBZ/8/cop {ground}/NNP/1/conj",
        "and/CC/5/cc has/VBZ/1/conj the/DT/7/det name/NN/5/obj of/IN/9/case {name}/NNP/1/obl",
    ],
)
def test_a_wrong_parse_gives_no_false_clause(rest):
    false = {"{club} is {ground}", "{club} has {members} members of {name}"}
    assert false.isdisjoint(clauses(START + rest))
