"""Checks on the entities and periods of a whole run, made as its records pass."""

from collections.abc import Iterable, Iterator

from nlg_core.corpus.records import Record
from nlg_core.errors import InputError


def only_period(records: Iterable[Record], period: str) -> Iterator[Record]:
    """The records of one period, where `2025-01` also takes `2025-01-31`.

    A record with no period stays, so that it fails in sight.
    """
    latest, found = "", False
    for record in records:
        if record.period is None:
            yield record
        elif f"{record.period}-".casefold().startswith(f"{period}-".casefold()):
            found = True
            yield record
        else:
            latest = max(latest, record.period)
    if latest and not found:
        raise InputError(
            f"No record has the period {period}; the latest is {latest}. Give --period as the "
            "records spell it, or set `period` and `period_format` under [delivery]."
        )


def refuse_duplicates(records: Iterable[Record]) -> Iterator[Record]:
    """Pass the records on, unless two records share an entity and a period."""
    seen: set[int] = set()  # hashes, at a third of the memory
    for record in records:
        if record.entity is not None and record.period is not None:
            if (key := hash((record.entity, record.period))) in seen:
                raise InputError(
                    f"More than one record has the entity '{record.entity}' and the period "
                    f"'{record.period}'. Nothing was delivered: remove the duplicate and run again."
                )
            seen.add(key)
        yield record
