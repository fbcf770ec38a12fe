"""Phrases, which are what the beam splices, and the roles that they play.

A phrase is a chunk with the function chunks that lead into it: "into | the net", "and | left".
"""

from typing import NamedTuple

import orjson

from nlg_core.sentences import english
from nlg_core.sentences.beam.evidence import DETERMINERS, STOP, Link

# What a sentence in progress remembers.
NOBODY, SUBJECT, VERB, NOUN, EARLY = range(5)
PREPOSITION = "<preposition>"  # as a choice: the phrase's own


class Role(NamedTuple):
    """How a phrase joins the sentence before it."""

    governor: int = NOBODY  # whose dependent it is
    choice: str = ""  # what it means that the latest verb chose to have next
    becomes: int = NOBODY
    shares_subject: bool = False


ROLES = {
    "subject": Role(becomes=SUBJECT),
    "early": Role(becomes=EARLY),  # it comes before its verb: "In the garden", "slowly"
    "verb": Role(becomes=VERB, shares_subject=True),
    "order": Role(becomes=VERB),
    "asked verb": Role(becomes=VERB, shares_subject=True),
    "and verb": Role(VERB, STOP, becomes=VERB, shares_subject=True),
    "infinitive": Role(VERB, "<to>", becomes=VERB, shares_subject=True),
    "purpose": Role(VERB, STOP, becomes=VERB, shares_subject=True),
    "gerund": Role(VERB, STOP, becomes=VERB, shares_subject=True),
    "participle": Role(NOUN, STOP, becomes=VERB, shares_subject=True),
    "object": Role(VERB, "<object>", NOUN),
    "adjunct": Role(VERB, PREPOSITION, NOUN),
    "adverb": Role(VERB),
    "complement": Role(VERB, "<adjective>", becomes=VERB),
    "quality": Role(SUBJECT, "<adjective>", becomes=VERB),
    "kind": Role(SUBJECT, "<object>", NOUN),
    "place": Role(SUBJECT, PREPOSITION, NOUN),
    "attribute": Role(NOUN, becomes=NOUN),
    "and noun": Role(NOUN, becomes=NOUN),
    "relative": Role(choice=STOP),
    "joint": Role(choice=STOP),
    "that": Role(choice="<that>"),
    "question word": Role(),
    "question object": Role(),
    "auxiliary": Role(),
    "end": Role(choice=STOP),
    "loose": Role(),  # a requested word or symbol that no shape has a place for
}


class Word(NamedTuple):
    """A token, or the tokens of a keyword that is a phrase."""

    text: str
    tag: str
    lexeme: str = ""

    @property
    def is_content(self) -> bool:
        """Whether it is neither a function word nor a mark."""
        if self.text in english.FUNCTION_TAGS:
            return (
                self.lexeme[-2:] in ("/V", "/N") and self.tag[0] in "VN" and self.lexeme != "be/V"
            )
        return not english.is_mark(self.text)

    @property
    def blank(self) -> str:
        """What another word must share with it to take its place."""
        if self.tag == "CD":
            return self.lexeme
        return "NNP" if self.tag == "NNPS" else self.tag + " +" * (" " in self.lexeme)


class Phrase(NamedTuple):
    """Some chunks of a sentence, with their role in it."""

    role: str
    # A verb is "active", "passive", "copula" or has its object in a "gap". A noun is "open" if
    # the next phrase belongs to it.
    form: str
    relation: str  # of the link to its governor
    chunks: tuple[tuple[str, int], ...]  # the tag and the number of words of each
    words: tuple[Word, ...]
    first: int  # the word that the governor is linked to, or -1
    head: int  # the word that later phrases depend on. They differ in "began to play".

    @property
    def slot(self) -> str:
        """What it stands as in a sentence's shape."""
        comma = "," * (self.words[0].text == "," and self.role != "joint")
        return f"{comma}{'fronted' if self.is_fronted else self.role} {self.form}".strip()

    @property
    def lexeme(self) -> str:
        """The head's lexeme, if it has a head."""
        return self.words[self.head].lexeme if self.head >= 0 else ""

    @property
    def frame(self) -> tuple[str, ...]:
        """Its words, with a blank for each content word."""
        return tuple(word.blank if word.is_content else word.text for word in self.words)

    @property
    def is_fronted(self) -> bool:
        """Whether it is a prepositional phrase before its verb."""
        return self.role == "early" and self.relation != "preverb"

    @property
    def is_passive(self) -> bool:
        """Whether its first verb is: "was used to make", but not "began to be made"."""
        if self.first == self.head:
            return self.form == "passive"
        helpers = {word.text for word in self.words[: self.first] if word.tag.startswith("VB")}
        perfect = helpers and helpers <= {"has", "have", "had"}
        return self.words[self.first].tag == "VBN" and not perfect

    @property
    def determiner(self) -> str | None:
        """Its noun's determiner as the bank counts them, or None for any other, or a number."""
        for word in self.words[: self.head + 1]:
            if word.tag in ("DT", "PRP$", "CD"):
                return DETERMINERS.get(word.text)
        return ""

    def replace(self, place: int, word: Word) -> "Phrase":
        """The phrase with another word at one place."""
        words = (*self.words[:place], word, *self.words[place + 1 :])
        led = self.relation == self.words[place].text and self.words[place].tag in ("IN", "TO")
        relation = word.text.split()[-1] if led else self.relation
        return Phrase(self.role, self.form, relation, self.chunks, words, self.first, self.head)


def inner_link(word: Word, head: Word) -> Link:
    """The link between a phrase's head and another of its content words."""
    if word.lexeme[-2:] == head.lexeme[-2:] == "/V":
        return word.lexeme, "complement", head.lexeme  # "began to play"
    return head.lexeme, "preverb" if word.tag == "RB" else "modifier", word.lexeme


def pack(phrase: Phrase) -> str:
    """A phrase as JSON."""
    return orjson.dumps((*phrase[:4], list(map(tuple, phrase.words)), *phrase[5:])).decode()


def unpack(packed: bytes) -> Phrase:
    """The phrase that was packed."""
    role, form, relation, chunks, words, first, head = orjson.loads(packed)
    layout, said = tuple(map(tuple, chunks)), tuple(map(Word._make, words))
    return Phrase(role, form, relation, layout, said, first, head)
