"""Find the columns whose numbers were all saved with one symbol, such as `8.1%` or `$1200`."""

from collections import defaultdict
from collections.abc import Iterable

from nlg_core.corpus.records import Record
from nlg_core.ingest.cells.numbers import parse_number


def find_units(records: Iterable[Record]) -> dict[str, str]:
    """What `init` writes as `[corpus.units]`, so that those columns are read as numbers."""
    symbols: dict[str, set[str]] = defaultdict(set)
    for record in records:
        for name, value in record.fields.items():
            rows = [row for row in value if isinstance(row, dict)]
            cells = [(f"{name}[].{key}", cell) for row in rows for key, cell in row.items()]
            for column, cell in cells if rows else [(name, str(value))]:
                number = parse_number(cell)
                symbols[column].add(number.currency + number.unit if number else "")
    return {name: min(found) for name, found in symbols.items() if list(map(len, found)) == [1]}
