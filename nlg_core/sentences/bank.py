"""A published sentence bank, whose arrays and models are mapped when first used."""

from collections.abc import Sequence
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any, NamedTuple

from nlg_core.errors import InputError
from nlg_core.sentences.arrays import Columns, load, rows_of
from nlg_core.sentences.ngrams.kenlm_file import ModelFile
from nlg_core.sentences.sources import source_id


class Use(NamedTuple):
    """One way in which the corpus uses a word."""

    word: str
    tag: str
    symbol: int
    frequency: int


class SentenceBank:
    """What the searches read."""

    def __init__(self, path: Path) -> None:
        self._path = path.resolve()
        if not self.file("words.klm").is_file():
            raise InputError(f"{path} is not a sentence bank.")
        self.table = cache(self._table)
        self.model = cache(self._model)
        self.kenlm = cache(self._kenlm)

    def file(self, name: str) -> Path:
        """Where a model or a table's folder is, or would be."""
        return self._path / "models" / name

    def uses(self, word: str) -> list[Use]:
        """The corpus's uses of a word in any letter case, the commonest first."""
        words = self.table("words")
        columns = [words[name] for name in Use._fields]
        rows = (
            [column[i].item() for column in columns] for i in rows_of(words["key"], word.lower())
        )
        return [Use(text.decode(), tag.decode(), symbol, n) for text, tag, symbol, n in rows]

    def has_sentence(self, text: str) -> bool:
        """Whether the corpus has this sentence, whatever its case and punctuation."""
        return bool(rows_of(self.table("sources")["source_id"], source_id(text)))

    def nearest_template(self, tag: str, words: Sequence[str], tags: Sequence[str]) -> str | None:
        """The template with these words' symbols, else the commonest with their parts of speech."""
        symbols, constructions = self.table("symbols"), self.table("constructions")
        names, parts = [], []
        for word, word_tag in zip(words, tags, strict=True):
            use = next((use for use in self.uses(word) if word_tag in ("", use.tag)), None)
            names.append(symbols["symbol"][use.symbol].decode() if use else "")
            parts.append(symbols["pos"][use.symbol].decode() if use else word_tag)
        for description in (("symbols", tag, *names), ("pos", tag, *parts)):
            key = sha256(" ".join(description).encode()).hexdigest()[:16]
            for row in rows_of(constructions["key"], key):
                return str(constructions["template_id"][row].decode())
        return None

    def describe(self, query: str, ids: Sequence[str | None]) -> dict[str | None, dict[str, Any]]:
        """The rows of a tracing query, by their first column."""
        from nlg_core.store import database

        with database.connect(self._path / "bank.duckdb", read_only=True) as connection:
            cursor = database.run(connection, f"sentences/trace/{query}", ids=list(ids))
            names = [column[0] for column in cursor.description]
            return {row[0]: dict(zip(names[1:], row[1:], strict=True)) for row in cursor.fetchall()}

    def _table(self, name: str) -> Columns:
        return load(self.file(name))

    def _model(self, name: str) -> ModelFile:
        return ModelFile(self.file(f"{name}.klm"))

    def _kenlm(self, name: str) -> Any:
        import kenlm

        config = kenlm.Config()
        config.load_method = kenlm.LoadMethod.LAZY
        return kenlm.Model(str(self.file(f"{name}.klm")), config)
