"""KenLM's binary "probing" format, version 5, which its Python package reads but can't write.

Unlike ARPA text it needs no loading: KenLM and the compiled searches map the same file. After the
header come a hash table of the vocabulary, an array of unigrams, a hash table for each higher
order, and the vocabulary's strings. Every table is probed linearly from `key % buckets`.
"""

import struct
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

import numpy as np

from nlg_core.sentences.arrays import Array

# An n-gram's key folds in its ids from the last to the first, with these two multipliers.
KEY_FACTOR, WORD_FACTOR = np.uint64(8978948897894561157), np.uint64(17894857484156487943)

_MAGIC = b"mmap lm http://kheafield.com/code format version 5\n"
_SANITY = struct.pack("<56s3f3IQ", _MAGIC, 0, 1, -0.5, 1, 2**32 - 1, 0, 1)
_PARAMETERS = struct.Struct("<B3xfi?3xI")
_MULTIPLIER = 2.0

_VOCABULARY = np.dtype([("key", "<u8"), ("id", "<u4")])
_UNIGRAM = np.dtype([("probability", "<f4"), ("backoff", "<f4")])
_MIDDLE = np.dtype([("key", "<u8"), ("probability", "<f4"), ("backoff", "<f4")])
_LONGEST = np.dtype([("key", "<u8"), ("probability", "<f4")])


class Tables(NamedTuple):
    """A model as compiled code reads it: the file as 4-byte cells, and where each order starts."""

    cells: Array
    floats: Array
    starts: Array
    buckets: Array


class ModelFile:
    """A mapped model."""

    def __init__(self, path: Path) -> None:
        data = np.asarray(np.memmap(path, np.uint8, "r"))
        counts = struct.unpack_from(f"<{data[len(_SANITY)]}Q", data.data, _counts_offset())
        sections, offsets = _sections(counts)
        self._vocabulary = data[offsets[0] : offsets[1]].view(_VOCABULARY)
        cells = data[: offsets[-1]].view(np.uint32)
        buckets = np.array([size for _, size in sections[1:]], np.uint64)
        self.tables = Tables(cells, cells.view(np.float32), np.array(offsets[1:-1]) // 4, buckets)
        self.id = lru_cache(maxsize=1 << 16)(self._find)

    def __contains__(self, symbol: object) -> bool:
        return self.id(str(symbol)) != 0

    def _find(self, symbol: str) -> int:
        """A symbol's id. That of an unknown one is 0."""
        key = _murmur(symbol.encode())
        bucket = key % len(self._vocabulary)
        while (entry := self._vocabulary[bucket].item())[0] not in (0, key):
            bucket = (bucket + 1) % len(self._vocabulary)
        return int(entry[1])


class ModelWriter:
    """Writes a model in batches. `symbols` have the ids from 1, and `sizes` count each order."""

    def __init__(self, path: Path, symbols: Sequence[str], sizes: Sequence[int]) -> None:
        counts = [len(symbols) + 1, *sizes[1:]]
        sections, offsets = _sections(counts)
        header = _SANITY + _PARAMETERS.pack(len(counts), _MULTIPLIER, 0, True, 0)
        with path.open("wb") as file:
            file.write(header + struct.pack(f"<{len(counts)}Q", *counts))
            file.seek(offsets[0] - 8)
            file.write(struct.pack("<II", 0, counts[0]))
            file.seek(offsets[-1])
            file.write("".join(f"{symbol}\0" for symbol in ("<unk>", *symbols)).encode())
        self._data = np.memmap(path, np.uint8, "r+")
        spans = zip(sections, offsets, offsets[1:], strict=False)
        self._tables = [self._data[start:end].view(kind) for (kind, _), start, end in spans]
        entries = [(_murmur(symbol.encode()), i) for i, symbol in enumerate(symbols, 1)]
        _insert(self._tables[0], np.array(entries, _VOCABULARY))

    def add(self, ids: Array, probability: Array, backoff: Array) -> None:
        """Add n-grams of one length, a row of ids for each, with their weights in log 10."""
        table = self._tables[ids.shape[1]]
        entries = np.zeros(len(ids), table.dtype)
        if table.dtype == _LONGEST:
            entries["probability"] = probability
        else:
            # KenLM reads the sign bits as "no longer n-gram ends (or begins) with this one".
            # Clearing them is always right, and only costs it a look-up.
            entries["probability"], entries["backoff"] = np.abs(probability), backoff + 0.0
        if table.dtype == _UNIGRAM:
            table[ids[:, 0]] = entries
            return
        key, *earlier = ids.astype(np.uint64).T[::-1]
        for column in earlier:
            key = (key * KEY_FACTOR) ^ ((column + np.uint64(1)) * WORD_FACTOR)
        entries["key"] = key
        _insert(table, entries)

    def close(self) -> None:
        """Finish the file."""
        self._data.flush()


def _counts_offset() -> int:
    return len(_SANITY) + _PARAMETERS.size


def _sections(counts: Sequence[int]) -> tuple[list[tuple[np.dtype, int]], list[int]]:
    """The entry type and length of each table, and the byte offsets of their bounds."""
    buckets = [max(n + 1, int(np.float32(_MULTIPLIER) * np.float32(n))) for n in counts]
    sections = [(_VOCABULARY, buckets[0]), (_UNIGRAM, counts[0] + 1)]
    sections += [*((_MIDDLE, size) for size in buckets[1:-1]), (_LONGEST, buckets[-1])]
    header = -(-(_counts_offset() + 8 * len(counts)) // 8) * 8
    sizes = (kind.itemsize * size for kind, size in sections)
    return sections, list(accumulate(sizes, initial=header + 8))


def _insert(table: Array, entries: Array) -> None:
    """Probe linearly, all entries in step: in each round the first claim on a bucket wins."""
    table = np.asarray(table)
    buckets = (entries["key"] % np.uint64(len(table))).astype(np.int64)
    waiting = np.argsort(buckets, kind="stable")
    buckets = buckets[waiting]
    while len(waiting):
        wins = (table["key"][buckets] == 0) & (np.diff(buckets, prepend=-1) != 0)
        table[buckets[wins]] = entries[waiting[wins]]
        waiting, buckets = waiting[~wins], (buckets[~wins] + 1) % len(table)


def _murmur(data: bytes) -> int:
    """MurmurHash64A with seed 0, by which KenLM finds a word."""
    factor, mask = 0xC6A4A7935BD1E995, 2**64 - 1
    whole = len(data) // 8
    value = len(data) * factor & mask
    for block in struct.unpack_from(f"<{whole}Q", data):
        block = block * factor & mask
        value = (value ^ ((block ^ block >> 47) * factor & mask)) * factor & mask
    if tail := data[8 * whole :]:
        value = (value ^ int.from_bytes(tail, "little")) * factor & mask
    value = (value ^ value >> 47) * factor & mask
    return value ^ value >> 47
