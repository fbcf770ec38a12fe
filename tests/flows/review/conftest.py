"""Review servers on loopback, and a real Chromium."""

import os
import re
import shutil
import threading
from contextlib import ExitStack, closing

import pytest
from playwright.sync_api import expect, sync_playwright

from nlg_flows.review.server import review_server

PATIENCE = 120_000  # milliseconds: a build, or the first search, may stand behind a click
REFUSED = re.compile("status of 400|ERR_CONNECTION")  # the page explains these itself


class Servers:
    """Starts a server for a project, and gives its address."""

    def __init__(self):
        self._stack = ExitStack()

    def __call__(self, folder, port=0):
        server = self._stack.enter_context(review_server(folder, port))
        threading.Thread(target=server.serve_forever).start()
        self._stack.callback(server.shutdown)
        return server.url

    def close(self):
        self._stack.close()


@pytest.fixture
def serve():
    with closing(Servers()) as servers:
        yield servers


# Not for the session: Playwright keeps an event loop running, which Prefect's tests would meet.
@pytest.fixture(scope="module")
def browser():
    if not (path := shutil.which("chromium") or shutil.which("chromium-browser")):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Chromium is not installed.")
    with sync_playwright() as playwright:
        expect.set_options(timeout=PATIENCE)
        sandbox = os.geteuid() != 0  # Chromium has none for root
        yield playwright.chromium.launch(executable_path=path, chromium_sandbox=sandbox)


@pytest.fixture
def visit(browser, serve):
    """Opens a project's page. A script error, or a request to another address, fails the test."""
    pages, faults = [], []

    def start(folder, view=""):
        url = serve(folder)
        pages.append(page := browser.new_page())
        page.set_default_timeout(PATIENCE)
        page.on("pageerror", faults.append)
        page.on("console", lambda m: REFUSED.search(m.text) or faults.append(m.text))
        page.on("request", lambda request: request.url.startswith(url) or faults.append(request))
        page.goto(f"{url}#{view}")
        return page

    yield start
    for page in pages:
        page.close()
    assert faults == []
