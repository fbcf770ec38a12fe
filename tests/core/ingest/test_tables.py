"""A table gives the same records however it was saved."""

import bz2
import gzip
import json
import unicodedata
from datetime import date, datetime
from decimal import Decimal

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from nlg_core.corpus.records import Record
from nlg_core.errors import InputError
from nlg_core.ingest.records import (
    make_records,
    read_records,
    read_references,
    read_with_columns,
)
from nlg_core.settings.corpus import CorpusSettings

CLEAN = """id,name,net_sales,opened,open_late,zip
a,Café Nord,1234.5,2024-02-13,yes,01234
b,The Mill,,2023-11-01,no,99501
"""
A = {"name": "Café Nord", "net_sales": "1234.5", "opened": "2024-02-13", "open_late": "yes"}
B = {"name": "The Mill", "opened": "2023-11-01", "open_late": "no"}
RECORDS = [Record("a", A | {"zip": "01234"}), Record("b", B | {"zip": "99501"})]
HEADER, BODY = CLEAN.split("\n", 1)
TYPED = [
    dict(zip(HEADER.split(","), cells, strict=True))
    for cells in (
        ["a", "Café Nord", 1234.5, date(2024, 2, 13), True, "01234"],
        ["b", "The Mill", None, date(2023, 11, 1), False, "99501"],
    )
]
LINES = [json.dumps(row, default=str) for row in TYPED]


def dated(first, second):
    return CLEAN.replace("2024-02-13", first).replace("2023-11-01", second)


SAVED = {
    "clean": CLEAN,
    "bom": "\ufeff" + CLEAN,
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "tabs": CLEAN.replace(",", "\t"),
    "bars": CLEAN.replace(",", "|"),
    "decimal commas": CLEAN.replace(",", ";").replace("1234.5", "1.234,5"),
    "spaced thousands": CLEAN.replace(",", ";").replace("1234.5", "1\xa0234,5"),
    "thousands": CLEAN.replace("1234.5", '"1,234.5"'),
    "exponent": CLEAN.replace("1234.5", "1.2345E+03"),
    "sep line": "sep=;\n" + CLEAN.replace(",", ";"),
    "spaces": CLEAN.replace(",", " , "),
    "quoted line break": CLEAN.replace("The Mill", '"The\r\nMill"'),
    "empty rows": "\n" + CLEAN.replace("\nb", "\n\n,,,,,\n  \nb") + ",,,,,\n\n",
    "title": "Shops, all of them\n\n" + CLEAN,
    "export details": "Exported,2024-03-01,,,,\nBy,Finance,,,,\n" + CLEAN,
    "units": f"{HEADER}\n,,(EUR),,,\n{BODY}",
    "headers": f"ID, Name ,Net Sales,OPENED,openLate,Zip\n{BODY}",
    "trailing separator": CLEAN.replace("\n", ",\n"),
    "index column": f",{HEADER}\n" + BODY.replace("a,C", "0,a,C").replace("b,T", "1,b,T"),
    "decomposed accents": unicodedata.normalize("NFD", CLEAN),
    **{f"empty as {e}": CLEAN.replace(",,", f",{e},") for e in ("N/A", "NA", "NULL", "None", "-")},
    "Yes": CLEAN.replace("yes", "Yes").replace(",no", ",No"),
    "TRUE": CLEAN.replace("yes", "TRUE").replace(",no", ",FALSE"),
    "day first": dated("13/02/2024", "01/11/2023"),
    "month first": dated("2/13/2024", "11/1/2023"),
    "dots": dated("13.02.2024", "01.11.2023"),
    "month names": dated("13 Feb 2024", '"November 1st, 2023"'),
    "midnight": dated("2024-02-13 00:00:00", "2023/11/01"),
}
JSON = {
    "records.jsonl": "\n\n".join(LINES),
    "records.json": json.dumps(TYPED, default=str, indent=2),
    "lines.json": "\n".join(LINES),
    "array.jsonl": f"[{','.join(LINES)}]",
    "wrapped.json": f'{{"data": [{",".join(LINES)}]}}',
    "RECORDS.CSV.gz": gzip.compress(CLEAN.encode()),
    "records.jsonl.bz2": bz2.compress("\n".join(LINES).encode()),
}


@pytest.mark.parametrize("form", SAVED)
def test_csv_as_people_save_it(read, form):
    assert read(SAVED[form]) == RECORDS


@pytest.mark.parametrize("name", JSON)
def test_json_and_packed_files(read, name):
    assert read(JSON[name], name) == RECORDS


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_the_encoding_setting(read, encoding):
    assert read(CLEAN.encode(encoding), encoding=encoding) == RECORDS


def test_parquet_and_dictionaries(tmp_path):
    pq.write_table(pa.Table.from_pylist(TYPED), tmp_path / "records.parquet")
    assert list(read_records(tmp_path / "records.parquet")) == RECORDS
    assert list(make_records(TYPED)) == RECORDS


