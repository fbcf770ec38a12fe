"""JSON and JSON Lines, streamed. Numbers are read as decimals, so `1.10` stays as written."""

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from decimal import Decimal
from itertools import chain, islice
from pathlib import Path
from typing import IO, Any

from nlg_core.errors import InputError
from nlg_core.ingest import limits
from nlg_core.ingest.files import check_decoded, open_text, suffix
from nlg_core.ingest.tables.blocks import Table, to_blocks
from nlg_core.ingest.tables.rows import Row, object_row

_DECODER = json.JSONDecoder(parse_float=Decimal, strict=False)
_BETWEEN = re.compile(r"[\s,]*")
_CHUNK = 1 << 20


@contextmanager
def open_objects(path: Path, key: str, encoding: str) -> Iterator[Table]:
    """The records of a JSON file. `key` names their list where an object wraps it."""
    with open_text(path, encoding, lines=False) as stream:
        start = stream.read(256).strip()
        check_decoded(start[:1], f"{path.name}, row 1", encoding)
    if not start:
        raise InputError(f"{path.name} is empty. Check the export that wrote it.")
    by_line = suffix(path) != ".json" and not start.startswith("[")
    with open_text(path, encoding, lines=by_line) as stream:
        rows = _by_line(stream) if by_line else _by_value(stream, path.name, key)
        yield Table(path.name, to_blocks(rows))


def _by_line(lines: IO[str]) -> Iterator[Row]:
    for number, line in enumerate(lines, 1):
        if line.isspace():
            continue
        try:
            yield object_row(number, _DECODER.decode(line))
        except (ValueError, RecursionError) as error:
            yield number, (), (), f"it is not valid JSON ({_cause(error)})"


def _by_value(stream: IO[str], label: str, key: str) -> Iterator[Row]:
    values: Iterator[Any] = _values(stream, label)
    top = list(islice(values, 2))
    if len(top) == 1 and isinstance(top[0], dict) and (key or len(top[0]) == 1):
        inner = top[0].get(key or next(iter(top[0])))
        if isinstance(inner, list) and all(isinstance(item, dict) for item in inner):
            top = inner
        elif key:
            raise InputError(f"{label} has no list of records under the key {key!r}.")
    for number, value in enumerate(chain(top, values), 1):
        yield object_row(number, value)


def _values(stream: IO[str], label: str) -> Iterator[Any]:
    """The items of an array, or values that follow each other, holding only a few at a time."""
    text, line = stream.read(_CHUNK), 1
    in_array = text.lstrip().startswith("[")
    at = text.index("[") + 1 if in_array else 0
    while True:
        at = _BETWEEN.match(text, at).end()  # type: ignore[union-attr]
        if in_array and text.startswith("]", at):
            in_array, at = False, at + 1
            continue
        try:
            value, at = _DECODER.raw_decode(text, at)
        except (ValueError, RecursionError) as error:
            too_long = len(text) - at > limits.RECORD_BYTES
            if not too_long and (more := stream.read(max(_CHUNK, len(text) - at))):
                text, line, at = text[at:] + more, line + text.count("\n", 0, at), 0
                continue
            if at == len(text) and not in_array:
                return
            line += text.count("\n", 0, getattr(error, "pos", at))
            size = f", or a record is over {limits.RECORD_BYTES >> 20} MB" if too_long else ""
            raise InputError(
                f"{label}, line {line}: this is not valid JSON ({_cause(error)}){size}. "
                "The file should be an array of objects, or one object a line."
            ) from None
        yield value


def _cause(error: Exception) -> str:
    return (
        "nested too deeply"
        if isinstance(error, RecursionError)
        else str(getattr(error, "msg", error))
    )
