"""Choose a file's reader. Each is imported when it is needed."""

from collections import Counter
from collections.abc import Iterator
from contextlib import AbstractContextManager
from pathlib import Path

from nlg_core.corpus.records import Record
from nlg_core.ingest import limits
from nlg_core.ingest.cells.reader import RecordReader
from nlg_core.ingest.files import check_decoded, open_text, suffix
from nlg_core.ingest.sources import parse_source
from nlg_core.ingest.tables.blocks import Table
from nlg_core.ingest.tables.formats import TABLE_FORMATS, open_table
from nlg_core.ingest.tables.partitions import partitions_of, with_partitions
from nlg_core.ingest.texts.prose import Passage, split_prose, without_soft_breaks
from nlg_core.ingest.texts.text import Text
from nlg_core.settings.corpus import CorpusSettings

DOCUMENT_FORMATS = (".docx", ".htm", ".html", ".markdown", ".md", ".txt")
CORPUS_FORMATS = (*TABLE_FORMATS, *DOCUMENT_FORMATS, ".conllu", ".xml")

_PIECE_CHARACTERS = 200_000


def read_file(
    path: Path, name: str, corpus: CorpusSettings, alone: bool, drops: Counter[str]
) -> Iterator[Text]:
    """The texts of one file, which is `alone` if it is the whole corpus."""
    ending = suffix(path)
    if ending in TABLE_FORMATS:
        place, part = parse_source(corpus.path or "")
        opened = with_partitions(open_table(path, part, corpus), partitions_of(place, name))
        yield from read_table(opened, name, corpus, drops)
    elif ending == ".xml":
        from nlg_core.ingest.texts.mediawiki import read_dump

        yield from read_dump(path, name, drops)
    elif ending == ".conllu":
        from nlg_core.ingest.texts.conllu import read_conllu

        yield from read_conllu(path, name, corpus.encoding, drops)
    elif ending == ".txt":
        yield from _read_plain(path, name, corpus.encoding, alone, drops)
    elif (passages := _read_document(path, name, corpus.encoding, drops)) is not None:
        yield Text(Record(name, {}), passages)


def read_table(
    opened: AbstractContextManager[Table], name: str, corpus: CorpusSettings, drops: Counter[str]
) -> Iterator[Text]:
    """The texts in a table's text column."""
    with opened as table:
        reader = RecordReader(table, corpus)
        if not corpus.pattern:
            reader.require(*(["on"] if corpus.records else ["id", "entity", "period"]))
        for record, text in reader.read_texts(f"{name}:"):
            if len(text) > limits.DOCUMENT_CHARACTERS:
                drops["document too long"] += 1
            else:
                # JSON, which has no header, is how wikis are extracted: a paragraph to a line.
                text = without_soft_breaks(text) if table.names else text
                yield Text(record, split_prose(text, drops))
        drops.update(reader.left_out())


def _read_document(
    path: Path, name: str, encoding: str, drops: Counter[str]
) -> list[Passage] | None:
    if suffix(path) == ".docx":
        from nlg_core.ingest.texts.word import read_word

        return read_word(path, drops)
    from nlg_core.ingest.texts.web import read_html, read_markdown

    with open_text(path, encoding, lines=False) as stream:
        text = stream.read(limits.DOCUMENT_BYTES + 1)
    check_decoded(text, name, encoding, first_line=1)
    is_html = suffix(path) in (".htm", ".html")
    if len(text) > (limits.DOCUMENT_BYTES if is_html else limits.DOCUMENT_CHARACTERS):
        drops["document too long"] += 1
        return None
    return read_html(text, drops) if is_html else read_markdown(text, drops)


def _read_plain(
    path: Path, name: str, encoding: str, alone: bool, drops: Counter[str]
) -> Iterator[Text]:
    """A file that is the whole corpus has a text in each paragraph. A long one comes in pieces."""
    number = 0
    for piece in _pieces(path, name, encoding):
        passages = split_prose(piece, drops, one_text=not alone)
        for group in [[passage] for passage in passages] if alone else [passages]:
            number += 1
            yield Text(Record(f"{name}:{number}" if alone else name, {}), group)


def _pieces(path: Path, name: str, encoding: str) -> Iterator[str]:
    """Stretches of a file that end with a paragraph, where one is near."""
    piece: list[str] = []
    size = 0
    with open_text(path, encoding) as lines:
        for number, line in enumerate(lines, 1):
            check_decoded(line, name, encoding, number)
            piece.append(line)
            size += len(line)
            if size > _PIECE_CHARACTERS * (1 if line.isspace() else 2):
                yield "".join(piece)
                piece, size = [], 0
    yield "".join(piece)
