"""MediaWiki XML dumps, a page at a time."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from xml.etree import ElementTree

from nlg_core.corpus.records import Record
from nlg_core.errors import InputError
from nlg_core.ingest import limits
from nlg_core.ingest.files import open_bytes
from nlg_core.ingest.texts.text import Text
from nlg_core.ingest.texts.wikitext import read_wikitext


def read_dump(path: Path, name: str, drops: Counter[str]) -> Iterator[Text]:
    """The last revision of each article."""
    for number, page in enumerate(_pages(path), 1):
        text = page.findtext("{*}revision/{*}text") or ""
        if page.find("{*}redirect") is not None or text.lstrip()[:9].upper() == "#REDIRECT":
            drops["redirect"] += 1
        elif page.findtext("{*}ns", "0") != "0":
            drops["not an article"] += 1
        elif len(text) > limits.DOCUMENT_CHARACTERS:
            drops["document too long"] += 1
        else:
            title = page.findtext("{*}title", "")
            record = Record(page.findtext("{*}id") or f"{name}:{number}", {"title": title})
            try:
                yield Text(record, read_wikitext(text, drops))
            except RecursionError:
                drops["nested too deeply"] += 1


def _pages(path: Path) -> Iterator[ElementTree.Element]:
    with open_bytes(path, (b"<revision>", b"<page>")) as stream:
        try:
            events = ElementTree.iterparse(stream, ("start", "end"))
            _, root = next(events)
            if root.tag.rpartition("}")[2] != "mediawiki":
                raise InputError(
                    f"{path} is XML, but not a MediaWiki dump. Save it as CSV or JSON."
                )
            page, revision = root, None
            for event, element in events:
                match event, element.tag.rpartition("}")[2]:
                    case "start", "page":
                        page, revision = element, None
                    case "end", "revision":
                        if revision is not None:
                            page.remove(revision)
                        revision = element
                    case "end", "page":
                        yield page
                        root.clear()
        except ElementTree.ParseError as error:
            raise InputError(f"{path} is damaged or cut short ({error}). Get it again.") from None
