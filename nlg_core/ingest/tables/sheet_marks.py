"""What a streamed sheet doesn't tell: merged cells, hidden rows, and formulas never run."""

import re
from collections.abc import Iterator
from typing import NamedTuple
from xml.etree import ElementTree
from zipfile import ZipFile

from openpyxl.utils import coordinate_to_tuple
from openpyxl.worksheet.cell_range import CellRange

_MARKED = re.compile(rb"""<(?:\w+:)?(?:f|mergeCell)\b| (?:hidden=["'][1t]|ht=["']0)""")
_TO_BE_CALCULATED = re.compile(rb"""fullCalcOnLoad=["'](?:1|true)""")


class Marks(NamedTuple):
    """By the number of a row, which like those of the columns starts at 1."""

    merged: dict[int, list[CellRange]]
    """The ranges that start in it."""
    uncalculated: dict[int, list[int]]
    hidden: set[int]
    """By hand, by a filter or in a closed group."""


def find_marks(archive: ZipFile, part: str) -> Marks:
    """The marks of the sheet in a part of the archive."""
    marks = Marks({}, {}, set())
    if not _is_marked(archive, part):
        return marks
    # A program that can't calculate stores 0 for each formula, and asks Excel to do so on opening.
    books = [name for name in archive.namelist() if name.endswith("workbook.xml")]
    stand_in = "0" if any(_TO_BE_CALCULATED.search(archive.read(name)) for name in books) else ""
    row = 0
    with archive.open(part) as sheet:
        for _, element in ElementTree.iterparse(sheet):
            tag = element.tag.rpartition("}")[2]
            if tag == "row":
                row = int(element.get("r", row + 1))
                if columns := list(_uncalculated(element, stand_in)):
                    marks.uncalculated[row] = columns
                if element.get("hidden") in ("1", "true") or float(element.get("ht", 1)) == 0:
                    marks.hidden.add(row)
                element.clear()
            elif tag == "mergeCell":
                cells = CellRange(element.get("ref"))
                marks.merged.setdefault(cells.min_row, []).append(cells)
    return marks


def _is_marked(archive: ZipFile, part: str) -> bool:
    """A search of the bytes, which saves most sheets a second parsing."""
    with archive.open(part) as sheet:
        text = b""
        while more := sheet.read(1 << 20):
            if _MARKED.search(text := text[-40:] + more):
                return True
    return False


def _uncalculated(row: ElementTree.Element, stand_in: str) -> Iterator[int]:
    column = 0
    for cell in row:
        column = coordinate_to_tuple(cell.attrib["r"])[1] if "r" in cell.attrib else column + 1
        if cell.find("{*}f") is None or cell.find("{*}is") is not None:
            continue
        result = cell.findtext("{*}v")
        gave_no_text = result == "" and cell.get("t") == "str"
        if not gave_no_text and (result or "") in ("", stand_in):
            yield column
