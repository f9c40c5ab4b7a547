"""The page while it waits: for a slow or absent server, and for downloads that are slow or go wrong."""

import re
import time
from collections import Counter
from contextlib import contextmanager
from threading import Event

import pytest
from browsing import hangs_up, hosting, is_cut, is_html, is_missing, stalls
from pages import new_page, served_only, site_only
from playwright.sync_api import expect
from samples import GO, PYTHON

pytest_plugins = ["pages"]

MODEL_FILES = ("model.json", "counts.bin", "gaps.bin", "weights.bin")
# Some messages stand for only a second.
KEEP_MESSAGES = """
    window.said = new Set();
    new MutationObserver(() => said.add(document.querySelector("#result")?.innerText ?? ""))
        .observe(document, { subtree: true, childList: true });"""


@contextmanager
def visiting(browser, site_folder, faults):
    with hosting(site_folder, faults) as host, new_page(browser, host.address) as page:
        page.add_init_script(KEEP_MESSAGES)
        page.goto(host.address, wait_until="domcontentloaded")
        yield page, host


def all_said(page):
    return "\n".join(page.evaluate("[...said]"))


@served_only
def test_a_slow_reply_never_overwrites_a_newer_one(page):
    held = []
    page.route("**/api/explain", lambda route: held.append(route), times=1)
    with page.expect_request("**/api/explain"):
        page.fill("#text", PYTHON)
    page.fill("#text", GO)
    expect(page.locator("#answer")).to_have_text("Go")
    with page.expect_request_finished(lambda request: request.url.endswith("explain")):
        held[0].continue_()
    page.wait_for_timeout(300)
    assert page.locator("#answer").text_content() == "Go"


@served_only
def test_steady_typing_gets_answers_from_a_slow_server(page):
    page.evaluate("""() => {
        const quick = fetch;
        fetch = (...given) => new Promise((resume) => setTimeout(resume, 500)).then(() => quick(...given));
    }""")
    page.keyboard.insert_text(GO)
    for _ in range(400):
        page.keyboard.type(" ", delay=25)
        if page.locator("#answer").text_content() == "Go":
            return
    pytest.fail("no answer came while typing")


@served_only
def test_a_silent_server_is_waited_for_given_up_on_and_asked_again(page):
    page.fill("#text", PYTHON)
    expect(page.locator("#answer")).to_have_text("Python")
    page.route("**/api/explain", lambda route: None, times=1)
    page.fill("#text", GO)
    expect(page.locator("#waiting")).to_contain_text("Waiting")
    expect(page.locator("#result")).to_have_attribute("aria-busy", "true")
    expect(page.locator("#detail")).to_contain_text("did not reply")
    assert page.locator("#why").is_hidden() and not page.locator("#candidates li").count()
    expect(page.locator("#answer")).to_have_text("Go")
    expect(page.locator("#waiting")).to_have_text("")


@served_only
def test_a_lost_server_is_reported(page):
    page.route("**/api/explain", lambda route: route.abort())
    page.fill("#text", GO)
    expect(page.locator("#detail")).to_contain_text("did not reply")


@site_only
def test_the_site_sends_nothing_and_needs_no_network_once_loaded(page):
    page.fill("#text", PYTHON)
    expect(page.locator("#answer")).to_have_text("Python")
    requests = []
    page.context.on("request", lambda request: requests.append(request.url))
    page.context.set_offline(True)
    page.fill("#text", GO)
    expect(page.locator("#answer")).to_have_text("Go")
    assert not requests


def test_a_stalled_download_starts_anew_for_that_file_only(browser, site_folder):
    with visiting(browser, site_folder, {"weights.bin": [stalls]}) as (page, host):
        page.fill("#text", GO)
        expect(page.locator("#answer")).to_have_text("Go")
        assert [host.requests.count(name) for name in MODEL_FILES] == [1, 1, 1, 2]
        assert "weights.bin failed. Trying again." in all_said(page)


def test_a_wrong_reply_gets_a_plain_message_and_another_try(browser, site_folder):
    faults = {"worker.js": is_html, "model.json": is_html, "counts.bin": is_missing, "gaps.bin": hangs_up}
    faults["weights.bin"] = is_cut
    with visiting(browser, site_folder, {name: [fault] for name, fault in faults.items()}) as (page, host):
        page.fill("#text", GO)
        expect(page.locator("#answer")).to_have_text("Go")
        assert {name for name, count in Counter(host.requests).items() if count == 2} == set(faults)
        said = all_said(page)
        assert set(re.findall(r"download of (\w+\.\w+|the detector's code)", said)) == {
            *MODEL_FILES,
            "the detector's code",
        }
        assert "retrain" not in said and "checksum" not in said


def test_the_pauses_grow_while_the_detectors_code_stalls(browser, site_folder):
    with hosting(site_folder, {"worker.js": [stalls] * 3}) as host, new_page(browser, host.address) as page:
        page.clock.install(time=0)
        page.clock.pause_at(3600)
        page.add_init_script("""
            window.starts = [];
            Worker = new Proxy(Worker, { construct: (real, given) => starts.push(Date.now()) && new real(...given) });
        """)
        page.goto(host.address, wait_until="domcontentloaded")
        while len(starts := page.evaluate("starts")) < 4:
            if host.requests.count("worker.js") == len(starts):
                page.clock.run_for(1000)
        assert 5000 < starts[1] - starts[0] < starts[2] - starts[1] < starts[3] - starts[2]
        expect(page.locator("#detail")).to_contain_text("Paste or type")


def test_a_slow_download_shows_its_progress_and_is_left_alone(browser, site_folder):
    may_end = Event()

    def trickles(reply, content):
        reply.begin(len(content))
        reply.wfile.write(content[:-1000])
        sent = len(content) - 1000
        while not may_end.wait(0.2):
            sent += reply.wfile.write(content[sent : sent + 1])
        reply.wfile.write(content[sent:])

    with visiting(browser, site_folder, {"gaps.bin": [trickles]}) as (page, host):
        page.fill("#text", GO)
        share = sum(path.stat().st_size for name in MODEL_FILES[:3] for path in site_folder.rglob(name))
        share /= share + next(site_folder.rglob("weights.bin")).stat().st_size
        expect(page.locator("#progress")).to_have_text(re.compile(f"({int(100 * share) - 1}|{int(100 * share)})%"))
        time.sleep(8.5)  # longer than a download may be silent
        may_end.set()
        expect(page.locator("#answer")).to_have_text("Go")
        assert host.requests.count("gaps.bin") == 1 and page.locator("#progress").is_hidden()
        assert not re.search("No reply|again", all_said(page))


def test_a_script_that_fails_to_load_asks_for_a_reload(browser, site_folder):
    with visiting(browser, site_folder, {"why.js": [is_missing]}) as (page, _):
        assert "reload" in page.inner_text("#result") and "JavaScript" not in page.inner_text("#result")
        page.reload()
        expect(page.locator("#detail")).to_contain_text("Paste or type")
