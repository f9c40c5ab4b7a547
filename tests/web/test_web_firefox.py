"""The page's main paths in Firefox. The other files on the page go into its details in Chromium."""

import pytest
from browsing import hosting, is_cut, is_html, stalls
from firefox import CONTROL, TAB, firefox
from samples import GO, PROSE, PYTHON

pytest_plugins = ["pages"]

TEXTS_OF = "(selector) => [...document.querySelectorAll(selector)].map((each) => each.textContent)"


@pytest.fixture(scope="module")
def fox(tmp_path_factory):
    with firefox(tmp_path_factory.mktemp("profile")) as launched:
        yield launched


def visit(fox, address):
    fox.send("Navigate", url=address)
    fox.wait_until("#detail", "Paste or type")


def test_a_message_is_explained_split_and_copied(fox, address):
    visit(fox, address)
    message = f"{PROSE}\n```\n{PYTHON}```\n\nAnd why does <img src=x> show nothing on my page?\n"
    fox.keys(message)
    assert fox.wait_until("#marked", message) == message
    fox.wait_until("#segments", "my page?")
    assert fox.evaluate(TEXTS_OF, "mark")
    assert fox.evaluate(TEXTS_OF, "#segments b") == ["Prose", "Python", "Prose"]
    assert not fox.evaluate(TEXTS_OF, "main img")
    fox.click("#copy")
    fox.wait_until("#copied", "Copied.")
    fox.keys(CONTROL + "av")
    assert fox.wait_until("#text", "```python") == message.replace("```", "```python", 1)


def test_keys_examples_and_files(fox, server, tmp_path):
    visit(fox, server)
    fox.keys(f"if x:\n{TAB}y")
    assert fox.wait_until("#text", "y") == "if x:\n\ty"
    fox.click("#examples button")
    fox.wait_until("#answer", "Rust")
    fox.keys(CONTROL + "z")
    fox.wait_until("#text", "if x:")

    (tmp_path / "latin.go").write_bytes(f"// Größe\n{GO}".encode("latin-1"))
    (tmp_path / "wide.go").write_bytes(GO.replace("\n", "\r\n").encode("utf-16"))
    fox.keys(str(tmp_path / "latin.go"), "#file")
    fox.wait_until("#notice", "latin.go is not UTF-8")
    fox.keys(str(tmp_path / "wide.go"), "#file")
    fox.wait_until("#detail", "wide.go")
    assert (fox.wait_until("#text", "main"), fox.wait_until("#answer", "Go")) == (GO, "Go")
    fox.click("#bring-back")
    fox.wait_until("#text", "if x:")


def test_downloads_that_go_wrong_are_tried_again(fox, site_folder):
    faults = {"worker.js": [is_html], "model.json": [is_html], "gaps.bin": [is_cut], "weights.bin": [stalls]}
    with hosting(site_folder, faults) as host:
        visit(fox, host.address)
        fox.click("#examples button")
        fox.wait_until("#answer", "Rust")
        assert [host.requests.count(name) for name in ("counts.bin", *faults)] == [1, 2, 2, 2, 2]
