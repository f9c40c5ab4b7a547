import http.client
import json

import httpx
import pytest
from samples import GO


@pytest.fixture
def client(server):
    with httpx.Client(base_url=server, trust_env=False) as connected:
        yield connected


@pytest.mark.parametrize("text", [GO, "", "😀\r\n\ud800 x"])
def test_the_routes_return_the_librarys_results(client, shipped, text):
    body = json.dumps({"text": text})
    assert client.post("/api/detect", content=body).json() == shipped.detect(text).to_dict()
    assert client.post("/api/explain", content=body).json() == shipped.explain(text).to_dict()


def test_languages_health_and_a_schema_that_fits_the_replies(client, shipped):
    assert tuple(client.get("/api/languages").json()) == shipped.languages
    assert client.get("/api/health").json()["status"] == "ok"
    schemas = client.get("/openapi.json").json()["components"]["schemas"]
    assert set(schemas["Explanation"]["properties"]) == set(shipped.explain(GO).to_dict())


@pytest.mark.parametrize(
    ("body", "status", "named"),
    [(b'{"text": ', 400, "not valid JSON"), (b"\xff", 400, "not valid JSON"), (b'{"text": 1}', 422, "string")],
)
def test_a_broken_body_is_named(client, body, status, named):
    reply = client.post("/api/detect", content=body)
    assert reply.status_code == status and named in reply.json()["detail"]


@pytest.mark.parametrize(
    ("header", "sent"),
    [(("Content-Length", "5000001"), b""), (("Transfer-Encoding", "chunked"), b"f4240\r\n%s\r\n" % (b" " * 10**6) * 6)],
    ids=["announced", "chunked"],
)
def test_a_large_body_is_refused_before_it_ends(server, header, sent):
    connection = http.client.HTTPConnection(server.removeprefix("http://"), timeout=30)
    connection.putrequest("POST", "/api/detect")
    connection.putheader(*header)
    connection.endheaders(sent)
    assert connection.getresponse().status == 413
    connection.close()


def test_a_port_in_use_is_one_line(cli, server):
    (line,) = cli("serve", "--port", server.rpartition(":")[2], status=1).err.splitlines()
    assert "another --host or --port" in line
