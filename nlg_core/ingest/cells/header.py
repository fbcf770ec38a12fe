"""Which field each of a table's columns is."""

from functools import lru_cache

from nlg_core.errors import InputError
from nlg_core.ingest import limits
from nlg_core.ingest.cells.column import Column
from nlg_core.ingest.cells.known import Known
from nlg_core.ingest.cells.names import field_name, field_path
from nlg_core.ingest.cells.sample import Sample
from nlg_core.ingest.files import check_decoded
from nlg_core.settings.corpus import CorpusSettings


def key_columns(corpus: CorpusSettings) -> set[str]:
    """The columns that the settings give a part to play."""
    keys = (corpus.id or "id", corpus.text, corpus.entity, corpus.period, *corpus.on)
    return {field_name(key) for key in keys if key}


def ignored_columns(corpus: CorpusSettings) -> set[str]:
    """The columns that are never read. A key is needed even if it is never said."""
    return set(map(field_name, corpus.ignored)) - key_columns(corpus)


class Header:
    """The columns of one table. In JSON each row has its own names."""

    def __init__(self, label: str, sample: Sample, corpus: CorpusSettings, known: Known) -> None:
        self._label, self._sample, self._corpus, self._known = label, sample, corpus, known
        self.id, self.text = field_name(corpus.id or "id"), field_name(corpus.text)
        self.entity = field_name(corpus.entity or "")
        self.period = field_name(corpus.period or "")
        self._id_is_field = self.id in (self.entity, self.period, *map(field_name, corpus.on))
        self._verbatim = ({self.id, self.entity} - {self.period}).union(
            map(field_path, corpus.verbatim)
        )
        self._ignored = ignored_columns(corpus)
        self._columns: dict[str, Column] = {}
        self.fields = lru_cache(maxsize=limits.SAMPLE_ROWS)(self._fields)

    def names(self, header: tuple[str, ...]) -> list[str]:
        """The field name of each cell; "" for a column that has none, or is ignored."""
        check_decoded("".join(map(str, header)), f"{self._label}, header", self._corpus.encoding)
        if max(len(header), len(self._columns)) > limits.COLUMNS:
            raise InputError(f"{self._label} is past the limit of {limits.COLUMNS:,} columns.")
        names = [field_name(str(name)) for name in header]
        names = ["" if name in self._ignored else name for name in names]
        seen: set[str] = set()
        for name in filter(None, names):
            if name in seen:
                raise InputError(f"{self._label} has two columns named {name!r}. Rename one.")
            seen.add(name)
        return names

    def is_field(self, name: str) -> bool:
        """Whether a record has the column of this name among its fields."""
        return name not in ("", self.text) and (name != self.id or self._id_is_field)

    def column(self, name: str) -> Column:
        """What spells a column's cells."""
        if name not in self._columns:
            verbatim = name in self._verbatim
            self._columns[name] = Column(name, self._sample, self._corpus, verbatim, self._known)
        return self._columns[name]

    def _fields(self, header: tuple[str, ...]) -> list[str]:
        return list(filter(self.is_field, self.names(header)))
