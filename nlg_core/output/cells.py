"""Values as CSV cells that a spreadsheet shows and never runs."""

import json
import re
from itertools import repeat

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
