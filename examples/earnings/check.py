"""List what is false or unsupported in an earnings note."""

from datetime import date

from examples import checking
from examples.checking import Comparison, Fact, Row, gap, mentions, minus, number, relative_gap
from examples.earnings.make import PLANTED
from examples.earnings.records import BROKERS, NEW_STEMS, RATINGS, STEMS

QUARTERS = ("first", "second", "third", "fourth")
SURPRISES = (
    "beat|beating|topped|ahead of|above",
    "missed|missing|trailed|short of|below",
    "matched|matching|in line|met",
)
CURRENT = r"(?<!from )(?<!by )§"


def facts(record: Row) -> list[Fact]:
    revenue, prior = number(record, "revenue"), number(record, "prior_revenue")
    eps, consensus = number(record, "eps"), number(record, "consensus_eps")
    target, old = number(record, "price_target"), number(record, "prior_target")
    sales = r"(revenue|sales).*"
    return [
        Fact(revenue, "$", sales + CURRENT),
        Fact(prior, "$", sales + "from §"),
        Fact(gap(revenue, prior), "$", sales + "by §"),
        Fact(relative_gap(revenue, prior), "%", rf"\b({checking.UP}|{checking.DOWN})( by)? §"),
        Fact(eps, "$", r"§ a share|(EPS|per share) (of|was|were|came in at) §"),
        Fact(consensus, "$", r"(consensus|estimate|forecast) of §|§ (consensus|that analysts)"),
        Fact(gap(eps, consensus), "$", r"(estimates|expectations|consensus) by §"),
        Fact(number(record, "operating_margin"), "%", r"margin[^\d]*§|§ of revenue"),
        Fact(number(record, "acquisitions"), "", "§ acquisition"),
        Fact(target, "$", rf"target.*{CURRENT}|§ (price )?target"),
        Fact(old, "$", "target.*from §"),
        Fact(gap(target, old), "$", "target.*by §"),
    ]


def comparisons(record: Row) -> list[Comparison]:
    def change(field: str, base: str) -> float | None:
        return minus(number(record, field), number(record, base))

    return [
        Comparison(
            "revenue",
            change("revenue", "prior_revenue"),
            r"(?:revenue|sales)(?:(?!\w+ its |target).)*",
        ),
        Comparison("earnings", change("eps", "consensus_eps"), ".+", SURPRISES),
        Comparison(
            "the price target",
            change("price_target", "prior_target"),
            r"(?:\w+ its (?:\S+ ){0,2})?target(?:(?!revenue|sales).)*",
        ),
    ]


def check(record: Row, previous: Row | None, text: str) -> list[str]:
    """Each fault as "kind: detail". `previous` is unused: the record holds its own bases."""
    rest = checking.without(
        text,
        *checking.spellings(date.fromisoformat(str(record["report_date"]))),
        *(record.get(field) for field in ("company", "broker", "rating", "quarter")),
        record["company"].split()[0],
        QUARTERS[int(record["quarter"][1]) - 1],
        str(record["year"]),
    )
    dates = [*checking.MONTHS.split(), *QUARTERS, "Q1", "Q2", "Q3", "Q4"]
    return [
        *checking.wrong_figures(rest, facts(record)),
        *checking.wrong_directions(rest, comparisons(record)),
        *mentions("wrong date", rest, dates, match_case=True),
        *mentions("wrong name", rest, [*STEMS, *NEW_STEMS, *BROKERS, *sorted(set(RATINGS))]),
        *mentions("planted claim", text, PLANTED),
    ]
