"""Sections from a document whose format marks its headings."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from nlg_core.ingest.texts.prose import Passage, is_label

TITLE, BODY = 0, 10


class Block(NamedTuple):
    """A heading of level 1 to 9, a `TITLE`, or a `BODY` paragraph."""

    level: int
    text: str


def outline(blocks: Sequence[Block], drops: Counter[str]) -> list[Passage]:
    """Each paragraph under the nearest heading above it. The title names no section."""
    blocks = [block for block in blocks if block.text]
    levels = [block.level for block in blocks if block.level < BODY]
    if blocks and levels and _is_title(blocks[0], levels):
        blocks[0] = blocks[0]._replace(level=TITLE)
    marked = any(TITLE < block.level < BODY for block in blocks)
    passages, section = [], ""
    for index, (level, text) in enumerate(blocks):
        typed = level == BODY and len(blocks) > 1 and is_label(text)  # a heading without its style
        if level == BODY and not typed:
            passages.append(Passage(section, text))
            continue
        drops["heading"] += 1
        above_text = index + 1 < len(blocks) and not is_label(blocks[index + 1].text)
        if TITLE < level < BODY or (typed and not marked and above_text):
            section = text.rstrip(".:")
    return passages


def _is_title(first: Block, levels: list[int]) -> bool:
    return first.level == levels[0] and all(level > first.level for level in levels[1:])
