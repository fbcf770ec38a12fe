"""The speed of both searches, and of the compiled evolution against plain Python over KenLM.

python benchmarks/sentence_search.py DATA PROJECT
"""

import argparse
import json
import time
from collections.abc import Callable
from pathlib import Path
from statistics import mean

from nlg_core.work.cores import use_one_thread

use_one_thread()

from commands import PHRASEMILL, measure  # noqa: E402
from plain_evolve import PlainSearch  # noqa: E402

from nlg_core.sentences.writer import SentenceOptions, SentenceWriter  # noqa: E402
from nlg_core.settings.sentences import SentenceSettings  # noqa: E402

COMPARED = 10


def timed(write: Callable[[list[str]], float], words: list[str]) -> tuple[float, float]:
    """CPU seconds, and the sentence's score."""
    start = time.process_time()
    score = write(words)
    return time.process_time() - start, score


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("project", type=Path)
    arguments = parser.parse_args()
    batch = arguments.data / "keywords/records.jsonl"
    requests = [json.loads(line)["words"] for line in batch.read_text().splitlines()]
    bank, settings = arguments.project / "store/current", SentenceSettings()
    writer, plain = SentenceWriter(bank, settings), PlainSearch(bank, settings.evolve)

    def compiled(search: str) -> Callable[[list[str]], float]:
        return lambda words: next(writer.write([{"words": words}], SentenceOptions(search))).score

    searches = {"plain": lambda words: plain.write(words, 0)[0], "evolve": compiled("evolve")}
    for write in (*searches.values(), compiled("beam")):
        write(requests[-1])  # compiles or loads what it needs
    runs = [[timed(write, words) for write in searches.values()] for words in requests[:COMPARED]]
    seconds = []
    for name, results in zip(searches, zip(*runs, strict=True), strict=True):
        cost, fitness = map(mean, zip(*results, strict=True))
        print(f"{name:6} {cost:.3f} s CPU a request, mean fitness {fitness:.1f}")
        seconds.append(cost)
    print(f"The compiled search is {seconds[0] / seconds[1]:.0f} times as fast.")
    beam = sorted(timed(compiled("beam"), words)[0] for words in requests)
    print(f"beam   {mean(beam):.3f} s CPU a request, {beam[-1]:.3f} s at most")
    for search in ("beam", "evolve"):
        command = (PHRASEMILL, "sentence", "-p", arguments.project, "--search", search)
        print(f"One cold {search:6}", min(measure(*command, *requests[0]) for _ in range(3)))
    print("A batch of evolve", measure(*command, "--batch", batch, "--direct"))


if __name__ == "__main__":
    main()
