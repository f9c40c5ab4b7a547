"""`hashlang label` on URLs, against an S3 API and a web server on loopback."""

import gzip
import json
import logging
import os
import sys
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from itertools import count
from pathlib import Path
from zipfile import ZipFile

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from distributed import LocalCluster
from label_runs import assert_whole, interrupted, label, parts_labelled, write_shards
from readers import needs
from samples import GO

KEY, SECRET = "dummy-key-id", "dummy-secret-value"
BUCKETS = (f"bucket-{number}" for number in count())


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="module")
def s3():
    with pytest.MonkeyPatch.context() as patch:
        for name in [name for name in os.environ if name.startswith("AWS_")]:
            patch.delenv(name)
        settings = {"ACCESS_KEY_ID": KEY, "SECRET_ACCESS_KEY": SECRET, "EC2_METADATA_DISABLED": "true"}
        files = {"CONFIG_FILE": os.devnull, "SHARED_CREDENTIALS_FILE": os.devnull}
        for name, value in (settings | files).items():
            patch.setenv(f"AWS_{name}", value)
        s3fs, server = needs("s3fs"), needs("moto.server").ThreadedMotoServer("127.0.0.1", 0, verbose=False)
        logging.getLogger("werkzeug").setLevel(logging.ERROR)
        server.start()
        patch.setenv("AWS_ENDPOINT_URL", "http://{}:{}".format(*server.get_host_and_port()))
        yield s3fs.S3FileSystem(use_listings_cache=False)
        server.stop()


@pytest.fixture
def bucket(s3):
    """With shards in its folder `in`."""
    s3.mkdir(name := next(BUCKETS))
    write_shards()
    s3.put("in", f"{name}/in", recursive=True)
    return f"s3://{name}"


def read(s3, url):
    return pq.read_table(url.removeprefix("s3://"), filesystem=s3)


def test_workers_go_from_store_to_store(s3, bucket):
    options = {"processes": False, "dashboard_address": "127.0.0.1:0", "host": "127.0.0.1"}
    with LocalCluster(n_workers=1, threads_per_worker=2, protocol="tcp", **options) as cluster:
        label(f"{bucket}/in/", "--output", f"{bucket}/out/", "--scheduler", cluster.scheduler_address)
    assert_whole(read(s3, f"{bucket}/out"))
    assert len(s3.find(f"{bucket}/out")) == 4 and os.listdir() == ["in"]


def test_folders_and_globs_follow_the_rules_of_a_disk(s3, bucket):
    content = gzip.compress(b"id;code\r\n7;x\r\n")
    files = {"_k=a%2Fb/a.csv.gz": content, "_temporary/b.csv.gz": content, "_SUCCESS": b"", "README.md": b"Hello"}
    s3.pipe({f"{bucket}/text/{name}": content for name, content in files.items()})
    notes = label(f"{bucket}/text", f"{bucket}/text/*=*/*.gz").err
    assert pq.read_table("out").select(["id", "_k"]).to_pylist() == [{"id": "7", "_k": "a/b"}]
    assert all(f"skipped {bucket}/text/{name}:" in notes for name in ("_temporary", "_SUCCESS", "README.md"))
    s3.pipe(f"{bucket}/in/_delta_log/0.json", b"{}")
    assert "Delta Lake" in label(f"{bucket}/in/*.parquet", "--overwrite", status=1).err


def test_unfinished_output_opens_in_no_reader_and_is_taken_up(s3, bucket):
    arguments = (f"{bucket}/in", "--output", out := f"{bucket}/in/labelled")
    interrupted(*arguments)
    with pytest.raises(pa.ArrowInvalid, match="UNFINISHED"):
        read(s3, out)
    assert not [path for path in s3.find(out) if KEY.encode() in s3.cat(path) or SECRET.encode() in s3.cat(path)]
    assert "--prefix was not given" in label(*arguments, "--prefix", "x_", status=1).err
    assert parts_labelled(*arguments) == 1
    assert_whole(read(s3, out))
    assert "Add --overwrite" in label(*arguments, status=1).err

    interrupted(*arguments, "--overwrite", "--add", "reason", after=1)
    s3.pipe(f"{bucket}/in/000.parquet", s3.cat(f"{bucket}/in/001.parquet"))
    assert "000.parquet has changed" in label(*arguments, "--overwrite").err
    assert read(s3, out)["id"].to_pylist() == [2, 3, 2, 3, 4, 5]


