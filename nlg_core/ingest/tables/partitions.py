"""The columns that a partitioned table keeps in folder names: `month=2025-01/part-0.parquet`."""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager
from pathlib import PurePath
from urllib.parse import unquote

from nlg_core.ingest.cells.names import field_name
from nlg_core.ingest.sources import folder_of
from nlg_core.ingest.tables.blocks import Block, Table

_PARTITION = re.compile(r"([^=]+)=([^=]*)")
_NULL = "__HIVE_DEFAULT_PARTITION__"


def partitions_of(place: str, name: str, wanted: Callable[[str], bool] = bool) -> dict[str, str]:
    """The columns in the folders above a file that `find_files` has named.

    A folder that the place spells out may be only where the data lies, so it has to be `wanted`.
    """
    above = {key: value for key, value in _values(folder_of(place, name)).items() if wanted(key)}
    return above | _values(PurePath(name).parent)


def _values(folder: PurePath) -> dict[str, str]:
    found = filter(None, map(_PARTITION.fullmatch, folder.parts))
    return {field_name(unquote(m[1])): "" if m[2] == _NULL else unquote(m[2]) for m in found}


@contextmanager
def with_partitions(
    opened: AbstractContextManager[Table], values: Mapping[str, str]
) -> Iterator[Table]:
    """The table with those of the columns that it doesn't have itself."""
    with opened as table:
        names = table.names and (*table.names, *_missing(table.names, values))
        yield table._replace(blocks=(_widen(b, values) for b in table.blocks), names=names)


def _missing(names: tuple[str, ...], values: Mapping[str, str]) -> list[str]:
    own = {field_name(str(name)) for name in names} if values else ()
    return [name for name in values if name not in own]


def _widen(block: Block, values: Mapping[str, str]) -> Block:
    if not (added := _missing(block.names, values)):
        return block
    return block._replace(
        names=(*block.names, *added),
        columns=[*block.columns, *([values[name]] * len(block.numbers) for name in added)],
        headers=[(*header, *added) for header in block.headers],
    )
