"""The figures behind the charts of a bank's health."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress

from nlg_core.errors import InputError
from nlg_core.review.browse import marked
from nlg_core.review.desk import Desk, Row
from nlg_core.review.outlining import outline_backtest
from nlg_core.store.bank import Bank

_MOST_RECORDS = 200
_MOST_VERSIONS = 12
_MOST_CHANGES = 8  # of each kind


def health(desk: Desk) -> Row:
    """Its verdict if it has one, the charts of both kinds of bank, and those of its own."""
    banks = list(_banks_so_far(desk))[-_MOST_VERSIONS:]
    common = {
        "verdict": _verdict(desk),
        "versions": [_version(bank) for bank in banks],
        "changes": _changes(desk, banks[-2]) if len(banks) > 1 else None,
    }
    if desk.bank.kind == "sentences":
        return common | {"tags": desk.rows("chunk_tags"), "sizes": desk.rows("cluster_sizes")}
    positions = [row | marked(row["example"], "") for row in desk.rows("positions")]
    return common | {"coverage": _coverage(desk), "positions": positions}


def _verdict(desk: Desk) -> Row | None:
    if desk.bank.kind == "reports" and (source := desk.reports.outline):
        return outline_backtest(desk, source.text)
    return desk.bank.manifest.get("verdict")


def _banks_so_far(desk: Desk) -> Iterator[Bank]:
    """The readable banks of the same kind, from the oldest to the one under review."""
    store = desk.project.store
    for version in store.versions():
        with suppress(InputError):
            if (bank := Bank.read(store.banks / version)).kind == desk.bank.kind:
                yield bank
        if version == desk.bank.version:
            break


def _version(bank: Bank) -> Row:
    manifest = bank.manifest
    figures = {"evaluation": manifest.get("evaluation"), "tables": manifest["tables"]}
    return {"version": bank.version, "created": manifest["created"], **figures}


def _changes(desk: Desk, previous: Bank) -> Row | None:
    path = previous.path / "tables" / "templates.parquet"
    if not path.is_file():
        return None
    rows = desk.rows("changes", previous=str(path), most=_MOST_CHANGES)
    if desk.bank.kind == "reports":
        rows = [row | marked(row["text"], row["conditions"]) for row in rows]
    return {"since": previous.version, "rows": rows}


def _coverage(desk: Desk) -> list[Row]:
    """For each field, the held-out records that should have it said, and those that do."""
    records = list({(r.id, r.period): r for r, _ in desk.held_out}.values())[:_MOST_RECORDS]
    wanted, said = Counter[str](), Counter[str]()
    for record, report in zip(records, desk.reports.write(records), strict=True):
        wanted.update(expected := desk.reports.expected(record))
        said.update(set(expected) - set(report.unsaid) if report.status != "failed" else ())
    known = {row["field"]: row["templates"] for row in desk.rows("fields")}
    rows = [
        {"field": name, "wanted": wanted[name], "said": said[name], "templates": known.get(name)}
        for name in (wanted or known)
    ]
    return sorted(rows, key=lambda row: (row["said"] / max(1, row["wanted"]), row["field"]))
