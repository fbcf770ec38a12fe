"""From `phrasemill curate` to the reports of the next build."""

import json
import tomllib

import pytest
import shops

import nlg_core
from nlg_core.banks import build as building
from nlg_core.errors import InputError

RECORD = {"shop": "Elm Toys", "month": "2025-01", "town": "Bath", "sales": "1500", "staff": "12"}


@pytest.fixture
def curate(phrasemill):
    def run(*arguments):
        outcome = phrasemill("curate", *arguments)
        assert outcome.code == 0, outcome.err
        return outcome.err

    return run


def sql(query, **values):
    with nlg_core.Mill() as mill:
        return mill.sql(query, **values)


def find(words):
    """The commonest template that has some words."""
    query = "FROM templates WHERE contains(text, $words) ORDER BY frequency DESC, template_id"
    return sql(query, words=words)[0]


def built(*records):
    nlg_core.build()
    with nlg_core.Mill() as mill:
        return list(mill.reports(records or [RECORD]))


def test_reject_edit_and_add_reach_the_reports(shop_reports, curate):
    town, staff = find("is based in"), find("employees")
    curate("reject", town["template_id"])
    curate("edit", staff["template_id"], "Its team is {staff} strong.")
    curate("add", "Sales passed the mark, at {sales|commas}.", "--when", "sales > 1000")
    large, small = built(RECORD, RECORD | {"sales": "300"})
    assert large.text == (
        "Elm Toys is a shop in Bath. Sales passed the mark, at 1,500. Its team is 12 strong."
    )
    assert "300" in small.text and "passed" not in small.text
    assert find("is based in")["reason"] == "a person rejected it"
    edited = find("Its team")
    assert (edited["concept_id"], edited["frequency"]) == (staff["concept_id"], staff["frequency"])
    assert sql("FROM template_sources WHERE template_id = $id", id=edited["template_id"])


def test_undoing_every_decision_leaves_none(shop_reports, curate):
    first, second = find("is based in"), find("employees")
    curate("approve", first["template_id"])
    curate("reject", first["template_id"])
    curate("edit", second["template_id"], "Staff: {staff}.")
    curate("name", first["concept_id"], "Place")
    kinds = tomllib.loads((shop_reports / "curation.toml").read_text())
    assert list(kinds) == ["reject", "edit", "concept"]
    for key in (first["template_id"], second["template_id"], first["concept_id"]):
        curate("undo", key)
    assert list(tomllib.loads((shop_reports / "curation.toml").read_text())) == ["approve"]
    curate("undo")
    assert tomllib.loads((shop_reports / "curation.toml").read_text()) == {}


def test_approving_what_some_records_use(shop_reports, curate, phrasemill):
    with nlg_core.Mill() as mill:
        used = {key for report in mill.reports("records.csv") for key in report.templates}
    listed = phrasemill("curate", "approve", "--records", "records.csv", "--dry-run")
    assert {line.split("\t")[0] for line in listed.out.splitlines()} == used
    assert not (shop_reports / "curation.toml").exists()

    rejected = next(row for row in sql("FROM templates") if row["template_id"] in used)
    curate("reject", rejected["template_id"])
    curate("set", "--only-approved")
    curate("approve", "--records", "records.csv")
    reports = built(*shops.records())
    assert {report.status for report in reports} == {"ok"}
    assert all(rejected["template_id"] not in report.templates for report in reports)
    assert not list((shop_reports / "store").glob(".*"))


def test_a_decision_during_a_build_is_not_claimed_by_its_bank(shop_reports, curate, monkeypatch):
    curate("reject", find("is based in")["template_id"])
    before, publish = (shop_reports / "curation.toml").read_text(), building.publish_bank

    def decide_and_publish(*arguments):
        curate("reject", find("employees")["template_id"])
        return publish(*arguments)

    monkeypatch.setattr(building, "publish_bank", decide_and_publish)
    built()
    manifest = json.loads((shop_reports / "store" / "current" / "manifest.json").read_text())
    assert manifest["curation"] == before and find("employees")["reason"] is None


def test_only_approved_templates_and_a_new_condition(shop_reports, curate, caplog):
    keys = [find(words)["template_id"] for words in ("is based in", "employees")]
    curate("approve", *keys)
    curate("set", "--only-approved")
    (report,) = built()
    assert (report.templates, report.unsaid) == (keys, ["sales"])

    shops.add_settings(shop_reports, '[[reports.wording]]\nwords = "based"\nwhen = "staff > 5"')
    (report,) = built()
    assert keys[0] not in report.templates and "based" in report.text
    assert "now holds only where staff > 5" in caplog.text


def test_an_approved_held_back_template_keeps_its_conditions(shop_reports, curate):
    rows = shops.history()
    for number, row in enumerate(rows):
        row["profit"] = str(number * 7 + 1001 if number % 2 else -number * 7 - 1001)
        wording = "It made a profit of £{}." if number % 2 else "It made a loss of £{}."
        row["text"] += " " + wording.format(row["profit"].lstrip("-"))
    rows[0]["text"] = rows[0]["text"].replace("It made a loss of", "Burglars stole")
    shops.write_csv(shop_reports / "history.csv", rows)
    built()
    held = find("Burglars")
    assert held["reason"] and "held back" in curate("approve", held["template_id"])
    loss, gain = built(RECORD | {"profit": "-1001"}, RECORD | {"profit": "1001"})
    assert "Burglars stole £1001." in loss.text
    assert "Burglars" not in gain.text


def test_banned_words_and_length(shop_reports, curate):
    curate("add", "Sales: {sales}.")
    curate("add", "The number of items that went over the counter was {sales}.")
    curate("set", "--ban", "employ, based", "--prefer", "longer")
    longer = built()[0].text
    curate("set", "--prefer", "shorter")
    shorter = built()[0].text
    assert "over the counter" in longer and "Sales:" in shorter
    assert all("employs" not in text and "based" not in text for text in (longer, shorter))


