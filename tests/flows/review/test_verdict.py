"""The bank's verdict at the top of the Health view."""

import json

from pages import press
from playwright.sync_api import expect

REMEDY = '[reports.derived]\nbusy = "sales > 500 AND staff < 20"'
GAP = {"kind": "figure", "example": "It sold <b>9</b> a head.", "reason": "Nothing explains it."}


def give_verdict(folder, verdict):
    path = folder / "store" / "current" / "manifest.json"
    manifest = {k: v for k, v in json.loads(path.read_text()).items() if k != "verdict"}
    path.unlink()
    path.write_text(json.dumps(manifest | ({"verdict": verdict} if verdict else {})))


def test_an_unfit_bank_opens_with_what_is_missing(shop_reports, visit):
    missing = [GAP | {"what": f"gap {n}", "texts": 1200 - n, "remedy": ""} for n in range(7)]
    missing[0]["remedy"] = REMEDY
    summary = ["It can say 40% of what the writers said.", "First explain the figure."]
    give_verdict(shop_reports, {"fit": False, "summary": summary, "missing": missing})
    page = visit(shop_reports, "health")
    card = page.locator("main .card").first
    expect(card.locator("h2")).to_have_text("Not fit to run unattended")
    expect(card.locator(".padded p")).to_have_text(summary)
    for words in ("figure", "gap 0", "1,200 texts", GAP["example"], GAP["reason"]):
        expect(card.locator(".row").first).to_contain_text(words)
    expect(card.get_by_text("gap 6")).to_be_hidden()
    card.get_by_text("2 more").click()
    expect(card.get_by_text("gap 6")).to_be_visible()
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    press(card, "Copy")
    expect(page.locator("#notes")).to_contain_text("Copied")
    assert page.evaluate("navigator.clipboard.readText()") == REMEDY


def test_a_fit_bank_says_so(shop_reports, visit):
    give_verdict(shop_reports, {"fit": True, "summary": ["Nothing was false."], "missing": []})
    card = visit(shop_reports, "health").locator("main .card").first
    expect(card.locator("h2, h3, p")).to_have_text(["Fit to run unattended", "Nothing was false."])


def test_a_bank_without_a_verdict_claims_nothing(shop_reports, visit):
    give_verdict(shop_reports, None)
    page = visit(shop_reports, "health")
    expect(page.locator("main .card").first).to_contain_text("usable templates")
    expect(page.get_by_text("run unattended")).to_have_count(0)
