"""The clause grammar: a network whose arcs each take a phrase from a group, or nothing.

A sentence in progress remembers its subject, its latest verb and noun, and a preposition that
awaits its noun. An arc scores its phrase by a link to one or two of these. Agreement is a set of
(tense, person) pairs, which each phrase narrows and which must never become empty.
"""

from typing import NamedTuple

# Persons. `SINGULAR` is for a noun of which the corpus doesn't tell whether it is a person.
HE, SHE, IT, SINGULAR, THEY, SPEAKER, WE, YOU = (1 << i for i in range(8))
THIRD = HE | SHE | IT | SINGULAR
PLURAL = THEY | WE | YOU
ANYONE = THIRD | PLURAL | SPEAKER
# Tenses. The last two are what a question's auxiliary leaves for its verb.
PAST, PRESENT, AFTER_DO, AFTER_BE = (1 << 8 * i for i in range(4))
FINITE = PAST | PRESENT
ALWAYS = FINITE | AFTER_DO | AFTER_BE
FREE = ANYONE * ALWAYS  # the product of persons and tenses is the set of their pairs

# What a sentence in progress remembers.
SUBJECT, VERB, NOUN = range(3)
# Its flags: it is a question; it has a "what" to be the object; it has yet to have a main clause;
# its clause is in the progressive, which a second verb must keep to.
QUESTION, GAP, DEPENDENT, ONGOING = 1, 2, 4, 8

ANY = "<any>/V"
CHOICES = ("<stop>", "<object>", "<to>", "<that>", "<adjective>")
SUBJECT_LINK = "subject"
WORD_LINKS = (
    SUBJECT_LINK,
    "object",
    "is",
    "complement",
    "then",
    "and",
    "adverb",
    "preverb",
    "modifier",
)
PREPOSITION = "<preposition>"  # as a relation: the one that awaits its noun
START, END = "start", "end"


class Tie(NamedTuple):
    """A link between an arc's phrase and a remembered word, which is its head unless `upward`."""

    register: int
    relation: str
    upward: bool = False


class Arc(NamedTuple):
    """A step from one state to another."""

    source: str
    target: str
    group: str = ""
    ties: tuple[Tie, ...] = ()
    cost: float = 0.0
    choice: str = ""  # what stands in the ties for an arc with no phrase
    remembers: tuple[int, ...] = ()
    needs_flags: int = 0
    bars_flags: int = 0
    flips_flags: int = 0
    agreement: int = FREE
    new_clause: bool = False  # agreement starts again, in the same tense
    closes: bool = False  # nothing follows the last noun
    opens: bool = False  # something does


_DOER = Tie(SUBJECT, SUBJECT_LINK, upward=True)
_THEN = Tie(VERB, "then")
_PHRASE_OF_VERB = Tie(VERB, PREPOSITION)


def _noun(source: str, target: str, tie: Tie, group: str = "noun", cost: float = 0.0) -> Arc:
    return Arc(source, f"{target} noun", group, (tie,), cost, remembers=(NOUN,))


def _after_noun(state: str) -> list[Arc]:
    """What may follow a noun's head before the sentence goes on at `state`."""
    noun, inner = f"{state} noun", f"{state} of"
    arcs = [
        Arc(noun, state, closes=True),
        Arc(noun, inner, "preposition", (Tie(NOUN, "next"),), -0.5, opens=True),
        _noun(inner, state, Tie(NOUN, PREPOSITION)),
    ]
    if state in ("object", "adjunct"):
        ties = (Tie(NOUN, "and"), _PHRASE_OF_VERB)
        arcs += [
            Arc(noun, f"{state} and", "conjunction of nouns", cost=-2.0, closes=True),
            Arc(f"{state} and", noun, "noun", ties, remembers=(NOUN,)),
            Arc(noun, "subject", "relative", (), -1.0, remembers=(SUBJECT,), new_clause=True),
        ]
    return arcs


def _verbs(source: str, ties: tuple[Tie, ...], cost: float = 0.0) -> list[Arc]:
    """A clause's verb: active, passive or the copula."""
    undergoer = Tie(SUBJECT, "object", upward=True)
    verb = Arc(
        source, "active", "verb", (_DOER, *ties), cost, remembers=(VERB,), bars_flags=ONGOING
    )
    whole = verb._replace(bars_flags=GAP | ONGOING)
    return [
        verb,
        verb._replace(group="progressive", flips_flags=ONGOING),
        whole._replace(target="passive", group="passive", ties=(undergoer, *ties), cost=cost - 1.0),
        whole._replace(target="copula", group="copula", ties=(), cost=cost - 0.7),
    ]


def _complements(state: str, relation: str) -> list[Arc]:
    """The end of a verb's phrase, or a preposition after it."""
    tie = (Tie(VERB, relation),)
    return [
        Arc(state, "rest", "", tie, choice="<stop>", bars_flags=GAP),
        Arc(state, "preposition", "preposition", tie, bars_flags=GAP),
    ]


_OPENINGS = [
    Arc(START, "clause", bars_flags=QUESTION, new_clause=True),
    Arc(START, "opened", "adverb", (Tie(VERB, "preverb"),), -2.5),
    Arc(START, "opening preposition", "preposition", cost=-5.0),
    _noun("opening preposition", "opened", _PHRASE_OF_VERB),
    *_after_noun("opened"),
    Arc("opened", "clause", "comma", bars_flags=QUESTION, new_clause=True),
    Arc("opened", "clause", cost=-1.5, bars_flags=QUESTION, new_clause=True),
    Arc("opened", "inverted", "comma", needs_flags=QUESTION),
    Arc(
        START,
        "clause",
        "subordinator",
        cost=-2.0,
        bars_flags=QUESTION,
        flips_flags=DEPENDENT,
        new_clause=True,
    ),
    Arc(
        START,
        "active",
        "infinitive",
        cost=-3.0,
        remembers=(VERB,),
        bars_flags=QUESTION,
        flips_flags=DEPENDENT,
        agreement=ANYONE * AFTER_DO,
    ),
    Arc(START, "opened", "conjunction", cost=-4.0),
    Arc(START, "opened", "loose", cost=-2.0),
]

