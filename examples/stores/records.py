"""An invented chain of stores, week by week. Money is in pounds; conversion is a fraction."""

from dataclasses import dataclass
from datetime import date, timedelta
from itertools import product
from random import Random

REGIONS = ("North", "Midlands", "South West", "South East", "Scotland", "Wales")
CATEGORIES = ("homeware", "footwear", "womenswear", "menswear", "beauty", "luggage", "furniture")
STARTS = [
    "Ash",
    "Brack",
    "Cald",
    "Dun",
    "Elm",
    "Fen",
    "Gar",
    "Hal",
    "Kel",
    "Lang",
    "Mar",
    "Nor",
    "Oak",
    "Pen",
    "Rav",
    "Sel",
    "Thorn",
    "Wen",
]
ENDS = ["bourne", "mere", "wick", "holme", "stead", "combe", "leigh", "thorpe", "minster", "haven"]
SITES = """High Street, Retail Park, Central, Quayside, Market Square, Riverside, Parkway, Arcade,
Station Road, Old Town, Castle Gate, Broadway, Mill Lane, Junction""".replace("\n", " ").split(", ")
NAMES = [f"{start}{end} {site}" for start, end, site in product(STARTS, ENDS, SITES)]
# Weeks are named by their Monday. The history runs back from the new week, through Easter.
NEW_WEEK = date(2025, 5, 12)
EASTER_WEEK = date(2025, 4, 14)


@dataclass(frozen=True)
class Week:
    store: str
    week: date
    region: str
    sales: int
    target: int
    footfall: int | None
    conversion: float | None
    best_category: str
    complaints: int


def weeks(rng: Random, store: str, count: int) -> list[Week]:
    """`count` weeks of history and the new one. Now and then the door counter is out of order."""
    region, usual = rng.choice(REGIONS), rng.randint(18_000, 95_000)
    rows: list[Week] = []
    for back in range(count, -1, -1):
        monday = NEW_WEEK - timedelta(weeks=back)
        season = 1.12 if monday == EASTER_WEEK else 1
        target = int(round(usual * season * rng.uniform(0.96, 1.04), -2))
        sales = target
        # A gap that would be written "0.0%" is drawn again.
        bases = [target, *(row.sales for row in rows[-1:])]
        while any(abs(sales / base - 1) < 0.002 for base in bases):
            sales = round(target * rng.uniform(0.87, 1.14))
        counted = rng.random() < 0.94
        rows.append(
            Week(
                store,
                monday,
                region,
                sales,
                target,
                footfall=round(sales / rng.uniform(7, 9)) if counted else None,
                conversion=rng.randint(160, 340) / 1000 if counted else None,
                best_category=rng.choice(CATEGORIES),
                complaints=rng.choice([0, 0, 0, 1, 1, 2, 3, 4, 6]),
            )
        )
    return rows
