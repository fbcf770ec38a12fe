"""Writing a run's input in batches: as it is read, or from shards that workers can take."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any, ClassVar, Protocol, TypeVar

from nlg_core.output.destinations import Destination
from nlg_core.output.tables import Columns
from nlg_core.runs.tally import Tally
from nlg_core.store.disk import draft_folder

Item = TypeVar("Item")

_PACKED_AT_ONCE = 1000


class Author(Protocol):
    """Writes the rows of records or requests. It holds no open bank, so a worker can be sent it."""

    noun: ClassVar[str]
    batch_rows: ClassVar[int]
    shard_rows: ClassVar[int]
    """Enough for some seconds of work, since a task has a cost of its own."""

    def write(self, items: list[Any]) -> Columns: ...

    def pack(self, item: Any) -> bytes: ...

    def unpack(self, packed: bytes) -> Any: ...


@dataclass(frozen=True, slots=True)
class Part:
    """A written shard: a file of encoded rows, and their tally."""

    path: Path
    tally: Tally


@dataclass(frozen=True, slots=True)
class Shard:
    """A Parquet file of input, with all that a worker needs to write it."""

    path: Path
    author: Author
    destination: Destination

    def save(self, packed: Iterable[bytes]) -> None:
        import pyarrow as pa
        import pyarrow.parquet as pq

        items = pa.chunked_array(pa.array(batch) for batch in batched(packed, _PACKED_AT_ONCE))
        pq.write_table(pa.table({"item": items}), self.path)

    def write(self) -> Part:
        import pyarrow.parquet as pq

        part = Part(self.path.with_suffix(".part"), Tally())
        packed = pq.ParquetFile(self.path).read(use_threads=False)["item"].to_pylist()
        batches = batched(map(self.author.unpack, packed), self.author.batch_rows)
        with draft_folder(self.path.parent) as draft:  # a cluster can run one shard twice
            with (draft / "part").open("wb") as file:
                file.writelines(encode(batches, self.author, self.destination, part.tally))
            (draft / "part").replace(part.path)
        return part


def encode(
    batches: Iterable[list[Any]], author: Author, destination: Destination, tally: Tally
) -> Iterator[bytes]:
    """Write each batch, count it, and give its rows in the destination's format."""
    for batch in batches:
        columns = author.write(batch)
        tally.add(Tally.of(columns))
        yield destination.encode(columns)


def batched(items: Iterable[Item], size: int) -> Iterator[list[Item]]:
    """Lists of `size` items, and then the rest."""
    iterator = iter(items)
    return iter(lambda: list(islice(iterator, size)), [])
