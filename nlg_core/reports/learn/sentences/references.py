"""Find the sentences that make sense only after the one before them."""

from itertools import takewhile

from nlg_core.reports.fields.pairs import name_words
from nlg_core.reports.language import english
from nlg_core.reports.language.expressions import as_number, field_of, inputs
from nlg_core.reports.learn.bind.texts import Word
from nlg_core.reports.learn.sentences import tree
from nlg_core.reports.learn.sentences.tree import relation, token


def _is_reflexive(words: list[Word], pronoun: Word) -> bool:
    """Whether a possessive is its own verb's subject's: "the broker kept its target"."""
    verb = words[pronoun.head].head if pronoun.head >= 0 else -1
    subject = tree.subject_of(words, verb) if verb >= 0 else None
    return subject is not None and subject != pronoun.head and words[subject].tag.startswith("NN")


def _has_its_noun(words: list[Word], index: int) -> bool:
    """Whether "it" may be an earlier subject. An object would then be "itself"."""
    path = tree.ancestors(words, index)[1:] if relation(words[index]) in ("obj", "obl") else []
    verb = next((n for n in path if tree.subject_of(words, n) is not None), None)
    subjects = (w for w in words[:index] if relation(w) == "nsubj" and w.head != verb)
    objects = (w for w in words[:index] if relation(w) == "obj" and path)
    return any(word.tag in ("NN", "NNP") for word in (*subjects, *objects))


def _is_a_bare_sum(words: list[Word], index: int) -> bool:
    """As "the total" is, where nothing says of what."""
    others = [token(words[n]) for n in tree.children(words, index) if relation(words[n]) != "case"]
    return token(words[index]) in english.SUMS and others == ["the"]


def _leans_back(words: list[Word], index: int) -> bool:
    """As in "born there", "the latter", "another 5", "two other men" and "the largest was"."""
    word, text = words[index], token(words[index])
    earlier = [other for other in words[:index] if other.slot]
    if text == "also":
        return not index
    if text in english.INFERENCES:
        return not any(
            other.tag in ("CC", ":") or relation(other) == "mark" for other in words[:index]
        )
    if text in ("earlier", "later") and index:  # "a year earlier"
        return tree.is_in(words[index - 1], english.PERIODS) and not earlier
    if text == "same":  # "on the same date", but not "in the same month last year"
        return [other.tag for other in words[index + 1 : index + 3]] in (["NN"], ["NN", ","])
    if text in ("these", "those") and relation(word) == "det" and index:
        return not any(other.tag == "NNS" for other in words[:index])
    if text == "there":
        return word.tag == "RB" and len(earlier) < 2
    if relation(word) == "nsubj" and _is_a_bare_sum(words, index):
        return not earlier
    if text in english.ONE_OF_TWO:
        return relation(word) != "amod" and not earlier
    if text == "another" and tree.is_digit_slot(words[index:][:2][-1]):
        return not any(map(tree.is_digit_slot, earlier))
    if text in ("another", "other"):
        return not any(other.tag.startswith("NN") for other in words[:index])
    part = relation(word) == "nsubj" and (text in english.PARTS or word.tag in ("JJS", "JJR"))
    return part and word.head == tree.root(words) and not tree.children(words, index, "nmod")


def definite_nouns(words: list[Word]) -> dict[str, set[str]]:
    """Each noun after "the", with the figures whose size decides that writers have it."""
    nouns = (words[word.head] for word in words if token(word) == "the" and word.head >= 0)
    return {
        noun.lemma: {c.left for c in noun.verdict.conditions if as_number(c.right) is not None}
        for noun in nouns
        if not noun.slot
    }


def names_its_fields(words: list[Word]) -> bool:
    """Whether a sentence has every word of the names of the fields that it prints."""
    fields = (field_of(name) for w in words if w.slot for name in inputs(w.slot.expression))
    parts = (english.stems(part) for field in fields for part in name_words(field))
    return all(any(tree.is_in(word, stems) for word in words) for stems in parts)


def needs_the_opening(words: list[Word]) -> bool:
    """Whether a sentence takes the topic for granted: "This stock", "To make room, the club"."""
    summed = any(_is_a_bare_sum(words, index) for index in range(len(words)))
    if summed or token(words[0]) in ("this", "these"):
        return True
    ahead = list(takewhile(lambda w: not (w.text == "," or w.slot or tree.is_number(w)), words))
    set_off = 1 < len(ahead) < len(words) and words[len(ahead)].text == ","
    return set_off and ahead[0].tag in ("IN", "TO")


def points_back(words: list[Word]) -> bool:
    """Whether the words have a pronoun for something in the sentence before."""
    if any(_leans_back(words, index) for index in range(len(words))):
        return True
    for index, word in enumerate(words):
        if word.slot and word.text[0].isupper() and word.tag != "CD":
            return False
        if token(word) == "it" and _has_its_noun(words, index):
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
            head = words[word.head]
            known = head.slot or word.verdict.ruled or head.verdict.predicted
            return relation(word) != "det" or not known or (token(word) == "that" and not head.slot)
    return False
