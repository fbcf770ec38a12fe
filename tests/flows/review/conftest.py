"""Review servers on loopback, and a real Chromium."""

import os
import shutil
import threading
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect, sync_playwright

from nlg_flows.review.server import review_server

PATIENCE = 120_000  # milliseconds: a build, or the first search, may stand behind a click


@pytest.fixture
def serve():
    """Starts a server for a project, and gives its address."""
    with ExitStack() as stack:

        def start(folder):
            server = stack.enter_context(review_server(folder, 0))
            threading.Thread(target=server.serve_forever, args=(0.05,)).start()
            stack.callback(server.shutdown)
            return server.url

        yield start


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
    page, faults = browser.new_page(), []
    page.set_default_timeout(PATIENCE)
    page.on("pageerror", faults.append)
    page.on("console", lambda m: "status of 400" in m.text or faults.append(m.text))

    def start(folder, view=""):
        url = serve(folder)
        page.on("request", lambda request: request.url.startswith(url) or faults.append(request))
        page.goto(f"{url}#{view}")
        return page

    yield start
    page.close()
    assert faults == []
