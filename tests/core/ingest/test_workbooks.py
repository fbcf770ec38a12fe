"""Workbooks as other programs write them."""

import json
import re
import zipfile
from datetime import date

import openpyxl
import pytest
import xlsxwriter

from nlg_core.errors import InputError
from nlg_core.ingest.records import read_records
from nlg_core.settings.corpus import CorpusSettings

ROWS = [["id", "name", "eps"], ["a", "Al", 1.5], ["b", "Bo", 2.5]]
FIELDS = [{"name": "Al", "eps": "1.5"}, {"name": "Bo", "eps": "2.5"}]


@pytest.fixture
def book(tmp_path):
    """Saves rows with openpyxl, and then edits the XML of each part."""

    def book(rows, merged=(), edits=()):
        workbook = openpyxl.Workbook()
        for row in rows:
            workbook.active.append(row)
        for cells in merged:
            workbook.active.merge_cells(cells)
        workbook.save(path := tmp_path / "book.xlsx")
        with zipfile.ZipFile(path) as archive:
            parts = {name: archive.read(name).decode() for name in archive.namelist()}
        for old, new in edits:
            assert any(re.search(old, xml) for xml in parts.values())
            parts = {name: re.sub(old, new, xml) for name, xml in parts.items()}
        with zipfile.ZipFile(path, "w") as archive:
            for name, xml in parts.items():
                archive.writestr(name, xml)
        return path

    return book


def fields(path, **settings):
    return [r.problem or r.fields for r in read_records(path, CorpusSettings(**settings))]


def test_a_formula_with_no_result_fails_its_row(book):
    *good, bad = fields(book([*ROWS, ["c", "Cy", "=C2*2"]]))
    assert good == FIELDS
    assert "row 4: column eps can't be used: it holds a formula with no stored result" in bad


def test_a_zero_that_stands_in_for_a_result_fails_its_row(tmp_path):
    with xlsxwriter.Workbook(path := tmp_path / "book.xlsx") as workbook:
        sheet = workbook.add_worksheet()
        for number, row in enumerate(
            [*ROWS[:2], ["b", "Bo"], ["c", "Cy", "=C2*2"], ["d", "Di", 0]]
        ):
            sheet.write_row(number, 0, row)
        sheet.write_formula("C3", "=C2+1", None, 2.5)
    *good, bad, zero = fields(path)
    assert (good, zero["eps"]) == (FIELDS, "0")
    assert "no stored result" in bad


def test_a_calculated_zero_or_empty_text_is_a_result(book):
    edits = [
        (' fullCalcOnLoad="1"', ""),
        (r"<f>1-1</f><v ?(/>|></v>)", "<f>1-1</f><v>0</v>"),
        ('r="B4"', 'r="B4" t="str"'),
    ]
    assert fields(book([*ROWS, ["c", '=""', "=1-1"]], edits=edits)) == [*FIELDS, {"eps": "0"}]


def test_a_value_merged_down_is_each_rows_and_one_merged_across_fails(book):
    rows = [["Results"], *ROWS, ["c", None, 3.5], ["d", "Not reported"], ["e", "Ed", 4.5]]
    *good, bad, last = fields(book(rows, ["A1:C1", "B4:B5", "B6:C6"]))
    assert [*good, last] == [*FIELDS, {"name": "Bo", "eps": "3.5"}, {"name": "Ed", "eps": "4.5"}]
    assert "row 6: column eps can't be used: it is merged" in bad


def test_a_merged_note_below_the_table_is_passed_over(book):
    assert fields(book([*ROWS, ["Source: tills"]], ["A4:C4"])) == FIELDS


def test_a_column_that_is_merged_only_to_be_wide(book):
    rows = [[*row[:2], None, row[2]] for row in ROWS]
    assert fields(book(rows, ["B1:C1", "B2:C2", "B3:C3"])) == FIELDS


def test_a_merged_header_of_two_rows(book):
    rows = [["id", "Revenue", None, "EPS"], [None, "Actual", "Prior", "Actual", "Prior"]]
    path = book([*rows, ["a", 1, 2, 3, 4]], ["A1:A2", "B1:C1", "D1:E1"])
    names = ["revenue_actual", "revenue_prior", "eps_actual", "eps_prior"]
    assert fields(path) == [dict(zip(names, "1234", strict=True))]


