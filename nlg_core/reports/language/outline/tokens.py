"""Cut an outline's text into words, slots, tags and the ends of lines."""

import difflib
import re
from collections.abc import Iterator
from typing import NamedTuple

from nlg_core.reports.language.outline.nodes import GAP, Source

OPENERS = ("if", "either", "for")
TAGS = (
    *OPENERS,
    "elif",
    "else",
    "or",
    "endif",
    "endeither",
    "endfor",
    "set",
    "concept",
    "required",
)

_MEANT = {"elseif": "elif", "elsif": "elif", "fi": "endif", "let": "set", "each": "for"}
_LINE_START = re.compile(r"[^\S\n]*(?:(//[^\n]*\n?)|(#{1,6}[^\S\n]+))?")
_TAG = re.compile(r"\{%-?\s*(\w*)((?:(?!\{%).)*?)-?%\}", re.DOTALL)
_WORDS = re.compile(r"(?:\\[^\n]|[^\\{}\n]|\\)+")
_IN_SLOT = re.compile(r"\\.|[{}\n]")


class Token(NamedTuple):
    """`kind` is "words", "slot", "heading", "newline", or a tag's name."""

    kind: str
    text: str  # of a tag, what follows its name
    offset: int
    inner: int = 0  # the offset of a tag's text


def tokens_of(source: Source) -> Iterator[Token]:
    """A comment leaves no token, and the last one is always a newline."""
    text, at, fresh = source.text, 0, True
    while at < len(text):
        if fresh and (start := _LINE_START.match(text, at)):
            if start[2]:
                yield Token("heading", "", start.start(2))
            at, fresh = start.end(), bool(start[1])
        elif text[at] == "\n":
            yield Token("newline", "", at)
            at, fresh = at + 1, True
        elif words := _WORDS.match(text, at):
            yield Token("words", re.sub(r"\\(.)", r"\1", words[0]), at)
            at = words.end()
        elif text.startswith("{%", at):
            token, at = _tag(source, at)
            yield token
        else:
            end = _end_of_slot(source, at)
            yield Token("slot", text[at:end], at)
            at = end
    yield Token("newline", "", len(text))


def _tag(source: Source, at: int) -> tuple[Token, int]:
    if not (tag := _TAG.match(source.text, at)):
        raise source.error(at, "This tag doesn't end. Close it with %}.")
    if (name := tag[1]) not in TAGS:
        joined = name.lower() + tag[2].strip()
        close = [_MEANT[name]] if name in _MEANT else [joined] * (joined in TAGS)
        close = close or difflib.get_close_matches(name.lower(), TAGS, 1)
        hint = f"Did you mean '{close[0]}'?" if close else f"The tags are: {', '.join(TAGS)}."
        raise source.error(tag.start(1), f"There is no tag '{name}'. {hint}")
    inner = tag.end(2) - len(tag[2].lstrip())
    return Token(name, tag[2].strip(), at, inner), tag.end()


def _end_of_slot(source: Source, at: int) -> int:
    rest = source.text[at:].partition("\n")[0]
    if rest.startswith("}"):
        raise source.error(at, "This brace closes nothing. Write a literal one as \\}.")
    if rest.startswith(GAP):
        raise source.error(at, "This gap is still open. Put a slot or words in its place.")
    if double := re.match(r"\{\{\s*(.*?)\s*\}\}", rest):
        raise source.error(at, f"A slot has single braces: {{{double[1]}}}.")
    if re.match(r"\{#\s.*#\}", rest):
        raise source.error(at, "A comment is a line that starts with //.")
    depth = 0
    for mark in _IN_SLOT.finditer(rest):
        depth += (mark[0] == "{") - (mark[0] == "}")
        if not depth:
            return at + mark.end()
    raise source.error(
        at, "This slot doesn't end. Close it with }, or write a literal brace as \\{."
    )
