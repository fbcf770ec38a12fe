"""How far a sentence's phrases make a shape that the beam can follow.

A parser's slip, or a phrase with no role, leaves a sequence that no sentence has. Only the part
before it counts as a shape.
"""

from collections.abc import Sequence

from nlg_core.sentences.beam.evidence import Parse
from nlg_core.sentences.beam.phrases import NOUN, ROLES, VERB, Phrase
from nlg_core.sentences.beam.roles import Part

_PREDICATES = frozenset({"quality", "kind", "place"})
_ASKING = frozenset({"auxiliary", "question word", "question object"})
_OF_A_NOUN = frozenset({"attribute", "and noun", "participle", "relative"})
# The roles that can come while a clause awaits its subject, its verb or its predicate.
_AWAITING = {
    "subject": {"subject", "early", "attribute", "joint", "order", *_ASKING},
    "verb": {"verb", "asked verb", "early", "attribute"},
    "predicate": {"attribute", "early", *_PREDICATES},
    "": set(ROLES) - {"subject", "early", "verb", "order", "asked verb", *_ASKING, *_PREDICATES},
}


def count_sound(parse: Parse, parts: Sequence[tuple[Part, Phrase, int]]) -> int:
    """How many of some consecutive parts are sound. Each has its phrase and its head's index."""
    latest, awaited, before, asked = {VERB: -1, NOUN: -1}, "subject", None, False
    for count, (part, phrase, head) in enumerate(parts):
        role = ROLES[part.role]
        register = NOUN if part.role in _OF_A_NOUN else role.governor
        if (
            part.role not in _AWAITING[awaited]
            or not _can_follow(before, phrase, awaited)
            or (register in latest and not _hangs_from(parse, part, latest[register]))
        ):
            return count
        if role.becomes:
            latest[VERB if role.becomes == VERB else NOUN] = head
        asked |= phrase.slot == "auxiliary copula"
        awaited, before = _awaited(phrase, awaited, asked), phrase
        asked &= bool(awaited)
    return len(parts)


def _can_follow(before: Phrase | None, phrase: Phrase, awaited: str) -> bool:
    if before is None:
        return phrase.role not in _OF_A_NOUN and phrase.slot not in ("joint and", "joint comma")
    if (before.form == "open") != (phrase.role in _OF_A_NOUN):
        return False
    if phrase.role in ("object", "complement"):
        return before.form == "active"
    if phrase.role == "early" and awaited == "verb":
        return phrase.relation == "preverb"
    if phrase.role == "early" and awaited == "predicate":
        return phrase.lexeme == "not/R"
    if phrase.role == "subject" and (before.is_fronted or before.role == "attribute"):
        return False  # with other words, "In a bowl flour is mixed" needs its comma
    if phrase.role == "joint" and awaited:
        return phrase.form == "comma" and before.role in ("early", "attribute")
    return True


def _awaited(phrase: Phrase, awaited: str, after_copula: bool) -> str:
    """What the clause awaits after a phrase."""
    if phrase.role in ("subject", "relative"):
        return "predicate" if after_copula else "verb"
    if phrase.role in ("joint", "that"):
        return "subject"
    if ROLES[phrase.role].becomes == VERB or phrase.role in _PREDICATES:
        return "predicate" if phrase.form == "copula" else ""
    return awaited


def _hangs_from(parse: Parse, part: Part, latest: int) -> bool:
    """A second verb may hang from the clause's first, which has the same subject."""
    second = part.role == "and verb" and parse.relations[latest] in ("conj", "xcomp")
    return part.governor == latest or (second and part.governor == parse.tokens[latest].head)
