"""The closed word classes of English, and how words join into a text."""

from collections.abc import Sequence


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


PREPOSITIONS = _words(
    "aboard about above across after against along alongside amid among amongst around as at "
    "atop before behind below beneath beside besides between beyond by despite down during except "
    "for from in inside into like near of off on onto outside over past per since than through "
    "throughout to toward towards under underneath unlike until up upon via with within without"
)
SUBORDINATORS = _words(
    "after although as because before if once since though unless until when whenever where "
    "whereas wherever while"
)
COMPLEMENTISERS = _words("that whether")
CONJUNCTIONS = _words("and but nor or yet")
MODALS = _words("can could may might must shall should will would")
AUXILIARIES = _words("am are be been being did do does had has have is was were")
SINGULAR_DETERMINERS = _words("a an another each either every neither that this")
PLURAL_DETERMINERS = _words("all both few many most several some these those")
DETERMINERS = SINGULAR_DETERMINERS | PLURAL_DETERMINERS | _words("any no the")
POSSESSIVES = _words("her his its my our their your")
SUBJECT_PRONOUNS = _words("he i it she they we you")
OBJECT_PRONOUNS = {
    "him": "he",
    "her": "she",
    "it": "it",
    "them": "they",
    "me": "i",
    "us": "we",
    "you": "you",
}
REFLEXIVES = {
    "himself": "he",
    "herself": "she",
    "itself": "it",
    "themselves": "they",
    "myself": "i",
    "ourselves": "we",
    "yourself": "you",
}
INDEFINITE_PRONOUNS = _words(
    "anybody anyone anything everybody everyone everything nobody nothing somebody someone "
    "something"
)
QUESTION_ADVERBS = _words("how when where why")
QUESTION_WORDS = QUESTION_ADVERBS | _words("what which who whom whose")
PARTICLES = _words("apart around aside away back down off on out over up")
NUMBER_WORDS = _words(
    "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
    "sixteen seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety"
)
# These point back to something, or only make sense beside another sentence.
CONTEXTUAL = _words(
    "above additional aforementioned again already also certain current currently different either "
    "else even fellow final first following former further however instead just last later latter "
    "least less many more most much next once one only original other otherwise own particular "
    "previous previously rather recent respective respectively same second separate several "
    "similar so still subsequent subsequently such then there therefore third though thus too "
    "various very well"
)
MALE = _words("boy boyfriend brother father gentleman guy husband king male man prince son uncle")
FEMALE = _words(
    "actress aunt daughter female girl girlfriend lady mother princess queen sister wife woman"
)
CLOSING_MARKS = _words(". ? !")

# The commonest Penn tag of each function word. Later classes win.
FUNCTION_TAGS = {
    word: tag
    for words, tag in (
        (PARTICLES, "RP"),
        (PREPOSITIONS | SUBORDINATORS | COMPLEMENTISERS, "IN"),
        (CONJUNCTIONS, "CC"),
        (MODALS, "MD"),
        (DETERMINERS, "DT"),
        (POSSESSIVES, "PRP$"),
        (SUBJECT_PRONOUNS | {*OBJECT_PRONOUNS, *REFLEXIVES}, "PRP"),
        (QUESTION_WORDS, "WP"),
        (QUESTION_ADVERBS, "WRB"),
        (_words("not n't"), "RB"),
        (_words("there"), "EX"),
        (_words("'s"), "POS"),
        (_words("is has does"), "VBZ"),
        (_words("am are have do"), "VBP"),
        (_words("was were had did"), "VBD"),
        (_words("be"), "VB"),
        (_words("been"), "VBN"),
        (_words("being"), "VBG"),
    )
    for word in words
}

_NO_SPACE_BEFORE = _words(", . ? ! ; : ) ] % 's n't")
_NO_SPACE_AFTER = _words("( [ $ £ €")


def is_mark(word: str) -> bool:
    """Whether a token has neither letters nor digits."""
    return not any(map(str.isalnum, word))


def join(words: Sequence[str]) -> str:
    """The text of a sentence, with a capital and the usual spacing."""
    text = ""
    for before, word in zip(("(", *words), words, strict=False):
        tight = word in _NO_SPACE_BEFORE or before in _NO_SPACE_AFTER
        text += ("" if tight else " ") + ("I" if word == "i" else word)
    return text[:1].upper() + text[1:]
