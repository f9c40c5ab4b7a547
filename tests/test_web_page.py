import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright
from samples import GO, PROSE, PYTHON


@pytest.fixture(scope="module")
def browser():
    path = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
    if not path:
        refuse = pytest.fail if os.environ.get("HASHLANG_REQUIRE_BROWSER") else pytest.skip
        refuse("the browser tests need chromium on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def page(browser, server):
    with browser.new_context() as context:
        opened, problems = context.new_page(), []
        opened.on("pageerror", lambda error: problems.append(error))
        opened.on("request", lambda request: request.url.startswith(server) or problems.append(request.url))
        opened.goto(server)
        expect(opened.locator("#detail")).to_contain_text("Paste or type")
        yield opened
        assert not problems


def test_typing_shows_the_language_bars_and_marks(page):
    page.keyboard.type(GO)
    expect(page.locator("#marked")).to_contain_text("fmt.Println(total)")
    expect(page.locator("#answer")).to_have_text("Go")
    widths = [bar.bounding_box()["width"] for bar in page.locator(".bar").all()]
    assert len(widths) == 5 and widths[0] > 10 * widths[1]
    assert "func" in page.locator("mark.for").all_text_contents()


def test_every_example_works_by_keyboard(page):
    for answer, detail in [
        ("Rust", "sure"),
        ("SQL", "sure"),
        ("Shell", "sure"),
        ("No answer", "stands out"),
        ("No answer", "prose"),
    ]:
        page.keyboard.press("Tab")
        page.keyboard.press("Enter")
        expect(page.locator("#answer")).to_have_text(answer)
        expect(page.locator("#detail")).to_contain_text(detail)


def test_pasted_html_stays_text(page):
    pasted = '<img src=x onerror="document.title = 1"><script>document.title = 2</script>'
    page.fill("#text", pasted)
    expect(page.locator("#marked")).to_have_text(pasted)
    assert page.locator("main img, main script").count() == 0


def test_marks_stay_in_place_after_emoji_and_crlf(page, shipped):
    text = "// 😀👩‍👧 é\n" + GO
    page.focus("#text")
    page.keyboard.insert_text(text.replace("\n", "\r\n"))
    expect(page.locator("#answer")).to_have_text("Go")
    marks = page.locator("mark").all_text_contents()
    assert "func" in marks and set(marks) <= {span.text for span in shipped.explain(text).spans}
    assert page.locator("#marked").text_content() == text


def test_a_slow_reply_never_overwrites_a_newer_one(page):
    held = []
    page.route("**/api/explain", lambda route: held.append(route), times=1)
    with page.expect_request("**/api/explain"):
        page.fill("#text", PYTHON)
    page.fill("#text", GO)
    expect(page.locator("#answer")).to_have_text("Go")
    with page.expect_request_finished():
        held[0].continue_()
    page.wait_for_timeout(300)
    assert page.locator("#answer").text_content() == "Go"


def test_it_fits_a_phone_and_follows_dark_mode(page):
    page.set_viewport_size({"width": 320, "height": 640})
    page.emulate_media(color_scheme="dark")
    page.fill("#text", PROSE * 3)
    expect(page.locator("#why")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") <= 320
    expect(page.locator("body")).to_have_css("background-color", "rgb(21, 24, 28)")


def test_a_lost_server_is_reported(page):
    page.route("**/api/explain", lambda route: route.abort())
    page.fill("#text", GO)
    expect(page.locator("#detail")).to_contain_text("did not reply")
