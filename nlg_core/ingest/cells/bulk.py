"""Spell a column in Arrow. No rule is here: it only finds the cells that the rules may change.

Each distinct one of those goes to `Column`, and the rest never become Python objects.
"""

import re
from collections.abc import Callable
from contextlib import suppress
from decimal import Decimal
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import types

from nlg_core.ingest import limits
from nlg_core.ingest.cells.column import Column
from nlg_core.ingest.cells.names import field_name
from nlg_core.ingest.cells.spelling import SETTLED, SPECIAL, SUSPECT, THREE_DECIMALS
from nlg_core.ingest.cells.stand_ins import STAND_IN
from nlg_core.ingest.tables.arrays import plain_array, python_cells
from nlg_core.ingest.tables.blocks import Cells
from nlg_core.ingest.tables.patterns import Lines

# Characters that are visible, and that no neighbour composes with: Latin, Greek and Cyrillic
# letters, common marks, kana, ideographs and Hangul syllables.
_WORD = (
    "[!-~\xa1-\xac\xae-\u024f\u0391-\u03c9\u0400-\u0481\u2010-\u2026€"
    "\u3041-\u3096\u30a1-\u30fc\u4e00-\u9fff\uac00-\ud7a3]+"
)
_TIDY = f"{_WORD}(?: {_WORD})*"
_STAND_IN = f"(?:{STAND_IN})$"
_SUSPECT = rf"{SUSPECT}|\[|(?:{'|'.join(map(re.escape, sorted(SPECIAL)))})$|{_STAND_IN}"
_TYPED_NUMBER = f"{SETTLED}|{THREE_DECIMALS}"
_PROBE, _FEW = 256, 128


def spell_cells(column: Column, cells: Cells) -> Cells:
    """What `Column.spell_all` gives: an array of text or of child rows, or else a list."""
    if not isinstance(cells, list):
        return _spell_array(column, cells)
    if _are_texts(cells):
        with suppress(UnicodeError):
            return _spell_array(column, pa.array(cells, pa.string()))
    return column.spell_all(cells)


def _spell_array(column: Column, cells: pa.Array) -> Cells:
    kind = cells.type
    if cells.null_count == len(cells):
        return pa.nulls(len(cells), pa.string())
    if types.is_integer(kind):
        return cells.cast(pa.string())
    if types.is_string(kind):
        return _replace(cells, _doubtful_texts(column, _distinct(cells)), column.spell_all)
    if types.is_floating(kind) or types.is_decimal(kind):
        texts, parse = _as_text(cells), float if types.is_floating(kind) else Decimal
        distinct = _distinct(texts)
        doubtful = pa.concat_arrays([_other_than(_TYPED_NUMBER, distinct), _padded(distinct, 0)])
        return _replace(texts, doubtful, lambda some: column.spell_all(list(map(parse, some))))
    if types.is_boolean(kind) or (types.is_temporal(kind) and not types.is_interval(kind)):
        encoded = cells.dictionary_encode()
        return _take(column.spell_all(python_cells(encoded.dictionary)), encoded.indices)
    if (rows := _spell_rows(column, cells)) is not None:
        return rows
    return column.spell_all(python_cells(cells))


def _spell_rows(column: Column, cells: pa.Array) -> pa.Array | None:
    """Child rows as lists of structs of text, unless some cell or row is unusual."""
    kind = cells.type
    if not (types.is_list(kind) or types.is_large_list(kind)) or len(cells) < _FEW:
        return None
    counts, rows = pc.list_value_length(cells).fill_null(0).to_numpy(), cells.flatten()
    names = list(map(field_name, rows.type.names)) if types.is_struct(rows.type) else []
    if not len(rows) or not names or len(set(names)) < len(names):
        return None
    if counts.max() > limits.LIST_ITEMS or any(field.type.num_fields for field in rows.type):
        return None
    own = zip(map(column.child, names), map(plain_array, rows.flatten()), strict=True)
    spelt = [_spell_array(*pair) for pair in own]
    if any(isinstance(cells, list) for cells in spelt):
        return None
    if not np.logical_or.reduce([cells.is_valid() for cells in spelt]).all():
        return None
    offsets, empty = pa.array(np.append(0, counts.cumsum()), pa.int32()), pa.array(counts == 0)
    return pa.ListArray.from_arrays(offsets, pa.StructArray.from_arrays(spelt, names), mask=empty)


def map_distinct(function: Callable[[str], str], cells: pa.Array) -> pa.Array:
    """A function of each cell that is not empty."""
    encoded = cells.dictionary_encode()
    return _take(list(map(function, encoded.dictionary.to_pylist())), encoded.indices)


def _as_text(numbers: pa.Array) -> pa.Array:
    if types.is_float64(numbers.type):
        with suppress(pa.ArrowInvalid):
            numbers = numbers.cast(pa.int64())  # else a large one gets an exponent
    return numbers.cast(pa.string())


def _distinct(cells: pa.Array) -> pa.Array:
    """Where values seldom recur, finding those that do costs more than checking them all."""
    return (cells if len(cells[:_PROBE].unique()) > _FEW else cells.unique()).drop_null()


def _other_than(pattern: str, cells: pa.Array) -> pa.Array:
    lines = Lines(cells)
    if lines.all_are(pattern):
        return cells[:0]
    return cells.filter(pc.invert(lines.starting(f"(?:{pattern})$")))


def _starting(pattern: str, cells: pa.Array) -> pa.Array:
    lines = Lines(cells)
    return cells.filter(lines.starting(pattern)) if lines.any_starts(pattern) else cells[:0]


def _padded(cells: pa.Array, places: int) -> pa.Array:
    """The numbers that end in a zero after more decimal places than these."""
    return _starting(rf"-?[0-9]+\.[0-9]{{{places},}}0$", cells)


def _doubtful_texts(column: Column, cells: pa.Array) -> pa.Array:
    if len(cells) <= _FEW or pc.max(pc.binary_length(cells)).as_py() > limits.CELL_CHARACTERS:
        return cells
    lines, places = Lines(cells), column.figures.places
    padded = _padded(cells, places[-1]) if places else cells[:0]
    if lines.all_are(SETTLED):
        return padded
    doubtful = cells[:0] if lines.all_are(_TIDY) else _other_than(_TIDY, cells)
    suspects = _starting(_STAND_IN if column.verbatim else _SUSPECT, cells)
    if len(suspects):
        suspects = _other_than(_TYPED_NUMBER if column.figures.has_points else SETTLED, suspects)
    return pa.concat_arrays([doubtful, suspects, padded])


def _replace(cells: pa.Array, doubtful: pa.Array, spell: Callable[[list[Any]], list[Any]]) -> Cells:
    texts = doubtful.unique().to_pylist()
    changes = {text: new for text, new in zip(texts, spell(texts), strict=True) if new != text}
    if not changes:
        return cells
    if not _are_texts(list(changes.values())):
        return [changes.get(cell, cell) for cell in cells.to_pylist()]
    found = pc.index_in(cells, pa.array(changes, pa.string()))
    return pc.if_else(found.is_valid(), _take(list(changes.values()), found), cells)


def _take(values: list[Any], indices: pa.Array) -> Cells:
    if _are_texts(values):
        return pa.array(values, pa.string()).take(indices)
    return [None if at is None else values[at] for at in indices.to_pylist()]


def _are_texts(values: list[Any]) -> bool:
    return set(map(type, values)) <= {str, type(None)}
