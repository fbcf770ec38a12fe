"""Find the paragraphs of plain text, and leave out what isn't prose."""

import html
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, pairwise
from typing import NamedTuple

from nlg_core.ingest.texts.layout import (
    BLOCK_START,
    BULLET,
    CLOSED,
    ENTRY,
    HANGING,
    HEADING_WORDS,
    WRAPPED_CHARACTERS,
    as_bullets,
    continues,
    mark_headings,
    read_columns,
)
from nlg_core.ingest.texts.raised import raised_or_note


class Passage(NamedTuple):
    """A paragraph, and the heading above it."""

    section: str
    text: str


_ELEMENTS = """a abbr b big blockquote body br center chem code div doc em font gallery h[1-6] hr
    html i img includeonly li mapframe maplink math noinclude nowiki ol onlyinclude p poem pre ref
    references s score section small span strong sub sup table tbody td templatestyles th thead tr
    u ul"""
_TAG = re.compile(rf"</?(?:{'|'.join(_ELEMENTS.split())})(?:\s[^<>]*)?/?>|<!--[^<>]*-->", re.I)
_BREAK = re.compile(r"<(?:br|/?p|/?div|/?li|/h[1-6]|/tr)\b[^<>]*>", re.I)
_HTML_HEADING = re.compile(r"<h[1-6]\b[^<>]*>\s*", re.I)
_NOT_PROSE = re.compile(r"<(table|script|style)\b(?:[^<]|<(?!/?\1\b))*+</\1>", re.I)
_RAISED = re.compile(r"<sup\b[^<>]*>(.{0,200}?)</sup>", re.I)
_MARKDOWN = re.compile(r"\*\*([^*]+)\*\*|\[([^\[\]]+)\]\(https?:[^() ]+\)")
# What is left where an extract of a wiki dropped a pronunciation: "Ada (; born 1815)".
_EMPTIED_BRACKET = re.compile(r" \([ ,;]*\)|(?<=\()[ ,;]+")
_ENTITY = re.compile(r"&(?:[a-z]+|#\d+|#x[0-9a-f]+);", re.I)
_INVISIBLE = re.compile(
    "\x1b\\[[0-9;]*m|[\x00-\x08\x0e-\x1b\x7f\xad\u200b\u200e\u200f\u2060\ufeff\ud800-\udfff]"
)
_MARKUP = re.compile(
    r"\[\[|\]\]|\{\{[^{}]*\||\{\||\|\}|\|\||^[|!]|__[A-Z]+__|\b(?:formula|codice)_\d"
)
_MARKED_HEADING = re.compile(r"#{1,6} (.+)|={2,6}([^=]+)={2,6}")
_STATES = re.compile(
    r"""^(?:He|She|It|They|We|I|You|This|There)\b | [%$£€!?] | \b\d{1,3}(?:\.\d+)?\b
    | \ (?:is|are|was|were|has|have|had|do|does|did|will|would|can|could|may|must|should|[a-z]+ed
    |rose|fell|grew|won|lost|beat|held|sold|made|led|left|began|became|took|went|up|down)\b""",
    re.X,
)
_CELL_PARAGRAPH = 2_000


def tidy(text: str) -> str:
    """NFC, with single spaces for all white space."""
    return " ".join(unicodedata.normalize("NFC", _INVISIBLE.sub("", text)).split())


def is_label(line: str) -> bool:
    """Whether a line is a few words that state nothing and have no closing mark."""
    return _is_phrase(line) and not CLOSED.search(line.removesuffix(":"))


