"""The page's text box: keys, files, and getting a text back."""

import re

from pages import copy_with_fences, drop, paste, served_only
from playwright.sync_api import expect
from samples import GO, PYTHON

pytest_plugins = ["pages"]

AMBIGUOUS = "using System;\nclass A {\n}\n"


@served_only
def test_tab_indents_and_is_no_trap(page):
    page.keyboard.type("if x:\n")
    page.keyboard.press("Tab")
    page.keyboard.type("y = 1\n")
    expect(page.locator("#text")).to_have_value("if x:\n\ty = 1\n")
    for key, value in [("ControlOrMeta+A", None), ("Tab", "\tif x:\n\t\ty = 1\n"), ("Control+z", "if x:\n\ty = 1\n")]:
        page.keyboard.press(key)
        assert value in (None, page.input_value("#text"))
    page.keyboard.press("Escape")
    page.keyboard.press("Tab")
    expect(page.get_by_role("button", name="Rust")).to_be_focused()


@served_only
def test_a_replaced_text_comes_back(page):
    page.keyboard.type("my own words")
    page.get_by_role("button", name="Rust").click()
    page.keyboard.press("Control+z")
    expect(page.locator("#text")).to_have_value("my own words")
    page.keyboard.press("Control+Shift+z")
    expect(page.locator("#text")).to_have_value(re.compile("^fn longest"))

    page.fill("#text", "a second text")
    page.get_by_role("button", name="SQL").click()
    for text in ["a second text", "my own words", "a second text"]:
        page.click("#bring-back")
        expect(page.locator("#text")).to_have_value(text)


@served_only
def test_a_dropped_file_opens_and_a_bad_one_replaces_nothing(page):
    page.keyboard.type("mine")
    for name, content, notice in [
        ("big.log", 2_000_001, "over 2 MB"),
        ("a.png", b"\x89\0\0", "binary"),
        ("latin.py", 'print("Größe")\n'.encode("latin-1"), "not UTF-8"),
        ("cut.py", PYTHON.encode("utf-16")[:-1], "not UTF-8"),
    ]:
        drop(page, name, content)
        expect(page.locator("#notice")).to_contain_text(re.compile(f"{name} .*{notice}"))
        assert page.input_value("#text") == "mine"
    browser_opens_it = drop(page, "<b>.go", GO.replace("\n", "\r\n").encode("utf-16"))
    assert not browser_opens_it
    expect(page.locator("#answer")).to_have_text("Go")
    expect(page.locator("#notice")).to_have_text("Opened <b>.go.")
    assert page.input_value("#text") == GO
    page.keyboard.press("Control+z")
    assert page.input_value("#text") == "mine"

    with page.expect_file_chooser() as chooser:
        page.click("#open")
    chooser.value.set_files({"name": "a.py", "mimeType": "", "buffer": f"{PYTHON}# \ufffd".encode("utf-8-sig")})
    expect(page.locator("#text")).to_have_value(f"{PYTHON}# \ufffd")


@served_only
def test_an_example_never_comes_back_as_the_users_text(page):
    page.keyboard.type("my own words")
    for name in ("Rust", "SQL"):
        page.get_by_role("button", name=name).click()
    page.keyboard.press("Control+z")
    expect(page.locator("#text")).to_have_value(re.compile("^fn longest"))
    page.get_by_role("button", name="Shell").click()
    page.click("#bring-back")
    assert page.input_value("#text") == "my own words" and page.locator("#bring-back").is_hidden()


@served_only
def test_undo_works_on_any_keyboard_layout(page):
    # Russian, Greek, German, French, Dvorak and Bépo.
    for key, code, undoes in [
        ("я", "KeyZ", True),
        ("ζ", "KeyZ", True),
        ("z", "KeyY", True),
        ("w", "KeyZ", False),
        (";", "KeyZ", False),
        ("à", "KeyZ", False),
    ]:
        page.fill("#text", "mine")
        page.get_by_role("button", name="Rust").click()
        page.dispatch_event("#text", "keydown", {"key": key, "code": code, "ctrlKey": True})
        assert (page.input_value("#text") == "mine") == undoes, key


def test_a_files_name_weighs_in_as_long_as_the_box_holds_that_file(page, shipped):
    def expect_answer(filename):
        text = page.input_value("#text")
        page.wait_for_function("text => document.querySelector('#marked').textContent === text", arg=text)
        assert page.locator("#candidates span").first.text_content() == shipped.detect(text, filename).candidates[0][0]
        assert ("Program.cs" in page.locator("#detail").text_content()) == bool(filename)

    drop(page, "Program.cs", AMBIGUOUS.encode())
    expect(page.locator("#answer")).to_have_text("C#")
    page.keyboard.type("\n")
    expect_answer("Program.cs")
    page.get_by_role("button", name="SQL").click()
    expect_answer(None)
    page.click("#bring-back")
    expect_answer("Program.cs")
    paste(page, "total = total + 1\n")
    expect_answer(None)

    drop(page, "Program.cs", AMBIGUOUS.encode())
    expect(page.locator("#parts-note")).to_have_text("All of it is code.")
    expect_answer("Program.cs")
    assert copy_with_fences(page) == f"```csharp\n{AMBIGUOUS}```\n"
