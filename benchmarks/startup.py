"""How long small commands take from a cold process: the median of seven runs."""

import argparse
import sys
import tempfile
from itertools import islice
from pathlib import Path

from commands import PHRASEMILL, build, measure


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds restaurants/ and wikipedia/")
    parser.add_argument("--reports", type=Path, help="a built restaurants project to reuse")
    parser.add_argument("--sentences", type=Path, help="a built Wikipedia project to reuse")
    arguments = parser.parse_args()
    data, reports, sentences = arguments.data, arguments.reports, arguments.sentences
    with tempfile.TemporaryDirectory() as name:
        work = Path(name)
        if reports is None:
            build(reports := work / "reports", "reports", data / "restaurants/history.csv")
        if sentences is None:
            build(sentences := work / "words", "sentences", data / "wikipedia/part-00.jsonl.gz")
        with (data / "restaurants/records.csv").open("rb") as file:
            (ten := work / "ten.csv").write_bytes(b"".join(islice(file, 11)))
        query = "SELECT text FROM templates ORDER BY frequency DESC LIMIT 5"
        commands = {
            "Python alone": (sys.executable, "-c", "pass"),
            "--help": (PHRASEMILL, "--help"),
            "sql": (PHRASEMILL, "sql", "-p", reports, query),
            "report, ten records": (PHRASEMILL, "report", "-p", reports, ten, "--direct"),
            "sentence": (PHRASEMILL, "sentence", "-p", sentences, "river", "city", "build"),
        }
        for label, command in commands.items():
            print(f"{label:<20}{sorted(measure(*command) for _ in range(7))[3]}", flush=True)


if __name__ == "__main__":
    main()
