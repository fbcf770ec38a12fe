"""What an editor does on the review page, and what its tests look for."""

from playwright.sync_api import expect

import nlg_core
from nlg_core.reports.curation.model import read_curation


def press(scope, name):
    scope.get_by_role("button", name=name, exact=True).click()


def go(page, view):
    page.get_by_role("link", name=view, exact=True).click()


def row(page, words):
    """The first template whose own wording has some words."""
    return page.locator(".row", has=page.locator(".wording", has_text=words)).first


def write(page, text):
    """Fill in the open template dialog, and save it."""
    page.get_by_label("Text").fill(text)
    press(page, "Save")
    expect(page.get_by_role("dialog")).to_have_count(0)


def build(page):
    press(page, "Build now")
    expect(page.locator("#built")).to_contain_text("Published bank")
    with nlg_core.Mill() as mill:
        expect(page.locator("#bank")).to_contain_text(mill.version)


def saved(folder):
    return read_curation(folder / "curation.toml")
