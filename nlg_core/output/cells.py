"""Values as CSV cells that a spreadsheet shows and never runs."""

import json
import re
from itertools import repeat
from typing import Any

_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]|[\t\r]")  # noqa: RUF001
_NUMBER = re.compile(r"[+-]?\d+(\.\d+)?")
_NESTED = (list, tuple, dict)


def spreadsheet_cell(value: object) -> object:
    """A list of words is joined with "; ", and text that starts like a formula gets a "'"."""
    if not isinstance(value, str):
        if not isinstance(value, _NESTED):
            return value
        if isinstance(value, dict) or not all(map(isinstance, value, repeat(str))):
            return json.dumps(value, ensure_ascii=False, default=str)
        value = "; ".join(value)
    return "'" + value if _FORMULA.match(value) and not _NUMBER.fullmatch(value) else value


def spreadsheet_column(column: Any) -> Any:
    """Each cell of an output column. In Arrow, text that starts like a word or JSON is safe."""
    from nlg_core.output.columns import is_arrow
    from nlg_core.work.coded import Coded

    if isinstance(column, Coded):
        return column.map(spreadsheet_cell)
    if not is_arrow(column):
        return list(map(spreadsheet_cell, column))
    import pyarrow as pa
    import pyarrow.compute as pc

    first = pc.utf8_slice_codeunits(column, 0, 1)
    safe = pc.or_(pc.ascii_is_alnum(first), pc.equal(first, "{"))
    others = pc.invert(safe.fill_null(True))
    cells = list(map(spreadsheet_cell, column.filter(others).to_pylist()))
    return pc.replace_with_mask(column, others, pa.array(cells, column.type)) if cells else column
