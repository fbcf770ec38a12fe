"""What a numeric fact measures, so that only like is compared with like."""

from nlg_core.reports.fields.pairs import name_words
from nlg_core.reports.fields.profile import BARE, Profile
from nlg_core.reports.language.context import context_fact
from nlg_core.reports.language.expressions import ITEM, as_number, split
from nlg_core.reports.language.functions import FUNCTIONS
from nlg_core.reports.language.units import SPELLINGS

UNKNOWN = ""  # a kind that may be any other

_SIMILAR_SIZE = 3  # times


def kind_of(expression: str, profile: Profile) -> str | None:
    """A unit, a currency, or a kind such as "rank". None if it adds or subtracts unlike things.

    A field has the unit that writers give it: `$` for `price` and for `year_ago(price)`.
    """
    name, arguments = split(expression)
    if (fact := context_fact(expression)) and fact.kind not in ("amount", "total"):
        return fact.kind
    if not name:
        unit = profile.units.get(profile.general(expression.replace("[]", f"[{ITEM}]")), UNKNOWN)
        return UNKNOWN if unit == BARE or as_number(expression) is not None else unit
    function, kinds = FUNCTIONS[name], [kind_of(argument, profile) for argument in arguments]
    known = set(kinds) - {UNKNOWN}
    if None in known or (function.alike and len(known) > 1):
        return None
    return max(filter(None, known), default=UNKNOWN) if function.gives is None else function.gives


def are_alike(first: str, second: str, profile: Profile) -> bool:
    """Whether two numeric facts may be of one kind."""
    return kind_of(f"difference({first}, {second})", profile) is not None


def are_comparable(first: str, second: str, profile: Profile) -> bool:
    """Whether two fields are worth comparing, though no writer has put them in one figure.

    They are of a similar size, and nothing tells their kinds apart: not the units in their names,
    and not that one is written with a unit where the other has none.
    """
    a, b = profile.field(first), profile.field(second)
    if a is None or b is None or a.typical is None or b.typical is None:
        return False
    similar = max(a.typical, b.typical) <= _SIMILAR_SIZE * min(a.typical, b.typical) + 1e-9
    if not similar and a.high != b.high:
        return False
    words = name_words(first), name_words(second)
    named = [{SPELLINGS[word] for word in own if word in SPELLINGS} for own in words]
    written = {profile.units.get(profile.general(name)) for name in (first, second)} - {None}
    if named[0] != named[1] or (len(written) > 1 and words[0].isdisjoint(words[1])):
        return False
    return are_alike(first, second, profile)
