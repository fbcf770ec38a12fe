import sys

import pytest
import shops
from processes import run

import nlg_core


def test_the_api_writes_what_the_command_line_does(shop_reports, phrasemill):
    expected = [row["text"] for row in phrasemill("report", "records.csv").rows]
    typed = [record | {"sales": int(record["sales"])} for record in shops.records()]
    with nlg_core.Mill(shop_reports) as mill:
        assert [report.text for report in mill.reports(typed)] == expected
        assert [report.text for report in mill.reports("records.csv")] == expected
        report = mill.report(typed[0])
        found = mill.sql(
            "SELECT template_id FROM templates WHERE template_id = $id", id=report.templates[0]
        )
        with pytest.raises(nlg_core.InputError, match="writes reports, not sentences"):
            mill.sentence("shop")
    assert isinstance(report, nlg_core.Report)
    assert found == [{"template_id": report.templates[0]}]


def test_sentences(shop_sentences):
    with nlg_core.Mill() as mill:
        (sentence,) = mill.sentences([{"words": ["shop"], "tokens": [4, 12]}])
    assert (sentence.id, "shop" in sentence.text) == ("1", True)


def test_the_api_never_imports_prefect(shop_reports):
    script = (
        "import sys, nlg_core\n"
        "print(nlg_core.build().status, len(list(nlg_core.Mill().reports('records.csv'))))\n"
        "print('prefect' in sys.modules)"
    )
    assert run(sys.executable, "-c", script).stdout.split() == ["unchanged", "20", "False"]
