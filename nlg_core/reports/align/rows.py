"""Learn the order in which writers go through child rows."""

from collections import Counter
from collections.abc import Sequence

from nlg_core.records import Record
from nlg_core.reports.align.mentions import Haystack
from nlg_core.reports.fields.facts import ordered
from nlg_core.reports.language.expressions import as_number


def learn_order(name: str, examples: Sequence[tuple[Record, Haystack]]) -> str | None:
    """The column that best explains which rows are named, and in what order.

    A numeric column wins a tie with the given order, so that "the largest" stays true of a new
    record whose rows arrive unsorted.
    """
    explained: Counter[str | None] = Counter()
    for record, hay in examples:
        rows = [row for row in record.fields.get(name, []) if isinstance(row, dict)]
        places = {id(row): place for row in rows if (place := _place(row, hay)) is not None}
        said = sorted(places, key=lambda row: places[row])
        columns = {column for row in rows for column in row if as_number(row[column]) is not None}
        for order in (None, *columns, *(f"-{column}" for column in columns)) if said else ():
            explained[order] += [id(row) for row in ordered(rows, order)[: len(said)]] == said
    return max(explained, key=lambda o: (explained[o] * (1.05 if o else 1), o or ""), default=None)


def _place(row: dict[str, str], hay: Haystack) -> int | None:
    names = [cell for cell in row.values() if as_number(cell) is None]
    return next((start for start, _ in hay.find(names[0])), None) if names else None
