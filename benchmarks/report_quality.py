"""Build a bank from each paired corpus with the settings that `init` writes, and evaluate it.

A corpus is a folder with `history.*`, `records.*` and `references.*`. Each project is kept under
OUT, with its reports in `reports.jsonl` for other scorers.
"""

import argparse
import subprocess
from pathlib import Path

from commands import PHRASEMILL, build


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path)
    parser.add_argument("corpora", type=Path, nargs="+")
    parser.add_argument("--init", default="", help="more flags for `init`, as --init='--entity x'")
    arguments = parser.parse_args()
    for corpus in arguments.corpora:
        project = arguments.out / corpus.name
        history, records, references = (
            next(corpus.glob(f"{name}.*")) for name in ("history", "records", "references")
        )
        flags = arguments.init.split()
        print(f"{corpus.name}: built in {build(project, 'reports', history, *flags)}", flush=True)
        for call in (
            ["report", records, "--out", project / "reports.jsonl", "--direct"],
            ["evaluate", references],
        ):
            subprocess.run([PHRASEMILL, *call, "-p", project], check=False)  # 1 if a record failed


if __name__ == "__main__":
    main()
