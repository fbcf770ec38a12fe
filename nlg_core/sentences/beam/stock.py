"""Plain shapes and frames of English, for what a bank's own can't meet, or a bank that has none.

They are read from the model-written sentences in `stock.txt`, as a corpus's are. None of those
sentences' content words is ever said.
"""

from collections import Counter
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

from nlg_core.sentences.beam.evidence import Parse
from nlg_core.sentences.beam.frames import Offer
from nlg_core.sentences.beam.phrases import Phrase, Word
from nlg_core.sentences.beam.shapes import Move, moves
from nlg_core.sentences.beam.steps import Step, read_steps
from nlg_core.sentences.chunker import chunk
from nlg_core.sentences.templates import abstract


class Stock(NamedTuple):
    """The moves with their counts, and the frames."""

    moves: list[tuple[Move, int]]
    frames: list[Offer]


@cache
def load_stock() -> Stock:
    """Read the stock. Each kind of noun phrase in it can stand in each noun's slot."""
    lines = Path(__file__).with_name("stock.txt").read_text(encoding="utf-8").splitlines()
    sentences = [_steps(line) for line in lines if not line.startswith("#")]
    phrases = [step.phrase for steps in sentences for step in steps]
    nouns = [one for one in phrases if _is_plain_noun(one)]
    hosts = {one.slot: _with_in(one) for one in nouns}
    bodies = {one.frame[-one.chunks[-1][1] :]: one for one in nouns}
    crossed = [
        new for host in hosts.values() for one in bodies.values() for new in _cross(host, one)
    ]
    others = [one for one in phrases if not _is_plain_noun(one)]
    frames = {(one.slot, *one.frame): one for one in (*crossed, *others)}
    counted = Counter(move for steps in sentences for move in moves(steps))
    return Stock(list(counted.items()), list(map(Offer, frames.values())))


def _steps(line: str) -> list[Step]:
    from nlg_core.corpus.shards import Token  # most requests need neither the stock nor Arrow

    tokens = []
    for item in line.split():
        text, tag, head, relation, *lemma = item.split("/")
        tokens.append(Token(text, 0, 0, "".join(lemma) or text, tag, "O", int(head) - 1, relation))
    chunks = chunk(tokens)
    tags = [tag for tag, _, _ in abstract(tokens, chunks)]
    return read_steps(Parse(tokens), [c._replace(tag=t) for c, t in zip(chunks, tags, strict=True)])


def _is_plain_noun(phrase: Phrase) -> bool:
    """Whether it can stand in any noun's slot, as "not a doctor" can't."""
    return phrase.chunks[-1][0] == "NP" and all(word.tag != "RB" for word in phrase.words)


def _with_in(phrase: Phrase) -> Phrase:
    """The phrase with "in" for its preposition, which is what any other is swapped for."""
    return phrase.replace(0, Word("in", "IN")) if phrase.chunks[0][0] == "PP" else phrase


def _cross(host: Phrase, guest: Phrase) -> Iterator[Phrase]:
    """The host with the guest's noun chunk. A pronoun has a case, and takes nothing after it."""
    size, lead = guest.chunks[-1][1], host.words[: -host.chunks[-1][1]]
    same_case = (host.role == "subject") == (guest.role == "subject")
    if guest.words[-1].tag != "PRP" or (same_case and not host.form):
        words = (*lead, *guest.words[-size:])
        chunks = (*host.chunks[:-1], guest.chunks[-1])
        yield host._replace(chunks=chunks, words=words, first=len(words) - 1, head=len(words) - 1)
