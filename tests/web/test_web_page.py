"""What the page says about a text, and what it copies."""

import re
from itertools import chain

from pages import copy_with_fences, drop, new_page, paste, served_only, site_only
from playwright.sync_api import expect
from samples import GO, PROSE, PYTHON, SAVED
from servers import serving
from topics import save_topic_model

pytest_plugins = ["pages"]

MESSAGE = f"😀 Why does this print nothing when I run it on my laptop?\n\n{GO}\n{PROSE}"
LICENCE = "# Permission is granted to use this file, as long as this notice stays with it.\n"
LONG_SCRIPT = "".join(f"def size_{at}(folder):\n    return len(os.listdir(folder)) + {at}\n" for at in range(1000))
LOG = (
    "2024-05-01 12:00:01 INFO Server started on port 8080\n"
    "2024-05-01 12:00:05 WARN Slow reply from the database\n"
    "2024-05-01 12:00:09 ERROR Connection lost, trying again\n"
)
SEED7 = '$ include "seed7_05.s7i";\nconst proc: main is func\n  begin\n    writeln("Hello");\n  end func;\n'


def test_typing_shows_the_language_bars_and_marks(page):
    assert page.locator("#answer").text_content() == ""
    page.keyboard.type(GO)
    expect(page.locator("#marked")).to_contain_text("fmt.Println(total)")
    expect(page.locator("#answer")).to_have_text("Go")
    expect(page.locator("#detail")).to_have_text(re.compile(r"(Over )?\d\d% sure"))
    # In one step, as the answer to the last key may still replace the bars.
    widths = page.evaluate("[...document.querySelectorAll('.bar')].map(bar => bar.getBoundingClientRect().width)")
    assert len(widths) == 5 and widths[0] > 10 * widths[1]
    assert "func" in page.locator("mark.for").all_text_contents()
    assert "100" not in page.locator("#result").inner_text()
    assert page.locator("#restricted").is_hidden() and not page.locator("#read").text_content()
    page.fill("#text", "")
    expect(page.locator("#answer")).to_have_text("")


def test_every_example_works_by_keyboard(page):
    for answer, detail in [
        ("Rust", "sure"),
        ("SQL", "sure"),
        ("Shell", "sure"),
        ("No answer", "stands out"),
        ("No answer", "prose"),
        ("Python", "sure|message"),
    ]:
        page.keyboard.press("Tab")
        page.keyboard.press("Enter")
        expect(page.locator("#answer")).to_contain_text(answer)
        expect(page.locator("#detail")).to_contain_text(re.compile(detail))
    assert page.locator("#bring-back").is_hidden()


def test_pasted_html_stays_text(page):
    pasted = f'{PROSE}\n<img src=x onerror="document.title = 1"><script>document.title = 2</script>\n\n{GO}'
    page.fill("#text", pasted)
    expect(page.locator("#marked")).to_have_text(pasted)
    expect(page.locator("#segments")).to_contain_text("<img src=x")
    assert page.locator("main img, main script").count() == 0


def test_marks_stay_in_place_and_keep_letters_whole(page, shipped):
    text = "// 😀👩‍👧 cafe\u0301 =\u0338 #\ufe0f\u20e3 हिन्दी\n" + GO
    page.keyboard.insert_text(text.replace("\n", "\r\n"))
    expect(page.locator("#marked")).to_contain_text("Println")
    marks = page.locator("mark").all_text_contents()
    assert "func" in marks and set(filter(str.isascii, marks)) <= {span.text for span in shipped.explain(text).spans}
    assert page.locator("#marked").text_content() == text

    page.fill("#text", "a =\u0338 b")
    expect(page.locator("#marked")).to_have_text("a =\u0338 b")
    pieces = page.evaluate("[...document.querySelector('.block').childNodes].map((node) => node.textContent)")
    assert "=\u0338" in pieces


