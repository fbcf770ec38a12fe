"""Find the rows of a grid that are no records: totals, averages, and notes below the table.

A label alone proves little, as Total is a company and Average a rating. So a row is also judged by
the names that it lacks, and by whether its figures come from those above it.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import chain, pairwise

from nlg_core.ingest.cells.stand_ins import EMPTY
from nlg_core.ingest.tables.blocks import Block, Cells, as_list, take
from nlg_core.ingest.tables.heading import holds_numbers
from nlg_core.ingest.tables.rows import Unusable
from nlg_core.ingest.tables.sums import Sums

_TOTAL = r"(?i:\b(?:sub-?)?totals?\b)"
_SUMMARY = r"(?i:\b(?:(?:sub-?)?totals?|sum|average|avg|mean|median)\b)"
_LABEL = re.compile(rf"(?i:(?:grand|overall|weighted) )?{_SUMMARY}[.:]?(?: \(.*\))?")
_NOTE = re.compile(r"(?:(?:data )?sources?|notes?) ?:|[*†©]", re.I)
_TOTALS = "it is a row of totals or averages; delete it"
_LOOKED_AT = 200
_CLOSING_ROWS = 20


def mark_totals(blocks: Iterator[Block], keys: Sequence[int], separator: str) -> Iterator[Block]:
    """The blocks, where such a row has a problem. `keys` are columns whose numbers are names."""
    shape = None
    for block, following in pairwise(chain((b for b in blocks if b.numbers), [None])):
        if block is not None:
            shape = shape or _Shape(block, keys)
            yield _mark(block, shape, Sums(block, separator), following is None)


class _Shape:
    """What a table's records are like."""

    def __init__(self, block: Block, keys: Sequence[int]) -> None:
        top = _texts(block, list(range(min(_LOOKED_AT, len(block.numbers)))))
        plain = [row for row in top if _count(row) > 1 and not _is_labelled(row)]
        fullest = sorted(plain, key=_count)[len(plain) // 4 :]
        columns = dict(enumerate(zip(*fullest, strict=True)))
        self.figures = {at for at, c in columns.items() if at not in keys and holds_numbers(c)}
        self.words = [at for at in columns if at not in self.figures and any(columns[at])]
        self.usual = [at for at in self.words if _count(columns[at]) >= 0.9 * len(fullest)]


def _mark(block: Block, shape: _Shape, sums: Sums, is_last: bool) -> Block:
    if not shape.figures and not shape.words:
        return block
    size = len(block.numbers)
    tail = list(range(max(0, size - _CLOSING_ROWS), size)) if is_last else []
    ends = zip(tail, _texts(block, tail), strict=True)
    end = max((at for at, row in ends if _count(row) > 1 and not _is_labelled(row)), default=0)
    closing = {at for at in tail if at >= end}
    suspects = closing.union(
        *(_find(block.columns[at], _SUMMARY) for at in {0, *shape.words[:2]}),
        *(_blanks(block.columns[at]) for at in shape.usual[:1]),
    )
    problems, notes, rows = dict(block.problems), set(), sorted(suspects)
    for at, row in zip(rows, _texts(block, rows), strict=True):
        if at in closing and _count(row) == 1 and _NOTE.match(max(row)):
            notes.add(at)
        elif at not in problems and _is_summary(row, shape, sums, at, at in closing):
            problems[at] = _TOTALS
            sums.leave_out(at)
        elif at in closing and _is_remark(row, shape, _TOTALS in problems.values()):
            problems[at] = "it has one cell, like a note below the table; delete it"
    return block._replace(problems=problems).without(notes)


def _is_summary(row: list[str], shape: _Shape, sums: Sums, at: int, closing: bool) -> bool:
    figures = [column for column in shape.figures if holds_numbers([row[column]])]
    words = [cell for column, cell in enumerate(row) if cell and column not in figures]
    gaps = sum(not row[column] for column in shape.usual)
    if not figures:
        return closing and len(words) == 1 and bool(re.fullmatch(_TOTAL + ":?", words[0]))
    labelled, alone = bool(words and _LABEL.fullmatch(words[0])), len(words) == 1
    if labelled and (gaps > len(words) - 1 or (closing and alone)):
        return True
    if gaps > 1 and ((alone and re.search(_SUMMARY, words[0])) or not (words or row[0])):
        return True
    if labelled or (gaps and not words):
        return sums.explain(at, figures, means=True) >= min(2, len(figures) / 2)
    if any(re.search(_TOTAL, word) for word in words[:2]):
        return sums.explain(at, figures) >= min(2, len(figures) / 2)
    # Called something else, such as "All stores", or "Gesamt".
    return closing and (alone or gaps > 1) and sums.explain(at, figures, rows=3) >= 2 - (gaps > 1)


def _is_remark(row: list[str], shape: _Shape, below_totals: bool) -> bool:
    wordy = max(row).count(" ") > 3 and len(shape.usual) + len(shape.figures) > 2
    return _count(row) == 1 and (below_totals or (wordy and bool(row[0])))


def _is_labelled(row: list[str]) -> bool:
    return bool(_LABEL.fullmatch(next(filter(None, row), "")))


def _count(cells: Sequence[str]) -> int:
    return len(cells) - cells.count("")


def _texts(block: Block, rows: list[int]) -> list[list[str]]:
    columns = (map(_text, as_list(take(cells, rows))) for cells in block.columns)
    return list(map(list, zip(*columns, strict=True)))


def _text(cell: object) -> str:
    text = "" if cell is None or isinstance(cell, Unusable) else str(cell).strip()
    return "" if text in EMPTY else text


def _find(cells: Cells, pattern: str) -> list[int]:
    if isinstance(cells, list):
        search = re.compile(pattern).search
        return [at for at, cell in enumerate(cells) if type(cell) is str and search(cell, 0, 80)]
    from nlg_core.ingest.tables.patterns import Lines, places

    lines, pattern = Lines(cells), f".*{pattern}"
    return places(lines.starting(pattern)) if lines.any_starts(pattern) else []


def _blanks(cells: Cells) -> list[int]:
    if isinstance(cells, list):
        return [at for at, cell in enumerate(cells) if cell == ""]
    from nlg_core.ingest.tables.patterns import places

    return places(cells.is_null())
