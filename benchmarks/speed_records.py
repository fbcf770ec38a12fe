"""Any number of new records for a corpus: its history's, over and over, changed on each round."""

import csv
from collections.abc import Callable
from datetime import datetime, timedelta
from itertools import count, islice
from pathlib import Path
from random import Random

Row = dict[str, str]


def restaurant(row: Row, number: int, _round: int, _chance: Random) -> Row:
    """No name comes twice."""
    return {"name": f"{row['name']} {number}"}


def earnings(row: Row, _number: int, round_: int, chance: Random) -> Row:
    """New companies in each round, revenues to the dollar, and every other figure drawn anew."""
    prior, cents, target = (
        chance.randint(*ends) for ends in ((15 * 10**7, 7 * 10**9), (35, 420), (35, 220))
    )
    figures = {
        "revenue": round(prior * chance.uniform(0.8, 1.22)),
        "prior_revenue": prior,
        "eps": f"{cents / 100:.2f}",
        "consensus_eps": f"{(cents + chance.randint(-19, 19)) / 100:.2f}",
        "operating_margin": f"{chance.uniform(0.04, 0.34):.6f}",
        "price_target": target,
        "prior_target": target + chance.randint(-6, 6),
    }
    stem, _, rest = row["company"].partition(" ")
    names = {"company": f"{stem}{round_} {rest}", "ticker": f"{row['ticker']}{round_}"}
    return names | {name: str(figure) for name, figure in figures.items() if row[name]}


def cyclone(row: Row, _number: int, round_: int, chance: Random) -> Row:
    """New storms in each round, on other days, with other positions, courses and pressures."""
    when = datetime.fromisoformat(row["time"]) + timedelta(days=round_ % 1000)
    figures = {
        "lat": lambda degrees: f"{degrees + chance.uniform(-2, 2):.1f}",
        "lon": lambda degrees: f"{degrees + chance.uniform(-2, 2):.1f}",
        "pressure_mb": lambda mb: f"{mb + chance.randint(-3, 3):.0f}",
        "forward_direction_deg": lambda degrees: (
            f"{(degrees + 5 * chance.randint(-4, 4)) % 360:.0f}"
        ),
    }
    keys = {"storm": f"{row['storm']}-{round_}", "time": f"{when:%Y-%m-%dT%H:%MZ}"}
    return keys | {name: move(float(row[name])) for name, move in figures.items() if row[name]}


CHANGES: dict[str, Callable[[Row, int, int, Random], Row]] = {
    "restaurants": restaurant,
    "earnings": earnings,
    "cyclones": cyclone,
}


def write_records(corpus: str, history: Path, path: Path, size: int) -> None:
    """Save so many records as CSV."""
    with history.open(newline="", encoding="utf-8") as file:
        reader = csv.DictReader(file)
        rows, names = list(reader), [name for name in reader.fieldnames if name != "text"]
    rounds, chance = ((round_, row) for round_ in count() for row in rows), Random(0)
    with path.open("w", newline="", encoding="utf-8") as file:
        writer = csv.writer(file)
        writer.writerow(names)
        for number, (round_, row) in enumerate(islice(rounds, size)):
            new = row | {"id": f"n{number}"} | CHANGES[corpus](row, number, round_, chance)
            writer.writerow([new[name] for name in names])
