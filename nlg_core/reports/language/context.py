"""The names of the facts that read other records: `previous(sales, 12)`, `rank(sales)`."""

import re
from functools import cache
from typing import Literal, NamedTuple

Kind = Literal["amount", "count", "rank", "share", "total", "period", "flag"]

# An "amount" is of the field's own kind and size, so the two can be compared.
KINDS: dict[str, Kind] = {
    "previous": "amount",
    "year_ago": "amount",
    "moving_average": "amount",
    "year_to_date": "total",
    "in_a_row": "count",
    "first_in": "count",
    "highest_in": "count",
    "lowest_in": "count",
    "highest_since": "period",
    "lowest_since": "period",
    "record_high": "flag",
    "record_low": "flag",
    "rank": "rank",
    "rank_from_bottom": "rank",
    "share": "share",
    "peer_total": "total",
    "peer_average": "amount",
}
OF_A_FIELD = [name for name in KINDS if name != "moving_average"]  # these need no count of periods
AMONG_PEERS = frozenset({"rank", "rank_from_bottom", "share", "peer_total", "peer_average"})

_FIELD = r"[\w#.\[\]]+"
CONTEXT = re.compile(
    rf"\b(?:(?:previous|moving_average|highest_since|lowest_since)\({_FIELD}, ?[1-9]\d{{0,3}}\)"
    rf"|(?:{'|'.join(OF_A_FIELD)})\({_FIELD}\))"
)


class ContextFact(NamedTuple):
    """A function of one field over other records."""

    function: str
    field: str
    periods: int  # how far back it reads, or 0 where that is not given

    @property
    def kind(self) -> Kind:
        """What sort of value it has."""
        return KINDS[self.function]


@cache
def context_fact(name: str) -> ContextFact | None:
    """The parts of a fact's name, if it reads other records."""
    if not CONTEXT.fullmatch(name):
        return None
    function, _, arguments = name[:-1].partition("(")
    field, _, periods = arguments.partition(",")
    return ContextFact(function, field, int(periods or 0))


def describe_lack(name: str) -> str:
    """Why a record may lack a fact, for a message."""
    fact = context_fact(name)
    if not fact:
        return f"{name} is empty"
    if fact.function in AMONG_PEERS:
        return f"{name} is not known, as the period lacks some of its records or has a tie"
    if fact.function == "year_ago":
        return f"there is no value of {fact.field} a year ago"
    if fact.function == "previous":
        return f"there is no earlier value of {fact.field}" + (
            f", {fact.periods} periods back" * (fact.periods > 1)
        )
    return f"the series doesn't show {name}"
