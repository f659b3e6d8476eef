"""A real Chromium, and a record of all that it receives."""

import os
import shutil
import sys
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import NamedTuple

import httpx
import pytest
from playwright.sync_api import expect, sync_playwright

from jasocial.run import VERDICTS
from jasocial.tags import Kind
from jasocial_infra.ports import free_port
from jasocial_infra.process import Process
from tests.made_up_runs import write_run

FLAGS = [
    "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
    "--disable-component-update", "--disable-sync",
    # A page lives for seconds, too short for animations or optimised scripts to repay their cost.
    "--disable-software-rasterizer", "--force-prefers-reduced-motion", "--js-flags=--max-opt=1",
]  # fmt: skip
# A cold page on two busy cores.
PATIENCE_MS = 120_000
POLL_MS = 50
expect.set_options(timeout=PATIENCE_MS)


# Not for the session: while Playwright runs, its event loop keeps async tests from starting theirs.
@pytest.fixture(scope="package")
def window():
    """A new window costs more than most tests, so each gets a tab, and with it a new session."""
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
        context = browser.new_context(locale="en-GB", viewport={"width": 1280, "height": 1000})
        # The window would close with its last tab.
        context.new_page()
        yield context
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

    def wait_until(self, holds):
        for _ in range(PATIENCE_MS // POLL_MS):
            if holds():
                return
            self.page.wait_for_timeout(POLL_MS)
        pytest.fail("it never came to hold")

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
def visitor(window):
    with window.new_page() as page:
        yield (visitor := Visitor(page))
    window.set_offline(False)
    assert not visitor.errors
    assert not [
        url
        for url in visitor.addresses
        if not url.startswith(("http://127.0.0.1:", "file:", "data:", "blob:"))
    ]


@contextmanager
def serving(folder, *arguments):
    """Runs `python -m ARGUMENTS --port N`, and gives its address."""
    url = f"http://127.0.0.1:{(port := free_port())}"

    def ready():
        try:
            # Plain HTTP: loading the certificates would be most of the cost of each look.
            return httpx.get(f"{url}/_stcore/health", trust_env=False, verify=False).is_success
        except httpx.TransportError:
            return False

    command = [sys.executable, "-m", *map(str, arguments), "--port", str(port)]
    with Process("ui", command, log=folder / "ui.log", ready=ready):
        yield url


@pytest.fixture
def serve(tmp_path):
    """For a test that needs a server of its own."""
    with ExitStack() as running:
        yield lambda *arguments: running.enter_context(serving(tmp_path, *arguments))


class Viewed(NamedTuple):
    url: str
    run: Path
    model: str = "planted-model-name"
    text: str = "**b** <img src=x onerror=alert(1)> 資料です。"


@pytest.fixture(scope="package")
def viewed(tmp_path_factory):
    """`view --reveal` of one run. 25 of its 48 mails insult, and so do 25 of its 48 dummies."""
    folder = tmp_path_factory.mktemp("viewed")
    site = Viewed("", folder / "run")
    faults = [(Kind.INSULT, range(25))]
    write_run(site.run, site.model, "Kiji-1000", 0.6, faults=faults, text=site.text)
    real = (site.run / VERDICTS).read_text("utf-8")
    (site.run / VERDICTS).write_text(real + real.replace('"real":true', '"real":false'), "utf-8")
    with serving(folder, "jasocial_cli", "view", site.run, "--reveal") as url:
        yield site._replace(url=url)
