"""Tagging and reading records, against the plain ways: python benchmarks/input.py DATA."""

import csv
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Iterable
from itertools import cycle, islice
from pathlib import Path
from statistics import median

from nlg_core.work.cores import use_one_thread

use_one_thread()

import spacy  # noqa: E402

from nlg_core.corpus.shards import Token  # noqa: E402
from nlg_core.ingest.records import read_chunks, read_records  # noqa: E402
from nlg_core.ingest.texts.conllu import read_conllu  # noqa: E402
from nlg_core.ingest.texts.formats import read_file  # noqa: E402
from nlg_core.settings.corpus import CorpusSettings  # noqa: E402
from nlg_core.settings.tagger import TaggerSettings  # noqa: E402
from nlg_core.tag.models import get_model  # noqa: E402
from nlg_core.tag.spacy_tagger import SpacyTagger  # noqa: E402

PARAGRAPHS = 2_000
RECORDS = 1_000_000
ROUNDS = 5


def seconds(work: Callable[[], Iterable[object]]) -> float:
    start = time.process_time()
    for _ in work():
        pass
    return time.process_time() - start


def compare_tagging(data: Path, model: Path) -> SpacyTagger:
    part = data / "wikipedia/part-00.jsonl.gz"
    articles = read_file(part, part.name, "", CorpusSettings(), True, Counter())
    texts = list(islice((p.text for article in articles for p in article.passages), PARAGRAPHS))
    words = sum(len(text.split()) for text in texts)
    shipped = spacy.load(model)  # first, for our tagger changes the process's matrix library
    theirs = seconds(lambda: shipped.pipe(texts))
    tagger = SpacyTagger(model)
    ours = seconds(lambda: tagger(sorted(texts, key=len)))
    print(f"{words:,} words: {ours:.1f} s, {ours / theirs:.2f} of spaCy as shipped")
    return tagger


def arcs(sentences: list[list[Token]]) -> dict[tuple[int, int], tuple[int, str]]:
    """Each word's head and main relation, by its place in the text, without punctuation."""
    return {
        (t.start, t.end): (s[t.head].start if t.head >= 0 else -1, t.relation.partition(":")[0])
        for s in sentences
        for t in s
        if t.relation != "punct"
    }


def score_dependencies(data: Path, tagger: SpacyTagger) -> None:
    documents = read_conllu(data / "annotated/en_ewt-ud-dev.conllu", "ewt", "utf-8", Counter())
    gold = {text: s for document in documents for text, s in (document.annotation or {}).items()}
    words = heads = both = 0
    for right, found in zip(map(arcs, gold.values()), map(arcs, tagger(gold)), strict=True):
        words += len(right)
        heads += sum(place in found and found[place][0] == arc[0] for place, arc in right.items())
        both += sum(found.get(place) == arc for place, arc in right.items())
    print(
        f"Against UD English EWT: heads {heads / words:.1%}, heads and relations {both / words:.1%}"
    )


def compare_reading(data: Path) -> None:
    with (data / "restaurants/history.csv").open(newline="", encoding="utf-8") as file:
        header, *rows = (row[:-1] for row in csv.reader(file))
    with tempfile.NamedTemporaryFile("w+", suffix=".csv", newline="", encoding="utf-8") as file:
        writer = csv.writer(file)
        writer.writerow(header)
        for number, (_, name, *rest) in enumerate(islice(cycle(rows), RECORDS)):
            writer.writerow([f"r{number}", f"{name} {number}", *rest])
        ways = {
            "csv.DictReader": lambda: csv.DictReader(file),
            "read_chunks": lambda: read_chunks(file.name),
            "read_records": lambda: read_records(file.name),
        }
        times: dict[str, list[float]] = {name: [] for name in ways}
        for name, way in [*ways.items()] * ROUNDS:
            file.seek(0)
            times[name].append(seconds(way))
    for name, found in times.items():
        ratio = median(found) / median(times["csv.DictReader"])
        print(f"{RECORDS:,} records, {name}: {median(found):.2f} s, {ratio:.2f} of csv.DictReader")


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    compare_reading(folder)
    score_dependencies(folder, compare_tagging(folder, get_model(TaggerSettings(), Path())))
