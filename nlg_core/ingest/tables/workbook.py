"""Excel sheets. A formula gives its saved result."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import Any

from openpyxl import load_workbook

from nlg_core.errors import InputError
from nlg_core.ingest import limits
from nlg_core.ingest.files import check_archive
from nlg_core.ingest.tables.grid import find_table
from nlg_core.ingest.tables.rows import Table

_TOP_ROWS = 50


@contextmanager
def open_workbook(path: Path, name: str, id_name: str) -> Iterator[Table]:
    """The table on the named sheet, or else on the first visible one that has a table."""
    check_archive(path, limits.WORKBOOK_BYTES)
    try:
        book = load_workbook(path, read_only=True, data_only=True)
    except (OSError, KeyError, ValueError, SyntaxError) as error:
        raise InputError(f"Can't read {path} as a workbook ({error}). Save it again.") from None
    try:
        sheet = _find_sheet(book.worksheets, name, path)
        yield find_table(path.name, enumerate(_grid(sheet, path), 1), id_name)
    finally:
        book.close()


def _find_sheet(sheets: list[Any], name: str, path: Path) -> Any:
    if name:
        found = [sheet for sheet in sheets if sheet.title.casefold() == name.casefold()]
    else:
        visible = [sheet for sheet in sheets if sheet.sheet_state == "visible"]
        found = [sheet for sheet in visible if _has_table(sheet, path)] or visible
    if found:
        return found[0]
    titles = ", ".join(sheet.title for sheet in sheets)
    raise InputError(f"{path.name} has no sheet {name!r}. Its sheets are: {titles}.")


def _has_table(sheet: Any, path: Path) -> bool:
    """A cover sheet has no two rows of several cells."""
    rows = islice(_grid(sheet, path), _TOP_ROWS)
    return sum(len(row) - row.count("") > 1 for row in rows) > 1


def _grid(sheet: Any, path: Path) -> Iterator[list[Any]]:
    sheet.reset_dimensions()  # some programs write a size that leaves rows out
    width = 0
    try:
        for row in sheet.iter_rows():
            width = max(width, len(row))
            yield [*map(_value, row), *[""] * (width - len(row))]
    except (ValueError, SyntaxError) as error:
        raise InputError(f"{path} is damaged ({error}). Open it and save it again.") from None


def _value(cell: Any) -> Any:
    if cell.value is None:
        return ""
    if type(cell.value) is int and set(cell.number_format) == {"0"}:  # a code shown as 00501
        return str(cell.value).zfill(len(cell.number_format))
    return cell.value
