"""The stages that turn chunks into templates, and into the sequences that the models count."""

from collections import Counter, defaultdict
from functools import cache
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from nlg_core.sentences.beam.frame_counts import add_templates
from nlg_core.sentences.chunking import COUNTED, Tally, read_chunked
from nlg_core.sentences.spelling import marked, spell_unit
from nlg_core.sentences.templates import (
    BEGIN,
    END,
    SEQUENCE_MODELS,
    WORD_MODELS,
    Unit,
    make_template,
    sequences,
    template_id,
)
from nlg_core.sentences.workspace import files, workspace, write_table
from nlg_core.store import database
from nlg_core.work.memory import without_collection

_TEXT = pa.string()
_TEMPLATES = pa.schema(
    [
        *((name, _TEXT) for name in ("template_id", "chunk_tag", "text", "pos", "blanks")),
        ("head", pa.int32()),
        *COUNTED,
    ]
)


@without_collection()
def abstract_shard(out: Path, chunked: Path, clusters: Path) -> None:
    """Write a shard's templates and frames, and one file of padded sequences for each model."""
    cluster_of, known = _vocabulary(chunked, clusters)
    tally = Tally()
    seen: dict[str, list[list[str]]] = defaultdict(list)
    template_ids: list[str] = []

    @cache
    def describe(tag: str, units: tuple[Unit, ...], head: int) -> _Description:
        return _Description(tag, units, head, cluster_of, known)

    for source, chunks in read_chunked(chunked):
        described = [describe(tag, tuple(units), head) for tag, units, head in chunks]
        tally.add([chunk.row for chunk in described], source)
        for name, rows in sequences([chunk.template for chunk in described]).items():
            seen[name] += rows
        seen["words"].append([BEGIN, *(word for chunk in described for word in chunk.words), END])
        template_ids += [chunk.row[0] for chunk in described]
        seen["head_words"].append([BEGIN, *(chunk.head_word for chunk in described), END])
    tally.write(out / "templates.parquet", _TEMPLATES)
    add_templates(chunked, template_ids, out)
    for name in (*SEQUENCE_MODELS, *WORD_MODELS):
        column = pa.array(seen[name], pa.list_(_TEXT))
        pq.write_table(pa.table({"symbols": column}), out / f"{name}.parquet")


def merge_templates(out: Path, abstracted: list[Path], chunked: list[Path]) -> None:
    """Write the tables `templates` and `sources`."""
    with workspace(out) as connection:
        templates, sentences = files(abstracted, "templates"), files(chunked, "sentences")
        tables = out / "tables"
        write_table(
            connection, tables / "templates.parquet", "sentences/templates", files=templates
        )
        write_table(connection, tables / "sources.parquet", "sentences/sources", files=sentences)


class _Description:
    """What each use of one chunk contributes, worked out once."""

    __slots__ = ("head_word", "row", "template", "words")

    def __init__(
        self,
        tag: str,
        units: tuple[Unit, ...],
        head: int,
        cluster_of: dict[tuple[str, str], int],
        known: set[str],
    ) -> None:
        self.template = template = make_template(tag, units, head, lambda *pair: cluster_of[pair])
        spelled = [spell_unit(unit, known) for unit in units]
        self.words = [word for words in spelled for word in words]
        self.head_word = spelled[head][-1]
        text, pos, blanks = template.text, " ".join(template.pos), " ".join(template.blanks)
        self.row = (template_id(tag, text), tag, text, pos, blanks, head)


def _vocabulary(chunked: Path, clusters: Path) -> tuple[dict[tuple[str, str], int], set[str]]:
    """The cluster of each of the shard's pairs, and its words that the word models spell out."""
    with database.connect() as connection:
        rows = database.run(
            connection,
            "sentences/shard_vocabulary",
            sentences=str(chunked / "sentences.parquet"),
            vocabulary=str(clusters / "vocabulary.parquet"),
        ).fetchall()
    cluster_of = {(word, tag): cluster for word, tag, cluster, _ in rows if cluster is not None}
    uses: Counter[str] = Counter()
    for word, tag, _, frequency in rows:
        uses[marked(word, tag)] += 0 if tag.startswith("NNP") else frequency
    return cluster_of, {word for word, count in uses.items() if count > 1}
