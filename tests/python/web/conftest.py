import os
import shutil
from contextlib import ExitStack

import pytest
from playwright.sync_api import sync_playwright

from support.web import Visitor, serving

# Nothing but the test's own server can be reached.
OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]


@pytest.fixture
def visitor(demo_home):
    """A client of the shared demo, which it must not change."""
    return Visitor(demo_home.settings)


@pytest.fixture(scope="module")
def demo_server(demo_home):
    """`porteira serve` on the shared demo, which tests must not change."""
    with serving(demo_home) as server:
        yield server


@pytest.fixture(scope="module")
def chromium():
    if not (program := shutil.which("chromium") or shutil.which("chromium-browser")):
        give_up = pytest.fail if os.environ.get("REQUIRE_CHROMIUM") else pytest.skip
        give_up("The tests in a browser need Chromium.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=OFFLINE)


@pytest.fixture
def open_page(chromium):
    """`open_page(server, **options)` gives a tab at the printed address.

    The test fails if a script fails, the page breaks its own policy, or it asks another host.
    """
    faults = []

    def note_breach(said):
        # dbt's own page names an icon that does not exist.
        if "Security Policy" in said.text and "favicons/favicon.ico" not in said.text:
            faults.append(said.text)

    def open_tab(server, **options):
        context = contexts.enter_context(chromium.new_context(base_url=server.origin, **options))
        context.set_default_timeout(120_000)
        own = (server.origin + "/", "data:", "blob:")
        context.on("request", lambda asked: asked.url.startswith(own) or faults.append(asked.url))
        context.on("weberror", lambda failure: faults.append(str(failure.error)))
        context.on("console", note_breach)
        page = context.new_page()
        page.goto(server.address)
        return page

    with ExitStack() as contexts:
        yield open_tab
    assert faults == []
