"""Checking a pasted draft, in Chromium."""

from playwright.sync_api import expect


def test_a_draft_is_checked_as_it_is_typed(shop_reports, visit):
    page = visit(shop_reports, "verify")
    status, draft = page.locator("h2 .badge"), page.get_by_label("Draft")
    expect(status).to_have_text("ok")  # a held-out text, with its record
    page.get_by_label("staff").fill("142")
    draft.fill(f"🙂 <made-up>. {draft.input_value()}")
    expect(status).to_have_text("wrong")
    assert page.locator("mark.bad").inner_text().isdigit()
    expect(page.locator(".findings li").last).to_have_text("contradicted staff, expected 142")
    expect(page.locator(".prose")).to_contain_text("🙂 <made-up")
    page.get_by_label("staff").fill("many")
    expect(page.locator("p.reason")).to_contain_text("staff must be a number")
