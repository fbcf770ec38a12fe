"""The preference test in the browser."""

import json
from urllib.parse import urlsplit

from pages import press
from playwright.sync_api import expect


def votes(folder):
    return list(map(json.loads, (folder / "preferences.jsonl").read_text().splitlines()))


def test_a_vote_is_stored_once_for_the_text_that_was_chosen(shop_reports, visit):
    page = visit(shop_reports, "preference")
    chosen = page.locator(".candidate .prose").nth(1).inner_text()
    page.get_by_role("button", name="Prefer B").click()
    expect(page.locator("summary", has_text="Results")).to_contain_text("1 vote,")
    page.get_by_role("button", name="Prefer B").hover()
    page.mouse.down(click_count=2)  # the second half of a double click, on the next pair
    page.mouse.up(click_count=2)
    press(page, "Skip")
    expect(page.locator(".candidate")).to_have_count(2)
    (vote,) = votes(shop_reports)
    assert dict(zip(vote["systems"], vote["texts"], strict=True))[vote["winner"]] == chosen

    many = [vote | {"winner": "ranked", "loser": "random"}] * 12
    many += [vote | {"winner": "ranked", "loser": "original"}] * 4
    (shop_reports / "preferences.jsonl").write_text("".join(json.dumps(v) + "\n" for v in many))
    page.reload()
    page.get_by_text("16 votes, shared among 3 comparisons").click()
    expect(page.get_by_text("χ² = 12.00, p < 0.001: ranked is preferred.")).to_be_visible()
    expect(page.get_by_text("has 4 of the 10 votes")).to_be_visible()


def test_voting_goes_on_after_the_server_restarts(shop_reports, visit, serve):
    page = visit(shop_reports, "preference")
    expect(page.locator(".candidate")).to_have_count(2)
    serve.close()
    press(page, "Prefer A")
    expect(page.locator("#notes")).to_contain_text("doesn't answer")
    press(page, "Skip")
    expect(page.get_by_role("button", name="Try again")).to_be_visible()
    serve(shop_reports, urlsplit(page.url).port)
    press(page, "Try again")
    press(page, "Prefer A")
    expect(page.locator("summary", has_text="Results")).to_contain_text("1 vote,")
