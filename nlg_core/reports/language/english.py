"""Classes of English words that decide what wording may be taken as neutral.

These are facts about the language. What a word means in one corpus is always learned.
"""

import re
from functools import cache

from nlg_core.corpus.articles import article as article


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


MONTHS = (
    "January", "February", "March", "April", "May", "June", "July", "August", "September",
    "October", "November", "December",
)  # fmt: skip
NEWS_MONTHS = ("Jan.", "Feb.", *MONTHS[2:7], "Aug.", "Sept.", "Oct.", "Nov.", "Dec.")
_MONTH_NAMES = dict.fromkeys((*MONTHS, *NEWS_MONTHS, "Sept", *(month[:3] for month in MONTHS)))
MONTH_PATTERN = f"(?:{'|'.join(map(re.escape, _MONTH_NAMES))})"  # in full, or cut short
WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")

ARTICLES = _words("a an the")
AUXILIARIES = _words("is are was were be been being has have had having does do did 's")

DETERMINERS = ARTICLES | _words("its his her their our your this these those each every")
PREPOSITIONS = _words("""of in on at to for from by with into within near across throughout outside
    inside between against over under via off around through towards toward after before behind""")

# Words that assert nothing without the content words around them.
FUNCTION = (
    ARTICLES
    | AUXILIARIES
    | _words("""of in on at to for from by with as and that which who whose where it its there this
    also then you your can into within ' ’s ’""")
)

FOOTNOTE_MARKS = _words("* ** † ‡")

TIMES_OF_DAY = _words("morning noon midday afternoon evening midnight dawn dusk")

VERB_NUMBERS = (("is", "are"), ("was", "were"), ("has", "have"), ("does", "do"))

# Removing one of these changes what the rest says, so a phrase that it opens is never cut.
NEGATIONS = _words("not n't n’t no non never neither nor without none cannot")
QUALIFIERS = _words("""excluding except ex before net gross unless if until adjusted underlying
    annualised annualized nearly almost former formerly previously would could might should""")
SCOPE = (
    NEGATIONS
    | QUALIFIERS
    | _words("""including per less more least most than only under over
    may will up down minus plus each every combined total half mostly partly partially largely
    likely unlikely possible possibly probably""")
)

# These leave a rounded figure true.
HEDGES = _words("about around roughly approximately some circa")

UNIT_PARTS = _words("percent cent pp bp bps percentage basis point nautical square cubic metric")

UP = _words("""rise increase grow growth gain climb up high higher above ahead beat exceed top
    surpass outperform outpace outstrip improve improvement raise lift boost advance expand widen
    upgrade jump surge soar leap rally rebound recover more over better win victory defeat
    overcome strengthen""")
DOWN = _words("""fall decrease decline drop down low lower below behind miss trail lag underperform
    short shortfall shrink contract slip slide dip ease cut reduce trim downgrade weaken worsen
    plunge tumble slump sink crash collapse retreat narrow less fewer under worse lose loss""")
LEVEL = _words("""flat unchanged steady stable level same match equal maintain keep reiterate remain
    stay still again draw tie continue exactly""")
GAINS = _words("profit surplus deficit earn save saving inflow outflow premium discount")
CONTINUITY = _words("still again continue remain")  # these also say how things stood before
MERIT = _words("better worse improve improvement worsen beat miss")

# Claims about size, which need a learned range as well as a direction.
DEGREE = _words("""surge soar leap jump plunge tumble slump crash collapse sharply sharp slightly
    slight marginally marginal modestly modest narrowly significantly substantially considerably
    comfortably strongly steeply well far edge inch""")

# These pick out part of the range of the word after them: "mostly clear".
GRADES = _words("mostly partly largely very fairly rather quite somewhat extremely moderately")

# Opinions, and claims about a history that no record holds.
JUDGEMENTS = _words("""good great best worst bad poor excellent strong weak solid robust impressive
    disappointing popular famous renowned leading new record perfect ideal nice lovely beautiful
    first only already finally unfortunately because due thanks despite amid drive help
    hurt weigh cause unexpectedly surprise surprisingly expensive cheap""")

# These say that a part is over half of its whole, or is not.
SHARES = _words("majority minority most mostly half bulk")

# What a figure is measured against.
YARDSTICKS = _words("""target budget plan forecast benchmark consensus expectation expected estimate
    est index prev old planned budgeted schedule scheduled estimated projected quota allowance
    guidance baseline goal objective aim norm peer""")

# What the fields at the two ends of a range are called.
LOWER_ENDS = _words("low lo lower lowest min minimum least from start bottom floor")
UPPER_ENDS = _words("high hi higher highest upper max maximum most to end top ceiling")

COMPARISONS = UP | DOWN | LEVEL | DEGREE

GENDERED = _words("he she him her his hers himself herself mr mr. mrs mrs. ms ms. man woman")
HONORIFICS = _words("mr mr. mrs mrs. ms ms. miss dr dr. sir dame")
PLURAL_PRONOUNS = _words("they them their theirs these those")