def split_prose(text: str, drops: Counter[str], *, one_text: bool = True) -> list[Passage]:
    """The paragraphs of a text. Without `one_text`, each line may be a text of its own."""
    if "&" in text:
        text = _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)
    if "<" in text:
        text = _HTML_HEADING.sub("\n\n# ", _NOT_PROSE.sub("\n\n", text))
        text = _TAG.sub("", _BREAK.sub("\n\n", _RAISED.sub(_raise, text)))
    lines = [tidy(line) for line in read_columns(text.splitlines(), drops)]
    lines = list(_unwrap(mark_headings(as_bullets(lines)), one_text))
    # Among short reports, such as forecasts, no line is a heading.
    has_body = len(lines) > 1 and any(CLOSED.search(s[-8:]) and not _is_phrase(s) for s in lines)
    passages, section = [], ""
    # Nothing follows a last line for it to head, so with a few words and a full stop it is prose.
    ends = bool(lines) and lines[-1].endswith(".") and lines[-1].count(" ") > 2
    prose = _entries(lines) | ({len(lines) - 1} if ends else set())
    for number, line in enumerate(lines):
        if marked := _MARKED_HEADING.fullmatch(line):
            drops["heading"] += 1
            section = (marked[1] or marked[2]).strip().rstrip(".:")
        elif _MARKUP.search(line) or not any(map(str.isalpha, line)):
            drops["markup"] += 1
        elif has_body and _is_phrase(line) and number not in prose:
            # Even with a full stop, which wiki extracts add.
            drops["heading"] += 1
            section = line.strip("*").rstrip(".:")
        else:
            passages.append(Passage(section, _without_marks(line)))
    return passages


def _entries(lines: list[str]) -> set[int]:
    """The indices of lines like "Cover: Full" that stand together, and so head nothing."""
    labelled = {index for index, line in enumerate(lines) if ENTRY.match(line)}
    return {index for index in labelled if index - 1 in labelled or index + 1 in labelled}


def without_soft_breaks(cell: str) -> str:
    """A cell as one line, unless blank lines, headings or markup show that it has parts."""
    lines = [line.strip() for line in cell.strip().splitlines()]
    if len(lines) < 2 or len(cell) > _CELL_PARAGRAPH or not all(lines):
        return cell
    marked = any(
        BULLET.match(line) or BLOCK_START.match(line) or line[0] == "<"
        for line in as_bullets(read_columns(lines, Counter()))
    )
    if marked or sum(map(is_label, lines[:-1])) > 1:
        return cell
    width = max(map(len, lines))
    breaks = ("\n\n" if _stands_alone(*pair, width) else " " for pair in pairwise(lines))
    return "".join(chain(*zip(lines, [*breaks, ""], strict=True)))


def _stands_alone(line: str, following: str, width: int) -> bool:
    """Whether a line with no stop is too short to have been wrapped: "Dear Ada," or "Sales: 40"."""
    unclosed = not (CLOSED.search(line) or HANGING.search(line.removesuffix(",")))
    short = 2 * len(line) < width and width > WRAPPED_CHARACTERS
    short |= bool(ENTRY.match(line) and ENTRY.match(following))
    return unclosed and short and following[0].isupper() and (is_label(line) or ": " in line)


def _raise(found: re.Match[str]) -> str:
    before = found.string[max(0, found.start() - 40) : found.start()]
    return raised_or_note(_TAG.sub("", before), _TAG.sub("", found[1]))


def _without_marks(line: str) -> str:
    line = BULLET.sub("", line)
    if "**" in line or "](" in line:
        line = _MARKDOWN.sub(lambda found: (found[1] or found[2]).strip(), line)
    return _EMPTIED_BRACKET.sub("", line) if "(" in line else line


def _is_phrase(line: str) -> bool:
    if line.count(" ") >= HEADING_WORDS or line[0].islower() or BULLET.match(line):
        return False
    return not _STATES.search(line)


def _unwrap(lines: Iterable[str], one_text: bool) -> Iterator[str]:
    """Join the lines that were broken inside a sentence."""
    run: list[str] = []
    for line in chain(lines, [""]):
        if run and not (line and continues(run[-1], line)):
            yield from [" ".join(run)] if one_text or CLOSED.search(run[-1][-8:]) else run
            run = []
        if line:
            run.append(line)
