"""What a phrase's construction scores, whatever words fill it.

The corpus tells how common a construction is, but not how much it claims. Any two things that a
person does can be joined by "and", and few by "for" or "because".
"""

from nlg_core.sentences import english
from nlg_core.sentences.beam import weights
from nlg_core.sentences.beam.phrases import ROLES, VERB, Phrase

_HELPERS = frozenset({"has", "have", "had", "do", "does", "did", "been", "being"})
_JOINED = ("and verb", "and noun", "gerund", "joint")
_NEUTRAL_LINKS = ("and", "while", ",")


def construction_cost(phrase: Phrase) -> float:
    """That of its role, its aspect and its idle words."""
    ongoing = phrase.role == "verb" and phrase.words[phrase.first].tag == "VBG"
    own = weights.PHRASES.get(_role(phrase), 0.0) + weights.PROGRESSIVE * ongoing
    return own + weights.PADDING * _padding(phrase)


def _role(phrase: Phrase) -> str:
    """A phrase whose link word says more than that both things happen is a claim."""
    link = [word.text for word in phrase.words[:2] if word.tag in (",", "CC", "IN", "WRB")][-1:]
    if phrase.role in _JOINED and not set(link) & set(_NEUTRAL_LINKS):
        return "claim"
    return phrase.role


def _padding(phrase: Phrase) -> int:
    """How many of its tokens add length and say nothing: commas, modals, "have", "back"."""
    helpers = phrase.words[: phrase.head] if ROLES[phrase.role].becomes == VERB else ()
    idle = sum(word.tag == "MD" or word.text in _HELPERS for word in helpers)
    if phrase.role == "and verb" and phrase.words[phrase.first].tag == "VBG":
        idle = sum(word.tag.startswith(("VB", "MD")) for word in helpers)  # it can share them
    if phrase.role == "adverb" and phrase.words[phrase.head].text in english.PARTICLES:
        idle = len(phrase.words)
    return idle + sum(word.text == "," for word in phrase.words)
