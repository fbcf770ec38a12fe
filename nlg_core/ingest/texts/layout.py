"""Read what plain text shows by its layout alone: wrapped lines, columns, lists and headings."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby

from nlg_core.tag.boundaries import ABBREVIATIONS

BULLET = re.compile(r"^[-*•] ")
BLOCK_START = re.compile(r"#{1,6} |[=|!-]{2}|\||\{\|")
ENTRY = re.compile(r"[^:.]{1,40}: \S")
CLOSED = re.compile(r"[.!?…:][\"')\]”’]*$")
HANGING = re.compile(r"(?:[,;]|\b(?:a|an|and|at|by|for|from|in|is|of|on|or|the|to|was|with))$")
HEADING_WORDS = 8
WRAPPED_CHARACTERS = 50

_NUMBERED = re.compile(r"(\d{1,2})[.)] (?=\S)")
_GAP = re.compile(r"(?<=[^\s.!?,;])(?: *\t\s*| {3,})(?=\S)")
_NARROW_GAP = re.compile(r"\s{2,}|\t")
_RULE = re.compile(r"[-=_ +]{3,}")
_WORDS_ONLY = re.compile(rf"[A-Z][^\s\d:]*(?: [^\s\d:]+){{1,{HEADING_WORDS - 1}}}")


def continues(before: str, line: str) -> bool:
    """Whether the break between two lines is inside a sentence."""
    if BULLET.match(line) or any(map(BLOCK_START.match, (before, line))):
        return False
    if CLOSED.search(before[-8:]):
        return line[0].islower() and before.rpartition(" ")[2] in ABBREVIATIONS
    wrapped = WRAPPED_CHARACTERS <= len(before) <= 2 * WRAPPED_CHARACTERS
    wrapped = wrapped and not (ENTRY.match(before) and ENTRY.match(line))
    return wrapped or line[0].islower() or bool(HANGING.search(before[-8:]))


def read_columns(lines: Sequence[str], drops: Counter[str]) -> list[str]:
    """A table of labels and values becomes a list, like "- Total: 40". A wider one is left out,
    with the line that announces it.

    Where no line is a whole sentence, gaps only part the pieces of a short report.
    """
    lines = [line.strip() for line in lines]
    if not any(map(_is_row, lines)) or not any(CLOSED.search(line[-8:]) for line in lines):
        return lines
    found: list[str] = []
    for _, group in groupby(lines, lambda line: _is_row(line) or bool(_RULE.fullmatch(line))):
        run = list(group)
        rows = [_NARROW_GAP.split(line) for line in run if _is_row(line)]
        if len(rows) < 2:
            found += run
        elif all(len(row) == 2 for row in rows):
            heads = not any(map(str.isdigit, rows[0][1]))
            found += [*(f"- {label.rstrip(':')}: {value}" for label, value in rows[heads:]), ""]
        else:
            drops["markup"] += len(rows)
            captioned = bool(found) and found[-1].endswith(":")
            found[len(found) - captioned :] = [""]
    return found


def _is_row(line: str) -> bool:
    gapped = ("   " in line or "\t" in line) and _GAP.search(line)
    return bool(gapped) and not (line.endswith(".") or BLOCK_START.match(line) or line[1].isspace())


def as_bullets(lines: Sequence[str]) -> list[str]:
    """A list's numbers count up from 1. Any other may be the end of a wrapped sentence.

    A number that stands apart from the others is only a heading's or a paragraph's, and is dropped.
    """
    before, count, items = "", 0, dict[int, str]()
    for place, line in enumerate(lines):
        if item := _NUMBERED.match(line):
            starts = item[1] == "1" and not (before and continues(before, line))
            count = 1 if starts else count + 1 if count and int(item[1]) == count + 1 else 0
            items |= {place: line[item.end() :]} if count else {}
        before = line
    found = list(lines)
    for place, words in items.items():
        after = lines[place + 1] if place + 1 < len(lines) else ""
        heads = place and not lines[place - 1] and after and place + 1 not in items
        found[place] = words if heads and not continues(words, after) else f"- {words}"
    return found


def mark_headings(lines: Sequence[str]) -> Iterator[str]:
    """A few words with no stop, between an empty line and longer ones: "Your data is safe".

    Before the first whole sentence they may be the text's main point, and so are kept as a line.
    """
    first = next((n for n, line in enumerate(lines) if line.endswith(".")), len(lines))
    width = max(map(len, lines), default=0)
    for place, line in enumerate(lines):
        after = lines[place + 1] if first < place < len(lines) - 1 and not lines[place - 1] else ""
        short = after and 2 * len(line) < width and _WORDS_ONLY.fullmatch(line)
        above = short and (
            CLOSED.search(after[-8:]) or BULLET.match(after) or len(after) > len(line)
        )
        above = above or (short and _RULE.fullmatch(after))
        heads = above and not CLOSED.search(line) and not continues(line, after)
        yield f"# {line}" if heads else line
