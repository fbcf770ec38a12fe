"""What English shows of a word that the history never had."""

from functools import cache, lru_cache

from nlg_core.corpus import dictionary
from nlg_core.reports.language import english
from nlg_core.reports.learn.admit.claims import own_words

_MODAL = frozenset(
    {"will", "would", "may", "might", "could", "should", "if", "whether", "likely", "possible"}
    | {"expect", "forecast", "predict", "anticipate", "hope"}
)
_SHIFTING = _MODAL.union(
    english.QUALIFIERS,
    english.NEGATIONS,
    english.EARLIER,
    english.DEICTIC,
    english.YARDSTICKS,
    english.PERIODS,
)
SENSES = frozenset("↑↓+−=")
_OPPOSITES = {"↑": "↓", "↓": "↑", "+": "−", "−": "+"}


@cache
def _senses() -> dict[str, str]:
    merit = english.MERIT | {"win", "victory", "lose", "loss"}  # a lower cost may be the better
    classes = {
        "↑": english.UP - merit,
        "↓": english.DOWN - merit,
        "+": english.UP & merit,
        "−": english.DOWN & merit,
        "=": english.LEVEL - english.CONTINUITY - {"keep"},
    }
    return {f: sense for sense, own in classes.items() for w in own for f in dictionary.family(w)}


def sense_of(word: str) -> str:
    """A sign for the direction that a word gives, or "": "rose" and "above" have the same."""
    return _senses().get(word, "")


def opposite(sense: str) -> str:
    """The other direction, or ""."""
    return _OPPOSITES.get(sense, "")


@lru_cache(maxsize=1 << 14)
def lemmas_of(word: str) -> frozenset[str]:
    """The word, and those that it may be a form of."""
    listed = dictionary.lemmas(word) if word.isalpha() else ()
    return frozenset({word, *(lemma for lemma, _, _ in listed)})


def is_english(word: str) -> bool:
    """Whether a word is a common one, whose capital at the start of a sentence shows nothing."""
    closed = english.PREPOSITIONS, english.DETERMINERS, english.SCOPE, english.PLURAL_PRONOUNS
    return (
        any(word in own for own in (*closed, english.GENDERED, english.JUDGEMENTS))
        or bool(dictionary.classes(word))
        or len(lemmas_of(word)) > 1
    )


def is_modal(word: str) -> bool:
    """Whether a word speaks of what may be."""
    return not _MODAL.isdisjoint(english.stems(word))


@lru_cache(maxsize=1 << 14)
def shifts(word: str) -> bool:
    """Whether a word may put a statement in another time or mood: "last year", "expects"."""
    return not _SHIFTING.isdisjoint(english.stems(word))


def is_label(word: str, facts: tuple[str, ...]) -> bool:
    """Whether a word is in the name of a fact, or is another word for its target or consensus."""
    own = frozenset[str]().union(*map(own_words, facts))
    if not own.isdisjoint(english.YARDSTICKS) and not is_modal(word):
        own |= english.YARDSTICKS
    return not own.isdisjoint(english.stems(word))


def is_neutral(word: str) -> bool:
    """Whether a word only introduces a statement."""
    return not english.REPORTING.isdisjoint(lemmas_of(word))


@lru_cache(maxsize=1 << 14)
def keeps_the_subject(word: str) -> bool:
    """Whether a word leaves a figure the figure of the same thing: "came", but not "online"."""
    if shifts(word):
        return False
    verb = word.isalpha() and any(tag in ("VBD", "VBN") for *_, tag in dictionary.lemmas(word))
    return verb or bool(sense_of(word)) or word in english.DEGREE or is_neutral(word)
