import tarfile
from pathlib import Path

import pytest
import shops

from nlg_core import Mill

FIXTURES = Path(__file__).parents[2] / "fixtures"


def open_fixture(name, folder):
    with tarfile.open(FIXTURES / f"{name}.tar.xz") as archive:
        archive.extractall(folder, filter="data")
    return Mill(folder)


def test_a_report_bank_of_format_1_still_writes(tmp_path):
    with open_fixture("format-1/reports", tmp_path) as mill:
        known = {row["template_id"] for row in mill.sql("SELECT template_id FROM templates")}
        for record, report in zip(
            shops.records(), mill.reports(shops.records(), trace=True), strict=True
        ):
            assert report.status == "ok"
            assert all(record[name] in report.text for name in ("shop", "town", "sales", "staff"))
            assert known & set(report.templates)


@pytest.mark.parametrize("search", ["beam", "evolve"])
def test_a_sentence_bank_of_format_1_still_writes(tmp_path, search):
    with open_fixture("format-1/sentences", tmp_path) as mill:
        (sentence,) = mill.sentences(
            [{"words": ["shop"], "tokens": [4, 12]}], search=search, trace=True
        )
    assert (sentence.status, "shop" in sentence.text) == ("ok", True)
