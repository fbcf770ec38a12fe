"""The page as a person uses it, in Chromium."""

import re

import shops
from pages import go, press, row
from playwright.sync_api import expect

import nlg_core
from benchmarks.review import inflate
from nlg_core.reports.curation.model import read_curation
from nlg_core.settings.project import Project

MARKUP = "<made-up id=made>bold</made-up> & so"


def usable():
    """The texts of the current bank's usable templates by their ids, the commonest first."""
    with nlg_core.Mill() as mill:
        rows = mill.sql("FROM templates WHERE reason IS NULL ORDER BY frequency DESC, template_id")
    return {row["template_id"]: row["text"] for row in rows}


def test_search_and_sources(shop_reports, visit):
    page = visit(shop_reports)
    page.get_by_role("searchbox").fill("BASED town")
    based = [key for key, text in usable().items() if "based" in text and "town" in text]
    expect(page.locator(".row .meta > code")).to_have_text(based)
    expect(page.locator(".row").first.locator(".slot")).to_have_text(["shop", "town"])
    page.locator(".row .link").first.click()
    sentence = page.locator("blockquote").first.inner_text().splitlines()[0]
    assert any(sentence in note["text"] for note in shops.history())
    uses = sum(" is based in " in note["text"] for note in shops.history())
    page.get_by_role("button", name="More sources").click()
    expect(page.locator("blockquote")).to_have_count(58)
    page.get_by_role("button", name="More sources").click()
    expect(page.locator("blockquote")).to_have_count(uses)
    page.get_by_role("searchbox").fill("%")
    expect(page.get_by_text("No template matches.")).to_be_visible()


def test_curate_build_and_see_what_changed(shop_reports, visit):
    page, before = visit(shop_reports), usable().keys()
    press(row(page, "is based in"), "Reject")
    press(row(page, "is a shop in"), "Approve")
    press(row(page, "employees"), "Edit")
    page.get_by_label("Text").fill("Its team is {staf} strong.")
    press(page, "Save")
    expect(page.get_by_role("alert")).to_contain_text("Did you mean 'staff'?")
    page.get_by_label("Text").fill("Its team is {staff} strong.")
    page.get_by_role("dialog").get_by_label("Conditions").fill("staff > 1")
    press(page, "Save")
    press(page, "Editorial rules")
    page.get_by_label("Banned words").fill("employs")
    press(page, "Save")
    expect(page.locator("#pending")).to_contain_text("4 changes")

    press(page, "Build now")
    expect(page.locator("#pending")).to_be_hidden()
    page.reload()
    expect(row(page, "Its team").locator(".condition")).to_have_text("staff > 1")
    page.get_by_role("button", name="Held back").click()
    expect(row(page, "is based in")).to_contain_text("a person rejected it")
    expect(row(page, "employs")).to_contain_text('"employs" is banned')
    go(page, "Health")
    removed = len(before - usable().keys())
    expect(page.get_by_text(f"1 template added, {removed} removed")).to_be_visible()
    expect(page.locator("circle.series-2")).to_have_count(2)
    expect(page.locator(".bars")).to_contain_text(re.compile(r"staff(\d+) of \1"))
    expect(page.locator(".heatmap")).to_contain_text("sales")
    expect(page.locator(".heatmap")).to_contain_text("sold … items")


def test_add_name_merge_and_undo(shop_reports, visit):
    page = visit(shop_reports)
    press(page, "Add template")
    page.get_by_label("Text").fill("Find it in {town}.")
    press(page, "Save")
    page.locator(".concepts button", has_text="staff").first.click()
    press(page, "Name")
    page.get_by_label("Name", exact=True).fill("People")
    press(page, "Save")
    go(page, "Suggested merges")
    press(page.locator(".row", has_text="The shop sold").first, "Merge")
    page.get_by_text("3 changes").click()
    press(page.locator("#pending li", has_text="Find it"), "Undo")
    expect(page.locator("#pending")).to_contain_text("2 changes")
    curation = read_curation(shop_reports / "curation.toml")
    assert (curation.add, curation.concept[0].name) == ([], "People")
    assert ["{sales" in text for text in curation.concept[1].templates] == [True, True]


def test_try_a_record(shop_reports, visit):
    page = visit(shop_reports, "try")
    record = {"shop": "Elm Toys", "town": "Ely", "sales": "432", "staff": "17"}
    for name, value in record.items():
        page.get_by_label(name, exact=True).fill(value)
    with nlg_core.Mill() as mill:
        expect(page.locator(".prose")).to_have_text(mill.report(record).text)
    page.locator(".prose .value", has_text="432").click()
    expect(page.locator(".origin")).to_contain_text("“432” is sales")
    expect(page.locator(".origin blockquote").first).to_contain_text("items")
    other = page.locator(".alternative").first.inner_text()
    page.locator(".alternative").first.click()
    expect(page.locator(".prose")).to_have_text(other)
    page.get_by_label("sales", exact=True).fill("many")
    expect(page.locator(".reason")).to_contain_text("sales must be a number")


def test_corpus_text_stays_text(shop_reports, visit):
    notes = shops.history()
    for note in notes:
        note["text"] = note["text"].replace(note["town"], f"{note['town']} {MARKUP}")
        note["town"] += f" {MARKUP}"
    notes[0]["text"] += f" Staff said {MARKUP} today."
    shops.write_csv(shop_reports / "history.csv", notes)
    nlg_core.build()
    page = visit(shop_reports, "templates?search=based")
    page.locator(".row .link").first.click()
    expect(page.locator("blockquote").first).to_contain_text(MARKUP)
    assert page.locator("#made").count() == 0
    for view in ("templates?show=held", "try", "preference"):
        page.evaluate("view => { location.hash = view }", view)
        expect(page.locator(".prose" if "?" not in view else ".rows").first).to_contain_text(
            "<made-up"
        )
        assert page.locator("#made").count() == 0


def test_a_hundred_thousand_templates_arrive_a_page_at_a_time(shop_reports, visit):
    inflate(Project.load())
    page = visit(shop_reports)
    expect(page.locator(".heading")).to_contain_text("100,000 templates")
    press(page, "Show more")
    expect(page.locator(".row")).to_have_count(100)
    assert page.locator("*").count() < 5000
    page.get_by_role("searchbox").fill("copy 99999")
    expect(page.locator(".row code")).to_have_text(["t99999"])
    go(page, "Suggested merges")
    expect(page.locator(".row")).to_have_count(20)
    go(page, "Health")
    expect(page.get_by_text("100,000 templates added")).to_be_visible()
