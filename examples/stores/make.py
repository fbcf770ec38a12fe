"""Write a weekly store panel: `python -m examples.stores.make FOLDER [--stores N] [--weeks N]`."""

import argparse
from dataclasses import asdict
from pathlib import Path
from random import Random

from examples.stores import wordings
from examples.stores.records import EASTER_WEEK, NAMES, Week, weeks
from examples.writing import direction, sentence, write_csv

# Words of the stale claims and stray causes. None may appear in a new report.
PLANTED = (
    *("Easter", "families", "opening hours", "refit", "ground floor", "shop floor"),
    *("weather", "promotion", "rival", "roadworks", "rain", "staff shortages"),
)


def written_values(now: Week, before: Week) -> dict[str, str]:
    gap, step = abs(now.sales - now.target), abs(now.sales - before.sales)
    return {
        "store": now.store,
        "region": now.region,
        "week": f"{now.week.day} {now.week:%B %Y}",
        "sales": f"£{now.sales:,}",
        "target": f"£{now.target:,}",
        "gap": f"£{gap:,}",
        "gap_share": f"{gap / now.target:.1%}",
        "old_sales": f"£{before.sales:,}",
        "step": f"£{step:,}",
        "change": f"{step / before.sales:.1%}",
        "footfall": f"{now.footfall or 0:,}",
        "old_footfall": f"{before.footfall or 0:,}",
        "conversion": f"{now.conversion or 0:.1%}",
        "category": now.best_category,
        "count": ("no", "one", "two", "three", "four", "five", "six")[now.complaints],
        "s": "" if now.complaints == 1 else "s",
        "was": "was" if now.complaints == 1 else "were",
    }


def sales(rng: Random, now: Week, before: Week | None, brief: bool) -> list[str]:
    """Sales against target, in one sentence or two, and against the previous week."""
    opening, way = rng.choice(wordings.OPENING), direction(now.sales, now.target)
    if brief:
        clauses = [opening + rng.choice(wordings.TARGET_PHRASE[way])]
    else:
        clauses = [opening, rng.choice(wordings.TARGET[way])]
    if before:
        way = direction(now.sales, before.sales)
        cause = rng.choice(wordings.CAUSES[way]) if rng.random() < 0.2 else ""
        clauses.append(rng.choice(wordings.TREND[way]) + cause)
    return clauses


def shop_floor(rng: Random, now: Week, before: Week | None) -> list[str]:
    """Footfall where it was counted, then the best category and the complaints."""
    closing = rng.choice(wordings.CATEGORY)
    if now.complaints or rng.random() < 0.7:
        closing += ", and " + rng.choice(wordings.COMPLAINTS)
    if now.footfall is None:
        return [closing]
    if before and before.footfall and rng.random() < 0.5:
        way = direction(now.footfall, before.footfall)
        return [rng.choice(wordings.FOOTFALL_TREND[way]), closing]
    return [rng.choice(wordings.FOOTFALL), closing]


def note(rng: Random, now: Week, before: Week | None, refit: bool) -> str:
    """Three to five sentences."""
    stale = [rng.choice(wordings.HOLIDAY)] if now.week == EASTER_WEEK else []
    stale += [rng.choice(wordings.REFIT)] if refit else []
    brief = bool(stale) or (before is not None and now.footfall is not None and rng.random() < 0.55)
    clauses = sales(rng, now, before, brief)
    clauses += ([", but ".join(stale)] if stale else []) + shop_floor(rng, now, before)
    values = written_values(now, before or now)
    return " ".join(sentence(clause.format(**values)) for clause in clauses)


def make(folder: Path, stores: int = 60, week_count: int = 12, seed: int = 0) -> None:
    """Write `history.csv` and the next week's `records.csv`. The first store is being refitted."""
    if not 1 <= stores <= len(NAMES) or week_count < 4:
        raise ValueError(f"The panel needs 1 to {len(NAMES)} stores and 4 weeks or more.")
    rng = Random(seed)
    panel = [weeks(rng, store, week_count) for store in rng.sample(NAMES, stores)]
    history = [
        asdict(rows[n]) | {"text": note(rng, rows[n], rows[n - 1] if n else None, rows is panel[0])}
        for n in range(week_count)
        for rows in panel
    ]
    folder.mkdir(parents=True, exist_ok=True)
    write_csv(folder / "history.csv", history)
    write_csv(folder / "records.csv", [asdict(rows[-1]) for rows in panel])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--stores", type=int, default=60)
    parser.add_argument("--weeks", type=int, default=12)
    arguments = parser.parse_args()
    try:
        make(arguments.folder, arguments.stores, arguments.weeks)
    except ValueError as error:
        parser.error(str(error))
