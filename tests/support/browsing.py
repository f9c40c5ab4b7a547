"""A real browser that reaches nothing but loopback, and a web server for a folder."""

import os
import shutil
from contextlib import contextmanager, suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

import pytest
from playwright.sync_api import sync_playwright


def find_browser(programs, required_by):
    if os.environ.get("HASHLANG_QUICK"):  # Playwright would turn its skip into an error
        pytest.skip("starts a browser")
    path = next(filter(None, map(shutil.which, programs)), None)
    if not path:
        refuse = pytest.fail if os.environ.get(required_by) else pytest.skip
        refuse(f"this test needs {programs[0]} on PATH")
    return path


@contextmanager
def chromium():
    path = find_browser(["chromium", "chromium-browser", "google-chrome"], "HASHLANG_REQUIRE_BROWSER")
    # Browsers trust 127.0.0.1 as they do https. Under this name the same servers count as plain http.
    rules = "MAP plain.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=[f"--host-resolver-rules={rules}"])


class _Handler(SimpleHTTPRequestHandler):
    def do_GET(self):
        name = self.path.partition("?")[0].rpartition("/")[2]
        self.server.requests.append(name)
        with suppress(ConnectionError):
            if faults := self.server.faults.get(name):
                faults.pop(0)(self, Path(self.translate_path(self.path)).read_bytes())
            else:
                super().do_GET()

    def begin(self, length, kind=None):
        """A reply that caches may keep, as a host's wrong ones often are."""
        self.send_response(200)
        self.send_header("Content-Type", kind or self.guess_type(self.translate_path(self.path)))
        self.send_header("Content-Length", str(length))
        self.send_header("Cache-Control", "max-age=3600")
        self.end_headers()

    def log_message(self, *_):
        pass


@contextmanager
def hosting(folder, faults=None):
    """Yields the server, with its `address` and the file names of its `requests`.

    `faults` lists, by a file's name, the functions that reply in its place, each once. They take the request's handler
    and the file's content.
    """
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_Handler, directory=folder)) as server:
        server.address, server.faults, server.requests = f"http://127.0.0.1:{server.server_port}", faults or {}, []
        Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


def stalls(reply, content):
    reply.begin(len(content))
    reply.wfile.write(content[: len(content) // 2])
    reply.rfile.read()  # until the browser hangs up


def hangs_up(reply, content):
    reply.begin(len(content))
    reply.wfile.write(content[: len(content) // 2])


def is_cut(reply, content):
    reply.begin(len(content) // 2)
    reply.wfile.write(content[: len(content) // 2])


def is_html(reply, _):
    login = b"<!doctype html><title>Sign in to this network</title>"
    reply.begin(len(login), "text/html")
    reply.wfile.write(login)


def is_missing(reply, _):
    reply.send_error(404)
