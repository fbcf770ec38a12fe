"""Invented companies and their quarterly results."""

from dataclasses import dataclass
from datetime import date, timedelta
from random import Random

STEMS = [
    "Norvik",
    "Halden",
    "Brightwater",
    "Corvane",
    "Ashgrove",
    "Tessaly",
    "Marlowick",
    "Quillon",
    "Eastmere",
    "Dunmarrow",
    "Orlavan",
    "Pellworth",
    "Kestrane",
    "Vantorre",
    "Lindqvar",
    "Sorrelby",
    "Thornvale",
    "Ulverne",
    "Westrava",
    "Yarrowby",
    "Zephrane",
    "Calderwick",
    "Fenmoor",
    "Glenhaven",
    "Ivorell",
    "Jorvane",
    "Larkmead",
    "Mistrale",
    "Northolme",
    "Oakhurne",
    "Penhallow",
    "Ravelin",
    "Selbourne",
    "Tarnwick",
    "Arvendale",
    "Belcastro",
    "Cindermoor",
    "Drayholt",
    "Elmsworth",
    "Farrowgate",
    "Greyling",
    "Hollowell",
    "Inverdene",
    "Kelmarsh",
    "Lorrimer",
    "Merriden",
    "Ostrander",
    "Rookhaven",
    "Stavely",
    "Wrenfield",
]
NEW_STEMS = [
    "Aldermoor",
    "Bexwell",
    "Carrowmore",
    "Dellacourt",
    "Everleigh",
    "Foxmere",
    "Galloran",
    "Hartsmere",
    "Isenford",
    "Jessamy",
    "Kingsmarch",
    "Lunedale",
]
TRADES = [
    "Foods",
    "Energy",
    "Systems",
    "Logistics",
    "Health",
    "Materials",
    "Software",
    "Motors",
    "Brands",
    "Networks",
]
BROKERS = (
    "Harlan Pike",
    "Westbrook Securities",
    "Mercer Lowe",
    "Tolland Capital",
    "Ainsley Research",
    "Corbin & Vale",
    "Redfern Partners",
    "Stroud Markets",
)
RATINGS = ("Buy", "Buy", "Hold", "Hold", "Sell", "Overweight", "Neutral", "Underweight")


@dataclass(frozen=True)
class Result:
    """One company's quarter. `prior_revenue` is that of the same quarter a year earlier."""

    id: str
    company: str
    ticker: str
    quarter: str
    year: int
    report_date: date
    revenue: int
    prior_revenue: int | None
    eps: str
    consensus_eps: str | None
    operating_margin: float | None
    acquisitions: int | None
    broker: str | None
    rating: str | None
    price_target: int | None
    prior_target: int | None


def money(amount: int) -> str:
    return f"${amount / 1e9:.1f} billion" if amount >= 999.5e6 else f"${amount / 1e6:.0f} million"


def company(rng: Random, stem: str) -> tuple[str, str, float]:
    """A name, a ticker and a typical quarter's revenue."""
    trade = rng.choice(TRADES)
    name = rng.choice(["{0} {1} Inc.", "{0} {1} Ltd.", "{0} Ltd.", "{0} {1}", "{0} Group"])
    ticker = stem[0] + "".join(letter for letter in stem[1:] if letter not in "aeiou")[:3]
    return name.format(stem, trade), ticker.upper(), 10 ** rng.uniform(8.1, 9.95)


def revenues(rng: Random, size: float) -> tuple[int, int]:
    """This year's and last year's: equal, or far enough apart to differ once rounded."""
    prior = int(round(size * rng.uniform(0.85, 1.15), -5))
    if rng.random() < 0.12:
        return prior, prior
    while True:
        growth = rng.choice([1, 1, 1, -1, -1]) * rng.uniform(0.015, 0.22)
        revenue = int(round(prior * (1 + growth), -5))
        if money(revenue) != money(prior):
            return revenue, prior


def result(rng: Random, firm: tuple[str, str, float], year: int, quarter: int) -> Result:
    name, ticker, size = firm
    day = date(year + quarter // 4, quarter * 3 % 12 + 1, 14) + timedelta(rng.randrange(35))
    revenue, prior = revenues(rng, size)
    cents, target = rng.randint(35, 420), rng.randint(28, 240)
    surprise = rng.choice([1, 1, 1, -1, -1, 0]) * rng.randint(1, 19)
    move = rng.choice([1, 1, -1, -1, 0]) * rng.randint(2, target // 6)
    covered = rng.random() < 0.88
    return Result(
        id=f"{ticker}-{year}Q{quarter}",
        company=name,
        ticker=ticker,
        quarter=f"Q{quarter}",
        year=year,
        report_date=day + timedelta(2 if day.weekday() > 4 else 0),
        revenue=revenue,
        prior_revenue=prior if rng.random() < 0.92 else None,
        eps=f"{cents / 100:.2f}",
        consensus_eps=f"{(cents - surprise) / 100:.2f}" if rng.random() < 0.9 else None,
        operating_margin=round(rng.uniform(0.04, 0.34), 3) if rng.random() < 0.75 else None,
        acquisitions=rng.choice([1, 1, 1, 2, 2, 3, 4, 5]) if rng.random() < 0.35 else None,
        broker=rng.choice(BROKERS) if covered else None,
        rating=rng.choice(RATINGS) if covered else None,
        price_target=target if covered else None,
        prior_target=target - move if covered and rng.random() < 0.92 else None,
    )


def history(rng: Random) -> list[Result]:
    """Ten quarters of fifty companies."""
    firms = [company(rng, stem) for stem in STEMS]
    return [result(rng, firm, 2022 + n // 4, n % 4 + 1) for n in range(2, 12) for firm in firms]


def upcoming(rng: Random) -> list[Result]:
    """The next quarter, for companies that the history never mentions."""
    return [result(rng, company(rng, stem), 2025, 1) for stem in NEW_STEMS]
