"""Some records that are written together."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

from nlg_core.ingest.cells.chunk import Chunk


@dataclass(frozen=True, slots=True)
class Batch:
    """`previous` has each record's period before, row for row, if it is not the bank's to give."""

    records: Chunk
    previous: Chunk | None = None

    def __len__(self) -> int:
        return self.records.size

    def take(self, rows: list[int]) -> "Batch":
        """Some of the records."""
        return Batch(self.records.take(rows), self.previous and self.previous.take(rows))

    def split(self, most: int) -> Iterator["Batch"]:
        """Batches of at most so many records, and of about one size."""
        size = len(self)
        count = -(-size // most)
        for part in range(count):
            rows = range(size * part // count, size * (part + 1) // count)
            yield self.take(list(rows)) if count > 1 else self

    def pack(self) -> bytes:
        """As bytes, for a worker."""
        first = self.records.pack()
        return len(first).to_bytes(8) + first + (self.previous.pack() if self.previous else b"")

    @classmethod
    def unpack(cls, packed: bytes) -> Self:
        """The inverse of `pack`."""
        end = 8 + int.from_bytes(packed[:8])
        previous = Chunk.unpack(packed[end:]) if end < len(packed) else None
        return cls(Chunk.unpack(packed[8:end]), previous)
