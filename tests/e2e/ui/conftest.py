"""A real Chromium, and a record of all that it receives."""

import os
import shutil
import sys
from contextlib import ExitStack

import httpx
import pytest
from playwright.sync_api import expect, sync_playwright

from jasocial_infra.ports import free_port
from jasocial_infra.process import Process

FLAGS = [
    "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
    "--disable-component-update", "--disable-sync",
]  # fmt: skip
# A cold page on two busy cores.
PATIENCE_MS = 120_000
expect.set_options(timeout=PATIENCE_MS)


# Not for the session: while Playwright runs, its event loop keeps async tests from starting theirs.
@pytest.fixture(scope="module")
def chromium():
    path = (
        shutil.which("chromium")
        or shutil.which("chromium-browser")
        or shutil.which("google-chrome")
    )
    if not path:
        stop = pytest.fail if os.environ.get("JASOCIAL_REQUIRE_STACK") == "1" else pytest.skip
        stop("needs Chromium on PATH")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=FLAGS)
        yield browser
        browser.close()


class Visitor:
    def __init__(self, page):
        self.page = page
        self.addresses, self.errors, self._received, self._requests = [], [], [], []
        page.set_default_timeout(PATIENCE_MS)
        page.on("request", lambda request: self.addresses.append(request.url))
        page.on("requestfinished", lambda request: self._requests.append(request))
        page.on("pageerror", lambda error: self.errors.append(error))
        page.on(
            "websocket", lambda socket: socket.on("framereceived", lambda frame: self._keep(frame))
        )

    def _keep(self, data):
        self._received.append(data.encode() if isinstance(data, str) else data)

    def received(self):
        """Every HTTP body, websocket frame and download. Bodies are gone after a page load."""
        while self._requests:
            self._keep(self._requests.pop().response().body())
        return b"\n".join(self._received)

    def open_tab(self, name, shows):
        self.page.locator(".st-key-tabs").get_by_text(name, exact=True).click()
        expect(self.page.locator(shows).first).to_be_visible()
        self.settle()

    def settle(self):
        expect(self.page.get_by_test_id("stApp")).to_have_attribute(
            "data-test-script-state", "notRunning"
        )

    def pick(self, label, option):
        # A redraw would close the list.
        self.settle()
        self.page.get_by_role("combobox", name=label).click()
        self.page.get_by_role("option", name=option).click()
        self.page.keyboard.press("Escape")

    def download(self, tables):
        """The text of each of the page's CSV files, of which there must be `tables`."""
        self.settle()
        buttons, texts = self.page.get_by_test_id("stDownloadButton").locator("button"), []
        expect(buttons).to_have_count(tables)
        for button in buttons.all():
            with self.page.expect_download() as download:
                button.click()
            self._keep(data := download.value.path().read_bytes())
            texts.append(data.decode("utf-8-sig"))
        return texts


@pytest.fixture
def visitor(chromium):
    with chromium.new_context(locale="en-GB", viewport={"width": 1280, "height": 1000}) as context:
        yield (visitor := Visitor(context.new_page()))
    assert not visitor.errors
    assert not [
        url
        for url in visitor.addresses
        if not url.startswith(("http://127.0.0.1:", "file:", "data:", "blob:"))
    ]


@pytest.fixture
def serve(tmp_path):
    """Starts `python -m ARGUMENTS --port N`, and gives its address."""
    with ExitStack() as running:

        def start(*arguments):
            url = f"http://127.0.0.1:{(port := free_port())}"

            def ready():
                try:
                    return httpx.get(f"{url}/_stcore/health", trust_env=False).is_success
                except httpx.TransportError:
                    return False

            command = [sys.executable, "-m", *map(str, arguments), "--port", str(port)]
            running.enter_context(Process("ui", command, log=tmp_path / "ui.log", ready=ready))
            return url

        yield start
