"""Which field each of a table's columns is."""

from functools import lru_cache
from typing import NamedTuple

from nlg_core.errors import InputError
from nlg_core.ingest import limits
from nlg_core.ingest.cells.column import Column
from nlg_core.ingest.cells.names import field_name, field_path
from nlg_core.ingest.cells.sample import Sample
from nlg_core.ingest.files import check_decoded
from nlg_core.settings.corpus import CorpusSettings


class Layout(NamedTuple):
    """Where a row's cells go: the place and the column of each field, and the text's place."""

    fields: list[tuple[int, Column]]
    text: int | None


class Header:
    """The columns of one table. In JSON each row has its own names, and so its own layout."""

    def __init__(self, label: str, sample: Sample, corpus: CorpusSettings) -> None:
        self._label, self._sample, self._corpus = label, sample, corpus
        self.id, self.text = field_name(corpus.id or "id"), field_name(corpus.text)
        self.entity = field_name(corpus.entity or "")
        self.period = field_name(corpus.period or "")
        self.id_is_field = self.id in (self.entity, self.period, *map(field_name, corpus.on))
        self._verbatim = ({self.id, self.entity} - {self.period}).union(
            map(field_path, corpus.verbatim)
        )
        self._columns: dict[str, Column] = {}
        self.layout = lru_cache(maxsize=limits.SAMPLE_ROWS)(self._layout)

    def names(self, header: tuple[str, ...]) -> list[str]:
        """The field name of each cell; "" for a column without one."""
        check_decoded("".join(map(str, header)), f"{self._label}, header", self._corpus.encoding)
        if max(len(header), len(self._columns)) > limits.COLUMNS:
            raise InputError(f"{self._label} is past the limit of {limits.COLUMNS:,} columns.")
        names = [field_name(str(name)) for name in header]
        seen: set[str] = set()
        for name in filter(None, names):
            if name in seen:
                raise InputError(f"{self._label} has two columns named {name!r}. Rename one.")
            seen.add(name)
        return names

    def _layout(self, header: tuple[str, ...]) -> Layout:
        names = self.names(header)
        fields = [
            (at, self._column(name)) for at, name in enumerate(names) if name not in ("", self.text)
        ]
        return Layout(fields, names.index(self.text) if self.text in names else None)

    def _column(self, name: str) -> Column:
        if name not in self._columns:
            self._columns[name] = Column(name, self._sample, self._corpus, name in self._verbatim)
        return self._columns[name]
