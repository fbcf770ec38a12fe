"""Build banks from only the last few texts of each paired corpus, and report on its new records.

Each project is kept as OUT/CORPUS-SIZE, with its reports in `reports.jsonl` for other scorers.
"""

import argparse
import csv
import json
import subprocess
from collections import Counter
from pathlib import Path

from commands import PHRASEMILL, build


def last_rows(history: Path, size: int, out: Path) -> None:
    with history.open(encoding="utf-8", newline="") as given:
        if history.suffix == ".jsonl":
            out.write_text("".join(given.readlines()[-size:]), encoding="utf-8")
            return
        header, *rows = csv.reader(given)
    with out.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([header, *rows[-size:]])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path)
    parser.add_argument("corpora", type=Path, nargs="+")
    parser.add_argument("--sizes", type=int, nargs="+", default=[30, 60, 100])
    parser.add_argument("--init", default="", help="more flags for `init`, as --init='--entity x'")
    arguments = parser.parse_args()
    arguments.out.mkdir(parents=True, exist_ok=True)
    for corpus in arguments.corpora:
        history, records = (next(corpus.glob(f"{name}.*")) for name in ("history", "records"))
        for size in arguments.sizes:
            project = arguments.out.resolve() / f"{corpus.name}-{size}"
            last_rows(history, size, part := project.with_suffix(history.suffix))
            build(project, "reports", part, *arguments.init.split())
            written = project / "reports.jsonl"
            call = ["report", records, "--out", written, "--direct", "-p", project]
            subprocess.run([PHRASEMILL, *call], check=False, capture_output=True)
            lines = written.read_text(encoding="utf-8").splitlines() if written.exists() else []
            print(project.name, dict(Counter(json.loads(line)["status"] for line in lines)))


if __name__ == "__main__":
    main()
