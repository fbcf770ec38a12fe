"""Sentence-bank builds of 1M and 10M words, against spaCy as shipped only tagging the 1M.

    python benchmarks/sentence_build.py DATA WORK

The projects are left in the new folder WORK, as `1m` and `10m`, for `sentence_search.py`.
"""

import argparse
import sys
from pathlib import Path

from commands import PHRASEMILL, Cost, measure

from nlg_core.settings.tagger import TaggerSettings
from nlg_core.tag.models import get_model
from nlg_core.work.cores import cores

SHIPPED = """
import gzip, json, sys
from nlg_core.work.cores import use_one_thread
use_one_thread()
import spacy
model, part, processes = sys.argv[1:]
articles = map(json.loads, gzip.open(part))
texts = (line for article in articles for line in article["text"].splitlines())
for _ in spacy.load(model).pipe(texts, n_process=int(processes)):
    pass
"""


def build(project: Path, corpus: Path) -> Cost:
    """A first build, as a Prefect flow."""
    start = ("init", project, "--kind", "sentences", "--corpus", corpus, "--tagger", "spacy")
    measure(PHRASEMILL, *start)
    return measure(PHRASEMILL, "build", "-p", project)


def report(name: str, cost: Cost, base: Cost) -> None:
    ratios = f"{cost.seconds / base.seconds:.2f}, {cost.cpu_seconds / base.cpu_seconds:.2f} in CPU"
    print(f"{name:18} {cost}  {ratios}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("work", type=Path)
    arguments = parser.parse_args()
    arguments.work.mkdir(parents=True)
    parts = arguments.data.resolve() / "wikipedia"
    model = get_model(TaggerSettings(name="spacy"), Path())
    shipped = measure(sys.executable, "-c", SHIPPED, model, parts / "part-00.jsonl.gz", cores())
    report("spaCy as shipped", shipped, shipped)
    small = build(arguments.work / "1m", parts / "part-00.jsonl.gz")
    report("Build, 1M words", small, shipped)
    report("Build, 10M words", build(arguments.work / "10m", parts), small)


if __name__ == "__main__":
    main()
