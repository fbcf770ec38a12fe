"""The stage that lays templates and words out as the arrays that the searches map."""

from pathlib import Path

from nlg_core.sentences.templates import CHUNK_TAGS, MAX_CHUNK_TOKENS
from nlg_core.sentences.workspace import files, save, workspace
from nlg_core.store import database

FILLERS = 24


def index_templates(out: Path, templates: Path, clusters: Path, models: list[Path]) -> None:
    """Write the arrays of symbols, words, templates and corpus sentences."""
    folder, tables = out / "models", templates / "tables"
    with workspace(out) as connection:
        connection.read_parquet(str(clusters / "vocabulary.parquet")).create_view("vocabulary")
        connection.read_parquet(str(tables / "templates.parquet")).create_view("templates")
        connection.read_parquet(str(tables / "sources.parquet")).create_view("sources")
        database.run(connection, "sentences/index/model_ids", files=files(models, "symbols"))
        database.run(connection, "sentences/index/numbered_symbols")
        save(connection, folder / "symbols", "sentences/index/symbols")
        save(connection, folder / "words", "sentences/index/words")
        save(connection, folder / "fillers", "sentences/index/fillers", most=FILLERS)
        values = {"tags": list(CHUNK_TAGS), "longest": MAX_CHUNK_TOKENS}
        save(connection, folder / "templates", "sentences/index/templates", **values)
        save(connection, folder / "constructions", "sentences/index/constructions")
        save(connection, folder / "sources", "sentences/index/sources")
