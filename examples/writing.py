"""What the three generators share: wording keyed by direction, and saving rows."""

import csv
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Literal

Direction = Literal["up", "down", "level"]
ByDirection = Mapping[Direction, Sequence[str]]


def direction(value: float, base: float, level_under: float = 1e-9) -> Direction:
    """How `value` stands against `base`; a gap smaller than `level_under` is no gap."""
    if abs(value - base) < level_under:
        return "level"
    return "up" if value > base else "down"


def sentence(*clauses: str) -> str:
    """Join clauses and give them a capital and one full stop, even after "Ltd."."""
    text = "".join(clauses)
    return text[0].upper() + text[1:].removesuffix(".") + "."


def series(items: Sequence[str]) -> str:
    """Write two or more items as "a, b and c"."""
    return f"{', '.join(items[:-1])} and {items[-1]}"


def write_csv(path: Path, rows: Sequence[Mapping[str, object]]) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]), lineterminator="\n")
        writer.writeheader()
        writer.writerows(rows)
