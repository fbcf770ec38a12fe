"""What every reader of documents delivers."""

from typing import NamedTuple

from nlg_core.ingest.texts.prose import Passage
from nlg_core.records import Record
from nlg_core.shards import Token


class Text(NamedTuple):
    """A document before it has a place in a shard."""

    record: Record
    passages: list[Passage]
    annotation: dict[str, list[list[Token]]] | None = None
    """The sentences of each paragraph's text, where the corpus came tagged."""
