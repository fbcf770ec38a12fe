"""HTML, and Markdown by way of HTML."""

import re
from collections import Counter
from html.parser import HTMLParser

from markdown_it import MarkdownIt

from nlg_core.ingest.texts.outline import BODY, Block, outline
from nlg_core.ingest.texts.prose import Passage, tidy
from nlg_core.ingest.texts.raised import raised_or_note

_HEADINGS = {f"h{level}": level for level in range(1, 7)}
_CONTAINERS = "address article blockquote body dd div dt header hr li main ol p section td tr ul"
_NOT_PROSE = """aside button figure footer math nav noscript pre script select style svg table
    template title"""
_BLOCKS = frozenset([*_HEADINGS, *_CONTAINERS.split()])
_SKIPPED = frozenset(_NOT_PROSE.split())
_FRONT_MATTER = re.compile(r"\A(---|\+\+\+)\s*\n\w+ ?[:=].*?\n\1[ \t]*\n", re.S)
_NOTE_MARK = re.compile(r"\[\^\w+\]|\[\d+\]")


def read_markdown(text: str, drops: Counter[str]) -> list[Passage]:
    """The paragraphs and list items, without front matter, code blocks, pictures or tables."""
    parser = MarkdownIt("commonmark").enable(["table", "strikethrough"])
    text = re.sub(r"\r\n?", "\n", text).replace("\0", "")
    return read_html(parser.render(_FRONT_MATTER.sub("", text)), drops)


def read_html(text: str, drops: Counter[str]) -> list[Passage]:
    """The paragraphs and list items, without navigation, scripts, figures or tables."""
    page = _Page()
    end = text.rfind(">") + 1  # the parser is quadratic in the tags that open after it
    page.feed(text[:end] + text[end:].replace("<", "&lt;"))
    page.close()
    page.end_block()
    drops["table"] += page.tables
    return outline(page.blocks, drops)


class _Page(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.blocks: list[Block] = []
        self.tables = 0
        self._parts: list[str] = []
        self._level = BODY
        self._skipping, self._depth = "", 0
        self._raised: int | None = None  # the first of the parts in a <sup>

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        layout = ("role", "presentation") in attrs  # as e-mails use tables
        if self._skipping:
            self._depth += tag == self._skipping
        elif tag in ("del", "s") or (tag in _SKIPPED and not layout):
            self._skipping, self._depth = tag, 1
            if tag == "table":
                self.tables += 1
                self.end_block()
        elif tag == "sup":
            self._raised = len(self._parts)
        elif tag == "br":
            if len(self._parts) > 1 and self._parts[-1] == "\n":
                self.end_block()
            self._parts.append("\n")
        elif tag in _BLOCKS:
            self.end_block()
            self._level = _HEADINGS.get(tag, BODY)

    def handle_endtag(self, tag: str) -> None:
        if self._skipping:
            self._depth -= tag == self._skipping
            self._skipping = self._skipping if self._depth else ""
        elif tag == "sup" and (at := self._raised) is not None:
            before, text = "".join(self._parts[max(0, at - 3) : at]), "".join(self._parts[at:])
            self._parts[at:], self._raised = [raised_or_note(before, text)], None
        elif tag in _BLOCKS:
            self.end_block()

    def handle_data(self, data: str) -> None:
        if not self._skipping and not (data.isspace() and self._parts[-1:] == ["\n"]):
            self._parts.append(data)

    def end_block(self) -> None:
        if text := tidy(_NOTE_MARK.sub("", "".join(self._parts))):
            self.blocks.append(Block(self._level, text))
        self._parts, self._level, self._raised = [], BODY, None
