"""Arrow's way through a large table gives what the row-by-row way does."""

import csv
import io
import random
import re
import sys
import unicodedata
from decimal import Decimal

import pyarrow as pa
import pytest

from nlg_core.corpus.records import Record
from nlg_core.errors import InputError
from nlg_core.ingest import limits
from nlg_core.ingest.cells import bulk
from nlg_core.ingest.cells.chunk import Chunk
from nlg_core.ingest.cells.column import Column
from nlg_core.ingest.cells.known import nothing_known
from nlg_core.ingest.cells.sample import Sample
from nlg_core.ingest.records import read_chunks, read_records
from nlg_core.ingest.tables import splitting
from nlg_core.ingest.tables.blocks import Block, as_list
from nlg_core.ingest.texts.prose import tidy
from nlg_core.settings.corpus import CorpusSettings

PIECES = [
    " ",
    "\n",
    "a",
    "é",
    "e\u0301",
    "\xa0",
    "\u212b",
    "Yes",
    "NA",
    "N/A",
    "1",
    "234",
    ",",
    ".",
]
PIECES += [
    "-",
    "0",
    ".0",
    "$",
    "%",
    "5 May 2024",
    "May 5, 2024",
    '["x"]',
    "#REF!",
    "\uff11",
    "0" * 14,
]
USUAL = {
    "words": lambda n: f"Shop {n}",
    "numbers": lambda n: f"{n}.25",
    "thousands": lambda n: f"{n}.234,5",
    "dates": lambda n: f"{1000 + n}-05-05",
}


def both_ways(cells, array, verbatim=False, **settings):
    sample = Sample([Block(range(len(cells)), ("x",), [cells], {})], ",")
    column = Column("x", sample, CorpusSettings(**settings), verbatim, nothing_known)
    ways = as_list(bulk.spell_cells(column, array)), column.spell_all(cells)
    return [list(map(repr, way)) for way in ways]


@pytest.mark.parametrize("usual", USUAL)
@pytest.mark.parametrize("seed", range(12))
def test_texts_are_spelt_in_bulk_as_one_by_one(usual, seed):
    chance = random.Random(seed)
    odd = ["".join(chance.choices(PIECES, k=chance.randint(0, 3))) for _ in range(seed**2)]
    cells = [*map(USUAL[usual], range(1, 300)), *odd, None]
    in_bulk, one_by_one = both_ways(cells, pa.array(cells), verbatim=seed % 4 == 3)
    assert in_bulk == one_by_one


@pytest.mark.parametrize("odd", ["1\n2", "a\nb", "x" * 100_001])
def test_one_odd_cell_is_found(odd):
    cells = [*map(str, range(300)), odd]
    in_bulk, one_by_one = both_ways(cells, pa.array(cells))
    assert in_bulk == one_by_one
    assert in_bulk[-1] != repr(odd)


def test_numbers_are_spelt_in_bulk_as_one_by_one():
    chance = random.Random(0)
    sizes = [chance.uniform(-1, 1) * 10 ** chance.randint(-9, 22) for _ in range(500)]
    floats = [*sizes, *(round(n, chance.randint(0, 4)) for n in sizes), float("nan"), float("inf")]
    whole = [float(int(n)) for n in sizes if abs(n) < 1e15]
    for cells in (floats, whole, [Decimal(f"{n:.1f}") for n in whole], [Decimal("0E-9")]):
        in_bulk, one_by_one = both_ways(cells, pa.array(cells))
        assert in_bulk == one_by_one


def test_no_character_that_is_passed_in_bulk_needs_tidying():
    passed = re.findall(bulk._WORD, "".join(map(chr, range(sys.maxunicode + 1))))
    text = "".join(passed)
    assert tidy(text) == text
    assert not any(map(unicodedata.combining, text))


@pytest.fixture
def small_pieces(monkeypatch):
    """Makes a short file a long one, and lists the pieces that Arrow took."""
    monkeypatch.setattr(limits, "SAMPLE_ROWS", 60)
    monkeypatch.setattr(splitting, "_SMALL_PIECE", 200)
    monkeypatch.setattr(splitting, "_PIECE", 150)
    taken, split = [], splitting._split_in_bulk
    monkeypatch.setattr(
        splitting, "_split_in_bulk", lambda *a: taken.append(split(*a)) or taken[-1]
    )
    return taken


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_long_file_is_split_as_it_was_written(read, small_pieces, ending, encoding):
    chance, text, expected, number = random.Random(ending), f"id,name,size{ending}", [], 1
    names = ["Café", 'The "Mill"', "Bo, Al", "two\r\nlines " * 9, "", " x"]
    for row in range(800):
        name, line = chance.choices(names, [9, 9, 9, 1, 9, 9])[0], io.StringIO()
        csv.writer(line).writerow([f"r{row}", name, row])
        line, number = line.getvalue().removesuffix("\r\n"), number + 1
        fields = {"name": " ".join(name.split()), "size": str(row)}
        expected.append(Record(f"r{row}", {key: cell for key, cell in fields.items() if cell}))
        if row % 97 == 96:
            line, expected[-1] = f"{line},1", number
        elif row % 50 == 49:
            line = line.replace(",", ", ", 1)
        elif row % 20 == 19:
            line, number = line + ending + chance.choice(["", ",,", " , ,"]), number + 1
        text += line + ending
    records = read(text.encode(encoding), encoding=encoding)
    assert [
        int(re.search(r"row (\d+)", r.problem)[1]) if r.problem else r for r in records
    ] == expected
    assert 0 < small_pieces.count([]) < len(small_pieces) - 10


@pytest.mark.parametrize(
    ("row", "message"),
    [
        (b'x,"Al"Bo', "row 202: a quote is not closed"),
        (b"x,Caf\xe9", "row 202, column name.*utf-8"),
    ],
)
def test_a_late_fault_names_its_row(read, small_pieces, row, message):
    with pytest.raises(InputError, match=message):
        read(b"id,name\n" + b"a,Al\n" * 200 + row + b"\nb,Bo\n")


def test_chunks_hold_the_records_as_columns():
    rows = [
        {"id": "a", "shop": "Bo", "month": "March 2024", "size": 2.0, "tags": ["x", "y"]},
        {"shop": "Al", "month": None, "size": "N/A", "tags": "x"},
        {"id": "c", "shop": "Cy", "month": "2024-04", "size": "#REF!", "tags": [{"Name": "z"}]},
    ]
    corpus = CorpusSettings(entity="shop", period="month")
    (chunk,) = read_chunks(rows, corpus)
    assert chunk[:3] == (["a", "2", "c"], ["Bo", "Al", "Cy"], ["2024-03", None, "2024-04"])
    assert (chunk.fields["size"], list(chunk.problems)) == (["2", None, None], [2])
    records = list(read_records(rows, corpus))
    for same in (Chunk.of(records), chunk._replace(ids=pa.array(chunk.ids))):
        assert list(Chunk.unpack(same.pack()).records()) == records
        assert list(same.take([2, 0]).records()) == [records[2], records[0]]
    assert list(next(read_chunks([{"id": "a"}])).records()) == [Record("a", {})]


def test_rows_may_spell_a_name_in_two_ways_and_keep_their_own_order():
    records = read_records([{"a": 1, "B": 2}, {"B": 3, "a": 4}, {"b": 5}])
    assert [list(record.fields.items()) for record in records] == [
        [("a", "1"), ("b", "2")],
        [("b", "3"), ("a", "4")],
        [("b", "5")],
    ]
