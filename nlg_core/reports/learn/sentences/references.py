"""Find the sentences that make sense only after the one before them."""

from nlg_core.reports.language import english
from nlg_core.reports.learn.bind.texts import Word
from nlg_core.reports.learn.sentences import tree
from nlg_core.reports.learn.sentences.tree import relation, token


def _is_reflexive(words: list[Word], pronoun: Word) -> bool:
    """Whether a possessive is its own verb's subject's: "the broker kept its target"."""
    verb = words[pronoun.head].head if pronoun.head >= 0 else -1
    subject = tree.subject_of(words, verb) if verb >= 0 else None
    return subject is not None and subject != pronoun.head and words[subject].tag.startswith("NN")


def _is_a_singular_subject(word: Word) -> bool:
    return relation(word) == "nsubj" and word.tag in ("NN", "NNP")


def _leans_back(words: list[Word], index: int) -> bool:
    """As in "founded there", "the latter", "another 5 points" and "the largest was"."""
    word, text = words[index], token(words[index])
    earlier = [other for other in words[:index] if other.slot]
    if text == "there":
        return word.tag == "RB" and len(earlier) < 2
    if text in english.ONE_OF_TWO:
        return relation(word) != "amod" and not earlier
    if text == "another":
        return not any(map(tree.is_digit_slot, earlier)) and tree.is_digit_slot(
            words[index:][:2][-1]
        )
    part = relation(word) == "nsubj" and (text in english.PARTS or word.tag in ("JJS", "JJR"))
    return part and word.head == tree.root(words) and not tree.children(words, index, "nmod")


def points_back(words: list[Word]) -> bool:
    """Whether the words have a pronoun for something in the sentence before."""
    if any(_leans_back(words, index) for index in range(len(words))):
        return True
    for index, word in enumerate(words):
        if word.slot and word.text[0].isupper():
            return False
        if token(word) == "it" and any(map(_is_a_singular_subject, words[:index])):
            continue
        if word.tag == "PRP$" and _is_reflexive(words, word):
            continue
        relative = (
            token(word) in ("that", "which") and word is not words[0] and word.relation != "det"
        )
        if (
            token(word) in english.POINTERS
            and not relative
            and relation(word) != "mark"
            and word.tag[0] != "W"
        ):
            return relation(word) != "det" or not (
                words[word.head].slot or word.verdict.ruled or words[word.head].verdict.predicted
            )
    return False
