"""How many records a second one core can write when each needs a plan of its own."""

import argparse
import shutil
import tempfile
import time
from pathlib import Path

from nlg_core.ingest.records import read_records
from nlg_core.reports.write.writer import ReportWriter
from nlg_core.settings.project import Project


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("project", type=Path, help="a built report project")
    parser.add_argument("records", type=Path)
    arguments = parser.parse_args()
    project = Project.load(arguments.project)
    with project.store.open() as bank, tempfile.TemporaryDirectory() as folder:
        stored = shutil.ignore_patterns("plans.json")
        shutil.copytree(bank.path / "models", Path(folder, "models"), ignore=stored)
        writer = ReportWriter(Path(folder), project.settings.reports)
        signature = writer.plans.inventory.signature
        records = read_records(arguments.records, project.settings.corpus)
        first, *unlike = {signature(writer.views(record)): record for record in records}.values()
        next(writer.write([first]))  # loads the ranker
        seconds = []
        for _ in ("planning and filling", "filling alone"):
            start = time.process_time()
            count = sum(1 for _ in writer.write(unlike))
            seconds.append(time.process_time() - start)
    print(f"{count:,} records, no two with one plan: {count / seconds[0]:,.0f} a second")
    print(f"The same again, with their plans made: {count / seconds[1]:,.0f} a second")


if __name__ == "__main__":
    main()
