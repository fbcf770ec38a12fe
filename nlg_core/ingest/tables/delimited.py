"""CSV and TSV, with any of the usual separators. Cells stay text, so no zero is lost."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import islice
from pathlib import Path

from nlg_core.ingest import limits
from nlg_core.ingest.files import check_decoded, open_utf8, suffix
from nlg_core.ingest.tables.blocks import Table
from nlg_core.ingest.tables.grid import find_table
from nlg_core.ingest.tables.splitting import Splitter

_DECLARED = re.compile(r'"?sep=(.)"?\s*')
_SAMPLE_LINES = 200


@contextmanager
def open_delimited(path: Path, encoding: str, id_name: str) -> Iterator[Table]:
    """The table of a delimited file."""
    csv.field_size_limit(max(csv.field_size_limit(), limits.RECORD_BYTES))
    with open_utf8(path, encoding) as read:
        splitter = Splitter(path.name, read)
        top = list(splitter.waiting) or [""]
        check_decoded(top[0], f"{path.name}, row 1", encoding)
        if declared := _DECLARED.fullmatch(top[0]):
            separator, splitter.waiting[0] = declared[1], "\n"
        else:
            separator = _find_separator(top, "\t,;|" if suffix(path) == ".tsv" else ",;\t|")
        # Tab-separated exports often quote nothing, and then a cell may start with a quote.
        bare = separator == "\t" and _has_bare_quotes(top)
        yield find_table(path.name, splitter.split(separator, not bare), id_name, separator)


def _find_separator(top: list[str], separators: str) -> str:
    """The one that gives the largest share of its rows the same number of cells.

    With the wrong one, each line of a quoted text is a row, so a count of rows would mislead.
    """

    def agreement(separator: str) -> tuple[float, int]:
        widths: list[int] = []
        with suppress(csv.Error):
            rows = csv.reader(top, delimiter=separator, skipinitialspace=True)
            widths.extend(map(len, islice(rows, _SAMPLE_LINES)))
        counts = Counter(width for width in widths if width > 1)
        best = max(((count, width) for width, count in counts.items()), default=(0, 0))
        # A one-column file has commas or semicolons in its texts, but none in its header.
        if top[0].strip().isidentifier() and best[0] < len(widths) / 2:
            return 0, 0
        return best[0] / max(1, sum(map(bool, widths))), best[1]

    return max(separators, key=agreement)


def _has_bare_quotes(top: list[str]) -> bool:
    return any(re.search(r'(?:^|\t)"[^"\t]+"[^"\t\r\n]', line) for line in top)