def test_only_own_output_is_replaced(s3, bucket):
    label("in", "--output", out := f"{bucket}/out")
    s3.pipe(f"{out}/notes/a.txt", b"mine")
    label("in", "--output", edited := f"{bucket}/edited")
    s3.pipe(f"{edited}/part-000001.parquet", b"mine")
    before = s3.cat(s3.find(bucket))
    for source, output, named in [
        ("in", out, "also holds notes/a.txt"),
        ("in", edited, "a part was changed"),
        ("in", f"{bucket}/in", "no seal"),
        ("in", f"{bucket}/in/000.parquet", "it is a file"),
        (f"{bucket}/out/*.parquet".replace("s3:", "s3a:"), out, "lies inside"),
    ]:
        assert named in label(source, "--output", output, "--overwrite", status=1).err
    assert s3.cat(s3.find(bucket)) == before


def test_what_cannot_be_reached_is_named_without_credentials(s3, bucket):
    for arguments, named in [
        (["in", "--output", "s3://no-such-bucket/out"], "s3://no-such-bucket/out"),
        ([f"{bucket}/nothing"], "matches no file"),
        (["in", "--output", f"s3://{KEY}:pass/word@no-such-bucket/out"], "s3://no-such-bucket/out"),
    ]:
        (line,) = label(*arguments, status=1).err.splitlines()
        assert named in line and not any(secret in line for secret in (KEY, "pass", "word"))
    assert not s3.exists("no-such-bucket") and os.listdir() == ["in"]


def test_a_store_may_mirror_a_disk():
    write_shards()
    label("in", "--output", url := f"memory://{Path('in').absolute().as_posix()}")
    assert "Labelled 6 rows" in label(url, "--prefix", "x_").err


def test_a_missing_backend_is_named(monkeypatch):
    write_shards()
    monkeypatch.setitem(sys.modules, "gcsfs", None)
    assert "install gcsfs" in label("in", "--output", "gs://bucket/out", status=1).err
    assert os.listdir() == ["in"]


def test_a_web_address_may_hold_a_password_and_a_signature():
    needs("aiohttp")
    Path("a.csv").write_bytes(b"code\nx\n")
    Path("b.csv").write_bytes(b'code\n"open\n')
    handler = type("Quiet", (SimpleHTTPRequestHandler,), {"log_message": lambda *_: None})
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(handler, directory=os.getcwd())) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        urls = [f"http://me:{SECRET}@127.0.0.1:{server.server_port}/{name}.csv?signature={KEY}" for name in "abc"]
        said = label(urls[0], "--output", "first").err + label(*urls[:2], status=1).err + label(*urls, status=1).err
        server.shutdown()
    assert pq.read_table("first")["code"].to_pylist() == ["x"]
    assert "/b.csv, line 2" in said and "/c.csv matches no file" in said
    written = b"".join(path.read_bytes() for path in Path().rglob("*") if path.is_file())
    assert b"b.csv" in written and not any(secret in said + str(written) for secret in (KEY, SECRET))


def test_file_urls_and_archives_are_read():
    with ZipFile("a.zip", "w") as archive:
        archive.writestr("inner/a.jsonl", json.dumps({"code": GO}))
    label("zip://inner/*.jsonl::a.zip", "--output", Path("out").absolute().as_uri())
    assert pq.read_table("out")["language"].to_pylist() == ["Go"]
