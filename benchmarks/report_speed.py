"""Reports file to file: against Jinja2 templates, and each way of writing against the plain one.

Projects and records are made under WORK, or reused if they are there. All is run on one core,
but for `cores`.
"""

import argparse
import os
import sys
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path

from commands import PHRASEMILL, Cost, build, measure
from speed_corpora import MAKERS, write_history, write_new
from speed_records import write_records

EARNINGS = Path(__file__).parents[1] / "nlg_core/examples/earnings/history.csv"
JINJA = Path(__file__).with_name("jinja_reports.py")
FLAGS = {"cyclones": ("--entity", "storm", "--period", "advisory")}
CORPORA = ("restaurants", "orders", "prices", "earnings", "cyclones")
PARTS = ("jinja", "options", "children", "tenfold", "cores")
PAIRS = 3


class Bench:
    def __init__(self, data: Path, work: Path, size: int) -> None:
        self._data, self._work, self._size = data, work, size
        self._cores = sorted(os.sched_getaffinity(0))
        self.plain = cache(self.ours)

    def ours(
        self, corpus: str, *flags: str, times: int = 1, cores: int = 1, suffix: str = "csv"
    ) -> Cost:
        records, project = self._records(corpus, times, suffix), self._project(corpus)
        command = (PHRASEMILL, "report", records, "-p", project, "--direct", *flags, "--out")
        return self._run(*command, times=times, cores=cores)

    def jinja(self, corpus: str) -> Cost:
        return self._run(sys.executable, JINJA, corpus, self._records(corpus, 1, "csv"))

    def _history(self, corpus: str) -> Path:
        return EARNINGS if corpus == "earnings" else self._data / corpus / "history.csv"

    def _project(self, corpus: str) -> Path:
        if not (self._work / corpus / "store" / "current").exists():
            history, flags = self._history(corpus), FLAGS.get(corpus, ())
            if corpus in MAKERS:
                history, flags = write_history(corpus, self._work)
            build(self._work / corpus, "reports", history, *flags)
        return self._work / corpus

    def _records(self, corpus: str, times: int, suffix: str) -> Path:
        size = times * self._size
        if not (path := self._work / f"{corpus}-{size}.{suffix}").exists():
            draft = path.with_stem("draft")
            if corpus in MAKERS:
                write_new(corpus, draft, size)
            else:
                write_records(corpus, self._history(corpus), draft, size)
            draft.replace(path)
        return path

    def _run(self, *command: object, times: int = 1, cores: int = 1) -> Cost:
        """The cost of a command that must write a line for each record."""
        os.sched_setaffinity(0, self._cores[-cores:])
        cost = measure(*command, out := self._work / "out.jsonl")
        os.sched_setaffinity(0, self._cores)
        with out.open("rb") as file:
            if (lines := sum(1 for _ in file)) != times * self._size:
                sys.exit(f"{command} wrote {lines:,} lines for {times * self._size:,} records.")
        out.unlink()
        return cost


def median_pair(first: Callable[[], Cost], second: Callable[[], Cost]) -> tuple[Cost, Cost]:
    """Of several pairs of runs, that with the median ratio. A shared machine's speed drifts."""
    pairs = [(first(), second()) for _ in range(PAIRS)]
    return sorted(pairs, key=lambda pair: pair[0].seconds / pair[1].seconds)[PAIRS // 2]


def show(label: str, cost: Cost, other: Cost) -> None:
    wall, cpu = cost.seconds / other.seconds, cost.cpu_seconds / other.cpu_seconds
    print(f"{label:38}{cost}  {wall:5.2f} in time, {cpu:5.2f} in CPU time, of {other}", flush=True)


def compare(bench: Bench, corpus: str, parts: list[str]) -> None:
    if "jinja" in parts:
        runs = (partial(write, corpus) for write in (bench.ours, bench.jinja))
        show(f"{corpus}, against Jinja2", *median_pair(*runs))
    for flags in (("--variety", "0.5"), ("--trace",)) if "options" in parts else ():
        show(f"{corpus}, {' '.join(flags)}", bench.ours(corpus, *flags), bench.plain(corpus))
    if "tenfold" in parts:
        show(f"{corpus}, ten times the rows", bench.ours(corpus, times=10), bench.plain(corpus))
    if "cores" in parts:
        runs = (partial(bench.ours, corpus, times=3, cores=cores) for cores in (2, 1))
        show(f"{corpus}, thrice, on two cores", *median_pair(*runs))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds restaurants/ and cyclones/")
    parser.add_argument("work", type=Path)
    parser.add_argument("--corpus", choices=CORPORA, action="append")
    parser.add_argument("--part", choices=PARTS, action="append")
    parser.add_argument("--records", type=int, default=1_000_000)
    arguments = parser.parse_args()
    arguments.work.mkdir(parents=True, exist_ok=True)
    bench, parts = Bench(arguments.data, arguments.work, arguments.records), arguments.part or PARTS
    for corpus in arguments.corpus or CORPORA:
        compare(bench, corpus, list(parts))
    if "children" in parts:
        funds, orders = (bench.ours(corpus, suffix="parquet") for corpus in ("funds", "orders"))
        show("five child rows, against orders", funds, orders)


if __name__ == "__main__":
    main()