def test_a_long_text_says_what_was_read_and_starts_at_the_first_mark(page, shipped):
    text = LICENCE * 80 + LONG_SCRIPT
    paste(page, text)
    expect(page.locator("#read")).to_contain_text(
        re.compile(r"comment was skipped. Only \d+% .* lines 80–\d+, .* of 2,080")
    )
    expect(page.locator(".block").last).to_contain_text("size_999")
    assert page.locator("#marked").text_content() == text
    unread = "".join(page.locator(".unread").all_text_contents())
    edges = [0, *chain(*shipped.explain(text).read), len(text)]
    gaps = [text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True)]
    assert unread == "".join(filter(str.strip, gaps))
    page.locator("#marked").scroll_into_view_if_needed()
    expect(page.locator("mark").first).to_be_in_viewport()


def test_the_marks_and_parts_of_a_long_text_follow_an_edit(page):
    marks = "() => [...document.querySelectorAll('mark')].map(mark => mark.outerHTML)"
    paste(page, LONG_SCRIPT)
    expect(page.locator("#parts-note")).to_have_text("All of it is code.")
    page.keyboard.type(f"\n{PROSE}")
    expect(page.locator("#segments b")).to_have_text(["Python", "Prose"])
    page.wait_for_function(
        "text => document.querySelector('#marked').textContent === text", arg=page.input_value("#text")
    )
    edited, after_editing = page.input_value("#text"), page.evaluate(marks)
    page.reload()
    paste(page, edited)
    expect(page.locator("#why")).to_be_visible()
    assert page.evaluate(marks) == after_editing != []


@served_only
def test_a_shebang_leaves_other_marks(page):
    paste(page, f"#!/usr/bin/env python3\n{LONG_SCRIPT}")
    expect(page.locator(".block").last).to_contain_text("+ 999")
    assert page.locator(".block:not(:first-child) mark").count() > 20
    assert page.locator("#read").text_content().startswith("Only ")


@served_only
def test_a_skipped_opening_comment_is_not_called_a_long_text(page):
    docstring = '"""Sizes of folders.\n\n' + "They are counted in files, and hidden ones count as well.\n" * 3 + '"""\n'
    for opening in (docstring, f"#!/usr/bin/env python3\n{LICENCE * 4}"):
        page.fill("#text", opening + PYTHON)
        expect(page.locator("#marked")).to_have_text(opening + PYTHON)
        expect(page.locator("#read")).to_have_text("The opening comment was skipped, and is dimmed.")


def test_a_log_is_called_one_thing(page):
    page.fill("#text", LOG)
    expect(page.locator("#copy")).to_be_visible()
    expect(page.locator("#detail")).to_have_text("This reads as a log or other program output.")
    assert "code" not in page.locator("#parts").inner_text()


def test_an_unlisted_language_is_called_unknown(page):
    page.fill("#text", SEED7)
    expect(page.locator("#detail")).to_contain_text("a language that hashlang does not know")
    expect(page.locator("#legend-for")).to_have_text("for Unknown")
    assert "Other" not in page.locator("main").inner_text()


def test_a_message_shows_its_parts_and_is_copied_as_the_command_fences_it(page, cli):
    page.fill("#text", MESSAGE)
    expect(page.locator("#segments b")).to_have_text(["Prose", "Go", "Prose"])
    expect(page.locator("#segments .code")).to_contain_text("lines 3–10")
    copied = copy_with_fences(page)
    assert "```go" in copied and copied == cli("fence", stdin=MESSAGE.encode()).out


def test_a_bare_fence_is_copied_with_its_tag_and_an_unchanged_copy_says_so(page):
    page.fill("#text", f"{PROSE}\n```\n{GO}```\n")
    assert copy_with_fences(page) == f"{PROSE}\n```go\n{GO}```\n"
    page.click("#copy")
    expect(page.locator("#copied")).to_contain_text("Copied as it is")


@site_only
def test_it_works_and_copies_on_plain_http(browser, address):
    plain = address.replace("127.0.0.1", "plain.test")
    with new_page(browser, plain) as page:
        page.goto(plain)
        assert not page.evaluate("isSecureContext")
        page.fill("#text", GO)
        assert copy_with_fences(page) == f"```go\n{GO}```\n"


