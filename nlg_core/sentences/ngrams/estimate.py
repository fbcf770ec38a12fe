"""Interpolated modified Kneser-Ney estimation, as KenLM's `lmplz` does it, in DuckDB.

An n-gram is one integer: its symbols' ids, each in `63 // order` bits, the last one lowest. Ids
start at 1, so n-grams of different lengths never share a key.
"""

from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from nlg_core.errors import PhrasemillError
from nlg_core.sentences.arrays import Array
from nlg_core.sentences.ngrams.kenlm_file import ModelWriter
from nlg_core.sentences.templates import BEGIN, END, SEQUENCE_MODELS, WORD_MODELS
from nlg_core.sentences.workspace import Connection, files, stream, workspace, write_table
from nlg_core.store import database

_EVENTS = pa.schema([("n", pa.int8()), ("key", pa.int64())])
_FALLBACK_DISCOUNTS = [0.5, 1.0, 1.5]


def estimate_model(out: Path, name: str, abstracted: list[Path]) -> None:
    """Write one of the bank's models, its counts and its symbols' ids."""
    (out / "models").mkdir()
    order = (SEQUENCE_MODELS | WORD_MODELS)[name]
    with workspace(out) as connection:
        estimate(connection, files(abstracted, name), order, out / f"models/{name}.klm")
        query = "sentences/ngrams/counts"
        write_table(connection, out / "counts.parquet", query, model=name, bits=63 // order)
        write_table(connection, out / "symbols.parquet", "sentences/ngrams/ids", model=name)


def merge_counts(out: Path, models: list[Path]) -> None:
    """Write the table `ngram_counts`."""
    with workspace(out) as connection:
        path, counts = out / "tables/ngram_counts.parquet", files(models, "counts")
        write_table(connection, path, "sentences/ngrams/all_counts", files=counts)


def estimate(connection: Connection, paths: list[str], order: int, model: Path) -> None:
    """Write a KenLM file from Parquet files of `symbols`, lists with their `<s>` and `</s>`."""
    bits = 63 // order
    symbols = _number_symbols(connection, paths)
    if len(symbols) >= 1 << bits:
        raise PhrasemillError(
            f"The model {model.stem} would have {len(symbols):,} symbols, over its limit of "
            f"{(1 << bits) - 1:,}. Build from a part of the corpus."
        )
    events = _events(paths, symbols, order, bits)
    connection.register("events", pa.RecordBatchReader.from_batches(_EVENTS, events))
    database.run(connection, "sentences/ngrams/count")
    for n in range(order - 1, 0, -1):
        database.run(connection, "sentences/ngrams/shorten", n=n, bits=bits)
    database.run(connection, "sentences/ngrams/complete_unigrams")
    sizes = dict(database.run(connection, "sentences/ngrams/sizes").fetchall())
    writer = ModelWriter(model, symbols.to_pylist(), [sizes.get(n + 1, 0) for n in range(order)])
    _interpolate(connection, writer, order, bits, len(symbols))
    writer.close()


def discounts(counts_of_counts: Sequence[int]) -> list[float]:
    """The discounts of counts 1, 2 and 3 or more, given how many n-grams have counts 1 to 4."""
    t = counts_of_counts
    if not all(t[:3]):
        return _FALLBACK_DISCOUNTS
    y = t[0] / (t[0] + 2 * t[1])
    amounts = [k - (k + 1) * y * t[k] / t[k - 1] for k in (1, 2, 3)]
    # With a vocabulary as small as a tag set, the formula can leave its range.
    return amounts if all(0 < d <= k for k, d in enumerate(amounts, 1)) else _FALLBACK_DISCOUNTS


def _number_symbols(connection: Connection, paths: list[str]) -> pa.Array:
    """The symbols in the order of their ids, which is that of their first use."""
    seen = dict.fromkeys([BEGIN, END])
    for path in paths:
        used = pc.unique(pc.list_flatten(pq.read_table(path)["symbols"]))
        seen.update(dict.fromkeys(used.to_pylist()))
    symbols = pa.array(seen, pa.string())
    connection.register("numbered", pa.table({"symbol": symbols, "id": range(1, len(seen) + 1)}))
    database.run(connection, "sentences/ngrams/vocabulary")
    return symbols


def _events(paths: list[str], symbols: pa.Array, order: int, bits: int) -> Iterator[pa.RecordBatch]:
    """The longest n-gram that ends at each symbol but the first of its sequence."""
    for path in paths:
        lists = pq.read_table(path)["symbols"].combine_chunks()
        ids = pc.index_in(lists.flatten(), symbols).to_numpy().astype(np.int64) + 1
        offsets = lists.offsets.to_numpy()
        position = np.arange(len(ids)) - np.repeat(offsets[:-1], np.diff(offsets))
        key = ids.copy()
        for back in range(1, order):
            key |= np.where(position >= back, np.roll(ids, back), 0) << (bits * back)
        n = np.minimum(position + 1, order).astype(np.int8)
        yield pa.record_batch([n[position > 0], key[position > 0]], schema=_EVENTS)


def _interpolate(
    connection: Connection, writer: ModelWriter, order: int, bits: int, symbols: int
) -> None:
    database.run(connection, "sentences/ngrams/start", uniform=1 / symbols)
    last = 0
    for n in range(1, order + 2):
        found = database.run(connection, "sentences/ngrams/last", n=n, bits=bits, suffix=last)
        [(last,)] = found.fetchall()
        found = database.run(connection, "sentences/ngrams/counts_of_counts", n=n, last=last)
        [tally] = found.fetchall()
        values = {"n": n, "bits": bits, "discounts": discounts(tally)}
        database.run(connection, "sentences/ngrams/contexts", **values)
        for batch in stream(connection, "sentences/ngrams/finished"):
            key, probability, backoff = (column.to_numpy() for column in batch.columns)
            if n == 1:  # the empty context, whose left-over mass is spread evenly
                writer.add(np.zeros((1, 1), np.int64), probability + backoff, np.zeros(1))
            else:
                writer.add(_unpack(key, n - 1, bits), probability, backoff)
        database.run(connection, "sentences/ngrams/interpolate", **values)


def _unpack(keys: Array, n: int, bits: int) -> Array:
    return keys[:, None] >> (bits * np.arange(n - 1, -1, -1)) & ((1 << bits) - 1)
