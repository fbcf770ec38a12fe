"""Switch each check of English off in turn, and count the usable templates that change.

Give it built report projects, such as those that report_quality.py leaves. A cell has the templates
that are only usable with the check off, and those that are only usable with it on.
"""

import argparse
from pathlib import Path

from nlg_core.banks.learning import read_corpus, tag_corpus
from nlg_core.reports.learn.bind.stage import explain
from nlg_core.reports.learn.stage import Learner
from nlg_core.reports.reasons import SPECIAL
from nlg_core.settings.project import Project
from nlg_core.store.runner import LocalRunner
from nlg_core.work.memory import without_collection


@without_collection()
def usable(learner: Learner, settings, off: list[str]) -> set[str]:
    found = learner.cut(settings.model_copy(update={"checks_off": off}))
    return {template.text for template in found.templates.values() if not template.reason}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("projects", type=Path, nargs="+")
    parser.add_argument("--texts", type=int, default=100_000, help="the most to learn from")
    parser.add_argument("--show", type=int, default=0, help="examples of each change")
    arguments = parser.parse_args()
    for folder in arguments.projects:
        project = Project.load(folder)
        settings = project.settings.reports.model_copy(update={"max_texts": arguments.texts})
        runner = LocalRunner(project.store.cache)
        tagged = tag_corpus(project, runner, read_corpus(project, runner))
        learner = Learner(runner.run(explain, False, tagged, settings), settings)
        usual = usable(learner, settings, [])
        print(f"{folder.name}: {len(usual):,} usable texts")
        for reason in SPECIAL:
            found = usable(learner, settings, [reason.id])
            print(f"  {reason.id:<12} +{len(found - usual):<6} -{len(usual - found)}", flush=True)
            for text in sorted(found - usual)[: arguments.show]:
                print(f"      {text}")


if __name__ == "__main__":
    main()
