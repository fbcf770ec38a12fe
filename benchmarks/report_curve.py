"""Build banks from only the last few texts of each paired corpus, and report on its new records.

Each project is kept as OUT/CORPUS-SIZE, with its reports in `reports.jsonl` for other scorers.
"""

import argparse
import csv
import json
import subprocess
from collections import Counter
from pathlib import Path

from commands import PHRASEMILL

import nlg_core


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
            flags = ["--kind", "reports", "--corpus", part, *arguments.init.split()]
            subprocess.run([PHRASEMILL, "init", project, *flags], check=True, capture_output=True)
            nlg_core.build(project)
            with nlg_core.Mill(project) as mill:
                rows = mill.report_table(records).select(["id", "text", "status"]).to_pylist()
            lines = "".join(json.dumps(row) + "\n" for row in rows)
            (project / "reports.jsonl").write_text(lines, encoding="utf-8")
            print(project.name, dict(Counter(row["status"] for row in rows)), flush=True)


if __name__ == "__main__":
    main()
