"""The server under clients that are many, slow or stalled. Its time and memory are in benchmarks/serving.py."""

import json
import os
import signal
import socket
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress

import httpx
import pytest
from samples import GO
from servers import serving

from hashlang.web.connections import PATIENCE_SECONDS, SLOWEST_BYTES_PER_SECOND
from hashlang.web.turns import MAX_BODY_BYTES, MAX_LARGE_REQUESTS

LONG_REPLY = json.dumps({"texts": [GO] * 900, "top": 100}).encode()


def head(length, route="detect", more=""):
    return f"POST /api/{route} HTTP/1.1\r\nHost: localhost\r\nContent-Length: {length}\r\n{more}\r\n".encode()


@pytest.fixture
def connect():
    with ExitStack() as stack:

        def sending(server, data):
            client = stack.enter_context(socket.socket())
            client.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 65536)
            client.settimeout(6 * PATIENCE_SECONDS)
            client.connect(("127.0.0.1", server.port))
            client.sendall(data)
            return client

        yield sending


def until_closed(client):
    received = b""
    with suppress(ConnectionError):
        while piece := client.recv(1 << 20):
            received += piece
    return received


def is_whole(reply):
    return reply.startswith(b"HTTP/1.1 200") and reply.endswith(b"}]}")


def post(server, content, route="detect"):
    return httpx.post(f"{server.address}/api/{route}", content=content, timeout=120, trust_env=False)


def test_stalled_clients_are_dropped_and_slow_ones_are_served(connect):
    seconds, closing = PATIENCE_SECONDS + 4, "Connection: close\r\n"
    padding = b" " * 2 * SLOWEST_BYTES_PER_SECOND
    with serving() as server:
        deaf, slow_reader = (connect(server, head(len(LONG_REPLY), "batch", closing) + LONG_REPLY) for _ in range(2))
        for client in (deaf, slow_reader):
            client.recv(1, socket.MSG_PEEK)
        silent, in_headers = connect(server, b""), connect(server, head(9)[:30])
        in_body, trickling = connect(server, head(9) + b"{"), connect(server, head(1000))
        after_refusal = connect(server, head(MAX_BODY_BYTES + 1))
        slow_sender = connect(server, head(len(padding) * seconds + 12, more=closing) + b'{"text": ""}')
        read = b""
        for second in range(seconds):
            slow_sender.sendall(padding)
            read += b"".join(slow_reader.recv(25_000) for _ in range(4))
            with suppress(ConnectionError):
                trickling.sendall(b" ")
                after_refusal.sendall(b" " * (second == 1))
            time.sleep(1)
        assert until_closed(slow_sender).startswith(b"HTTP/1.1 200")
        assert is_whole(read + until_closed(slow_reader))
        assert not is_whole(until_closed(deaf))
        assert until_closed(silent) == until_closed(in_headers) == b""
        assert until_closed(in_body).startswith(b"HTTP/1.1 408")
        assert until_closed(after_refusal).startswith(b"HTTP/1.1 413")
        trickling.settimeout(PATIENCE_SECONDS / 2)
        assert b"200 OK" not in until_closed(trickling)


def test_large_bodies_wait_their_turn_even_among_stalled_ones(connect):
    body = json.dumps({"text": GO}).encode().ljust(MAX_BODY_BYTES)
    with serving() as server, ThreadPoolExecutor(20) as clients:
        stalled = [connect(server, head(MAX_BODY_BYTES) + b" " * 100_000) for _ in range(20)]
        replies = list(clients.map(lambda _: post(server, body), range(20)))
        assert [reply.json()["language"] for reply in replies] == ["Go"] * 20
        stalled[-1].setblocking(False)
        with pytest.raises(BlockingIOError):
            stalled[-1].recv(1)


def test_past_the_longest_queue_only_large_requests_are_refused_and_only_for_now(connect):
    large = json.dumps({"text": GO}).encode().ljust(100_000)
    with serving() as server:
        waiting = [connect(server, head(MAX_BODY_BYTES)) for _ in range(MAX_LARGE_REQUESTS)]
        assert post(server, json.dumps({"text": GO}), "explain").json()["language"] == "Go"
        refused = post(server, large)
        assert refused.status_code == 503 and refused.headers["retry-after"]
        for client in waiting:
            client.close()
        post(server, b"{}")
        assert post(server, large).status_code == 200


@pytest.mark.skipif(os.name != "posix", reason="needs signals")
@pytest.mark.parametrize("presses", [1, 2])
def test_ctrl_c_stops_it_whatever_the_clients_do(connect, presses):
    with serving() as server:
        connect(server, head(len(LONG_REPLY), "batch") + LONG_REPLY).recv(1)
        connect(server, head(9)[:30])
        connect(server, head(9) + b"{")
        for _ in range(30):
            connect(server, head(len(LONG_REPLY), "batch") + LONG_REPLY)
        post(server, b"{}")
        for _ in range(presses):
            server.send_signal(signal.SIGINT)
            time.sleep(0.2)
        assert server.wait(PATIENCE_SECONDS - 2) == 130