def test_a_merged_concept_survives_another_corpus_and_seed(shop_reports, curate):
    keys = [find(words)["concept_id"] for words in ("{shop} sold", "employees")]
    curate("merge", *keys)
    curate("name", keys[0], "Size")
    shops.write_csv(shop_reports / "history.csv", shops.history(shops.MONTHS[2:]))
    (shop_reports / "phrasemill.toml").write_text(f"seed = 5\n{shops.REPORTS}")
    built()
    assert find("{shop} sold")["concept_id"] == find("employees")["concept_id"] == keys[0]
    assert find("is based in")["concept_id"] != keys[0]
    assert sql("SELECT name FROM concepts WHERE concept_id = $id", id=keys[0]) == [{"name": "Size"}]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["edit", "ID", "It sold {slaes}."], "no field 'slaes'. Did you mean 'sales'?"),
        (["edit", "ID", "--when", "staf > 3"], "Did you mean 'staff'?"),
        (["add", "{sales|comas}"], "Did you mean 'commas'?"),
        (["add", "{town|round:1}"], "the field's type is category"),
        (["add", "{shop} is open.", "--when", "town = Bath"], "quotation marks"),
        (["reject", "ID", "t0"], "no template 't0'"),
        (["merge", "c0", "c1"], "no concept 'c0'"),
        (["undo", "ID"], "no decision"),
        (["undo"], "nothing to undo"),
        (["approve"], "either template ids, or --records"),
        (["approve", "--records", "missing.csv"], "does not exist"),
        (["set", "--drop", "adverbs"], "'subordinate' or 'subjective'"),
    ],
)
def test_a_refused_change_saves_nothing(shop_reports, phrasemill, arguments, message):
    key = find("items")["template_id"]
    outcome = phrasemill("curate", *(key if word == "ID" else word for word in arguments))
    assert outcome.code == 2 and message in outcome.err
    assert not (shop_reports / "curation.toml").exists()


def test_doubtful_templates_are_pointed_out(shop_reports, curate):
    assert "no condition" in curate("add", "Sales rose to {sales}.")
    assert "Did you mean 'Leeds'?" in curate("add", "{shop} is north.", "--when", "town = 'Leds'")


def test_a_build_refuses_an_unknown_field_written_by_hand(shop_reports):
    (shop_reports / "curation.toml").write_text('[[add]]\ntext = "It is in {twon}."')
    with pytest.raises(InputError, match="Did you mean 'town'"):
        nlg_core.build()


def test_a_project_of_written_templates_alone(tmp_path, monkeypatch, phrasemill, curate):
    monkeypatch.chdir(tmp_path)
    assert phrasemill("init", ".").code == 0
    curate("add", "{shop} opened in {opened|date:MMMM yyyy}.")
    curate("add", "Sales beat the target, at {sales|commas}.", "--when", "sales > target")
    curate("add", "Sales were {sales|commas}.")
    curate("add", "{shop} thanks its customers.")
    curate("add", "It stocks {lines|each:{name} ({units})}.", "--section", "Stock")
    record = {"shop": "Elm", "opened": "2020-03-01", "sales": 1500, "target": 900}
    lines = [{"name": "tea", "units": 3}, {"name": "jam", "units": 2}]
    high, low, wrong = built(
        record | {"lines": lines}, record | {"sales": 5}, record | {"sales": "x"}
    )
    assert high.text == (
        "Elm opened in March 2020. Sales beat the target, at 1,500. Elm thanks its customers."
        "\n\nStock\n\nIt stocks tea (3) and jam (2)."
    )
    assert "Sales were 5." in low.text
    assert [report.status for report in (high, low, wrong)] == ["ok", "ok", "failed"]


def test_a_project_starts_from_another_banks_approved_templates(shop_reports, curate, monkeypatch):
    curate(
        "approve", *(find(words)["template_id"] for words in ("employees", "based", "{shop} sold"))
    )
    built()
    (preset := shop_reports.parent / "preset").mkdir()
    fields = "".join(f"[reports.fields.{name}]\n" for name in ("shop", "town", "staff"))
    (preset / "phrasemill.toml").write_text(f'kind = "reports"\n{fields}')
    monkeypatch.chdir(preset)
    notes = curate("import", shop_reports)
    assert "no field 'sales'" in notes and "Added 2 of 3" in notes
    (report,) = built({"shop": "Elm", "town": "Bath", "staff": 12})
    assert report.text.startswith("Elm is based in Bath") and "12 employees" in report.text


def test_a_sentence_bank_is_not_curated(shop_sentences, phrasemill):
    outcome = phrasemill("curate", "reject", "t0")
    assert outcome.code == 2 and "writes sentences" in outcome.err


def test_a_template_for_items_keeps_each_name_with_its_number(tmp_path, monkeypatch, curate):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "phrasemill.toml").write_text('kind = "reports"')
    curate("add", "{lines[#].name} is priced at {lines[#].price}.")
    (report,) = built({"lines": [{"name": "Tea", "price": 3}, {"name": "Jam", "price": 2}]})
    assert report.text == "Tea is priced at 3. Jam is priced at 2."


def test_approved_templates_are_not_chosen_for_their_number(tmp_path, monkeypatch, curate):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "phrasemill.toml").write_text('kind = "reports"')
    for text in ("{shop} is in {town}.", "It has {staff} staff.", "{shop}, {town}: {staff} staff."):
        curate("add", text)
    curate("set", "--prefer", "shorter")
    assert built()[0].text == "Elm Toys, Bath: 12 staff."
