"""Firefox as Debian ships it, driven over Marionette. Playwright needs a build of its own."""

import json
import socket
import subprocess
import time
from contextlib import contextmanager

from browsing import find_browser

CONTROL, TAB = "\ue009", "\ue004"
_PATIENCE_SECONDS = 120
_READ = "(selector) => { const found = document.querySelector(selector); return found.value ?? found.textContent; }"


def wait_for(look, is_right=bool):
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while not is_right(found := look()):
        assert time.monotonic() < deadline, found
        time.sleep(0.05)
    return found


class Firefox:
    """Each message is its length, a colon and JSON."""

    def __init__(self, stream):
        self._stream = stream
        self._receive()
        self.send("NewSession")

    def _receive(self):
        length = b""
        while (digit := self._stream.read(1)).isdigit():
            length += digit
        return json.loads(self._stream.read(int(length)))

    def send(self, command, **parameters):
        message = json.dumps([0, 0, f"WebDriver:{command}", parameters]).encode()
        self._stream.write(b"%d:%s" % (len(message), message))
        self._stream.flush()
        _, _, error, result = self._receive()
        assert not error, error
        return result.get("value")

    def evaluate(self, function, argument=None):
        return self.send("ExecuteScript", script=f"return ({function})(arguments[0]);", args=[argument], sandbox=None)

    def wait_until(self, selector, holds):
        """Until the element's value or text holds this. Returns all of it."""
        return wait_for(lambda: self.evaluate(_READ, selector), lambda found: holds in found)

    def _find(self, selector):
        return next(iter(self.send("FindElement", using="css selector", value=selector).values()))

    def click(self, selector):
        self.send("ElementClick", id=self._find(selector))

    def keys(self, keys, selector="#text"):
        """Types them, with `CONTROL` held from there on. A file input takes a path."""
        self.send("ElementSendKeys", id=self._find(selector), text=keys)


@contextmanager
def firefox(profile):
    path = find_browser(["firefox-esr", "firefox"], "HASHLANG_REQUIRE_FIREFOX")
    with socket.socket() as never_listening:
        never_listening.bind(("127.0.0.1", 0))
        # It looks up no name, and all but loopback goes to a proxy that refuses.
        preferences = {
            "marionette.port": 0,
            "network.dns.disabled": True,
            "network.proxy.type": 1,
            "network.proxy.allow_bypass": False,
            "network.proxy.failover_direct": False,
            **{f"network.proxy.{scheme}": "127.0.0.1" for scheme in ("http", "ssl")},
            **{f"network.proxy.{scheme}_port": never_listening.getsockname()[1] for scheme in ("http", "ssl")},
        }
        lines = (f"user_pref({json.dumps(name)}, {json.dumps(value)});\n" for name, value in preferences.items())
        (profile / "user.js").write_text("".join(lines), "utf-8")
        command = [path, "--headless", "--marionette", "--no-remote", "--profile", profile]
        with subprocess.Popen(command) as process:
            try:
                announced = profile / "MarionetteActivePort"
                port = int(wait_for(lambda: announced.exists() and announced.read_text("utf-8")))
                with socket.create_connection(("127.0.0.1", port), _PATIENCE_SECONDS) as connection:
                    yield Firefox(connection.makefile("rwb"))
            finally:
                process.kill()
