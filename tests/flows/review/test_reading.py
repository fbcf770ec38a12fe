"""Reading the reports of waiting records, and trying one record."""

import json

import shops
from pages import build, go, press, saved
from playwright.sync_api import expect

import nlg_core

RECORD = {"shop": "Elm Toys", "town": "Ely", "sales": "432", "staff": "17"}


def reports(source):
    with nlg_core.Mill() as mill:
        return list(mill.reports(source))


def fill_in(page, record):
    for name, value in record.items():
        page.get_by_label(name, exact=True).fill(value)


def test_from_waiting_records_to_what_is_sent_under_only_approved(shop_reports, visit):
    page = visit(shop_reports, "reports")
    page.get_by_label("Records").select_option("records.csv")
    written = reports("records.csv")
    used = {key for report in written for key in report.templates}
    expect(page.locator(".prose")).to_have_text([report.text for report in written])
    press(page, "Editorial rules")
    press(page, "What would that lose?")
    expect(page.locator(".loss")).to_contain_text("Of 20 reports, 20 would fail.")
    page.get_by_label("Use only approved").check()
    press(page, "Save")

    page.locator(".prose .value", has_text=shops.records()[0]["sales"]).first.click()
    press(page.locator(".origin").first, "Approve")
    press(page, f"Approve all {len(used) - 1}")
    expect(page.locator(".prose .new")).to_have_count(0)
    assert {entry.template_id for entry in saved(shop_reports).approve} == used
    build(page)
    expect(page.locator("h2", has_text="all reviewed")).not_to_contain_text("so far")
    sent = reports("records.csv")
    expect(page.locator(".prose")).to_have_text([report.text for report in sent])
    assert {report.status for report in sent} == {"ok"}
    go(page, "Templates")
    page.get_by_role("button", name="Unreviewed").click()
    expect(page.locator(".row").first).to_contain_text("only approved templates are used")


def test_a_sent_file_shows_an_edit_before_any_build(shop_reports, visit, tmp_path):
    version = (shop_reports / "store" / "current").readlink()
    page = visit(shop_reports, "reports")
    page.locator("[type=file]").set_input_files(shops.write_csv(tmp_path / "new.csv", [RECORD]))
    page.locator(".prose .value", has_text="432").click()
    press(page.locator(".origin"), "Edit")
    page.get_by_label("Text").fill("{shop} shifted {sales} units.")
    expect(page.locator(".preview")).to_contain_text("Elm Toys shifted 432 units.")
    press(page, "Save")
    expect(page.locator(".prose")).to_contain_text("shifted 432 units")
    go(page, "Try it")
    expect(page.locator(".prose")).to_contain_text("shifted")
    assert (shop_reports / "store" / "current").readlink() == version


def test_back_and_a_reload_keep_the_record_and_the_search(shop_reports, visit):
    page = visit(shop_reports, "try")
    fill_in(page, RECORD | {"town": "Ely & Co? #1"})
    expect(page.locator(".prose")).to_contain_text("17")
    page.locator(".origin a").click()
    page.get_by_role("searchbox").fill("sold")
    page.get_by_role("button", name="Unreviewed").click()
    go(page, "Health")
    page.go_back()
    page.reload()
    expect(page.get_by_role("searchbox")).to_have_value("sold")
    expect(page.locator(".heading h2")).to_have_text("Unreviewed")
    page.go_back()
    expect(page.get_by_label("sales", exact=True)).to_have_value("432")
    expect(page.locator(".prose")).to_contain_text("Ely & Co? #1")


def test_the_keyboard_reaches_each_template_and_the_panel_covers_nothing(shop_reports, visit):
    page = visit(shop_reports, "try")
    page.set_viewport_size({"width": 700, "height": 400})
    fill_in(page, RECORD)
    (report,) = reports([RECORD])
    expect(page.locator(".prose")).to_have_text(report.text)
    page.locator(".record input").last.focus()
    links = {}
    for _ in range(len(page.locator(".prose [tabindex='0']").all())):
        page.keyboard.press("Tab")
        expect(page.locator(".prose :focus")).to_have_css("outline-style", "solid")
        for key in ("Enter", "Tab"):
            page.keyboard.press(key)
        links[page.locator("a:focus").inner_text()] = None
        page.keyboard.press("Escape")
    assert list(links) == report.templates
    page.locator(".prose").evaluate("text => text.scrollIntoView({block: 'end'})")
    text, panel = (page.locator(part).bounding_box() for part in (".prose", ".origin"))
    assert panel["y"] >= text["y"] + text["height"]


def test_faults_mark_their_field_and_lists_can_be_edited(tmp_path, monkeypatch, visit):
    monkeypatch.chdir(tmp_path)
    fields = "".join(
        f'[reports.fields.{name}]\ntype = "{kind}"\n'
        for name, kind in (("now", "number"), ("then", "number"), ("tags", "list"))
    )
    (tmp_path / "phrasemill.toml").write_text(f'kind = "reports"\n{fields}[reports.fields.lines]')
    texts = ["Sales went from {then|commas} to {now|commas}.", "It sells {tags}."]
    texts += ["It stocks {lines|each:{name} ({units})}."]
    (tmp_path / "curation.toml").write_text("".join(f'[[add]]\ntext = "{t}"\n' for t in texts))
    nlg_core.build()
    page = visit(tmp_path, "try")
    lines = json.dumps([{"name": "tea", "units": 3}, {"name": "jam", "units": 2}])
    fill_in(page, {"then": "5", "tags": "pens, blue\ninks", "lines": lines})
    text = "It sells pens, blue and inks. It stocks tea (3) and jam (2)."
    expect(page.locator(".prose")).to_have_text(text)
    expect(page.locator(".field:has([aria-invalid=true])")).to_have_text("now")
    expect(page.locator("#fault-now")).to_have_text(
        "then is not said: now is empty, which rules out its closest wording"
    )
    page.reload()
    expect(page.locator(".prose")).to_have_text(text)
    fill_in(page, {"lines": "tea"})
    expect(page.locator("#fault-lines")).to_contain_text("must be a list of rows")


def test_a_warning_is_not_shown_as_plain_ok(shop_reports, visit):
    page = visit(shop_reports, "try")
    expect(page.locator("h2 .badge.good")).to_have_text("ok")
    fill_in(page, {"staff": "400"})
    expect(page.locator("h2 .badge.doubt")).to_have_text("ok, with a warning")
    expect(page.locator("#fault-staff")).to_contain_text("far outside")
