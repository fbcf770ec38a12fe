"""Word documents, as they read with tracked changes accepted."""

import re
from collections import Counter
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
    for element in document.element.xpath(_PARAGRAPHS):
        if element.style not in levels:
            levels[element.style] = _style_level(Paragraph(element, document).style)
        if (level := levels[element.style]) is None:
            continue
        if UNKNOWN in (block := _block(element, level, runs)).text:
            drops["paragraph with an equation or unknown sign"] += 1
        else:
            blocks.append(block)
    return outline(blocks, drops)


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


def _block(element: Any, level: int, runs: Runs) -> Block:
    shown = runs.shown(element)
    text = tidy(runs.text(shown, element))
    if level == BODY and text and is_label(text):
        bold = all(runs.is_on("b", run, element) for run in shown if (run.text or "").strip())
        level = _BOLD_HEADING if bold else level
    return Block(_outline_level(element) or level, text)
