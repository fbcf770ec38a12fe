"""What every reader of documents delivers."""

from typing import NamedTuple

from nlg_core.corpus.records import Record
from nlg_core.corpus.shards import Token
from nlg_core.ingest.texts.prose import Passage


class Text(NamedTuple):
    """A document before it has a place in a shard."""

    record: Record
    passages: list[Passage]
    annotation: dict[str, list[list[Token]]] | None = None
    """The sentences of each paragraph's text, where the corpus came tagged."""