def test_a_header_that_is_only_merged_to_be_tall(book):
    assert fields(book([ROWS[0], [], *ROWS[1:]], ["A1:A2", "B1:B2", "C1:C2"])) == FIELDS


def test_text_that_looks_like_an_escape_stays(book, tmp_path):
    assert fields(book([["id", "sku"], ["a", "SKU_x1234_A"]])) == [{"sku": "SKU_x1234_A"}]
    with xlsxwriter.Workbook(path := tmp_path / "escaped.xlsx") as workbook:
        workbook.add_worksheet().write_column(0, 0, ["sku", "SKU_x1234_A", "SKU_x000D_A"])
    assert fields(path) == [{"sku": "SKU_x1234_A"}, {"sku": "SKU_x000D_A"}]


def test_hidden_rows_are_left_out_and_counted(tmp_path, ingested, caplog):
    with xlsxwriter.Workbook(path := tmp_path / "book.xlsx") as workbook:
        sheet = workbook.add_worksheet()
        sheet.write_column(0, 0, ["id", "a", "b", "c", "d"])
        sheet.write_column(0, 1, ["text", "It rose.", "It was a draft.", "It was old.", "It fell."])
        sheet.set_row(2, options={"hidden": True})
        sheet.set_row(3, 0)
        sheet.set_row(9, options={"hidden": True})  # which is empty
    assert [record.id for record in read_records(path)] == ["a", "d"]
    assert "book.xlsx has 2 hidden row(s)" in caplog.text
    corpus = ingested("book.xlsx")
    assert (corpus.texts, corpus.drops) == (["It rose.", "It fell."], {"hidden row": 2})
    (warning,) = json.loads((corpus.summary / "manifest.json").read_text())["warnings"]
    assert "2 hidden row(s)" in warning


def test_escaped_characters(book):
    path = book([["id", "name_x000A_"], ["a", "Al_x000D_\nBo _xD83D__xDE00_ x_xy_"]])
    assert fields(path) == [{"name": "Al Bo \U0001f600 x_xy_"}]


@pytest.mark.parametrize(
    "edits",
    [
        [("<fill>.*?</fill>", "<fill/>")],
        [('<color theme="1" ?/>', '<color rgb="red"/>'), ('<family val="2"', '<family val="34"')],
        [
            (
                r"schemas.openxmlformats.org/(spreadsheetml|officeDocument)/2006",
                r"purl.oclc.org/ooxml/\1",
            ),
            ("<workbook ", '<workbook conformance="strict" '),
            (r'r="D2"( s="\d")? t="n"><v>\d+', r'r="D2"\1 t="d"><v>2024-02-13'),
        ],
    ],
    ids=["empty fill", "odd font", "strict"],
)
def test_what_excel_opens_is_read(book, edits):
    path = book([[*ROWS[0], "day"], [*ROWS[1], date(2024, 2, 13)], ROWS[2]], edits=edits)
    assert fields(path) == [FIELDS[0] | {"day": "2024-02-13"}, FIELDS[1]]


def test_a_damaged_sheet_is_named(book):
    with pytest.raises(InputError, match=r"book.xlsx.*[sS]ave it again"):
        fields(book(ROWS, edits=[("</sheetData>", "")]))


def test_a_percentage_is_a_fraction_unless_its_column_is_in_percent(tmp_path):
    with xlsxwriter.Workbook(path := tmp_path / "book.xlsx") as workbook:
        sheet = workbook.add_worksheet()
        sheet.write_row(0, 0, ["margin", "growth"])
        sheet.write(1, 0, 0.277, workbook.add_format({"num_format": "0.0%"}))
        sheet.write(1, 1, 8.1, workbook.add_format({"num_format": '0.0"%"'}))
    assert fields(path) == [{"margin": "0.277", "growth": "8.1"}]
    units = {"margin": "%", "growth": "%"}
    assert fields(path, units=units) == [{"margin": "27.7", "growth": "8.1"}]
