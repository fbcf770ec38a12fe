"""One report as a Markdown, HTML or Word file. Its words never become markup."""

import html
import io
import re
import zipfile
from collections.abc import Callable, Sequence

Sections = Sequence[tuple[str, Sequence[str]]]

_INLINE_MARKUP = re.compile(r"[\\`*_\[\]<>|~]|&(?=#?\w+;)|#(?=#*\s*$)")
_BLOCK_MARKUP = re.compile(r"^(\d+(?=[.)](?:\s|$))|(?=[#+=-]))")
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def markdown(_title: str, sections: Sections) -> bytes:
    blocks = []
    for heading, paragraphs in sections:
        blocks += [f"## {escape_markdown(heading)}"] if heading else []
        blocks += map(escape_markdown, paragraphs)
    return ("\n\n".join(blocks) + "\n").encode()


def escape_markdown(text: str) -> str:
    line = _INLINE_MARKUP.sub(r"\\\g<0>", " ".join(text.splitlines()).strip())
    return _BLOCK_MARKUP.sub(r"\1\\", line)


def web_page(title: str, sections: Sections) -> bytes:
    lines = ["<!doctype html>", '<html lang="en">', "<head>", '<meta charset="utf-8">']
    lines += [f"<title>{html.escape(title)}</title>", "</head>", "<body>"]
    for heading, paragraphs in sections:
        lines += [f"<h2>{html.escape(heading, quote=False)}</h2>"] if heading else []
        lines += (f"<p>{html.escape(paragraph, quote=False)}</p>" for paragraph in paragraphs)
    return "\n".join([*lines, "</body>", "</html>", ""]).encode()


def word(title: str, sections: Sections) -> bytes:
    import docx

    document = docx.Document()
    properties = document.core_properties
    properties.title = _NOT_XML.sub("", title)[:255]
    properties.author = properties.comments = ""
    for heading, paragraphs in sections:
        if heading:
            document.add_heading(_NOT_XML.sub("", heading), level=1)
        for paragraph in paragraphs:
            document.add_paragraph(_NOT_XML.sub("", paragraph))
    document.save(archive := io.BytesIO())
    return _without_times(archive)


def _without_times(archive: io.BytesIO) -> bytes:
    """The same archive, such that a second run gives the same bytes."""
    with zipfile.ZipFile(archive) as old, zipfile.ZipFile(copy := io.BytesIO(), "w") as new:
        for name in old.namelist():
            new.writestr(zipfile.ZipInfo(name), old.read(name), zipfile.ZIP_DEFLATED)
    return copy.getvalue()


DOCUMENTS: dict[str, Callable[[str, Sections], bytes]] = {
    "md": markdown,
    "html": web_page,
    "docx": word,
}
