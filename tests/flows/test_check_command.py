"""`phrasemill check` and `phrasemill derive`, and the corrections that they lead to."""

import json
import random

import shops

import nlg_core

RECORD = {"shop": "Elm Toys", "month": "2025-01", "town": "Bath", "sales": "1500", "staff": "12"}


def written(record=RECORD):
    nlg_core.build()
    with nlg_core.Mill() as mill:
        return mill.report(record)


def test_a_bank_that_says_all_is_fit(shop_reports, phrasemill):
    built = phrasemill("build", "--direct")
    outcome = phrasemill("check", "records.csv", "--format", "json")
    found = json.loads(outcome.out)
    assert (built.code, outcome.code, found["fit"], found["said_pct"]) == (0, 0, True, 100)
    assert found["records"]["statuses"] == {"ok": 20}
    assert sum(template["uses"] for template in found["records"]["templates"]) == 60
    with nlg_core.Mill() as mill:
        rows = {row["field"]: row for row in mill.sql("FROM replay")}
    assert rows.keys() == {"shop", "town", "sales", "staff"}
    assert all(0 < row["writers_said"] == row["bank_said"] for row in rows.values())


def test_what_is_missing_is_ranked_and_its_remedy_works(shop_reports, phrasemill):
    rows = shops.history(wordings=[("{shop} is a shop in {town}.", "It sold {sales} items.")])
    for number, row in enumerate(rows):
        chance = random.Random(number)
        day = chance.choice(["Monday", "Tuesday", "Friday", "Sunday"])
        row["text"] += f" {day} shoppers met {row['staff']} staff."
        row["text"] += f" Footfall was {chance.randint(2000, 9000)} people." * (number % 2)
    shops.write_csv(shop_reports / "history.csv", rows)
    shops.add_settings(shop_reports, "[gate]\ncompare = false")
    assert phrasemill("build", "--direct").code == 0
    outcome = phrasemill("check", "--format", "json")
    missing = {(gap["kind"], gap["what"]): gap for gap in json.loads(outcome.out)["missing"]}
    assert outcome.code == 1
    assert [gap["texts"] for gap in missing.values()][:2] == [160, 80]
    assert list(missing)[:2] == [("field", "staff"), ("figure", "Footfall was N people")]
    assert "met" in missing["field", "staff"]["example"]
    # Each of its templates has a weekday from an old text, so none is offered.
    assert (missing["field", "staff"]["must"], missing["field", "staff"]["remedy"]) == (True, "")
    assert "Start with the field 'staff'" in phrasemill("check").out

    assert phrasemill("curate", "add", "It has {staff} staff.").code == 0
    phrasemill("build", "--direct")
    assert phrasemill("check").code == 0


def test_a_derived_field_is_tried_without_a_build(shop_reports, phrasemill):
    outcome = phrasemill("derive", "sales + staff", "--rows", "3")
    head, _, *lines = outcome.out.splitlines()
    assert head.split() == ["id", "sales", "staff", "value"] and len(lines) == 3
    for sales, staff, value in (map(int, line.split()[-3:]) for line in lines):
        assert sales + staff == value


def test_sql_that_fails_on_every_row_is_an_error(shop_reports, phrasemill):
    shops.add_settings(shop_reports, '[reports.derived]\nsize = "town::INTEGER"')
    outcome = phrasemill("build", "--direct")
    assert outcome.code == 2
    assert "reports.derived.size" in outcome.err and "Could not convert string" in outcome.err


def test_a_derived_field_may_read_an_ignored_one(shop_reports, phrasemill):
    settings = '[reports.derived]\nteam = "staff * 1"\n[reports.fields.staff]\nignored = true'
    shops.add_settings(shop_reports, settings)
    report = written()
    assert report.status == "ok" and " 12 " in report.text


def test_a_bank_without_a_corpus_has_derived_fields_and_paragraphs(shop_reports, phrasemill):
    settings = 'kind = "reports"\n[reports.derived]\neach = "sales / staff"'
    (shop_reports / "phrasemill.toml").write_text(settings)
    phrasemill("curate", "add", "{shop} is in {town}.")
    phrasemill("curate", "add", "Sales were {each} a head.", "--paragraph")
    report = written({key: value for key, value in RECORD.items() if key != "month"})
    assert (report.status, report.text) == ("ok", "Elm Toys is in Bath.\n\nSales were 125 a head.")
    assert phrasemill("check").code == 0


def test_a_condition_that_no_record_met_is_doubted(shop_reports, phrasemill):
    phrasemill("build", "--direct")
    for when in ("staff > 300", "staff < 20 and staff > 40"):
        outcome = phrasemill("curate", "add", "Its team is {staff} strong.", "--when", when)
        assert "No record of the history meets" in outcome.err
    outcome = phrasemill("curate", "add", "A team of {staff}.", "--when", "staff > 30")
    assert outcome.code == 0 and "No record" not in outcome.err


def test_rejected_wording_stays_out_when_it_is_cut_differently(shop_reports, caplog):
    (shop_reports / "curation.toml").write_text('[[reject]]\ntext = "{shop} is based."')
    assert "based" not in written().text and "now falls on" in caplog.text
    with nlg_core.Mill() as mill:
        usable = [row["text"] for row in mill.sql("FROM templates WHERE reason IS NULL")]
    assert not any("based" in text for text in usable) and any("shop in" in t for t in usable)
