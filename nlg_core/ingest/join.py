"""Give each text its record."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import orjson
import pyarrow.compute as pc
import pyarrow.parquet as pq

from nlg_core.corpus.records import Record, Value
from nlg_core.ingest.cells.dates import sortable_period
from nlg_core.ingest.cells.names import field_name
from nlg_core.ingest.keys import join_key, keys_from_name
from nlg_core.ingest.texts.text import Text
from nlg_core.settings.corpus import CorpusSettings

_BATCH_TEXTS = 2_000

Named = tuple[str, Text]
"""A text, after the name of its file."""


class Unmatched(NamedTuple):
    """A document that is left out for want of a record."""

    source: str
    keys: str
    reason: str


def join_records(
    texts: Iterable[Named], records: Path | None, corpus: CorpusSettings, unmatched: list[Unmatched]
) -> Iterator[Named]:
    """The texts with the keys in their files' names, and with their records if those are apart."""
    if not (records or corpus.pattern):
        yield from texts
        return
    texts = iter(texts)
    while batch := list(islice(texts, _BATCH_TEXTS)):
        own = [_own_fields(name, text.record, corpus) for name, text in batch]
        keys = [join_key(fields, corpus.on) for fields in own]
        found = _find(records, set(filter(None, keys))) if records else {}
        for (name, text), fields, key in zip(batch, own, keys, strict=True):
            rows = found.get(key or "", set())
            if not records or text.record.problem:
                yield name, text._replace(record=_with_keys(text.record, fields, corpus))
            elif len(rows) == 1:
                yield name, text._replace(record=_merge(text.record, rows, corpus))
            else:
                reason = "several records" if rows else "no record" if key else "no keys"
                unmatched.append(Unmatched(name, _shown(fields, corpus), reason))


def _own_fields(name: str, record: Record, corpus: CorpusSettings) -> dict[str, Value]:
    if record.fields and not corpus.pattern:
        return record.fields
    return {
        **(keys_from_name(name, corpus.pattern, corpus.on, corpus.period) or {}),
        **record.fields,
    }


def _find(records: Path, keys: set[str]) -> dict[str, set[bytes]]:
    """The distinct records of each key: those with that very key, else those of that month."""
    if not keys:
        return {}
    wanted = pc.field("key").isin(keys) | pc.field("month_key").isin(keys)
    exact: dict[str, set[bytes]] = defaultdict(set)
    monthly: dict[str, set[bytes]] = defaultdict(set)
    for row in pq.read_table(records, filters=wanted).to_pylist():
        exact[row["key"]].add(row["record"])
        monthly[row["month_key"]].add(row["record"])
    return monthly | exact


def _merge(own: Record, rows: set[bytes], corpus: CorpusSettings) -> Record:
    own_id, fields, entity, period = orjson.loads(next(iter(rows)))
    record_id = own_id or "/".join(fields[field_name(name)] for name in corpus.on)
    fields = {name: value for name, value in (own.fields | fields).items() if name != "id"}
    return Record(record_id, fields, entity, period)


def _with_keys(record: Record, fields: dict[str, Value], corpus: CorpusSettings) -> Record:
    entity, period = (fields.get(field_name(name or "")) for name in (corpus.entity, corpus.period))
    entity = entity if isinstance(entity, str) else None
    period = sortable_period(period) if isinstance(period, str) else None
    return Record(record.id, fields, entity, period, record.problem)


def _shown(fields: dict[str, Value], corpus: CorpusSettings) -> str:
    return ", ".join(
        f"{name}={fields[name]}" for name in map(field_name, corpus.on) if name in fields
    )
