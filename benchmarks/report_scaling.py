"""A report bank's build from all 42,000 restaurant texts, against one from a tenth of them."""

import argparse
import csv
import tempfile
from pathlib import Path

from commands import build


def write_tenth(history: Path, path: Path) -> tuple[int, int]:
    """Keep every tenth record, with all its texts. Returns the texts kept, and those in all."""
    with history.open(newline="", encoding="utf-8") as file:
        header, *rows = csv.reader(file)
    ids = set(list(dict.fromkeys(row[0] for row in rows))[::10])
    kept = [row for row in rows if row[0] in ids]
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([header, *kept])
    return len(kept), len(rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds restaurants/")
    parser.add_argument("--keep", type=Path, help="leave the large project in this new folder")
    arguments = parser.parse_args()
    history = arguments.data / "restaurants" / "history.csv"
    with tempfile.TemporaryDirectory() as name:
        work = Path(name)
        few, many = write_tenth(history, work / "tenth.csv")
        small = build(work / "small", "reports", work / "tenth.csv")
        print(f"{few:6,} texts     {small}", flush=True)
        large = build(project := arguments.keep or work / "large", "reports", history)
        print(f"{many:6,} texts     {large}")
        print(f"nothing changed  {build(project, 'reports', history)}")
    ratios = large.seconds / small.seconds, large.cpu_seconds / small.cpu_seconds
    print("Ratio: {:.1f} in time, {:.1f} in CPU time".format(*ratios))


if __name__ == "__main__":
    main()
