"""Some records that are written together."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

from nlg_core.ingest.cells.chunk import Chunk


@dataclass(frozen=True, slots=True)
class Batch:
    """`context` has the facts from other records, row for row, if the bank needs any."""

    records: Chunk
    context: Chunk | None = None

    def __len__(self) -> int:
        return self.records.size

    def take(self, rows: list[int] | range) -> "Batch":
        """Some of the records."""
        return Batch(self.records.take(rows), self.context and self.context.take(rows))

    def split(self, most: int) -> Iterator["Batch"]:
        """Batches of at most so many records, and of about one size."""
        size = len(self)
        count = -(-size // most)
        for part in range(count):
            rows = range(size * part // count, size * (part + 1) // count)
            yield self.take(rows) if count > 1 else self

    def pack(self) -> bytes:
        """As bytes, for a worker."""
        first = self.records.pack()
        return len(first).to_bytes(8) + first + (self.context.pack() if self.context else b"")

    @classmethod
    def unpack(cls, packed: bytes) -> Self:
        """The inverse of `pack`."""
        end = 8 + int.from_bytes(packed[:8])
        context = Chunk.unpack(packed[end:]) if end < len(packed) else None
        return cls(Chunk.unpack(packed[8:end]), context)
