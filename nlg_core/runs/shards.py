"""Writing a run's input in batches: as it is read, or from shards that workers can take."""

from collections.abc import Iterable, Iterator, Mapping, Sized
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any, ClassVar, Protocol, TypeVar

from nlg_core.output.columns import Columns
from nlg_core.output.destinations import Destination
from nlg_core.output.tables import Encoded
from nlg_core.runs.tally import Tally
from nlg_core.store.disk import draft_folder
from nlg_core.work.cores import in_threads, threads
from nlg_core.work.memory import without_collection

Item = TypeVar("Item")


class Author(Protocol):
    """Writes batches of records or requests. It holds no open bank, so a worker can be sent it."""

    noun: ClassVar[str]
    shard_rows: ClassVar[int]
    """Enough for some seconds of work, since a task has a cost of its own."""

    @property
    def threads(self) -> int:
        """How many can usefully write its batches side by side."""

    def write(self, batch: Any) -> Columns: ...

    def template_texts(self) -> Mapping[str, str]:
        """By id, for the log of runs. An outline's are known only once they have been used."""

    def pack(self, batch: Any) -> bytes: ...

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

    def save(self, batches: Iterable[Sized]) -> None:
        import pyarrow as pa
        import pyarrow.parquet as pq

        packed = pa.chunked_array(pa.array([self.author.pack(batch)]) for batch in batches)
        table = pa.table({"batch": packed})
        pq.write_table(table, self.path, use_dictionary=False, write_statistics=False)

    def write(self) -> Part:
        import pyarrow.parquet as pq

        part = Part(self.path.with_suffix(".part"), Tally())
        packed = pq.ParquetFile(self.path).read(use_threads=False)["batch"].to_pylist()
        batches = map(self.author.unpack, packed)
        with draft_folder(self.path.parent) as draft:  # a cluster can run one shard twice
            with (draft / "part").open("wb") as file:
                file.writelines(encode(batches, self.author, self.destination, part.tally))
            (draft / "part").replace(part.path)
        return part


def encode(
    batches: Iterable[Sized], author: Author, destination: Destination, tally: Tally
) -> Iterator[Encoded]:
    """Write each batch, count it, and give its rows in the destination's format."""

    @without_collection()
    def written(batch: Sized) -> tuple[Tally, Encoded]:
        columns = author.write(batch)
        return Tally.of(columns), destination.encode(columns)

    for own, rows in in_threads(written, batches, min(author.threads, threads())):
        tally.add(own)
        yield rows
    known = author.template_texts() if tally.templates else {}
    tally.template_texts |= {key: known[key] for key in tally.templates if key in known}


def in_shards(batches: Iterable[Sized], rows: int) -> Iterator[list[Sized]]:
    """The batches, as many at a time as have at most so many rows."""
    shard, size = list[Sized](), 0
    for batch in batches:
        if shard and size + len(batch) > rows:
            yield shard
            shard, size = [], 0
        shard.append(batch)
        size += len(batch)
    if shard:
        yield shard


def batched(items: Iterable[Item], size: int) -> Iterator[list[Item]]:
    """Lists of `size` items, and then the rest."""
    iterator = iter(items)
    return iter(lambda: list(islice(iterator, size)), [])