def test_typed_numbers_keep_their_digits(tmp_path, read):
    columns = {"a": pa.array([0.1], pa.float32()), "b": [0.1 + 0.2], "c": [Decimal("1.10")]}
    pq.write_table(pa.table(columns | {"d": [1e21], "e": [0]}), tmp_path / "n.parquet")
    (record,) = read_records(tmp_path / "n.parquet")
    assert record.fields == {"a": "0.1", "b": "0.3", "c": "1.10", "d": "1" + "0" * 21, "e": "0"}
    (record,) = read('{"a": 1.10, "b": 1.234}', "n.jsonl", decimal=",")
    assert record.fields == {"a": "1.10", "b": "1.234"}


def test_workbook_with_a_cover_sheet_a_title_and_a_formatted_code(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Prepared by Finance"])
    sheet = book.create_sheet("Shops")
    for row in (["All shops"], [], list(TYPED[0]), *(list(row.values()) for row in TYPED)):
        sheet.append(row)
    sheet["D4"], sheet["F4"] = datetime(2024, 2, 13), 1234
    sheet["F4"].number_format = "00000"
    book.save(path := tmp_path / "book.xlsx")
    assert list(read_records(path)) == list(read_records(f"{path}#shops")) == RECORDS
    with pytest.raises(InputError, match="Its sheets are: Sheet, Shops"):
        list(read_records(f"{path}#Stores"))


def test_a_json_array_longer_than_the_buffer(read):
    rows = [{"id": n, "note": f"note {n} " * 30} for n in range(9000)]
    records = read(json.dumps(rows), "long.json")
    assert [(r.id, r.fields["note"]) for r in records] == [
        (str(r["id"]), r["note"].strip()) for r in rows
    ]


def test_child_rows_lists_and_nested_objects(read, tmp_path):
    row = {"tags": ["a", "b"], "top": [{"Name": "X", "share": 0.25}, {"Name": "Y", "share": None}]}
    fields = {"tags": ["a", "b"], "top": [{"name": "X", "share": "0.25"}, {"name": "Y"}]}
    nested = row | {"home": {"city": "Oslo"}}
    expected = [Record("1", fields | {"home_city": "Oslo"})]
    pq.write_table(pa.Table.from_pylist([nested]), tmp_path / "nested.parquet")
    assert list(read_records(tmp_path / "nested.parquet")) == expected
    assert read_with_columns(tmp_path / "nested.parquet", CorpusSettings())[0] == [
        "tags",
        "top",
        "home_city",
    ]
    assert read(json.dumps(nested), "nested.json") == expected
    cells = "\t".join(map(json.dumps, row.values()))
    assert read(f"tags\ttop\thome_city\n{cells}\tOslo\n", "exported.tsv") == expected


def test_keys(read):
    text = "Fund,Month,size,text\nNA,March 2024,5,It grew.\n"
    (record,) = read(text, entity="fund", period="month")
    assert record == Record(
        "1", {"fund": "NA", "month": "March 2024", "size": "5"}, "NA", "2024-03"
    )


def test_a_folder_numbers_its_rows_throughout(save, tmp_path):
    save("in/b.csv", "size\n3\n")
    save("in/a.jsonl", '{"size": 1}\n{"size": 2}')
    save("in/notes.pdf", "")
    for source in ("in", "in/*"):
        records = read_records(source, root=tmp_path)
        assert [(r.id, r.fields["size"]) for r in records] == [("1", "1"), ("2", "2"), ("3", "3")]


def test_one_column_of_texts_with_commas_and_bare_quotes_between_tabs(save):
    texts = ["Sales rose, a lot.", "It rained; it poured."]
    path = save("one.csv", 'text\n"Sales rose, a lot."\nIt rained; it poured.\n')
    assert [text for _, text in read_references(path)] == texts
    path = save("bare.tsv", 'id\ttext\na\t"Fine" was the word.\n')
    assert [text for _, text in read_references(path)] == ['"Fine" was the word.']


def test_rows_past_the_sample_are_spelt_and_fail_like_the_first(read):
    rows = [f"r{n},Shop {n},{n}.5\n" for n in range(12_000)]
    rows[11_000:11_002] = ['a, Café  Bo ,"1,200.5"\n', "b,N/A,#REF!\n"]
    records = read("id,name,size\n" + "".join(rows))
    assert records[11_000].fields == {"name": "Café Bo", "size": "1200.5"}
    assert [record.id for record in records if record.problem] == ["b"]
    assert records[-1] == Record("r11999", {"name": "Shop 11999", "size": "11999.5"})


def test_semicolons_in_texts_of_several_lines_are_not_the_separator(tmp_path):
    text = "Sales rose; costs fell.\n\nStaff left; more came.\n\nRain fell; it was cold."
    (path := tmp_path / "notes.csv").write_text(
        "id,name,note\n" + "".join(f'{n},Mill,"{text}"\n' for n in range(20))
    )
    records = list(read_records(path))
    assert [record.fields["name"] for record in records] == ["Mill"] * 20
