import http.client
import json

import httpx
import pytest
from fastapi.testclient import TestClient
from samples import GO, PROSE, PYTHON
from servers import serving

from hashlang.web.app import create_app


@pytest.fixture
def client(server):
    with httpx.Client(base_url=server, trust_env=False) as connected:
        yield connected


@pytest.fixture(scope="module")
def narrowed():
    flags = ["--only", "py,Ruby,rust", "--exclude", "rust", "--allow-origin", "https://Example.org:443/"]
    with serving(*flags) as server, httpx.Client(base_url=server.address, trust_env=False) as connected:
        yield connected


def as_json(result):
    return json.loads(json.dumps(result.to_dict()))


@pytest.mark.parametrize("text", [GO, "", "😀\r\n\ud800 x"])
def test_the_routes_return_the_librarys_results(client, shipped, text):
    body = json.dumps({"text": text})
    assert client.post("/api/detect", content=body).json() == shipped.detect(text).to_dict()
    assert client.post("/api/explain", content=body).json() == as_json(shipped.explain(text))


@pytest.mark.parametrize("text", [f"{PROSE}\n{GO}\n{PROSE}", "", "😀\r\n\ud800 x"])
def test_segments_are_the_librarys(client, shipped, text):
    reply = client.post("/api/segment", content=json.dumps({"text": text, "exclude": ["go"], "top": 2})).json()
    assert reply == {"segments": list(map(as_json, shipped.segment(text, exclude="go")))}


@pytest.mark.parametrize(
    "options",
    [{"only": ["py", "RUBY"]}, {"only": "c"}, {"exclude": ["golang"]}, {"top": 2}, {"min_confidence": 0}],
    ids=str,
)
def test_the_options_in_a_body_are_the_librarys(client, shipped, options):
    text = "total = count\n"
    expected = as_json(shipped.detect(text, **options))
    assert expected != as_json(shipped.detect(text))
    assert client.post("/api/detect", json={"text": text} | options).json() == expected
    assert client.post("/api/explain", json={"text": text} | options).json() == as_json(
        shipped.explain(text, **options)
    )
    assert client.post("/api/batch", json={"texts": [text]} | options).json() == {
        "detections": list(map(as_json, shipped.detect_many([text], **options)))
    }


def test_fence_tags_and_fences_within_the_servers_languages(client, narrowed):
    text = f"{PROSE}\n```\n{GO}```\n\n{PROSE}\n{PYTHON}"
    reply = client.post("/api/fence", json={"text": text, "top": 1}).json()
    assert reply == {"text": f"{PROSE}\n```go\n{GO}```\n\n{PROSE}\n```python\n{PYTHON}```\n"}
    assert narrowed.post("/api/fence", json={"text": text}).json()["text"] == reply["text"].replace("```go", "```")


def test_filename_and_against(client, shipped):
    text = "total = count + 1\n"
    named, plain = as_json(shipped.detect(text, "a.rb")), as_json(shipped.detect(text))
    assert client.post("/api/detect", json={"text": text, "filename": "a.rb"}).json() == named != plain
    batch = {"texts": [text, text], "filenames": ["a.rb", None]}
    assert client.post("/api/batch", json=batch).json() == {"detections": [named, plain]}
    assert client.post("/api/explain", json={"text": GO, "against": "haskell"}).json()["runner_up"] == "Haskell"


@pytest.mark.parametrize("count", [0, 25])
def test_a_batch_keeps_its_order(client, count):
    reply = client.post("/api/batch", content=json.dumps({"texts": [GO, "", PYTHON + "#\ud800"] * count})).json()
    assert [each["language"] for each in reply["detections"]] == ["Go", None, "Python"] * count


@pytest.mark.parametrize(
    ("route", "body", "named"),
    [
        ("detect", {"only": ["pyton"]}, "Did you mean Python"),
        ("detect", {"only": []}, "no language"),
        ("detect", {"exclude": [1]}, '"exclude" must be a list'),
        ("detect", {"top": 0}, '"top" must be a whole number'),
        ("detect", {"top": True}, '"top" must be'),
        ("detect", {"top": "3"}, '"top" must be'),
        ("detect", {"min_confidence": 80}, "from 0 to 1"),
        ("detect", {"min_confidence": float("nan")}, "from 0 to 1"),
        ("detect", {"filename": 1}, '"filename" must be'),
        ("detect", {"minConfidence": 0.5}, "Did you mean min_confidence"),
        ("detect", {"options": {"top": 1}}, "next to text"),
        ("detect", {"against": "c"}, 'does not take "against"'),
        ("detect?top=1", {}, "in the JSON body"),
        ("explain", {"exlude": ["c"]}, "Did you mean exclude"),
        ("explain", {"against": "pyton"}, "Did you mean Python"),
        ("segment", {"threshold": 1}, "Did you mean min_confidence"),
        ("batch", {}, '"texts" must be a list'),
        ("batch", {"texts": [GO, None]}, '"texts" must be a list'),
        ("batch", {"texts": [""] * 10_001}, "at most 10,000"),
    ],
)
def test_a_wrong_key_or_value_is_named(client, route, body, named):
    reply = client.post(f"/api/{route}", content=json.dumps({"text": GO} | body))
    assert reply.status_code == 422 and named in reply.json()["detail"]


