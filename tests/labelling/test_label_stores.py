"""`hashlang label` on URLs, against an S3 API and a web server on loopback."""

import gzip
import io
import os
import sys
import tarfile
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from itertools import count
from pathlib import Path

import pyarrow as pa
import pyarrow.csv
import pyarrow.parquet as pq
import pytest
from distributed import LocalCluster
from label_runs import assert_whole, interrupted, label, parts_labelled, write_shards
from readers import needs
from s3_mock import KEY, SECRET, mock_s3
from samples import GO
from workbooks import zipped

from hashlang.tables.finding import find_files

BUCKETS = (f"bucket-{number}" for number in count())


@pytest.fixture(autouse=True)
def in_an_empty_folder_with_a_loaded_model(tmp_path, monkeypatch, shipped):
    monkeypatch.setattr("hashlang.cli.label.load_detector", lambda flags, stored: (shipped, {}))
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="module")
def s3():
    with mock_s3() as system:
        yield system


@pytest.fixture(scope="module")
def four_threads():
    """The flags for a worker that has them."""
    options = {"processes": False, "dashboard_address": "127.0.0.1:0", "host": "127.0.0.1"}
    with LocalCluster(n_workers=1, threads_per_worker=4, protocol="tcp", **options) as cluster:
        yield ("--scheduler", cluster.scheduler_address)


@pytest.fixture
def bucket(s3):
    """With shards in its folder `in`."""
    s3.mkdir(name := next(BUCKETS))
    write_shards()
    s3.put("in", f"{name}/in", recursive=True)
    return f"s3://{name}"


def read(s3, url):
    return pq.read_table(url.removeprefix("s3://"), filesystem=s3)


def test_workers_go_from_store_to_store(s3, bucket, four_threads):
    label(f"{bucket}/in/", "--output", f"{bucket}/out/", *four_threads)
    assert_whole(read(s3, f"{bucket}/out"))
    assert len(s3.find(f"{bucket}/out")) == 4 and os.listdir() == ["in"]


def shard(number):
    """Long enough that threads take turns within it."""
    return ("id,code,filler\n" + "".join(f"{number * 50 + row},x,{'y' * 4000}\n" for row in range(50))).encode()


TREE = {
    f"data/{name}.csv": shard(number) for number, name in enumerate(["_k=1/a", "_k=2/a", "a/b", "a.b/c", *"uvwxyz"])
}
LITTER = [".ipynb_checkpoints/u.csv", "_temporary/0/u.csv", "a/._b.csv", "_u.csv", "../__MACOSX/data/._u.csv"]
TREE |= {os.path.normpath(f"data/{name}").replace(os.sep, "/"): shard(0) for name in LITTER}


def tarred(files, prefix=""):
    with tarfile.open(fileobj=(stream := io.BytesIO()), mode="w") as archive:
        for name, content in files.items():
            (member := tarfile.TarInfo(prefix + name)).size = len(content)
            archive.addfile(member, io.BytesIO(content))
    return stream.getvalue()


