"""Child rows in a text: the order that writers go through them in, and whose figure is whose."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence

from nlg_core.corpus.records import Record
from nlg_core.reports.fields.facts import ordered
from nlg_core.reports.fields.profile import Profile
from nlg_core.reports.language.expressions import ITEM, as_number
from nlg_core.reports.learn import thresholds
from nlg_core.reports.learn.bind.mentions import NAME_FORMS, Haystack, Mention


def learn_order(name: str, examples: Sequence[tuple[Record, Haystack]]) -> str | None:
    """The column that best explains which rows are named, and in what order.

    A numeric column wins a tie with the given order, so that "the largest" stays true of a new
    record whose rows arrive unsorted.
    """
    explained: Counter[str | None] = Counter()
    naming = 0
    for record, hay in examples:
        rows = [row for row in record.fields.get(name, []) if isinstance(row, dict)]
        places = {id(row): place for row in rows if (place := _place(row, hay)) is not None}
        said = sorted(places, key=lambda row: places[row])
        naming += bool(said)
        columns = {column for row in rows for column in row if as_number(row[column]) is not None}
        for order in (None, *columns, *(f"-{column}" for column in columns)) if said else ():
            explained[order] += [id(row) for row in ordered(rows, order)[: len(said)]] == said
    best = max(explained, key=lambda o: (explained[o] * (1.05 if o else 1), o or ""), default=None)
    # Writers who go by no order leave the rows as they are given, and neighbours stay neighbours.
    return best if explained[best] >= thresholds.SLIP * naming else None


def of_named_rows(mentions: list[Mention], starts: list[int], profile: Profile) -> list[Mention]:
    """Without matches of a row that their sentence isn't about. `starts` are the sentences'.

    Among dozens of rows, some cell matches any small number. A sentence is about the rows that it
    names, or else the one named last.
    """
    items = {m: item[:2] for m in mentions if (item := profile.item_of(m.expression))}
    rows = {mention: item for mention, item in items.items() if item[0] != ITEM}
    texts = [m for m in rows if m.form in NAME_FORMS]
    claims = Counter((m.start, m.end, rows[m][0]) for m in texts)
    names = sorted(
        (m for m in texts if claims[m.start, m.end, rows[m][0]] == 1), key=lambda m: m[:2]
    )
    groups = {rows[name][0] for name in names}

    def is_about_its_row(mention: Mention) -> bool:
        sentence = bisect_right(starts, mention.start)
        named = [m for m in names if bisect_right(starts, m.start) == sentence]
        named = named or [m for m in names if m.start < mention.start][-1:]
        return rows[mention] in {rows[name] for name in named}

    return [m for m in mentions if m not in rows or rows[m][0] not in groups or is_about_its_row(m)]


def _place(row: dict[str, str], hay: Haystack) -> int | None:
    names = [cell for cell in row.values() if as_number(cell) is None]
    return next((start for start, _ in hay.find(names[0])), None) if names else None