@served_only
def test_it_fits_a_phone_and_follows_dark_mode(page):
    page.set_viewport_size({"width": 320, "height": 568})
    page.emulate_media(color_scheme="dark")
    page.fill("#text", PROSE * 3)
    expect(page.locator("#why")).to_be_visible()
    for part in ("#answer", "#detail"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    for part in ("html", "#text", "#marked"):
        assert page.locator(part).evaluate("element => element.scrollWidth <= element.clientWidth")
    expect(page.locator("body")).to_have_css("background-color", "rgb(21, 24, 28)")


@served_only
def test_marks_are_readable_in_dark_forced_colours(page):
    page.emulate_media(color_scheme="dark", forced_colors="active")
    page.fill("#text", GO)
    expect(page.locator("mark.for").first).to_have_css("color", "rgb(0, 0, 0)")
    expect(page.locator("mark.for").first).to_have_css("background-color", "rgb(255, 255, 255)")
    expect(page.locator("#legend-against")).to_have_css("color", "rgb(255, 255, 255)")


def test_another_model_and_its_limits_are_shown_until_the_server_has_none(browser):
    flags = ["--model", SAVED / "format-1/lightgbm", "--only", "go,python"]
    with serving(*flags) as server, new_page(browser, server.address) as page:
        page.goto(server.address)
        expect(page.locator("#restricted")).to_have_text("Languages are restricted to Go and Python.")
        expect(page.locator("#caveat")).to_be_visible()
        page.fill("#text", MESSAGE)
        expect(page.locator("#candidates li")).to_have_count(2)
        expect(page.locator("#segments li")).to_have_count(3)
        expect(page.locator("mark").first).to_be_visible()

        server.kill()
        server.wait()
        with serving("--port", str(server.port)):
            page.fill("#text", GO)
            expect(page.locator("#candidates li")).to_have_count(5)
            expect(page.locator("#restricted")).to_be_hidden()
            expect(page.locator("#caveat")).to_be_hidden()


def test_the_headline_stays_while_someone_types_on(page):
    message = f"{PROSE * 4}\nSELECT name FROM users WHERE age > 30;\n\n{PROSE * 4}We have"
    page.fill("#text", message)
    expect(page.locator("#answer")).to_have_text("Prose with SQL")
    page.evaluate("""() => {
        window.headlines = [];
        new MutationObserver(() => headlines.push(answer.textContent)).observe(answer, { childList: true });
    }""")
    page.keyboard.type(" tried it twice", delay=100)
    expect(page.locator("#segments")).to_contain_text("twice")
    assert page.evaluate("headlines") == []


def test_the_list_shows_as_code_what_the_copy_fences(page):
    html = '<div class="card">\n  <img src="a.png" alt="A">\n  <p class="name">Ann</p>\n</div>\n'
    page.fill("#text", f"# My question\n\n{PROSE}\n{html}\n{PROSE}\n{GO}\n{PROSE}")
    expect(page.locator("#segments")).to_contain_text("Println")
    listed = [text.strip() for text in page.locator("#segments .code pre").all_text_contents()]
    fenced = re.findall(r"(?ms)^```\w*\n(.*?)\n```", copy_with_fences(page))
    assert [code.split("\n")[0] for code in fenced] == [code.split("\n")[0] for code in listed] != []


@served_only
def test_a_refusal_comes_into_view_on_a_phone(page):
    page.set_viewport_size({"width": 375, "height": 500})
    page.fill("#text", GO * 9)
    page.locator("#marked").scroll_into_view_if_needed()
    drop(page, "logo.png", b"\0\0")
    expect(page.locator("#notice")).to_contain_text("binary")
    expect(page.locator("#notice")).to_be_in_viewport(ratio=1)


def test_a_model_of_topics_gets_words_that_fit_and_no_files_name(browser, tmp_path):
    with serving("--model", save_topic_model(tmp_path)) as server, new_page(browser, server.address) as page:
        page.goto(server.address)
        expect(page.locator("#detail")).to_contain_text("Paste or type a text")
        with page.expect_request("**/api/explain") as asked:
            drop(page, "news.go", f"{PROSE}\n{PYTHON}".encode())
        expect(page.locator("#marked")).to_be_visible()
        assert "filename" not in asked.value.post_data_json
        assert not re.search("(?i)language|prose|code|snippet", page.locator("body").inner_text() + page.title())
