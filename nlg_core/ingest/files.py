"""Open a user's file as a stream, within the limits on size."""

import bz2
import codecs
import gzip
import io
import json
import re
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path, PurePath
from typing import IO, Any

from nlg_core.errors import InputError
from nlg_core.ingest import limits

_UNPACKERS: dict[str, Any] = {".gz": gzip.open, ".bz2": bz2.open}
# What `surrogateescape` leaves for a byte that doesn't fit the encoding.
_UNDECODED = re.compile("[\udc80-\udcff]")


def suffix(path: Path) -> str:
    """The ending that tells a file's format: `.csv` for `Sales.CSV.gz`."""
    ending = Path(_unpacked_name(path)).suffix.lower()
    return ".xml" if ending.startswith(".xml-") else ending  # as parts of a wiki dump are named


def stem(path: PurePath) -> str:
    """A file's name without its endings."""
    return Path(_unpacked_name(path)).stem


def _unpacked_name(path: PurePath) -> str:
    return path.stem if path.suffix.lower() in _UNPACKERS else path.name


class _Bounded(io.RawIOBase):
    """Stops a file that unpacks without end, or in which `marks` lie too far apart."""

    def __init__(self, stream: IO[bytes], path: Path, marks: tuple[bytes, ...]) -> None:
        self._stream, self._path, self._marks = stream, path, marks
        self._left = max(limits.UNPACKED_BYTES, limits.UNPACKED_RATIO * path.stat().st_size)
        self._run = 0

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data = self._stream.read(len(buffer))
        self._left -= len(data)
        unmarked = self._marks and not any(mark in data for mark in self._marks)
        self._run = self._run + len(data) if unmarked else 0
        if self._left < 0:
            raise InputError(
                f"{self._path} unpacks to over {limits.UNPACKED_RATIO} times its size, "
                "which is past the limit. If that is as it should be, unpack it first."
            )
        if self._run > limits.RECORD_BYTES:
            raise InputError(
                f"{self._path} has a line or page of over {limits.RECORD_BYTES >> 20} MB, "
                "which is past the limit. Split it or take it out."
            )
        buffer[: len(data)] = data
        return len(data)


@contextmanager
def open_bytes(path: Path, marks: tuple[bytes, ...] = ()) -> Iterator[io.BufferedReader]:
    """A file's bytes, unpacked. One of `marks` must occur in every stretch of a record's size."""
    try:
        with _UNPACKERS.get(path.suffix.lower(), open)(path, "rb") as stream:
            yield io.BufferedReader(_Bounded(stream, path, marks), 1 << 16)
    except (OSError, EOFError, zlib.error) as error:
        raise InputError(f"Can't read {path}: {getattr(error, 'strerror', 0) or error}.") from None


@contextmanager
def open_text(path: Path, encoding: str, *, lines: bool = True) -> Iterator[IO[str]]:
    """A file's text. Bytes that don't fit are kept, for `check_decoded` to name their place."""
    codec = "utf-8-sig" if codecs.lookup(encoding).name == "utf-8" else encoding
    with open_bytes(path, (b"\n", b"\r") if lines else ()) as stream:
        try:
            yield io.TextIOWrapper(stream, codec, "surrogateescape", newline="")
        except UnicodeError:
            raise wrong_encoding(str(path), encoding) from None


@contextmanager
def open_utf8(path: Path, encoding: str) -> Iterator[Callable[[int], bytes]]:
    """A function that reads on in a file's text, as UTF-8 in which unfit bytes are kept."""
    if codecs.lookup(encoding).name != "utf-8":
        with open_text(path, encoding) as text:
            yield lambda size: text.read(size).encode(errors="surrogateescape")
        return
    with open_bytes(path, (b"\n", b"\r")) as stream:
        if stream.peek().startswith(codecs.BOM_UTF8):
            stream.read(len(codecs.BOM_UTF8))
        yield stream.read


def is_undecoded(text: str) -> bool:
    """Whether text from `open_text` has bytes that didn't fit the encoding."""
    return not text.isascii() and bool(_UNDECODED.search(text))


def check_decoded(text: str, place: str, encoding: str, first_line: int | None = None) -> None:
    """Refuse text from `open_text` whose bytes didn't fit the encoding."""
    if not text.isascii() and (found := _UNDECODED.search(text)):
        if first_line is not None:
            place += ", line " + str(first_line + text.count("\n", 0, found.start()))
        raise wrong_encoding(place, encoding)


def wrong_encoding(place: str, encoding: str) -> InputError:
    """The error for bytes that don't fit, with the remedy."""
    return InputError(
        f"{place}: the bytes are not {encoding}. Save the file as UTF-8, or set `encoding` under "
        '[corpus] to what it is: Excel writes "cp1252" for CSV and "utf-16" for Unicode text.'
    )


def read_json_lines(path: Path) -> Iterator[dict[str, Any] | str]:
    """The object on each line of a file of requests, or else why that line is unusable."""
    with open_text(path, "utf-8") as lines:
        for number, line in enumerate(lines, 1):
            if line.strip():
                yield _request(line, f"{path.name}, line {number}")


def _request(line: str, place: str) -> dict[str, Any] | str:
    if len(line) > limits.REQUEST_CHARACTERS:
        return f"{place} is past the limit of {limits.REQUEST_CHARACTERS:,} characters"
    if is_undecoded(line):
        return f"{place} is not UTF-8; save the file as UTF-8"
    try:
        request = json.loads(line)
    except (ValueError, RecursionError) as error:
        return f"{place} is not valid JSON: {getattr(error, 'msg', 'it is nested too deeply')}"
    return request if isinstance(request, dict) else f"{place} is not a JSON object"