@pytest.mark.parametrize("threads", [1, 4])
@pytest.mark.parametrize("store", ["disk", "s3", "zip", "tar", "tar of ."])
def test_the_same_tree_gives_the_same_rows(store, threads, request):
    if store == "disk":
        url = Path("tree").absolute().as_uri() + "/{}"
        for name, content in TREE.items():
            Path("tree", name).parent.mkdir(parents=True, exist_ok=True)
            Path("tree", name).write_bytes(content)
    elif store == "s3":
        (s3 := request.getfixturevalue("s3")).mkdir(bucket := next(BUCKETS))
        s3.pipe({f"{bucket}/{name}": content for name, content in TREE.items()})
        url = f"s3://{bucket}/{{}}"
    else:
        Path("a.bin").write_bytes(zipped(TREE) if store == "zip" else tarred(TREE, "./" * (store != "tar")))
        url = f"{store[:3]}://{{}}::a.bin"
    flags = request.getfixturevalue("four_threads") if threads == 4 else ("--workers", 1)
    expected = [(str(number), {0: "1", 1: "2"}.get(number // 50)) for number in range(500)]
    assert "data/_temporary:" in label(url.format("data/**/*.csv"), *flags).err
    assert [(row["id"], row["_k"]) for row in pq.read_table("out").to_pylist()] == expected
    whole, *others, asked_for = (find_files([url.format(own)], print) for own in ("data/**/*.csv", "", "d*/*", "*/_t*"))
    assert all(list(map(str, files)) == list(map(str, whole)) for files in others)
    assert [file.parents[1].name for file in asked_for] == ["_temporary"]


def test_archives_that_name_their_members_alike_are_told_apart():
    for number in range(2):
        Path(f"{number}.zip").write_bytes(zipped({"a.csv": shard(number)}))
    label("zip://::0.zip", "zip://*.csv::1.zip", "zip://a.csv::0.zip")
    assert pq.read_table("out")["id"].to_pylist() == list(map(str, range(100)))
    Path("1.zip").write_bytes(zipped({"a.csv": shard(1), "_delta_log/0.json": "{}"}))
    assert "Delta Lake" in label("zip://*.csv::1.zip", "--overwrite", status=1).err


@pytest.mark.parametrize("pattern", ["", "*.parquet"])
def test_access_may_end_at_a_folder(s3, pattern):
    s3.mkdir(bucket := f"shared-{next(BUCKETS)}")
    write_shards(shards=1, rows=6)
    s3.pipe(f"{bucket}/team/000.parquet", Path("in/000.parquet").read_bytes())
    label(f"s3://{bucket}/team/{pattern}", "--output", out := f"s3://{bucket}/team/out")
    assert_whole(read(s3, out))
    assert "Access Denied" in label(f"s3://{bucket}/other/", status=1).err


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
    assert ' install "gcsfs"' in label("in", "--output", "gs://bucket/out", status=1).err
    assert os.listdir() == ["in"]


@contextmanager
def web_server():
    """As `python -m http.server`, which sends only whole files."""
    needs("aiohttp")
    handler = type("Quiet", (SimpleHTTPRequestHandler,), {"log_message": lambda *_: None})
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(handler, directory=os.getcwd())) as server:
        server.handle_error = lambda *_: None  # a reader hangs up once it has enough
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield f"127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


@pytest.mark.parametrize("url", ["{}/a.csv", "{}/a.parquet", "zip://a.csv::{}/a.zip"])
def test_a_web_server_need_not_send_ranges(url):
    rows = [[os.urandom(15_000).hex(), GO] for _ in range(200)]
    table = pa.table(list(zip(*rows, strict=True)), names=["noise", "code"])
    pq.write_table(table, "a.parquet")
    pyarrow.csv.write_csv(table, "a.csv")
    Path("a.zip").write_bytes(zipped({"a.csv": Path("a.csv").read_bytes()}))
    with web_server() as host:
        label(url.format(f"http://{host}"))
    assert pq.read_table("out").select([0, 1]) == table


def test_a_server_that_sends_ranges_is_read_in_place(s3, bucket):
    (file,) = find_files([url := s3.url(f"{bucket}/in/000.parquet")], print)
    assert "http" in file.system.protocol and KEY in url and KEY not in label(url).err
    assert_whole(pq.read_table("out"), 2)


def test_a_web_address_may_hold_a_password_and_a_signature():
    Path("a.csv").write_bytes(b"code\nx\n")
    Path("b.csv").write_bytes(b'code\n"open\n')
    Path("d.zip").write_bytes(zipped({"d.csv": "id\n1"}))
    with web_server() as host:
        names = ["a.csv", "b.csv", "c.csv", "d.zip", "e.zip"]
        urls = [f"http://me:{SECRET}@{host}/{name}?signature={KEY}/more" for name in names]
        said = label(urls[0], "--output", "first").err + label(f"http://{KEY}@{host}/c.csv", status=1).err
        for failing in (urls[:2], urls[:3], [f"zip://::{urls[3]}"], [f"zip://a.csv::{urls[4]}"]):
            said += label(*failing, "--output", f"out-{len(failing)}", status=1).err
    assert f"no column 'code' in zip://d.csv::http://{host}/d.zip" in said and f"{host}/e.zip: No such" in said
    assert pq.read_table("first").drop_columns(["language", "confidence"]).to_pylist() == [{"code": "x"}]
    assert "/b.csv, line 2" in said and "/c.csv matches no file" in said
    written = b"".join(path.read_bytes() for path in Path().rglob("*") if path.is_file())
    assert b"b.csv" in written and not any(secret in said + str(written) for secret in (KEY, SECRET))
