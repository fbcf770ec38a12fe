"""Three model-written corpora for timing, each with any number of new records."""

import json
from collections.abc import Callable, Iterator
from datetime import date, timedelta
from itertools import count, islice
from pathlib import Path
from random import Random
from typing import Any

import pyarrow as pa
import pyarrow.csv
import pyarrow.parquet as pq

Row = dict[str, Any]

SYLLABLES = [first + last for first in "bcdfghklmnprstvw" for last in ("a", "el", "in", "or")]
TRADES = ("Foods", "Motors", "Textiles", "Ltd")
ORDINALS = "- - second third fourth fifth sixth seventh eighth ninth".split()  # noqa: SIM905
WEEKS = 250  # of each station


def name_of(number: int) -> str:
    """Another for each number below 16 million."""
    number = number * 7_368_787 % 64**4
    return "".join(SYLLABLES[number >> shift & 63] for shift in (0, 6, 12, 18)).title()


def orders(chance: Random) -> Iterator[Row]:
    """Every record has its own name, and its figures are written in full."""
    for number in count():
        firm = f"{name_of(number)} {chance.choice(TRADES)}"
        prior, units = chance.sample(range(1000, 900_000), 2)
        cents = chance.randint(10**5, 10**9)
        verb = chance.choice(["rose", "grew"] if units > prior else ["fell", "dropped"])
        row = {"firm": firm, "prior_units": prior, "units": units, "revenue": f"{cents / 100:.2f}"}
        text = f"Orders at {firm} {verb} from {prior:,} to {units:,} units."
        yield row | {"text": f"{text} Revenue was ${cents / 100:,.2f}."}


def prices(chance: Random) -> Iterator[Row]:
    """A week ago, a year ago and runs, from only dates and prices."""
    for station in map(name_of, count()):
        known, way, run = [chance.randint(3000, 6000)], 1, 0
        for week in range(WEEKS):
            way, run = (-way, 1) if run == 8 or chance.random() < 0.3 else (way, run + 1)
            known.append(price := known[-1] + way * chance.randint(1, 30))
            day = date(2020, 1, 6) + timedelta(weeks=week)
            row = {"station": station, "date": str(day), "price": f"{price / 1000:.3f}"}
            if week > 52 and (year := price - known[-53]):
                streak = f" for the {ORDINALS[run]} week in a row" * (run > 2)
                verb = f"{'rose' if way > 0 else 'fell'}{streak} to"
                row["text"] = (
                    f"The price at {station} {verb if streak or chance.random() < 0.7 else 'was'}"
                    f" ${row['price']} on {day:%B} {day.day}, {day.year},"
                    f" ${abs(price - known[-2]) / 1000:.3f} {'more' if way > 0 else 'less'} than"
                    f" last week and ${abs(year) / 1000:.3f} {'above' if year > 0 else 'below'}"
                    " a year ago."
                )
            yield row


def funds(chance: Random) -> Iterator[Row]:
    """Five child rows, in no order, of which each is said."""
    for number in count():
        fund, assets = f"{name_of(number)} Fund", chance.randint(10**5, 10**8)
        weights = chance.sample(range(11, 190), 5)
        rows = [{"name": name_of(chance.randrange(5000)), "weight": n / 10} for n in weights]
        said = [f"{r['name']} ({r['weight']}%)" for r in sorted(rows, key=lambda r: -r["weight"])]
        text = f"{fund} has ${assets:,} in assets. Its holdings are {', '.join(said[:-1])}"
        row = {"fund": fund, "assets": assets, "holdings": rows}
        yield row | {"text": f"{text} and {said[-1]}."}


MAKERS: dict[str, Callable[[Random], Iterator[Row]]] = {
    "orders": orders,
    "prices": prices,
    "funds": funds,
}


def write_history(corpus: str, folder: Path) -> tuple[Path, tuple[str, ...]]:
    """Save a history. Returns it with the flags for `init`."""
    folder.mkdir(parents=True, exist_ok=True)
    rows = list(islice(MAKERS[corpus](Random(1)), 4 * WEEKS if corpus == "prices" else 300))
    path, table = folder / f"{corpus}.jsonl", folder / f"{corpus}-table.jsonl"
    if corpus != "prices":
        path.write_text("".join(json.dumps(row) + "\n" for row in rows))
        return path, ()
    texts = (row | {"price": None} for row in rows if "text" in row)
    path.write_text("".join(json.dumps(_filled(row)) + "\n" for row in texts))
    table.write_text("".join(json.dumps(_filled(row | {"text": None})) + "\n" for row in rows))
    keys = ("--on", "station,date", "--entity", "station", "--period", "date")
    return path, ("--records", str(table.resolve()), *keys)


def _filled(row: Row) -> Row:
    return {name: value for name, value in row.items() if value is not None}


def write_new(corpus: str, path: Path, size: int) -> None:
    """Save so many new records, as CSV or Parquet."""
    numbered = enumerate(islice(MAKERS[corpus](Random(0)), size))
    rows = (_filled({"id": f"n{number}"} | row | {"text": None}) for number, row in numbered)
    tables = map(pa.Table.from_pylist, iter(lambda: list(islice(rows, 50_000)), []))
    first, plain = next(tables), pyarrow.csv.WriteOptions(quoting_style="none")
    with (
        pq.ParquetWriter(path, first.schema)
        if path.suffix == ".parquet"
        else pyarrow.csv.CSVWriter(path, first.schema, write_options=plain)
    ) as writer:
        writer.write_table(first)
        for table in tables:
            writer.write_table(table)
