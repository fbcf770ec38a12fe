"""The tags of every text seen so far, keyed by the text's hash.

They lie in Parquet packs that appear by one rename and never change, so that workers need no lock
and a shared file system will do.
"""

import uuid
from collections.abc import Collection
from functools import lru_cache
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq
from numpy.typing import NDArray

from nlg_core.corpus.shards import TOKENS, hash_text

_DAMAGED = (OSError, pa.ArrowException)


def recall(folder: Path, hashes: Collection[str]) -> pa.Table:
    """The stored tokens of those of the texts that have any. Each text comes from one pack."""
    tables, missing = [TOKENS.empty_table()], set(hashes)
    wanted = _prefixes(missing)
    for pack in sorted(folder.glob("*.parquet")):
        try:
            if missing and np.isin(wanted, _index(pack, pack.stat().st_mtime_ns)).any():
                table = pq.ParquetFile(pack, page_checksum_verification=True).read(
                    use_threads=False
                )
                tables.append(table.filter(pc.is_in(table["text_hash"], pa.array(missing))))
                missing -= set(tables[-1]["text_hash"].unique().to_pylist())
        except _DAMAGED:
            continue  # its texts are tagged again
    return pa.concat_tables(tables)


def remember(folder: Path, tokens: pa.Table) -> None:
    """Store the tokens of newly tagged texts."""
    folder.mkdir(exist_ok=True)
    name = hash_text("".join(tokens["text_hash"].unique().to_pylist()))
    draft = folder / f".{uuid.uuid4().hex}"
    try:
        pq.write_table(tokens, draft, compression="zstd", write_page_checksum=True)
        draft.replace(folder / f"{name}.parquet")
    finally:
        draft.unlink(missing_ok=True)


@lru_cache(maxsize=1 << 16)
def _index(pack: Path, _modified: int) -> NDArray[np.uint64]:
    """Eight bytes for each text, read once by each worker."""
    column = pq.ParquetFile(pack).read(["text_hash"], use_threads=False)["text_hash"]
    return _prefixes(column.unique().to_pylist())


def _prefixes(hashes: Collection[str]) -> NDArray[np.uint64]:
    return np.array([int(text_hash[:16], 16) for text_hash in hashes], np.uint64)
