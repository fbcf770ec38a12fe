"""Word documents, as they read with tracked changes accepted."""

import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from zipfile import BadZipFile
from zlib import error as ZlibError

import docx
from docx.opc.exceptions import OpcError
from docx.text.paragraph import Paragraph

from nlg_core.errors import InputError
from nlg_core.ingest import limits
from nlg_core.ingest.office import open_office
from nlg_core.ingest.texts.outline import BODY, TITLE, Block, outline
from nlg_core.ingest.texts.prose import Passage, is_label, tidy
from nlg_core.ingest.texts.word_runs import UNKNOWN, Runs

_SKIPPED_STYLE = re.compile(r"caption|toc .*|table of .*", re.I)
_PARAGRAPHS = "//w:body//w:p[not(ancestor::w:tbl or ancestor::w:txbxContent)]"
_BOLD_HEADING = 9


def read_word(path: Path, drops: Counter[str]) -> list[Passage]:
    """The body's paragraphs, without tables, captions, text boxes, headers or footnotes."""
    try:
        with open_office(path, limits.DOCUMENT_BYTES) as file:
            document = docx.Document(file)
    except (OpcError, BadZipFile, ZlibError, KeyError, ValueError, SyntaxError):
        raise InputError(f"Can't read {path} as a Word document. Save it again.") from None
    drops["table"] += len(document.tables)
    levels: dict[str | None, int | None] = {}
    blocks, runs = [], Runs(document.styles)
    for parts in _paragraphs(document.element.xpath(_PARAGRAPHS), runs):
        element = parts[-1]  # its mark holds the style
        if element.style not in levels:
            levels[element.style] = _style_level(Paragraph(element, document).style)
        if (level := levels[element.style]) is None:
            continue
        shown = {part: runs.shown(part) for part in parts}
        if any(runs.is_placeholder(run) for own in shown.values() for run in own):
            drops["paragraph with an unfilled placeholder"] += 1
        elif UNKNOWN in (block := _block(shown, _outline_level(element) or level, runs)).text:
            drops["paragraph with an equation or unknown sign"] += 1
        else:
            blocks.append(block)
    return outline(blocks, drops)


def _paragraphs(elements: list[Any], runs: Runs) -> Iterator[list[Any]]:
    """The elements of each paragraph that a reader sees: several, where marks were deleted."""
    parts = []
    for element in elements:
        parts.append(element)
        before_table = element.xpath("following-sibling::*[1][self::w:tbl]")
        if before_table or element is elements[-1] or not runs.runs_on(element):
            yield parts
            parts = []


def _style_level(style: Any) -> int | None:
    """None for a style whose text isn't prose. A house style has the level of its base."""
    for _ in range(limits.NESTING):
        if style is None:
            break
        name = (style.name or "").lower()
        if _SKIPPED_STYLE.fullmatch(name):
            return None
        if name in ("title", "subtitle"):
            return TITLE
        if heading := re.fullmatch(r"heading ([1-9])", name):
            return int(heading[1])
        if level := _outline_level(style.element):
            return level
        style = style.base_style
    return BODY


def _outline_level(element: Any) -> int | None:
    levels = element.xpath("w:pPr/w:outlineLvl/@w:val")
    return int(levels[0]) + 1 if levels and levels[0] in tuple("012345678") else None


def _block(shown: dict[Any, list[Any]], level: int, runs: Runs) -> Block:
    """`shown` has the runs of each of a paragraph's elements."""
    text = tidy("".join(runs.text(own, element) for element, own in shown.items()))
    if level == BODY and text and is_label(text):
        filled = ((run, part) for part, own in shown.items() for run in own if _has_text(run))
        level = _BOLD_HEADING if all(runs.is_on("b", *pair) for pair in filled) else level
    return Block(level, text)


def _has_text(run: Any) -> bool:
    return bool((run.text or "").strip())
