"""Sentences for keywords on a bank's own subject, or on others.

    python benchmarks/sentence_quality.py PROJECT ROWS OUT

ROWS is a CSV or JSON Lines file that the project's corpus does not hold. Rows with `words` are
requests, as CommonGen's are. From rows with only a `text`, each request is the main verb of one
sentence and the two common nouns nearest to it in its tree, as lemmas in alphabetical order.
OUT gets the sentences, for reading. The parser is Link Grammar's `link-parser`.
"""

import argparse
import csv
import gzip
import json
import random
import re
import subprocess
import time
from itertools import islice, pairwise
from pathlib import Path
from statistics import mean

from nlg_core.work.cores import use_one_thread

use_one_thread()

from nlg_core import Mill  # noqa: E402
from nlg_core.corpus.dictionary import family  # noqa: E402
from nlg_core.settings.tagger import TaggerSettings  # noqa: E402
from nlg_core.tag.models import get_model  # noqa: E402

MOST_REQUESTS = 100  # drawn from texts
BE = {"be", "am", "is", "are", "was", "were", "been", "being"}
PARSER = ("link-parser", "en", "-graphics=0", "-null=0", "-spell=0", "-timeout=2", "-panic=0")


def read_rows(path):
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8") as file:
        return list(csv.DictReader(file) if ".csv" in path.suffixes else map(json.loads, file))


def draw_keywords(rows):
    import spacy

    paragraphs = [line for row in rows for line in row["text"].splitlines()]
    random.Random(0).shuffle(paragraphs)
    tagger, seen = spacy.load(get_model(TaggerSettings(name="spacy"), Path())), set()
    for sentence in (one for text in paragraphs for one in tagger(text).sents):
        nouns = [word for word in sentence if word.pos_ == "NOUN" and word.dep_ != "compound"]
        nouns.sort(key=lambda word: len(list(word.ancestors)))
        words = tuple(sorted({word.lemma_ for word in (sentence.root, *nouns[:2])}))
        plain = len(words) == 3 and all(word.isalpha() and word.islower() for word in words)
        if plain and sentence.root.pos_ == "VERB" and words not in seen:
            seen.add(words)
            yield words


def count_parsed(texts):
    lines = "".join(f"{text}\n" for text in texts if text)
    output = subprocess.run(PARSER, input=lines, capture_output=True, text=True, check=True).stdout
    return len(re.findall(r"Found \d+ linkages? \((?!0 )", output))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("project", "rows", "out"):
        parser.add_argument(name, type=Path)
    arguments = parser.parse_args()
    rows = read_rows(arguments.rows)
    given = [row["words"] for row in rows if "words" in row]
    requests = given or list(islice(draw_keywords(rows), MOST_REQUESTS))
    with Mill(arguments.project) as mill:
        mill.sentence(*requests[0])  # compiles or loads what it needs
        start = time.process_time()
        written = list(mill.sentences({"words": words} for words in requests))
        seconds = time.process_time() - start
    pairs = list(zip(requests, written, strict=True))
    lines = (json.dumps({"words": words, **row._asdict()}) + "\n" for words, row in pairs)
    arguments.out.write_text("".join(lines), encoding="utf-8")

    tokens = [re.findall(r"\w+", row.text.lower()) for row in written]
    bigrams = [pair for said in tokens for pair in pairwise(said)]
    present = [
        not (BE if word == "be" else family(word)).isdisjoint(said)
        for words, said in zip(requests, tokens, strict=True)
        for word in words
    ]
    print(f"{len(requests)} requests, {seconds / len(requests):.3f} s CPU each")
    print(f"Keywords present  {mean(present):.1%}")
    print(f"Parses            {count_parsed(row.text for row in written) / len(written):.1%}")
    print(f"Mean words        {mean(map(len, tokens)):.1f}")
    print(f"Distinct bigrams  {len(set(bigrams)) / len(bigrams):.1%}")
    print(f"Mean confidence   {mean(row.confidence or 0 for row in written):.2f}")
    print(f"With a warning    {mean(bool(row.warnings) for row in written):.1%}")


if __name__ == "__main__":
    main()
