"""Five invented funds, month by month. Returns and weights are fractions; sizes are pounds."""

from dataclasses import dataclass
from random import Random

FUNDS = {
    "alder": ("Alder Global Equity Fund", "Meridian World Index"),
    "birch": ("Birch UK Income Fund", "Albion All-Share Index"),
    "cedar": ("Cedar European Growth Fund", "Meridian Europe Index"),
    "larch": ("Larch Emerging Markets Fund", "Meridian Emerging Index"),
    "rowan": ("Rowan Smaller Companies Fund", "Albion Small Cap Index"),
}
COMPANIES = """Norvik Energy, Halden Foods, Corvane Systems, Ashgrove Health, Tessaly Brands,
Quillon Software, Eastmere Water, Dunmarrow Mining, Orlavan Pharma, Pellworth Bank, Kestrane Motors,
Vantorre Telecom, Sorrelby Retail, Thornvale Logistics, Ulverne Insurance, Westrava Steel,
Calderwick Homes, Fenmoor Chemicals, Glenhaven Hotels, Larkmead Media""".replace("\n", " ").split(
    ", "
)
SECTORS = ("financials", "technology", "health care", "industrials", "consumer staples")
PERIODS = [f"2024-{month:02}" for month in range(1, 13)]
NEW_PERIOD = "2025-01"
# The few months in which a fund moved by less than 0.1%.
FLAT = {
    ("alder", "2024-05"): 0.0004,
    ("birch", "2024-10"): -0.0007,
    ("larch", "2024-02"): -0.0002,
    ("rowan", "2024-07"): 0.0008,
    ("cedar", NEW_PERIOD): -0.0005,
}
# One for each quarter of 2024, shared by the funds, and then the new year's.
OUTLOOKS = (
    "We expect inflation to cool further and central banks to start easing by the summer.",
    "Rate cuts are taking longer to arrive than markets had hoped. We are content to wait.",
    "A crowded election calendar may unsettle markets, so we favour resilient balance sheets.",
    "Cheaper borrowing should support profits into the winter. We remain cautiously optimistic.",
)
NEW_OUTLOOKS = {
    "alder": "Trade policy is the main risk this year. We prefer firms with pricing power.",
    "birch": "Dividend cover looks sound, and we see room for payouts to keep pace with prices.",
    "cedar": "Order books are recovering across the continent. Valuations leave room for error.",
    "larch": "A strong dollar calls for care, so we are concentrating on domestic earners.",
    "rowan": "Takeover interest shows how cheap small companies have become. We can be patient.",
}


@dataclass(frozen=True)
class Holding:
    name: str
    weight: float


@dataclass(frozen=True)
class Month:
    fund: str
    period: str
    fund_name: str
    benchmark: str
    fund_return: float
    benchmark_return: float
    fund_size: int
    cash_weight: float
    largest_sector: str
    sector_weight: float
    new_positions: int
    holdings: list[Holding]
    outlook: str


def holdings(rng: Random, names: list[str]) -> list[Holding]:
    """The five largest, largest first, no two of one weight."""
    weights = sorted(rng.sample(range(24, 88), 5), reverse=True)
    return [Holding(n, w / 1000) for n, w in zip(rng.sample(names, 5), weights, strict=True)]


def months(rng: Random, fund: str) -> list[Month]:
    """The twelve months of history and the new one."""
    names, sectors = rng.sample(COMPANIES, 8), rng.sample(SECTORS, 2)
    size, cash = rng.randint(180, 720) * 1e6, rng.randint(25, 50)
    rows = []
    for n, period in enumerate([*PERIODS, NEW_PERIOD]):
        gain = FLAT.get((fund, period), rng.choice([1, 1, 1, -1, -1]) * rng.randint(15, 440) / 1e4)
        lead = rng.choice([1, -1]) * rng.randint(12, 140) / 1e4
        size += rng.choice([1, -1]) * rng.randint(2, 16) * 1e6
        cash += rng.choice([1, -1] if cash > 18 else [1]) * rng.choice([0, 2, 3, 4, 6, 7, 9])
        rows.append(
            Month(
                fund,
                period,
                *FUNDS[fund],
                fund_return=gain,
                benchmark_return=round(gain - lead, 4),
                fund_size=int(size) + rng.randint(-4, 4) * 100_000,
                cash_weight=cash / 1000,
                largest_sector=rng.choice(sectors),
                sector_weight=rng.randint(170, 310) / 1000,
                new_positions=rng.choice([0, 1, 1, 2, 3, 4]),
                holdings=holdings(rng, names),
                outlook=NEW_OUTLOOKS[fund] if period == NEW_PERIOD else OUTLOOKS[n // 3],
            )
        )
    return rows
