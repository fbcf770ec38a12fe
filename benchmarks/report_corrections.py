"""How long a correction takes to build: a curation, declared wording, and a derived field."""

import argparse
import shutil
import tempfile
from pathlib import Path

from commands import PHRASEMILL, build, measure

from nlg_core import Mill

_COMMONEST = "SELECT template_id FROM templates WHERE reason IS NULL ORDER BY frequency DESC"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("history", type=Path)
    parser.add_argument("sql", help="the derived field to add")
    parser.add_argument("--init", default="", help="more flags for `init`, as --init='--entity x'")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        project, history = Path(name, "project"), Path(shutil.copy(arguments.history, name))
        print(f"first build       {build(project, 'reports', history, *arguments.init.split())}")
        with Mill(project) as mill:
            commonest = [row["template_id"] for row in mill.sql(_COMMONEST)]
        measure(PHRASEMILL, "curate", "approve", commonest[0], "-p", project)
        print(f"curation          {build(project, 'reports', history)}")
        for label, setting in {
            "declared wording": '[[reports.wording]]\nwords = "general"',
            "derived field": f"[reports.derived]\nderived = '''{arguments.sql}'''",
        }.items():
            with (project / "phrasemill.toml").open("a", encoding="utf-8") as file:
                file.write(f"\n{setting}\n")
            print(f"{label:<17} {build(project, 'reports', history)}")


if __name__ == "__main__":
    main()
