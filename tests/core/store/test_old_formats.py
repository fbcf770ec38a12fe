import tarfile
from pathlib import Path

import pytest
import shops

from nlg_core import Mill
from nlg_core.store.bank import FORMAT

FIXTURES = Path(__file__).parents[2] / "fixtures"


def open_fixture(name, folder):
    with tarfile.open(FIXTURES / f"{name}.tar.xz") as archive:
        archive.extractall(folder, filter="data")
    return Mill(folder)


@pytest.mark.parametrize("version", range(1, FORMAT + 1))
def test_a_report_bank_of_each_format_still_writes(tmp_path, version):
    with open_fixture(f"format-{version}/reports", tmp_path) as mill:
        known = {row["template_id"] for row in mill.sql("SELECT template_id FROM templates")}
        for record, report in zip(
            shops.records(), mill.reports(shops.records(), trace=True), strict=True
        ):
            assert report.status == "ok"
            assert all(record[name] in report.text for name in ("shop", "town", "sales", "staff"))
            assert known & set(report.templates)


@pytest.mark.parametrize("search", ["beam", "evolve"])
@pytest.mark.parametrize("version", range(1, FORMAT + 1))
def test_a_sentence_bank_of_each_format_still_writes(tmp_path, version, search):
    with open_fixture(f"format-{version}/sentences", tmp_path) as mill:
        (sentence,) = mill.sentences(
            [{"words": ["shop"], "tokens": [4, 12]}], search=search, trace=True
        )
    assert (sentence.status, "shop" in sentence.text) == ("ok", True)
    assert (sentence.confidence is None) == (search == "evolve")


@pytest.mark.parametrize("version", range(1, FORMAT + 1))
def test_a_report_bank_of_each_format_gives_an_outline(tmp_path, version, phrasemill):
    open_fixture(f"format-{version}/reports", tmp_path).close()
    assert phrasemill("outline", "--write", "-p", tmp_path).code == 0
    with Mill(tmp_path) as mill:
        for record, report in zip(shops.records(), mill.reports(shops.records()), strict=True):
            assert all(record[name] in report.text for name in ("shop", "town", "sales", "staff"))
    assert "phrasemill build" in phrasemill("check", "-p", tmp_path).out
