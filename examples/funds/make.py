"""Write 60 fund commentaries and their records: `python -m examples.funds.make FOLDER`."""

import argparse
import json
from dataclasses import asdict, replace
from datetime import date
from pathlib import Path
from random import Random

import docx

from examples.funds import wordings
from examples.funds.records import FUNDS, NEW_PERIOD, Month, months
from examples.writing import direction, sentence, series

# Words of the stale claims: a manager, an event, last year's outlooks. None may be said again.
PLANTED = (
    *("Imogen", "Thackeray", "dividend payers", "company boards", "Valdoria", "port strike"),
    *("soft landing", "central case", "inflation", "rate cuts", "election", "cheaper borrowing"),
)
MANAGED_FUND, EVENT_PERIOD = "birch", "2024-08"
NO_RECORD = ("larch", "2024-06")  # This document's row is missing from the table.
MISTYPED = ("cedar", "2024-04")  # This document's sector weight disagrees with its row.


def performance(rng: Random, now: Month, before: Month | None) -> list[str]:
    options = [
        wordings.RETURN[direction(now.fund_return, 0, level_under=0.001)],
        wordings.BENCHMARK[direction(now.fund_return, now.benchmark_return)],
        *([wordings.EVENT] if now.period == EVENT_PERIOD else []),
        wordings.SIZE[direction(now.fund_size, before.fund_size)]
        if before
        else wordings.SIZE_ALONE,
    ]
    values = {
        "name": now.fund_name,
        "month": f"{date.fromisoformat(now.period + '-01'):%B %Y}",
        "gain": f"{now.fund_return:.2%}",
        "move": f"{abs(now.fund_return):.2%}",
        "benchmark": now.benchmark,
        "index": f"{now.benchmark_return:.2%}",
        "lead": f"{abs(now.fund_return - now.benchmark_return) * 100:.2f}",
        "size": f"£{now.fund_size / 1e6:.1f} million",
        "old_size": f"£{(before or now).fund_size / 1e6:.1f} million",
    }
    return [rng.choice(option).format(**values) for option in options]


def positioning(rng: Random, now: Month, before: Month | None) -> list[str]:
    old_cash = (before or now).cash_weight
    options = [
        wordings.SECTOR,
        *([wordings.MANAGER] if now.fund == MANAGED_FUND else []),
        *([wordings.NEW_POSITIONS] if now.new_positions else []),
        wordings.CASH[direction(now.cash_weight, old_cash)] if before else wordings.CASH_ALONE,
    ]
    values = {
        "sector": now.largest_sector,
        "sector_weight": f"{now.sector_weight:.1%}",
        "cash": f"{now.cash_weight:.1%}",
        "old_cash": f"{old_cash:.1%}",
        "count": ("no", "one", "two", "three", "four")[now.new_positions],
        "s": "" if now.new_positions == 1 else "s",
        "was": "was" if now.new_positions == 1 else "were",
    }
    return [rng.choice(option).format(**values) for option in options]


def top_holdings(rng: Random, now: Month) -> str:
    """The record lists five holdings; the house style names three."""
    items = [f"{holding.name} ({holding.weight:.1%})" for holding in now.holdings[:3]]
    first = now.holdings[0]
    return rng.choice(wordings.HOLDINGS).format(
        all=series(items),
        first=first.name,
        first_weight=f"{first.weight:.1%}",
        others=series(items[1:]),
    )


def commentary(rng: Random, now: Month, before: Month | None) -> dict[str, str]:
    """Each heading with its paragraph."""
    stale = now.period < NEW_PERIOD and rng.random() < 0.4
    return {
        "Performance": " ".join(map(sentence, performance(rng, now, before))),
        "Positioning": " ".join(map(sentence, positioning(rng, now, before))),
        "Top holdings": sentence(top_holdings(rng, now)),
        "Outlook": now.outlook + (f" {sentence(wordings.HOUSE_VIEW)}" if stale else ""),
        "Important information": wordings.DISCLAIMER,
    }


def write_document(folder: Path, rng: Random, now: Month, before: Month | None) -> None:
    if (now.fund, now.period) == MISTYPED:
        now = replace(now, sector_weight=now.sector_weight + 0.09)
    document = docx.Document()
    for heading, paragraph in commentary(rng, now, before).items():
        document.add_heading(heading, level=1)
        document.add_paragraph(paragraph)
    document.save(str(folder / f"{now.fund}_{now.period}.docx"))


def write_records(path: Path, rows: list[Month]) -> None:
    path.write_text("".join(json.dumps(asdict(row)) + "\n" for row in rows), encoding="utf-8")


def make(folder: Path, seed: int = 0) -> None:
    """Write `docs/*.docx`, their table `history.jsonl`, and the new month's `records.jsonl`."""
    rng = Random(seed)
    funds = [months(rng, fund) for fund in FUNDS]
    (folder / "docs").mkdir(parents=True, exist_ok=True)
    for rows in funds:
        for n, now in enumerate(rows[:-1]):
            write_document(folder / "docs", rng, now, rows[n - 1] if n else None)
    past = [row for rows in funds for row in rows[:-1] if (row.fund, row.period) != NO_RECORD]
    write_records(folder / "history.jsonl", past)
    write_records(folder / "records.jsonl", [rows[-1] for rows in funds])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    make(parser.parse_args().folder)
