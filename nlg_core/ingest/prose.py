"""Find the paragraphs of plain text, and leave out what isn't prose."""

import html
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple


class Passage(NamedTuple):
    """A paragraph, and the heading above it."""

    section: str
    text: str


_ELEMENTS = """a abbr b big blockquote br center chem code div em font gallery h[1-6] hr i img
    includeonly li mapframe maplink math noinclude nowiki ol onlyinclude p poem pre ref references
    s score section small span strong sub sup table tbody td templatestyles th thead tr u ul"""
_TAG = re.compile(rf"</?(?:{'|'.join(_ELEMENTS.split())})(?:\s[^<>]*)?/?>|<!--.*?-->", re.I)
_BREAK = re.compile(r"<(?:br|/?p|/?div|/?li|/h[1-6]|/tr)\b[^<>]*>", re.I)
_ENTITY = re.compile(r"&(?:[a-z]+|#\d+|#x[0-9a-f]+);", re.I)
_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1b\x7f\xad\u200b\u200e\u200f\u2060\ufeff\ud800-\udfff]")
_MARKUP = re.compile(r"\[\[|\]\]|\{\{[^}]*\||\{\||\|\}|\|\||^[|!]|__[A-Z]+__|\bformula_\d")
_MARKED_HEADING = re.compile(r"#{1,6} (.+)|={2,6}([^=]+)={2,6}")
_BULLET = re.compile(r"^[-*•] ")
_CLOSED = re.compile(r"[.!?…:][\"')\]”’]*$")
_HANGING = re.compile(r"(?:[,;]|\b(?:a|an|and|at|by|for|from|in|is|of|on|or|the|to|was|with))$")
_STATES = re.compile(
    r"""^(?:He|She|It|They|We|I|You|This|There)\b | [%$£€!?] | \b\d{1,3}(?:\.\d+)?\b
    | \ (?:is|are|was|were|has|have|had|do|does|did|will|would|can|could|may|must|should|[a-z]+ed
    |rose|fell|grew|won|lost|beat|held|sold|made|led|left|began|became|took|went|up|down)\b""",
    re.X,
)
_HEADING_WORDS = 8
_WRAPPED_CHARACTERS = 50


def tidy(text: str) -> str:
    """NFC, with single spaces for all white space."""
    return " ".join(unicodedata.normalize("NFC", _INVISIBLE.sub("", text)).split())


def split_prose(text: str, drops: Counter[str]) -> list[Passage]:
    """The paragraphs of a text. One that stands alone is never taken for a heading."""
    if _ENTITY.search(text):
        text = _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)
    if "<" in text:
        text = _TAG.sub("", _BREAK.sub("\n\n", text))
    lines = list(_unwrap(map(tidy, text.splitlines())))
    passages, section = [], ""
    for line in lines:
        if _MARKUP.search(line) or not any(map(str.isalpha, line)):
            drops["markup"] += 1
        elif heading := _heading(line, alone=len(lines) == 1):
            drops["heading"] += 1
            section = heading
        else:
            passages.append(Passage(section, _BULLET.sub("", line)))
    return passages


def _unwrap(lines: Iterable[str]) -> Iterator[str]:
    """Join the lines that were broken inside a sentence."""
    parts: list[str] = []
    for line in lines:
        if parts and not (line and _continues(parts[-1], line)):
            yield " ".join(parts)
            parts = []
        if line:
            parts.append(line)
    if parts:
        yield " ".join(parts)


def _continues(before: str, line: str) -> bool:
    if _BULLET.match(line) or _MARKED_HEADING.fullmatch(before) or _MARKED_HEADING.fullmatch(line):
        return False
    if _CLOSED.search(before[-8:]):
        return False
    return line[0].islower() or len(before) >= _WRAPPED_CHARACTERS or bool(_HANGING.search(before))


def _heading(line: str, *, alone: bool) -> str | None:
    """Some extracts of Wikipedia end a heading with a full stop, so that proves nothing."""
    if marked := _MARKED_HEADING.fullmatch(line):
        return (marked[1] or marked[2]).strip()
    if alone or line.count(" ") >= _HEADING_WORDS or line[0].islower() or _STATES.search(line):
        return None
    return None if _BULLET.match(line) else line.rstrip(".:")
