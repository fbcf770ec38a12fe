"""The Outline view."""

import shops
from pages import go, press
from playwright.sync_api import expect

import nlg_core


def test_edit_backtest_and_save(shop_reports, visit):
    page, file = visit(shop_reports, "outline?records=records.csv"), shop_reports / "outline.txt"
    box, first = page.get_by_role("textbox", name="Outline"), shops.records()[0]
    expect(page.locator(".prose").first).to_contain_text(first["sales"])
    assert "{sales" in box.input_value() and not file.exists()

    box.fill("{shop} is in {town}.\nIt sold {sale} items.")
    expect(page.get_by_role("alert")).to_contain_text("line 2, column 10")
    expect(page.locator(".prose")).to_have_count(0)
    press(page, "Save")
    expect(page.locator("#notes")).to_contain_text("Did you mean 'sales'?")
    assert not file.exists()

    box.fill("{shop} is in {town}.\nIt sold {staff} items.")
    page.reload()
    press(page, "Backtest")
    expect(page.locator(".verdict h2")).to_have_text("Not fit to run unattended")
    expect(page.locator(".row").nth(1)).to_contain_text("something else in place of {staff}")
    box.fill(text := "{shop} is in {town}.\nIt sold {sales} items.")
    expect(page.locator(".verdict h2")).to_have_text("Fit to run unattended")
    press(page, "Save")
    expect(page.get_by_text("Saved. Report runs follow it.")).to_be_visible()
    assert file.read_text() == text

    page.evaluate("location.hash = 'reports?records=records.csv'")
    with nlg_core.Mill() as mill:
        sent = [report.text for report in mill.reports("records.csv")]
    assert sent[0] == f"{first['shop']} is in {first['town']}. It sold {first['sales']} items."
    expect(page.locator(".sent .prose")).to_have_text(sent)

    go(page, "Outline")
    box.fill("Mine: {town}.")
    file.write_text("Theirs: {town}.")
    press(page, "Save")
    expect(page.locator("#notes")).to_contain_text("changed elsewhere")
    expect(box).to_have_value("Mine: {town}.")
    assert file.read_text() == "Theirs: {town}."
