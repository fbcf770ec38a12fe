"""Excel sheets. A formula gives its saved result."""

import re
import warnings
from collections import Counter
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import lru_cache
from itertools import islice
from pathlib import Path
from typing import Any
from zipfile import ZipFile

from openpyxl import load_workbook

from nlg_core.errors import InputError
from nlg_core.ingest import limits
from nlg_core.ingest.office import open_office
from nlg_core.ingest.tables.blocks import HIDDEN_ROW, Table
from nlg_core.ingest.tables.grid import TOP_ROWS, Covered, find_table
from nlg_core.ingest.tables.heading import Line
from nlg_core.ingest.tables.rows import Percentage, Unusable
from nlg_core.ingest.tables.sheet_marks import Marks, find_marks

_UNCALCULATED = Unusable(
    "it holds a formula with no stored result; open the workbook in a spreadsheet, "
    "recalculate it and save it"
)
_MERGED = Unusable("it is merged with the cell to its left; unmerge them")
# What XML can't hold, and the underscore that would start such a code. Other codes are a cell's own
# text, like `SKU_x1234_A`, which some programs save without escaping it.
_ESCAPED = re.compile(r"_x((?i:00[01][0-9A-F]|005F|D[89A-F][0-9A-F]{2}|FFF[EF]))_")
_DAMAGE = (OSError, KeyError, IndexError, TypeError, ValueError, SyntaxError)


@contextmanager
def open_workbook(path: Path, name: str, id_name: str) -> Iterator[Table]:
    """The table on the named sheet, or else on the first visible one that has a table."""
    with open_office(path, limits.WORKBOOK_BYTES) as file:
        try:
            with warnings.catch_warnings(action="ignore"):  # of styles and other things unread
                book = load_workbook(file, read_only=True, data_only=True, keep_links=False)
        except _DAMAGE as error:
            raise InputError(f"Can't read {path} as a workbook ({error}). Save it again.") from None
        with closing(book), ZipFile(file) as archive:
            sheet = _find_sheet(book.worksheets, name, archive, path)
            left_out: Counter[str] = Counter()
            table = find_table(path.name, _lines(sheet, archive, path, left_out), id_name)
            yield table._replace(left_out=left_out)


def _find_sheet(sheets: list[Any], name: str, archive: ZipFile, path: Path) -> Any:
    if name:
        found = [sheet for sheet in sheets if sheet.title.casefold() == name.casefold()]
    else:
        found = [sheet for sheet in sheets if sheet.sheet_state == "visible"]
        tables = (sheet for sheet in found if _has_table(_lines(sheet, archive, path, Counter())))
        found = found if len(found) < 2 else [next(tables, found[0])]
    if found:
        return found[0]
    titles = ", ".join(sheet.title for sheet in sheets) or "none"
    wanted = f"sheet {name!r}" if name else "visible sheet"
    raise InputError(f"{path.name} has no {wanted}. Its sheets are: {titles}.")


def _has_table(lines: Iterator[Line]) -> bool:
    """A cover sheet has no two rows of several cells."""
    return sum(len(row) - row.count("") > 1 for _, row in islice(lines, TOP_ROWS)) > 1


def _lines(sheet: Any, archive: ZipFile, path: Path, left_out: Counter[str]) -> Iterator[Line]:
    """The rows that are shown."""
    sheet.reset_dimensions()  # some programs write a size that leaves rows out
    try:
        marks = find_marks(archive, sheet._worksheet_path)
        for number, values in _marked(sheet.iter_rows(), marks):
            if number not in marks.hidden:
                yield number, values
            elif values.count("") < len(values):
                left_out[HIDDEN_ROW] += 1
    except _DAMAGE as error:
        raise InputError(f"{path} is damaged ({error}). Open it and save it again.") from None


def _marked(rows: Iterator[Any], marks: Marks) -> Iterator[Line]:
    """A value that is merged down its column is that of each row. Merged across, it is unclear."""
    width = 0
    merges: list[tuple[Any, Any]] = []
    for number, row in enumerate(rows, 1):
        starting = marks.merged.get(number, [])
        width = max(width, len(row), *(cells.max_col for cells in starting))
        values = [*map(_value, row), *[""] * (width - len(row))]
        for column in marks.uncalculated.get(number, ()):
            values[column - 1] = _UNCALCULATED
        merges = [merge for merge in merges if merge[0].max_row >= number]
        merges += [(cells, values[cells.min_col - 1]) for cells in starting]
        for cells, value in merges:
            for column in range(cells.min_col + (cells.min_row == number), cells.max_col + 1):
                values[column - 1] = covered = Covered()
                covered.value = value if column == cells.min_col or value == "" else _MERGED
        yield number, values


def _value(cell: Any) -> Any:
    value = cell.value
    if value is None:
        return ""
    if type(value) is str:
        return _unescape(value) if "_x" in value else value
    if type(value) is int and set(cell.number_format) == {"0"}:  # a code shown as 00501
        return str(value).zfill(len(cell.number_format))
    if type(value) in (int, float) and _is_percentage(cell.number_format):
        return Percentage(repr(value))
    return value


def _unescape(text: str) -> str:
    """`_x000D_` is a carriage return. A character past U+FFFF is two such codes."""
    text = _ESCAPED.sub(lambda found: chr(int(found[1], 16)), text)
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


@lru_cache(maxsize=256)
def _is_percentage(number_format: str) -> bool:
    return "%" in re.sub(r'"[^"]*"|[\\_*].', "", number_format)