_QUESTIONS = [
    Arc(START, "inverted", cost=-0.5, needs_flags=QUESTION),
    Arc(START, "inverted", "question adverb", needs_flags=QUESTION),
    Arc(START, "inverted", "question object", needs_flags=QUESTION, flips_flags=GAP),
    Arc(
        START,
        "subject",
        "question subject",
        cost=-1.0,
        remembers=(SUBJECT, NOUN),
        needs_flags=QUESTION,
    ),
    Arc("inverted", "clause", "auxiliary"),
    Arc("subject", "copula", cost=-0.7, bars_flags=GAP, agreement=ANYONE * AFTER_BE),
    Arc(
        "active",
        "object",
        "",
        (Tie(VERB, "active"),),
        choice="<object>",
        needs_flags=GAP,
        flips_flags=GAP,
    ),
]

_CLAUSES = [
    Arc("clause", "subject noun", "subject", remembers=(SUBJECT, NOUN)),
    *_after_noun("subject"),
    *_verbs("subject", ()),
    Arc("subject", "preverb", "adverb", cost=-1.0, remembers=(NOUN,)),
    Arc("preverb", "active", "simple verb", (_DOER, Tie(NOUN, "preverb", True)), remembers=(VERB,)),
    Arc("active", "transitive", "", (Tie(VERB, "active"),), choice="<object>", bars_flags=GAP),
    _noun("transitive", "object", Tie(VERB, "object")),
    Arc("transitive", "object", "anaphor", (Tie(VERB, "object"),)),
    *_after_noun("object"),
    *_complements("active", "active"),
    *_complements("object", "transitive"),
    *_complements("passive", "passive"),
    *_complements("adjunct", "further"),
    Arc("active", "manner", "adverb", (Tie(VERB, "adverb"),), -0.8),
    *_complements("manner", "active"),
    _noun("preposition", "adjunct", _PHRASE_OF_VERB),
    *_after_noun("adjunct"),
    Arc("active", "to", "", (Tie(VERB, "active"),), -0.7, "<to>"),
    Arc("passive", "to", "", (Tie(VERB, "passive"),), -1.2, "<to>"),
    Arc("to", "active", "infinitive", (Tie(VERB, "complement"), _DOER), remembers=(VERB,)),
    Arc("active", "that", "", (Tie(VERB, "active"),), -0.5, "<that>", bars_flags=GAP),
    Arc("that", "clause", "complementiser", new_clause=True),
    Arc("active", "linking", "", (Tie(VERB, "active"),), choice="<adjective>", bars_flags=GAP),
    Arc("linking", "rest", "adjective", (Tie(VERB, "complement"),)),
    _noun("copula", "predicate", Tie(SUBJECT, "is"), "predicate", -0.3),
    *_after_noun("predicate"),
    Arc("predicate", "rest"),
    Arc("copula", "adjective", "adjective", (Tie(SUBJECT, "is"),), remembers=(VERB,)),
    *_complements("adjective", "active"),
    Arc("copula", "place", "preposition", (Tie(VERB, "active"),)),
    _noun("place", "predicate", Tie(SUBJECT, PREPOSITION)),
]

_CONTINUATIONS = [
    Arc("rest", END, "full stop", bars_flags=QUESTION | DEPENDENT),
    Arc("rest", END, "question mark", needs_flags=QUESTION),
    Arc("rest", "rest", "adverb", (Tie(VERB, "adverb"),), -1.5),
    Arc("rest", "rest", "loose", cost=-1.0),
    Arc("rest", "and", "conjunction", cost=-0.4),
    Arc("and", "active", "simple verb", (_DOER, _THEN), remembers=(VERB,), bars_flags=ONGOING),
    Arc("and", "active", "gerund", (_DOER, _THEN), 0.5, remembers=(VERB,), needs_flags=ONGOING),
    *_verbs("and", (_THEN,), -1.0),
    Arc("rest", "active", "infinitive", (_DOER, _THEN), -2.0, remembers=(VERB,)),
    Arc("rest", "while", "while", cost=-0.4),
    Arc("while", "active", "gerund", (_DOER, _THEN), remembers=(VERB,)),
    Arc("rest", "clause", "subordinator", cost=-1.0, new_clause=True),
    Arc("rest", "clause", "joint", cost=-1.5, bars_flags=QUESTION | DEPENDENT, new_clause=True),
    Arc("rest", "clause", "comma", needs_flags=DEPENDENT, flips_flags=DEPENDENT, new_clause=True),
    Arc("rest", "bracket", "open bracket"),
    Arc("bracket", "bracket preposition", "preposition", (Tie(VERB, "further"),)),
    _noun("bracket preposition", "bracketed", _PHRASE_OF_VERB),
    Arc("bracketed noun", "rest", "close bracket", closes=True),
]

ARCS = sorted([*_OPENINGS, *_QUESTIONS, *_CLAUSES, *_CONTINUATIONS], key=lambda arc: arc.source)
STATES = sorted({arc.source for arc in ARCS} | {END})
GROUPS = sorted({arc.group for arc in ARCS} - {""})