# These take their sense from the sentence before, unless their own has what they stand for.
POINTERS = _words("it its this that which he she his her they")
INFERENCES = _words("therefore hence consequently accordingly nevertheless nonetheless")
SUMS = _words("total sum figure amount number")
ONE_OF_TWO = _words("former latter")
PARTS = _words("% percent all none most half")  # as a subject, with no "of"

# A number after one of these says which it is.
NUMBERED = _words("""round week day stage phase game match matchday gameweek set lap heat leg level
    grade class tier division group pool category type series season episode chapter section article
    zone sector ward district route line platform gate terminal unit
    block version number no. # top""")

WEATHER = _words("rain snow hail sleet drizzle thunder")  # what "it" does with no one doing it

PERIODS = _words("day week month quarter year period season")
EARLIER = _words("previous prior last earlier ago before preceding")
DEICTIC = _words("last next today yesterday tomorrow tonight")  # true only on the day of writing
DATES = _words(" ".join(MONTHS + WEEKDAYS).lower()) | _words("""today yesterday tomorrow tonight
    weekend spring summer autumn winter""")

# Nouns that put their subject in no class, and verbs that only introduce a statement.
EMPTY_NOUNS = _words("place venue establishment option name part")
KINDS = _words("type kind sort class category form species part member")
GENERAL_NOUNS = _words("company firm business group organisation organization property site team")
SAYING = _words("say report announce")  # which name a source
REPORTING = _words("say report announce post state note show record find be have call name know")

# What the parts of column names are short for.
ABBREVIATIONS = {
    "min": _words("minimum lowest low"),
    "max": _words("maximum highest high peak"),
    "avg": _words("average mean"),
    "mean": _words("average"),
    "temp": _words("temperature"),
    "num": _words("number"),
    "qty": _words("quantity"),
    "amt": _words("amount"),
    "rev": _words("revenue"),
    "vol": _words("volume"),
    "pop": _words("population"),
    "precip": _words("precipitation"),
    "dist": _words("distance"),
}

_LEGAL_FORMS = "Ltd|Limited|Inc|Incorporated|Corp|Corporation|Co|Company|plc|LLC|LLP|AG|SA|NV|GmbH"
LEGAL_WORDS = frozenset(form + end for form in _LEGAL_FORMS.lower().split("|") for end in ("", "."))
LEGAL_FORM = re.compile(rf"(,? (&|and) Co\.?|,? ({_LEGAL_FORMS})\.?)$", re.IGNORECASE)

_DEFINITE_PLACE = re.compile(
    r"Netherlands|Philippines|Bahamas|Gambia|Maldives|Seychelles|Comoros|Vatican|Holy See"
    r"|United (?:States(?: of America)?|Kingdom|Arab Emirates|Nations)|U\.?(?:S\.?A?|K|A\.?E)\.?|EU"
    r"|(?:European|Soviet) Union|(?:Czech|Slovak|Kyrgyz|Dominican|Central African) Republic"
    r"|(?:[A-Z][\w'’]+ )*(?:Republic|Kingdom|Isle|District|Gulf) of [A-Z][\w ]+"
    r"|Democratic Republic of the Congo|(?:[A-Z][\w.]+ (?:and )?)+Islands"
    r"|Middle East|Far East|Caribbean|Mediterranean|Balkans|Midlands|Midwest|Americas|Arctic"
    r"|West Indies|West Bank|Gaza Strip|Azores|Bronx|Hague"
)

# In RE2's syntax: some part of each name that may take "the", or be a date.
NOTABLE_NAME = rf"\b(?:{_DEFINITE_PLACE.pattern}|{'|'.join(MONTHS)})".replace("\\w", "\\pL\\pN_")


@cache
def stems(word: str) -> frozenset[str]:
    """A lower-case word and what it may be an inflection of, for when its lemma is in doubt."""
    base = re.sub(r"(?<=..)(ing|ed|es|s)$", "", word)
    return frozenset((word, base, base + "e") if base != word else (word,))


def takes_the(name: str) -> bool:
    """Whether a place is always named with "the"."""
    return not name.startswith("The ") and bool(_DEFINITE_PLACE.fullmatch(name))


def possessive(name: str, ending: str) -> str:
    """What makes a name possessive, in place of a template's own ending: `'s` or an apostrophe."""
    if name.endswith(("'s", "’s", "'S", "’S", "s'", "s’")):
        return ""
    bare = name.endswith("s") and (len(ending) == 1 or name[-2:-1] not in ("s", "u"))
    return ending[0] + "s" * (not bare)


def capitalise(text: str) -> str:
    """Raise the first letter, unless the word has its own case, like "eBay"."""
    return text[:1].upper() + text[1:] if text.partition(" ")[0].islower() else text


def is_closed(text: str) -> bool:
    """Whether a sentence has its last stop, which may be inside a quotation's marks."""
    return text.rstrip('"”').endswith((".", "!", "?"))


def enumerate_items(items: list[str]) -> str:
    """`a, b and c`, with semicolons where an item has a comma."""
    if len(items) < 2:
        return "".join(items)
    comma = "; " if len(items) > 2 and any(", " in item for item in items) else ", "
    return f"{comma.join(items[:-1])} and {items[-1]}"
