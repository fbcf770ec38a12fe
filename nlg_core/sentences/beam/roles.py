"""The role that a chunk plays, read from its sentence's tree."""

from typing import NamedTuple

from nlg_core.sentences import english
from nlg_core.sentences.beam.evidence import BE, Parse

_FINITE = frozenset({"VBD", "VBZ", "VBP", "MD"})
_NOUNS = frozenset({"NN", "NNS", "NNP", "NNPS", "PRP", "CD"})
_GERUND_LEADS = english.PREPOSITIONS | english.SUBORDINATORS | {","}
_BELONGS_TO_A_NOUN = ("nmod", "acl", "ccomp", "conj", "nummod")


class Part(NamedTuple):
    """A phrase's place in the tree. Words are given by their tokens' indices."""

    role: str
    relation: str = ""
    governor: int = -1
    form: str = ""


def verb_part(parse: Parse, verbs: list[int], top: int, lead: list[str]) -> Part | None:
    """The part of a verb chunk. `top` is its word that hangs from another, and `lead` leads in."""
    tokens = parse.tokens
    copula = parse.relations[verbs[-1]] == "cop"
    clause = tokens[top].head if parse.relations[top] == "cop" else top
    relation, governor, tag = parse.relations[clause], tokens[clause].head, tokens[verbs[0]].tag
    subject = parse.child(clause, "nsubj", "csubj", "expl")
    if subject is not None and subject > verbs[0]:
        asks = copula and can_open_a_question(parse, verbs, lead)
        return Part("auxiliary", form="copula") if asks else None
    form = "copula" if copula else _voice(parse, verbs[-1])
    if any(parse.lexemes[verb] == BE and parse.relations[verb] != "cop" for verb in verbs):
        return None  # "there is", "the aim is to"
    if form == "gap" and (relation != "root" or tag in _FINITE):
        return None
    if subject is not None:
        inverted = any(parse.relations[j] == "aux" and j < subject for j in parse.children[clause])
        if lead or inverted == (tag in _FINITE) or tag == "TO":
            return None
        return Part("asked verb" if inverted else "verb", form=form)
    role = _subjectless_role(relation, tag, lead)
    if role == "participle":
        return Part(role, "", governor, form) if form != "copula" else None
    link = {"infinitive": "complement", "order": ""}.get(role, "then")
    return Part(role, link, governor, form) if role else None


def can_open_a_question(parse: Parse, verbs: list[int], lead: list[str]) -> bool:
    """Whether a chunk is one finite verb that nothing leads into."""
    return len(verbs) == 1 and parse.tokens[verbs[0]].tag in _FINITE and not lead


def _subjectless_role(relation: str, tag: str, lead: list[str]) -> str:
    if relation == "conj" and (tag in _FINITE or tag in ("VB", "VBG")):
        return "and verb" if lead and lead[-1] in english.CONJUNCTIONS else ""
    if relation == "advcl" and tag == "VBG":
        return "gerund" if len(lead) == 1 and lead[0] in _GERUND_LEADS else ""
    roles = {
        ("root", "VB"): "order",
        ("xcomp", "TO"): "infinitive",
        ("advcl", "TO"): "purpose",
        ("acl", "VBN"): "participle",
        ("acl", "VBG"): "participle",
    }
    return "" if lead else roles.get((relation, tag), "")


def _voice(parse: Parse, verb: int) -> str:
    if parse.form(verb) == "<passive>":
        return "passive"
    fronted = parse.child(verb, "obj")
    return "gap" if fronted is not None and fronted < verb else "active"


def other_part(parse: Parse, top: int, lead: list[str]) -> Part | None:
    """The part of a chunk that has no verb."""
    token, relation = parse.tokens[top], parse.relations[top]
    preposition = parse.preposition(top)
    if token.tag[0] == "W":
        return _wh_part(parse, top) if lead in ([], [","]) and token.tag != "WP$" else None
    for j in parse.children[top]:
        tag = parse.tokens[j].tag
        if tag[0] == "W" and (tag == "WP$" or parse.relations[j] == "det"):
            return None  # "whose cow" and "which cow" tie their clause in a way that no role has
    if relation == "conj" and token.tag in _NOUNS and parse.child(top, "cop") is None:
        joined = len(lead) == 1 and lead[0] in english.CONJUNCTIONS
        return Part("and noun", "and", token.head, _openness(parse, top)) if joined else None
    if [word.split()[-1] for word in lead] != [preposition] * bool(preposition):
        return None
    if token.tag in _NOUNS:
        part = _noun_part(parse, top, preposition)
        form = _openness(parse, top)
        return None if not part or (form and token.tag == "PRP") else Part(*part[:3], form)
    if token.tag == "JJ" and not lead:
        if parse.child(top, "cop") is not None:
            return Part("quality", "is", top)
        return Part("complement", "complement", token.head) if relation == "xcomp" else None
    if token.tag == "RB" and relation == "advmod" and not lead:
        early = token.head > top
        return Part("early" if early else "adverb", "preverb" if early else "adverb", token.head)
    return None


def _noun_part(parse: Parse, top: int, preposition: str) -> Part | None:
    relation, governor = parse.relations[top], parse.tokens[top].head
    if parse.child(top, "cop") is not None:
        return Part("place" if preposition else "kind", preposition or "is", top)
    if governor > top:
        if relation == "nsubj" and not preposition:
            return Part("subject", "subject", governor)
        return Part("early", preposition, governor) if relation == "obl" and preposition else None
    if preposition:
        role = {"obl": "adjunct", "nmod": "attribute"}.get(relation)
        return Part(role, preposition, governor) if role else None
    return Part("object", "object", governor) if relation == "obj" else None


def _wh_part(parse: Parse, top: int) -> Part | None:
    clause, relation = parse.tokens[top].head, parse.relations[top]
    if parse.relations[clause] == "root":
        role = {"nsubj": "subject", "obj": "question object", "advmod": "question word"}
        form = "asked" * (relation == "nsubj")
        return Part(role[relation], "subject" * bool(form), -1, form) if relation in role else None
    if parse.relations[clause] == "acl" and relation == "nsubj":
        return Part("relative", governor=parse.tokens[clause].head)
    return Part("joint") if (parse.relations[clause], relation) == ("advcl", "advmod") else None


def _openness(parse: Parse, noun: int) -> str:
    """Whether what follows a noun belongs to it. A predicate also heads the rest of its clause."""
    for j in parse.children[noun]:
        if j > noun and parse.relations[j] in _BELONGS_TO_A_NOUN:
            tag = parse.tokens[j].tag
            if tag != "CD" and (parse.relations[j] != "conj" or tag in _NOUNS):
                return "open"
    return ""
