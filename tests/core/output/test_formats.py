import csv
import io
import json

import docx
import duckdb
import lxml.html
import numpy as np
import pyarrow as pa
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from nlg_core.output.documents import markdown, web_page, word
from nlg_core.output.paths import fill
from nlg_core.output.tables import TABLES
from nlg_core.work.coded import Coded

AWKWARD = 'O\'Neil & "Sons" {id} <b>x</b>; DROP TABLE t; -- *é* [a](b) &amp; `c` \\'
ROWS = {
    "id": ["007", "2"],
    "text": [AWKWARD + "\nnext", ""],
    "unsaid": [["a", "b"], []],
    "score": [-1.5, None],
    "trace": [{"spans": [1]}, None],
}
seeded = settings(max_examples=300, derandomize=True, deadline=None, database=None)


def save(folder, ending, rows, times=1):
    table, path = TABLES[ending](list(rows)), folder / f"out.{ending}"
    table.save(path, [table.encode(rows)] * times)
    return path


def test_json_lines_keep_every_value(tmp_path):
    lines = save(tmp_path, "jsonl", ROWS, 2).read_text().splitlines()
    assert [list(json.loads(line).values()) for line in lines] == [
        *map(list, zip(*ROWS.values(), strict=True))
    ] * 2


def test_parquet_has_lists_and_numbers(tmp_path):
    rows = duckdb.read_parquet(str(save(tmp_path, "parquet", ROWS, 60))).fetchall()
    assert len(rows) == 120
    assert rows[:2] == [
        ("007", ROWS["text"][0], ["a", "b"], -1.5, '{"spans":[1]}'),
        ("2", "", [], None, None),
    ]


def test_an_empty_table_still_has_its_columns(tmp_path):
    assert duckdb.read_parquet(str(save(tmp_path, "parquet", ROWS, 0))).columns == list(ROWS)
    assert save(tmp_path, "csv", ROWS, 0).read_text() == "id,text,unsaid,score,trace\n"


def read_csv(path):
    with path.open(newline="", encoding="utf-8") as file:
        return list(csv.reader(file))[1:]


def test_csv_keeps_text_and_joins_lists(tmp_path):
    first = read_csv(save(tmp_path, "csv", ROWS))[0]
    assert first == ["007", ROWS["text"][0], "a; b", "-1.5", '{"spans":[1]}']


@pytest.mark.parametrize(
    "text", ["=1+1", "+A1", "-2+3", "@SUM(A1)", "\t=1", "\r=1", "  =1", "\uff1d1"]
)
def test_csv_runs_no_formula(tmp_path, text):
    path = save(tmp_path, "csv", {"id": [text, "-5"], "warnings": [[text], []]})
    assert read_csv(path) == [["'" + text, "'" + text], ["-5", ""]]


@seeded
@given(st.lists(st.none() | st.text('a1 -="\\,\n\t\x00\x1f\x7fé\u2028\uff1d'), min_size=1))
def test_columns_in_arrow_give_the_bytes_that_lists_do(texts):
    lists = Coded([["=a", 'b"'], []], np.arange(len(texts)) % 2)
    columns = {"id": pa.array(["x", *texts])[1:], "unsaid": lists, "text": texts}
    for ending in ("jsonl", "csv"):
        encode = TABLES[ending](list(columns)).encode
        assert encode(columns) == encode({"id": texts, "unsaid": list(lists), "text": texts})


def blocks(page):
    return [(node.tag, node.text_content()) for node in lxml.html.fromstring(page).iter("h2", "p")]


@seeded
@given(st.text("ab1 .)#*_`[]()<>&;|~\\+-=!:", min_size=1).map(str.strip).filter(bool))
def test_markdown_renders_as_the_same_words(text):
    renderer = MarkdownIt().enable(["table", "strikethrough"])
    page = renderer.render(markdown("", [(text, [text, AWKWARD])]).decode())
    assert blocks(f"<div>{page}</div>") == [("h2", text), ("p", text), ("p", AWKWARD)]


def test_ordinary_prose_needs_no_escapes_in_markdown():
    text = "1.5% of R&D (well-known) rose to $3 + tax, ranked #2."
    assert markdown("", [("", [text])]).decode() == text + "\n"


def test_html_renders_as_the_same_words():
    page = web_page("</title>", [("", ["First."]), ("<i>", [AWKWARD])])
    assert blocks(page) == [("p", "First."), ("h2", "<i>"), ("p", AWKWARD)]
    assert lxml.html.fromstring(page).findtext(".//title") == "</title>"


def test_word_has_headings_and_paragraphs():
    document = docx.Document(io.BytesIO(word("a", [("Outlook", [AWKWARD, "Bell\x07."])])))
    found = [(paragraph.style.name, paragraph.text) for paragraph in document.paragraphs]
    assert found == [("Heading 1", "Outlook"), ("Normal", AWKWARD), ("Normal", "Bell.")]


@seeded
@given(st.lists(st.text("./\\%2FEa {}\0"), min_size=2, max_size=2, unique=True))
def test_values_get_names_of_their_own_inside_the_folder(values):
    first, second = (fill("{id}", {"id": value}) for value in values)
    assert first != second
    assert first and not first.startswith(".") and not {"/", "\\", "\0"} & set(first)


def test_a_long_value_is_shortened():
    names = {fill("{id}", {"id": "é" * 300 + end}) for end in "ab"}
    assert [len(name.encode()) <= 120 for name in names] == [True, True]