@pytest.mark.parametrize(
    ("body", "named"), [({"texts": [""] * 5000, "top": 50}, "Lower top"), ({"texts": [""], "filenames": []}, "null")]
)
def test_a_batch_that_cannot_be_answered_is_named(client, body, named):
    reply = client.post("/api/batch", json=body)
    assert reply.status_code == 422 and named in reply.json()["detail"]


@pytest.mark.parametrize("route", ["detect", "explain", "segment", "fence", "batch"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_clients_own_keys_and_nulls_are_passed_over(client, route, encoding):
    plain = {"texts": [GO]} if route == "batch" else {"text": GO}
    body = plain | {"id": 7, "context": {}, "topic": "x", "language": "go", "text2": "", "top": None}
    reply = client.post(f"/api/{route}", content=json.dumps(body).encode(encoding))
    assert reply.status_code == 200 and reply.json() == client.post(f"/api/{route}", json=plain).json()


def test_too_many_json_values_are_refused_but_not_such_text(client):
    brackets = [[]] * 100_000
    assert client.post("/api/detect", json={"text": "", "more": brackets}).status_code == 413
    assert client.post("/api/detect", json={"text": f'"\\" {brackets}'}).status_code == 200


def test_a_body_narrows_the_servers_languages_and_never_widens_them(client, narrowed):
    def candidates(**options):
        reply = narrowed.post("/api/detect", json={"text": PYTHON, "top": 500} | options).json()
        return {each["language"] for each in reply["candidates"]}

    assert client.get("/api/health").json()["languages_restricted"] is None
    assert narrowed.get("/api/health").json()["languages_restricted"] == ["Python", "Ruby"]
    assert candidates() == candidates(only=None) == candidates(exclude=[]) == {"Python", "Ruby"}
    assert candidates(only=["python", "go", "rust"]) == candidates(exclude=["ruby"]) == {"Python"}
    reply = narrowed.post("/api/detect", json={"text": GO, "only": ["go"]})
    assert reply.status_code == 422 and "languages_restricted" in reply.json()["detail"]


def test_only_named_origins_are_allowed(client, narrowed):
    def allowed(server, origin):
        asking = {"Access-Control-Request-Method": "POST", "Access-Control-Request-Headers": "content-type"}
        replies = [
            server.options("/api/detect", headers={"Origin": origin} | asking),
            *(server.post("/api/detect", json=body, headers={"Origin": origin}) for body in ({"text": GO}, {})),
        ]
        return {reply.headers.get("access-control-allow-origin") for reply in replies}

    assert allowed(narrowed, "https://example.org") == {"https://example.org"}
    assert allowed(narrowed, "https://other.example.org") == allowed(client, "https://example.org") == {None}


@pytest.mark.parametrize("path", ["/", "/api/health", "/api/health/", "/static/page.js"])
def test_a_request_for_another_host_is_refused(client, path):
    for host in ("other.example", "localhost.other.example:8000", "192.0.2.1", "other.example:80@localhost", ""):
        reply = client.get(path, headers={"Host": host})
        assert reply.status_code == 400 and "--allow-origin" in reply.json()["detail"]
    for host in ("LocalHost", "localhost:1", "app.localhost", "127.0.0.1:8000", "[::1]:8000"):
        assert client.get(path, headers={"Host": host}).status_code in (200, 307)


def test_the_host_of_an_allowed_origin_is_served(narrowed):
    hosts = ("example.org", "example.org:8000", "other.example.org")
    assert [narrowed.get("/", headers={"Host": host}).status_code for host in hosts] == [200, 200, 400]


@pytest.mark.parametrize(
    ("listening_on", "served"),
    [
        ("0.0.0.0", "Mine.example other.example 192.0.2.1"),
        ("::", "Mine.example other.example 192.0.2.1"),
        ("mine.example", "Mine.example 192.0.2.1"),
        ("192.0.2.1", "192.0.2.1"),
    ],
)
def test_the_hosts_follow_the_address_that_is_listened_on(shipped, listening_on, served):
    in_process = TestClient(create_app(shipped, listening_on, []), base_url="http://192.0.2.1")
    hosts = ("Mine.example", "other.example", "192.0.2.1")
    assert [host for host in hosts if in_process.get("/", headers={"Host": host}).is_success] == served.split()


@pytest.mark.parametrize("origin", ["example.org", "https://example.org/page", "https://*.example.org"])
def test_an_origin_that_could_never_match_is_wrong_usage(cli, origin):
    assert "is not an origin" in cli("serve", "--allow-origin", origin, status=2).err


def test_languages_health_and_a_schema_that_fits_the_replies(client, shipped):
    assert tuple(client.get("/api/languages").json()) == shipped.languages
    assert client.get("/api/health").json()["status"] == "ok"
    schemas = client.get("/openapi.json").json()["components"]["schemas"]
    assert set(schemas["Explanation"]["properties"]) == set(shipped.explain(GO).to_dict())
    assert set(schemas["Segment"]["properties"]) == set(shipped.segment(GO)[0].to_dict())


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
