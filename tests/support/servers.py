"""A real `hashlang serve` with flags of a test's choice."""

import re
import signal
import subprocess
import sys
from contextlib import contextmanager

_ADDRESS = re.compile(r"http://127\.0\.0\.1:(\d+)")


@contextmanager
def serving(*flags):
    """Yields the process, with its `port` and `address`, and insists that it logs nothing but being stopped."""
    command = [sys.executable, "-m", "hashlang", "serve", "--port", "0", *flags]
    # A shell's background job ignores Ctrl-C, and would pass that on.
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, encoding="utf-8") as process:
        signal.signal(signal.SIGINT, before)
        try:
            # A note on the model may come first.
            found = next(filter(None, map(_ADDRESS.search, process.stdout)))
            process.address, process.port = found[0], int(found[1])
            yield process
        finally:
            process.kill()
        assert process.stdout.read() in ("", "hashlang: Interrupted.\n")
