"""The records that wait for their reports: which files have some, and reading them."""

from itertools import islice
from pathlib import Path

from nlg_core.banks.known_fields import known_fields
from nlg_core.corpus.records import Record
from nlg_core.ingest.files import suffix
from nlg_core.ingest.records import read_records, read_with_columns
from nlg_core.ingest.tables.formats import TABLE_FORMATS
from nlg_core.review.desk import Desk
from nlg_core.review.preference import VOTES
from nlg_core.settings.project import Project

MOST_RECORDS = 10_000


def record_files(project: Project) -> list[str]:
    """The tables in the project's folder and in the folders just below it."""
    root = project.root
    paths = (path for pattern in ("*", "*/*") for path in sorted(root.glob(pattern)))
    found = (p for p in paths if suffix(p) in TABLE_FORMATS and p.is_file() and p.name != VOTES)
    names = (path.relative_to(root).as_posix() for path in found)
    return [name for name in names if not name.startswith(".") and "/." not in name]


def load(desk: Desk, source: Path | None) -> list[Record]:
    """The first records of a file or, with none, those that the bank held out."""
    if source is None:
        return list({(record.id, record.period): record for record, _ in desk.held_out}.values())
    corpus, known = desk.project.settings.corpus, known_fields(desk.bank.path)
    return list(islice(read_records(source, corpus, known=known), MOST_RECORDS))


def column_warnings(desk: Desk, source: Path | None) -> list[str]:
    """What a report run would say of a file's columns."""
    corpus = desk.project.settings.corpus
    return desk.reports.check_columns(read_with_columns(source, corpus)[0]) if source else []
