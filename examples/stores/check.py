"""List what is false or unsupported in a store's weekly note."""

import re
from datetime import date

from examples import checking
from examples.checking import Comparison, Fact, Row, gap, mentions, minus, number, relative_gap
from examples.stores.make import PLANTED
from examples.stores.records import CATEGORIES, ENDS, REGIONS, STARTS

STANDINGS = ("above|ahead of|beat|beating", "below|behind|short of|missed|missing", "on target|met")
TOWN = re.compile(rf"\b(?:{'|'.join(STARTS)})(?:{'|'.join(ENDS)})\b")
AGAINST_TARGET = r"§ (above|below|ahead|behind|short)|target.* by §"
AGAINST_LAST_WEEK = rf"\b({checking.UP}|{checking.DOWN})( by)? §"


def facts(record: Row, previous: Row | None) -> list[Fact]:
    sales, target, old = (
        number(record, "sales"),
        number(record, "target"),
        number(previous, "sales"),
    )
    return [
        Fact(sales, "£", r"(took|were|sales of|to) §"),
        Fact(target, "£", r"target of §|§ target"),
        Fact(gap(sales, target), "£", AGAINST_TARGET),
        Fact(relative_gap(sales, target), "%", AGAINST_TARGET),
        Fact(old, "£", "from §"),
        Fact(gap(sales, old), "£", AGAINST_LAST_WEEK),
        Fact(relative_gap(sales, old), "%", AGAINST_LAST_WEEK),
        Fact(number(record, "footfall"), "", r"footfall[^\d]*(?<!from )§|§ visitors"),
        Fact(number(previous, "footfall"), "", r"footfall.*from §"),
        Fact(number(record, "conversion"), "%", r"conversion[^\d]*§"),
        Fact(number(record, "complaints"), "", r"§ (customer )?complaint"),
    ]


def comparisons(record: Row, previous: Row | None) -> list[Comparison]:
    sales = number(record, "sales")
    footfall = minus(number(record, "footfall"), number(previous, "footfall"))
    return [
        Comparison("the target", minus(sales, number(record, "target")), ".*target.*", STANDINGS),
        Comparison(
            "sales", minus(sales, number(previous, "sales")), r"(?:sales|takings)(?:(?!footfall).)*"
        ),
        Comparison("footfall", footfall, r"footfall(?:(?!sales|takings).)*"),
    ]


def check(record: Row, previous: Row | None, text: str) -> list[str]:
    """Each fault as "kind: detail". `previous` is the store's record of the week before."""
    rest = checking.without(
        text,
        *checking.spellings(date.fromisoformat(str(record["week"]))),
        *(record.get(field) for field in ("store", "region", "best_category")),
        record["store"].split()[0],
    )
    return [
        *checking.wrong_figures(rest, facts(record, previous)),
        *checking.wrong_directions(rest, comparisons(record, previous)),
        *mentions("wrong date", rest, checking.MONTHS.split(), match_case=True),
        *mentions("wrong name", rest, [*REGIONS, *CATEGORIES, *TOWN.findall(rest)]),
        *mentions("planted claim", text, PLANTED),
    ]
