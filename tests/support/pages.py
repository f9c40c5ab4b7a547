"""Fixtures for the page in a real browser, in both forms: behind `hashlang serve`, and as the static site.

Test files name it in `pytest_plugins` after importing from it, hence PYTEST_DONT_REWRITE.
"""

from contextlib import contextmanager

import pytest
from browsing import chromium, hosting
from node import copy_of_js, run
from playwright.sync_api import expect

served_only = pytest.mark.parametrize("address", ["server"], indirect=True)
site_only = pytest.mark.parametrize("address", ["site"], indirect=True)
expect.set_options(timeout=30_000)

DROP = """([name, bytes]) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([typeof bytes === "number" ? "x".repeat(bytes) : new Uint8Array(bytes)], name));
    return document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}"""


@pytest.fixture(scope="module")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture(scope="session")
def site_folder(tmp_path_factory):
    root = tmp_path_factory.mktemp("clone")
    run("npm", "run", "site", cwd=copy_of_js(root))
    return root / "build/site"


@pytest.fixture(scope="module")
def site(site_folder):
    with hosting(site_folder.parent) as host:
        yield f"{host.address}/site/"


@pytest.fixture(params=["server", "site"])
def address(request):
    return request.getfixturevalue(request.param)


@contextmanager
def new_page(browser, address):
    """Insists that the page throws nothing, and asks no other address."""
    with browser.new_context() as context:
        opened, problems = context.new_page(), []
        opened.on("pageerror", lambda error: problems.append(error))
        context.on("request", lambda request: request.url.startswith(address) or problems.append(request.url))
        yield opened
        assert not problems, problems


@pytest.fixture
def page(browser, address):
    with new_page(browser, address) as opened:
        opened.goto(address)
        expect(opened.locator("#detail")).to_contain_text("Paste or type")
        yield opened


def paste(page, text):
    """Over all that the box holds."""
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.evaluate("text => navigator.clipboard.writeText(text)", text)
    page.focus("#text")
    page.keyboard.press("ControlOrMeta+A")
    page.keyboard.press("ControlOrMeta+V")


def drop(page, name, content):
    """`content` is bytes, or a size. Returns whether the browser would leave the page for the file."""
    return page.evaluate(DROP, [name, content if isinstance(content, int) else list(content)])


def copy_with_fences(page):
    """Presses the button and pastes into the box, which works on plain http too."""
    page.click("#copy")
    expect(page.locator("#copied")).to_have_text("Copied.")
    page.fill("#text", "")
    page.keyboard.press("ControlOrMeta+V")
    expect(page.locator("#text")).not_to_have_value("")
    return page.input_value("#text")
