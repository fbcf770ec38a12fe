"""Chunk F1 on the CoNLL-2000 test file, from our own tags and parses of its words.

python benchmarks/chunks.py DATA_FOLDER
"""

import argparse
import json
from collections import Counter
from pathlib import Path

from nlg_core.sentences.chunker import chunk
from nlg_core.settings.tagger import TaggerSettings
from nlg_core.tag.models import get_model
from nlg_core.tag.spacy_tagger import SpacyTagger

_ESCAPES = {"-LRB-": "(", "-RRB-": ")", "-LCB-": "{", "-RCB-": "}", "``": '"', "''": '"'}

Span = tuple[str, int, int]


def read_gold(path: Path) -> list[tuple[str, set[Span]]]:
    """Each sentence as its words with spaces between, and its chunks as spans of characters."""
    sentences = []
    for block in path.read_text(encoding="utf-8").strip().split("\n\n"):
        text, spans = "", []
        for word, _, label in map(str.split, block.splitlines()):
            start = len(text)
            text += _ESCAPES.get(word, word).replace("\\/", "/") + " "
            if label.startswith("I-"):
                start = spans.pop()[1]
            if label != "O":
                spans.append((label[2:], start, len(text) - 1))
        sentences.append((text.rstrip(), set(spans)))
    return sentences


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    gold = read_gold(parser.parse_args().data / "annotated/conll2000-test.txt")
    tagger = SpacyTagger(get_model(TaggerSettings(name="spacy"), Path()))
    right, found, wanted = Counter(), Counter(), Counter()
    for (_, truth), sentences in zip(gold, tagger(text for text, _ in gold), strict=True):
        ours = {
            (piece.tag, tokens[piece.start].start, tokens[piece.end - 1].end)
            for tokens in sentences
            for piece in chunk(tokens)
            if piece.tag != "O"
        }
        for counter, spans in ((right, ours & truth), (found, ours), (wanted, truth)):
            counter.update(tag for span in spans for tag in ("all", span[0]))
    scores = {tag: round(2 * right[tag] / (found[tag] + n), 3) for tag, n in wanted.most_common()}
    print(json.dumps({"sentences": len(gold), "f1": scores}))


if __name__ == "__main__":
    main()
