"""The page shows what a run would do, and loses neither typed text nor the reader's place."""

import re

import shops
from pages import build, go, press, row, saved, write
from playwright.sync_api import expect

import nlg_core
from benchmarks.review import inflate
from nlg_core.settings.project import Project


def test_under_only_approved_it_shows_what_a_run_writes(shop_reports, visit, phrasemill):
    with nlg_core.Mill() as mill:
        first = next(mill.reports("records.csv")).templates[0]
    for command in (("curate", "approve", first), ("curate", "set", "--only-approved")):
        assert phrasemill(*command).code == 0
    nlg_core.build()
    rows = phrasemill("report", "records.csv").rows
    assert {found["status"] for found in rows} == {"partial"}
    page = visit(shop_reports, "reports?records=records.csv")
    expect(page.locator(".sent .prose")).to_have_text([found["text"] for found in rows])
    expect(page.locator(".report .heading .badge")).to_have_text(["partial"] * len(rows))
    expect(page.get_by_text(f"in {len(rows)} reports: {len(rows)} partial")).to_be_visible()
    expect(page.locator(".fuller .prose").first).to_contain_text(shops.records()[0]["sales"])

    go(page, "Health")
    expect(page.locator(".bars")).to_contain_text(re.compile(r"sales0 of"))
    counts = re.findall(r"(\d+) of (\d+)", page.locator(".bars").inner_text())
    said, wanted = (sum(map(int, column)) for column in zip(*counts, strict=True))
    expect(page.locator(".tile", has_text="coverage").locator("b")).to_have_text(
        str(100 * said // wanted)
    )

    (shop_reports / "broken.jsonl").write_text("[1, 2")
    page.reload()
    go(page, "Reports")
    expect(page.get_by_role("button", name="Approve all")).to_be_visible()
    page.get_by_label("Records").select_option("broken.jsonl")
    expect(page.get_by_role("button", name="Try again")).to_be_visible()
    expect(page.locator("main button", has_text=re.compile("Approve|Their"))).to_have_count(0)


def test_a_record_that_cannot_be_read_fails_and_its_form_stays(tmp_path, visit):
    (tmp_path / "phrasemill.toml").write_text('kind = "reports"')
    (tmp_path / "curation.toml").write_text('[[add]]\ntext = "It opened on {day|date:d MMMM}."')
    nlg_core.build(tmp_path)
    page = visit(tmp_path, "try")
    page.get_by_label("day", exact=True).fill("2022-05-11")
    expect(page.locator(".prose")).to_have_text("It opened on 11 May.")
    page.get_by_label("day", exact=True).fill("11/05/2022")
    for _ in range(2):
        expect(page.locator("h2 .badge")).to_have_text("failed")
        expect(page.locator(".prose")).to_have_count(0)
        expect(page.get_by_label("day", exact=True)).to_have_attribute("aria-invalid", "true")
        page.reload()


def test_undo_of_a_built_name_or_merge_shows_at_once(shop_reports, visit):
    page = visit(shop_reports)
    concepts = page.locator(".concepts button")
    expect(concepts.first).to_contain_text("All")
    learned = concepts.all_text_contents()
    concepts.filter(has_text="staff").first.click()
    press(page, "Merge")
    page.get_by_role("radio").first.check()
    press(page, "Save")
    press(page, "Name")
    page.get_by_label("Name", exact=True).fill("People")
    press(page, "Save")
    build(page)
    expect(concepts.filter(has_text="People")).to_have_count(1)
    press(page.locator("section .heading"), "Undo")
    expect(concepts.filter(has_text="People")).to_have_count(0)
    expect(concepts).to_have_count(len(learned) - 1)
    press(page.locator("section .heading"), "Undo")
    expect(concepts).to_have_text(learned)


def test_typed_text_outlasts_an_approval_and_escape(shop_reports, visit):
    first, second = visit(shop_reports), visit(shop_reports)
    press(row(second, "employees"), "Edit")
    second.get_by_label("Text").fill("Its team is")
    press(row(first, "employees"), "Approve")
    expect(first.locator("#pending")).to_contain_text("1 change")
    questions = []
    second.on("dialog", lambda question: (questions.append(question.message), question.dismiss()))
    for _ in range(2):
        second.keyboard.press("Escape")
    expect(second.get_by_label("Text")).to_have_value("Its team is")
    assert questions == ["Discard what you have typed?"] * 2
    write(second, "Its team is {staff} strong.")
    assert [edit.text for edit in saved(shop_reports).edit] == ["Its team is {staff} strong."]


def test_a_search_covers_every_concept_and_finds_one_by_its_id(shop_reports, visit):
    page = visit(shop_reports)
    page.locator(".concepts button", has_text="staff").first.click()
    page.get_by_role("searchbox").fill("based")
    expect(row(page, "is based in")).to_be_visible()
    with nlg_core.Mill() as mill:
        (concept, *_) = mill.sql("FROM concepts WHERE name LIKE '%sales%'")
    page.get_by_role("searchbox").fill(concept["concept_id"])
    expect(row(page, "sold")).to_be_visible()
    expect(page.locator(".row")).to_have_count(concept["templates"])


def test_back_and_a_new_bank_keep_the_place_in_a_list(shop_reports, visit):
    inflate(Project.load())
    page = visit(shop_reports, "templates")
    press(page, "Show more")
    expect(page.locator(".row")).to_have_count(100)
    page.locator(".row").nth(80).scroll_into_view_if_needed()
    page.locator(".row .wording").nth(80).click()
    page.evaluate("location.hash = 'try'")
    expect(page.locator(".record")).to_be_visible()
    page.go_back()
    expect(page.locator(".row").nth(80)).to_be_in_viewport()
    store = Project.load().store
    large = store.linked()
    (store.banks / large).rename(store.banks / "renamed")
    store.link("renamed")
    expect(page.locator("#bank")).to_contain_text("renamed")
    expect(page.locator(".row").nth(80)).to_be_in_viewport()
