"""Reports file to file, against a hand-written Jinja2 template, on three corpora.

Each project is built under WORK, or reused if it is there.
"""

import argparse
import sys
import tempfile
from pathlib import Path

from commands import PHRASEMILL, Cost, build, measure
from speed_records import CHANGES, write_records

EARNINGS = Path(__file__).parents[1] / "nlg_core/examples/earnings/history.csv"
JINJA = Path(__file__).with_name("jinja_reports.py")
FLAGS = {"cyclones": ("--entity", "storm", "--period", "advisory")}


def run(*command: object, out: Path, size: int) -> Cost:
    """The cost of a command that must write a line for each record."""
    cost = measure(*command, out)
    with out.open("rb") as file:
        if (lines := sum(1 for _ in file)) != size:
            sys.exit(f"{command} wrote {lines:,} lines for {size:,} records.")
    out.unlink()
    return cost


def ratio(cost: Cost, other: Cost) -> str:
    wall, cpu = cost.seconds / other.seconds, cost.cpu_seconds / other.cpu_seconds
    return f"{wall:.2f} in time, {cpu:.2f} in CPU time"


def compare(corpus: str, history: Path, project: Path, size: int, tenfold: bool) -> None:
    if not (project / "store" / "current").exists():
        build(project, "reports", history, *FLAGS.get(corpus, ()))
    with tempfile.TemporaryDirectory(dir=project.parent) as name:
        records, out = Path(name, "records.csv"), Path(name, "out.jsonl")
        report = (PHRASEMILL, "report", records, "-p", project, "--direct", "--out")
        write_records(corpus, history, records, size)
        jinja = run(sys.executable, JINJA, corpus, records, out=out, size=size)
        ours = run(*report, out=out, size=size)
        print(f"{corpus}, {size:,} records\n  Jinja2      {jinja}")
        print(f"  Phrasemill  {ours}  {ratio(ours, jinja)}", flush=True)
        if tenfold:
            write_records(corpus, history, records, 10 * size)
            large = run(*report, out=out, size=10 * size)
            print(f"  Tenfold     {large}  {ratio(large, ours)}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds restaurants/ and cyclones/")
    parser.add_argument("work", type=Path)
    parser.add_argument("--corpus", choices=CHANGES, action="append")
    parser.add_argument("--records", type=int, default=1_000_000)
    parser.add_argument("--tenfold", action="store_true", help="also write ten times as many")
    arguments = parser.parse_args()
    for corpus in arguments.corpus or CHANGES:
        history = EARNINGS if corpus == "earnings" else arguments.data / corpus / "history.csv"
        compare(corpus, history, arguments.work / corpus, arguments.records, arguments.tenfold)


if __name__ == "__main__":
    main()
