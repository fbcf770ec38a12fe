"""A million reports, file to file, against a hand-written Jinja2 template."""

import argparse
import csv
import sys
import tempfile
from itertools import cycle, islice
from pathlib import Path

from commands import PHRASEMILL, build, measure


def write_records(history: Path, path: Path, count: int) -> None:
    """The history's records over and over, each with a new id and name, and without its text."""
    with history.open(newline="", encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    with path.open("w", newline="", encoding="utf-8") as file:
        names = [name for name in rows[0] if name != "text"]
        writer = csv.DictWriter(file, names, extrasaction="ignore")
        writer.writeheader()
        for number, row in enumerate(islice(cycle(rows), count)):
            writer.writerow(row | {"id": f"n{number}", "name": f"{row['name']} {number}"})


def count_lines(path: Path) -> int:
    with path.open("rb") as file:
        return sum(1 for _ in file)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds restaurants/")
    parser.add_argument("--records", type=int, default=1_000_000)
    parser.add_argument("--project", type=Path, help="a built restaurants project to reuse")
    arguments = parser.parse_args()
    history = arguments.data / "restaurants" / "history.csv"
    with tempfile.TemporaryDirectory() as name:
        work = Path(name)
        project, records, out = arguments.project, work / "records.csv", work / "out.jsonl"
        if project is None:
            build(project := work / "project", "reports", history)
        write_records(history, records, arguments.records)
        jinja = measure(sys.executable, Path(__file__).with_name("jinja_reports.py"), records, out)
        out.unlink()
        ours = measure(PHRASEMILL, "report", records, "-p", project, "--direct", "--out", out)
        print(f"{count_lines(out):,} reports\nJinja2      {jinja}\nPhrasemill  {ours}")
    ratios = ours.seconds / jinja.seconds, ours.cpu_seconds / jinja.cpu_seconds
    print("Ratio: {:.2f} in time, {:.2f} in CPU time".format(*ratios))


if __name__ == "__main__":
    main()
