"""Agreement, as a set of (tense, person) pairs that each phrase narrows and none may empty."""

from nlg_core.sentences import english
from nlg_core.sentences.beam.phrases import Phrase, Word

# Persons. `SINGULAR` is for a noun of which the corpus doesn't tell whether it is a person.
HE, SHE, IT, SINGULAR, THEY, SPEAKER, WE, YOU = (1 << i for i in range(8))
THIRD = HE | SHE | IT | SINGULAR
PLURAL = THEY | WE | YOU
ANYONE = THIRD | PLURAL | SPEAKER
# Tenses. The last two are what an order, or a question's auxiliary, leaves for its verbs.
PAST, PRESENT, BASE, AFTER_BE = (1 << 8 * i for i in range(4))
FINITE = PAST | PRESENT
ALWAYS = FINITE | BASE | AFTER_BE
FREE = ANYONE * ALWAYS  # the product of persons and tenses is the set of their pairs

ANIMATE, PRONOUN = 1 << 8, 1 << 9  # beside a phrase's persons. A requested pronoun has neither.
PERSON_FROM = 0.5  # the animacy from which a noun is taken for a person's
_THING_BELOW = 0.1

_PRONOUNS = {"he": HE, "she": SHE, "it": IT, "they": THEY, "i": SPEAKER, "we": WE, "you": YOU}
_OWNERS = {"his": HE, "her": SHE, "its": IT, "their": THEY, "my": SPEAKER, "our": WE, "your": YOU}
_BE = {"am": SPEAKER, "are": PLURAL, "was": THIRD | SPEAKER, "were": PLURAL}
_TENSES = {"VBD": PAST, "VBZ": PRESENT, "VBP": PRESENT, "MD": FINITE, "VB": BASE}
_PAST_MODALS = ("would", "could")
_SHOWS_AGREEMENT = ("verb", "order", "asked verb", "and verb", "auxiliary")


def persons(word: Word, animacy: float) -> int:
    """The persons that a noun or pronoun can be."""
    if word.tag == "PRP":
        return _PRONOUNS.get(word.text, ANYONE)
    if word.tag in ("NNS", "NNPS"):
        return THEY
    if word.text in english.MALE | english.FEMALE:
        return HE if word.text in english.MALE else SHE
    if word.tag == "NN" and animacy > PERSON_FROM:
        return HE | SHE
    return IT if animacy < _THING_BELOW else SINGULAR


def agreement(phrase: Phrase, own: int, requested: frozenset[str]) -> int:
    """What a phrase needs of its clause. `own` is its head's persons, if that is a noun."""
    if phrase.role == "subject":
        return own * ALWAYS
    if phrase.role in _SHOWS_AGREEMENT:
        return _of_verb(phrase)
    allowed = (PLURAL if own == THEY else ANYONE ^ THEY ^ WE) if phrase.role == "kind" else ANYONE
    for word in phrase.words:
        if word.tag == "PRP$" and word.text not in requested:
            allowed &= _OWNERS.get(word.text, ANYONE)
        elif word.text in english.REFLEXIVES:
            allowed &= _PRONOUNS[english.REFLEXIVES[word.text]]
    return allowed * ALWAYS


def _of_verb(phrase: Phrase) -> int:
    verb = next(word for word in phrase.words if word.tag.startswith(("VB", "MD", "TO")))
    if phrase.role == "and verb" and verb.tag == "VBG":
        return FREE  # it shares the helper of the verb before it, which `aspect` sees to
    by_tag = {"VBZ": THIRD, "VBP": PLURAL | SPEAKER}.get(verb.tag, ANYONE)
    tense = PAST if verb.text in _PAST_MODALS else _TENSES.get(verb.tag, AFTER_BE)
    if phrase.slot == "auxiliary":
        tense = AFTER_BE if verb.text in (*_BE, "is", "has", "have", "had") else BASE
    return (YOU if phrase.role == "order" else _BE.get(verb.text, by_tag)) * tense


def aspect(phrase: Phrase) -> int:
    """A number for the helpers of a finite verb, so that "is eating" isn't joined to "drinks"."""
    if phrase.role == "early" and phrase.lexeme == "not/R":
        return -1  # it stands alone only after "is", or after a question's auxiliary
    if phrase.role not in _SHOWS_AGREEMENT:
        return 0
    helpers = phrase.words[: max(phrase.first, 0)]
    modal = any(word.tag == "MD" for word in helpers)
    perfect = any(word.text in ("has", "have", "had") for word in helpers)
    ongoing = phrase.words[phrase.first].tag == "VBG"
    kind = 1 if phrase.role in ("auxiliary", "asked verb") else 1 + modal + 2 * perfect
    return (kind + 4 * ongoing) * (-1 if phrase.role == "and verb" else 1)


def antecedents(relative: str) -> int:
    """The persons that "who", "which" or "that" can stand for."""
    return {"who": HE | SHE | THEY, "which": IT | SINGULAR | THEY}.get(relative, IT | THEY)
