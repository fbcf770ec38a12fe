"""Decisions on the page: undoing them, building them, and making them beside someone else."""

import re

import shops
from pages import build, go, press, row, saved, write
from playwright.sync_api import expect

import nlg_core
from nlg_core.settings.project import Project


def test_saved_changes_show_at_once_and_undo_goes_back_one_step(shop_reports, visit):
    page = visit(shop_reports)
    press(page, "Add template")
    page.get_by_label("Text").fill("Find it in ")
    press(page.get_by_role("dialog"), "town")
    expect(page.locator(".preview blockquote").first).to_have_text(
        re.compile(f"^Find it in ({'|'.join(shops.TOWNS)})$")
    )
    page.get_by_role("dialog").get_by_label("Conditions").fill("staff > 1000")
    expect(page.locator(".preview")).to_contain_text("can be said of 0 of")
    page.get_by_role("dialog").get_by_label("Conditions").fill("")
    write(page, "Find it in {town}.")
    expect(row(page, "Find it")).to_contain_text("not built yet")
    expect(page.locator(".tabs")).to_contain_text("Approved1")
    page.locator(".concepts button", has_text="employ").first.click()
    press(page, "Merge")
    page.get_by_role("dialog").locator("label", has_text="sold").first.click()
    press(page, "Save")
    expect(row(page, "sold")).to_be_visible()
    press(page, "Name")
    page.get_by_label("Name", exact=True).fill("Size")
    press(page, "Save")
    expect(page.locator(".heading h2")).to_have_text("Size")
    build(page)

    for step, entries in (("Named", 1), ("Merged", 0)):
        assert saved(shop_reports).concept
        press(page.locator(".heading"), "Undo")
        expect(page.locator("#notes")).to_contain_text(f"Undone: {step}")
        assert [concept.name for concept in saved(shop_reports).concept] == [""] * entries
    page.locator(".concepts button", has_text="All").first.click()
    press(row(page, "Find it"), "Edit")
    write(page, "Look for it in {town}.")
    expect(page.locator(".wording", has_text="Find it")).to_have_count(0)
    press(row(page, "Look for it"), "Reject")
    expect(row(page, "Look for it")).to_contain_text("a person rejected it")
    press(row(page, "Look for it"), "Undo")
    expect(row(page, "Look for it")).not_to_contain_text("rejected")
    press(row(page, "Look for it"), "Undo")
    expect(row(page, "Find it")).to_be_visible()
    assert [entry.text for entry in saved(shop_reports).add] == ["Find it in {town}."]
    press(page, "History")
    press(page.get_by_role("dialog"), "Undo")
    expect(page.get_by_role("dialog")).to_contain_text("No decision")
    assert saved(shop_reports).add == []


def test_the_unreviewed_are_approved_in_bulk_and_rows_stay_put(shop_reports, visit):
    page = visit(shop_reports, "templates?show=unreviewed")
    expect(row(page, "is based in")).to_be_visible()
    before = page.locator(".row .wording").all_inner_texts()
    row(page, "is based in").get_by_role("button", name="Reject").dblclick(delay=150)
    press(page, f"Approve the {len(before) - 1} listed")
    expect(page.locator(".tabs")).to_contain_text("Unreviewed0")
    assert page.locator(".row .wording").all_inner_texts() == before
    curation = saved(shop_reports)
    assert (len(curation.reject), len(curation.approve)) == (1, len(before) - 1)
    page.get_by_text("2 changes").click()
    press(page.locator("#pending li", has_text="Approved"), "Undo")
    expect(page.locator(".tabs")).to_contain_text(f"Unreviewed{len(before) - 1}")


def test_a_failing_build_says_why_and_loses_nothing(shop_reports, visit):
    page = visit(shop_reports)
    press(row(page, "is based in"), "Reject")
    (shop_reports / "history.csv").rename(shop_reports / "moved.csv")
    bank = page.locator("#bank").inner_text()
    press(page, "Build now")
    expect(page.locator("#pending")).to_contain_text("history.csv does not exist")
    go(page, "Try it")
    expect(page.locator(".notice")).to_contain_text("history.csv does not exist")
    expect(page.locator(".prose")).to_contain_text("items")
    page.reload()
    expect(page.locator("#pending")).to_contain_text("The build failed")
    expect(page.locator("#pending")).to_contain_text("1 change saved")
    expect(page.get_by_role("button", name="Build now")).to_be_enabled()
    expect(page.locator("#bank")).to_have_text(bank)


def test_a_build_outlasts_a_reload_and_a_decision(shop_reports, visit):
    page = visit(shop_reports)
    press(row(page, "is based in"), "Approve")
    press(page, "Editorial rules")
    page.get_by_label("Banned words").fill("based")
    press(page, "Save")
    expect(row(page, "is based in")).to_contain_text('"based" is banned')
    with Project.load().store.lock():  # holds the build until the page has been reloaded
        press(page, "Build now")
        expect(page.get_by_role("button", name="Building…")).to_be_disabled()
        page.reload()
        expect(page.get_by_role("button", name="Building…")).to_be_disabled()
    cache = shop_reports / "store" / "cache"
    stages = set(cache.rglob("warnings.json"))
    while set(cache.rglob("warnings.json")) == stages:  # until it has applied the curation
        page.wait_for_timeout(20)
    press(row(page, "employees"), "Reject")
    expect(page.locator("#built")).to_contain_text("is approved, but not used")
    page.reload()
    expect(page.locator("#built")).to_contain_text("is approved, but not used")
    with nlg_core.Mill() as mill:
        assert mill.sql("FROM templates WHERE contains(text, 'employees') AND reason IS NULL")
    expect(page.locator("#pending")).to_contain_text("1 change saved")


def test_two_editors_see_each_other_and_overwrite_nothing(shop_reports, visit):
    first, second = visit(shop_reports), visit(shop_reports)
    press(row(first, "employees"), "Edit")
    press(row(second, "employees"), "Edit")
    write(first, "Its team is {staff} strong.")
    second.get_by_label("Text").fill("Staff: {staff}.")
    press(second, "Save")
    expect(second.get_by_role("alert")).to_contain_text("has been edited elsewhere")
    press(second, "Cancel")
    expect(row(second, "Its team")).to_be_visible()

    press(first, "Editorial rules")
    press(second, "Editorial rules")
    first.get_by_label("Prefer").select_option("shorter")
    second.get_by_label("Banned words").fill("based")
    press(first, "Save")
    expect(second.locator("#pending")).to_contain_text("2 changes")
    press(second, "Save")
    expect(first.locator("#pending")).to_contain_text("3 changes")
    curation = saved(shop_reports)
    assert [edit.text for edit in curation.edit] == ["Its team is {staff} strong."]
    assert (curation.settings.prefer, curation.settings.ban) == ("shorter", ["based"])
