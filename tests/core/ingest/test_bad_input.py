"""A bad row fails alone, and a bad file is refused with its cause."""

import gzip
import json
import zipfile

import pytest

from nlg_core.errors import InputError
from nlg_core.ingest import limits
from nlg_core.ingest.files import read_json_lines
from nlg_core.ingest.records import read_records


@pytest.mark.parametrize(
    ("row", "problem"),
    [
        ("b,Bo,1,2", "it has 4 cells and the header has 3"),
        ("b,Bo", "it has 2 cells"),
        ("b,Bo,#DIV/0!", "column size can't be used: it holds the spreadsheet error"),
        pytest.param("b,Bo," + "9" * 200_000, "past the limit of 100,000", id="huge cell"),
    ],
)
def test_a_bad_csv_row_fails_alone(read, row, problem):
    first, bad, last = read(f"id,name,size\na,Al,1\n{row}\nc,Cy,3\n")
    assert (first.problem, last.problem, last.fields["size"]) == (None, None, "3")
    assert (bad.id, bad.fields) == ("b", {})
    assert bad.problem.startswith("records.csv, row 3: ")
    assert problem in bad.problem


@pytest.mark.parametrize(
    ("line", "problem"),
    [
        ('{"a": ', "not valid JSON"),
        ("[1]", "not an object"),
        ('{"a": Infinity}', "not a number"),
        ('{"a": 1e999999}', "not a number"),
        ('{"a": [[1]]}', "list inside a list"),
        ('{"a": [1, {"b": 2}]}', "mixes"),
        ('{"id": [1]}', "holds a list"),
        pytest.param('{"a":' * 20 + "1" + "}" * 20, "nested past the limit", id="deep"),
        pytest.param("[" * 100_000, "nested too deeply", id="very deep"),
        pytest.param(json.dumps({"a": [0] * 20_000}), "10,000 items", id="long list"),
    ],
)
def test_a_bad_json_line_fails_alone(read, line, problem):
    first, bad, last = read(f'{{"a": 1}}\n{line}\n{{"a": 3}}', "records.jsonl")
    assert (first.fields, last.fields, last.id) == ({"a": "1"}, {"a": "3"}, "3")
    assert problem in bad.problem


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        (
            "a.csv",
            "id,name\na,Al\nb,Café\n".encode("cp1252"),
            "a.csv, row 3, column name.*`encoding`",
        ),
        ("a.csv", "id,name\na,Al\n".encode("utf-16"), "a.csv, row 1.*utf-16"),
        ("a.jsonl", '{"name": "Café"}'.encode("cp1252"), "a.jsonl, row 1, column name"),
        ("a.csv", 'id,name\na,"Al\nb,Bo\n', "a.csv, row 2: a quote is not closed"),
        ("a.csv", "Name,name\nAl,Bo\n", "two columns named 'name'"),
        ("a.csv", "\n\n", "is empty"),
        ("a.json", '[{"a": 1},\n{"a": 2}', "line 2: this is not valid JSON"),
        ("a.csv.gz", gzip.compress(b"id\n" + b"a\n" * 999)[:-9], "Can't read"),
        ("a.parquet", "id\na\n", "as Parquet"),
        ("a.xlsx", "id\na\n", "not a .xlsx file"),
        ("a.pdf", "", "no known format"),
    ],
)
def test_a_bad_file_is_refused(read, name, content, message):
    with pytest.raises(InputError, match=message):
        read(content, name)


def test_a_missing_file(tmp_path):
    with pytest.raises(InputError, match="does not exist"):
        list(read_records("nowhere.csv", root=tmp_path))


@pytest.mark.parametrize("name", ["a.csv.gz", "a.jsonl.gz", "a.json.gz"])
def test_an_endless_line_is_refused(read, name):
    with pytest.raises(InputError, match="16 MB"):
        read(gzip.compress(b'{"a": "' + b"x" * (40 << 20), 1), name)


def test_a_file_that_unpacks_past_the_limit_is_refused(read, monkeypatch):
    monkeypatch.setattr(limits, "UNPACKED_BYTES", 1 << 20)
    with pytest.raises(InputError, match="unpack it first"):
        read(gzip.compress(b"id\n" + (b" " * 999 + b"\n") * 4000), "a.csv.gz")


def test_a_word_file_that_unpacks_past_the_limit_is_refused(ingested, tmp_path):
    with zipfile.ZipFile(
        tmp_path / "a.docx", "w", zipfile.ZIP_DEFLATED, compresslevel=1
    ) as archive:
        archive.writestr("word/document.xml", b" " * (limits.DOCUMENT_BYTES + 1))
    with pytest.raises(InputError, match="unpacks to over 64 MB"):
        ingested("a.docx")


def test_what_is_too_long_or_unusable_is_counted_and_warned_of(ingested, save):
    texts = ["It rained.", "word " * 500_000, "word " * 20_000, "", None]
    save("a.jsonl", "".join(json.dumps({"text": text}) + "\n" for text in texts) + "{")
    corpus = ingested("a.jsonl")
    assert corpus.texts == ["It rained."]
    assert corpus.drops == {
        "document too long": 1,
        "paragraph too long": 1,
        "document without text": 3,
        "unusable row": 1,
    }
    rows, sizes = json.loads((corpus.summary / "manifest.json").read_text())["warnings"]
    assert "a.jsonl, row 6" in rows
    assert "document too long: 1" in sizes


def test_a_misspelt_column_gets_a_suggestion(ingested, save):
    save("a.csv", "store,commentary\nOslo,It rained.\n")
    with pytest.raises(InputError, match=r"no column 'comentary'. Did you mean 'commentary'"):
        ingested("a.csv", text="comentary")
    with pytest.raises(InputError, match=r"Did you mean 'store'.*--entity"):
        ingested("a.csv", text="Commentary", entity="stor")


@pytest.mark.parametrize("content", ["id,text\n", "id,text\na,\nb,N/A\n"])
def test_an_empty_corpus_gets_a_clear_answer(ingested, save, content):
    save("a.csv", content)
    with pytest.raises(InputError, match="no text to learn from"):
        ingested("a.csv")


def test_each_bad_request_says_why(save):
    lines = ['{"words": ["a"]}', "", "{", "7", json.dumps({"words": ["a" * 200_000]})]
    good, *bad = read_json_lines(save("requests.jsonl", "\ufeff" + "\r\n".join(lines)))
    assert good == {"words": ["a"]}
    for problem, cause in zip(
        bad, ["line 3 is not valid", "not a JSON object", "limit"], strict=True
    ):
        assert cause in problem
