"""List what is false, stale or out of order in a fund commentary."""

import re
from collections.abc import Iterator
from datetime import date

from examples import checking
from examples.checking import Comparison, Fact, Row, gap, mentions, minus, number
from examples.funds.make import PLANTED
from examples.funds.records import COMPANIES, FUNDS, SECTORS
from examples.funds.wordings import DISCLAIMER

SECTIONS = ["Performance", "Positioning", "Top holdings", "Outlook", "Important information"]
HEADING = re.compile(rf"^#* *({'|'.join(SECTIONS)}) *$", re.MULTILINE)
COMPANY = "|".join(COMPANIES)
# A company and the first figure after it, unless another company comes between.
HOLDING = re.compile(rf"({COMPANY})(?:(?!{COMPANY})[^\d.\n])*(\d+(?:\.\d+)?)%")
STANDINGS = ("outperformed|beat|ahead of", "underperformed|behind|short of", "matched|in line")
FLAT_UNDER = 0.001


def facts(record: Row, previous: Row | None) -> list[Fact]:
    gain, index = number(record, "fund_return"), number(record, "benchmark_return")
    return [
        Fact(gain, "%", r"(?<!which )(?<!index )return(ed|ing) §"),
        Fact(gap(gain, 0), "%", r"(rose|gained|fell|lost)( by)? §"),
        Fact(index, "%", r"(which|index) returned §"),
        Fact(gap(gain, index), "points", "§"),
        Fact(number(record, "fund_size"), "£", r"(?<!from )§"),
        Fact(number(previous, "fund_size"), "£", "from §"),
        Fact(number(record, "cash_weight"), "%", r"cash.*(?<!from )§"),
        Fact(number(previous, "cash_weight"), "%", "cash.*from §"),
        Fact(number(record, "sector_weight"), "%", r"sector[^\d]*§|§ of the portfolio"),
        Fact(number(record, "new_positions"), "", "§ new position"),
    ]


def comparisons(record: Row, previous: Row | None) -> list[Comparison]:
    def change(field: str) -> float | None:
        return minus(number(record, field), number(previous, field))

    gain = float(record["fund_return"])
    lead = minus(gain, number(record, "benchmark_return"))
    fund = r"(?:\bX|\bfund|\bit) (?:was )?\w+"
    return [
        Comparison("the return", gain, fund, (checking.UP, checking.DOWN, "unchanged")),
        Comparison("the return", abs(gain) >= FLAT_UNDER, fund, ("(?!)", "(?!)", "flat")),
        Comparison("the benchmark", lead, ".+", STANDINGS),
        Comparison("net assets", change("fund_size"), r"net assets(?:(?!\w+ cash).)*"),
        Comparison("cash", change("cash_weight"), r"(?:\w+ )?cash(?:(?!net assets).)*"),
    ]


def wrong_holdings(record: Row, text: str) -> Iterator[str]:
    """Holdings must be the largest, in order, each with its own weight."""
    weights = {holding["name"]: float(holding["weight"]) for holding in record["holdings"]}
    for name, written in HOLDING.findall(text):
        if name not in weights or abs(weights[name] * 100 - float(written)) > 0.0501:
            yield f"wrong holding: {name} at {written}%"
    named = list(dict.fromkeys(re.findall(COMPANY, text)))
    if named != sorted(weights, key=weights.__getitem__, reverse=True)[: len(named)]:
        yield f"wrong holding: {', '.join(named)} are not the largest, in order"


def wrong_sections(record: Row, text: str) -> Iterator[str]:
    _, *parts = HEADING.split(text)
    if parts[::2] != SECTIONS:
        yield f"wrong sections: {parts[::2]}"
    bodies = dict(zip(parts[::2], parts[1::2], strict=True))
    for heading, body in (("Outlook", record["outlook"]), ("Important information", DISCLAIMER)):
        if heading in bodies and bodies[heading].split() != body.split():
            yield f"wrong passage: {heading} must read {body!r}"


def check(record: Row, previous: Row | None, text: str) -> list[str]:
    """Each fault as "kind: detail". `previous` is the fund's record of the month before.

    `text` has each heading on a line of its own, plain or in Markdown.
    """
    month = date.fromisoformat(f"{record['period']}-01")
    rest = checking.without(
        HOLDING.sub("", text).replace(record["benchmark"], "index"),
        *(record[field] for field in ("outlook", "fund_name", "largest_sector", "period")),
        *(DISCLAIMER, f"{month:%B}", str(month.year)),
    )
    names = [*SECTORS, *(name for pair in FUNDS.values() for name in pair)]
    return [
        *checking.wrong_figures(rest, facts(record, previous)),
        *checking.wrong_directions(rest, comparisons(record, previous)),
        *wrong_holdings(record, text),
        *wrong_sections(record, text),
        *mentions("wrong date", rest, checking.MONTHS.split(), match_case=True),
        *mentions("wrong name", rest, names),
        *mentions("planted claim", text, PLANTED),
    ]
