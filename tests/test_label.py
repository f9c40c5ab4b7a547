import csv
import json
import os
import shutil
import signal
import subprocess
import sys
import time
from datetime import datetime
from decimal import Decimal

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from distributed import Client, LocalCluster
from samples import GO, PROSE, PYTHON, SAVED


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    options = {"dashboard_address": None, "local_directory": str(tmp_path_factory.mktemp("workers"))}
    with LocalCluster(n_workers=2, threads_per_worker=1, **options) as running:
        yield running


@pytest.fixture
def label(cli, cluster, tmp_path):
    def run(*arguments, status=0):
        flags = ["--column", "code", "--output", "out", "--scheduler", cluster.scheduler_address]
        result = cli("label", *flags, *arguments, status=status)
        return result.err if status else pq.read_table(tmp_path / "out")

    return run


def write_lines(path, rows):
    path.write_text("".join(json.dumps(row) + "\n" for row in rows), encoding="utf-8")


def test_parquet_keeps_every_column_and_type_on_local_cores(cli, tmp_path):
    table = pa.table(
        {
            "code": [GO, None, "", PROSE],
            "id": pa.array([2**62 + 1, None, 3, 4], pa.int64()),
            "when": pa.array([datetime(2020, 1, 1)] * 4, pa.timestamp("ns", "UTC")),
            "price": [Decimal("1.10")] * 4,
            "tags": [["a"], [], None, ["b"]],
            "kind": pa.array(list("aabb")).dictionary_encode(),
        }
    )
    pq.write_table(table, tmp_path / "a.parquet")
    result = cli("label", "a.parquet", "--column", "code", "--output", "out", "--workers", 1)
    labelled = pq.read_table(tmp_path / "out")
    assert labelled.drop_columns(["language", "confidence"]) == pq.read_table(tmp_path / "a.parquet")
    assert labelled["language"].to_pylist() == ["Go", None, None, None]
    assert result.out.split() == ["3", "(none)", "1", "Go"]


@pytest.mark.parametrize(("separator", "encoding"), [(",", "utf-8"), (";", "utf-8-sig"), ("\t", "utf-16")])
def test_csv_cells_stay_as_typed(label, tmp_path, separator, encoding):
    rows = [["007", GO], ["NA", PYTHON * 3000], ["1.0", ""], ["é", GO.replace("\n", "\r\n")]]
    with (tmp_path / "a.CSV").open("w", encoding=encoding, newline="") as stream:
        csv.writer(stream, delimiter=separator).writerows([["id", "code"], *rows])
    labelled = label("a.CSV").to_pydict()
    assert list(map(list, zip(labelled["id"], labelled["code"], strict=True))) == rows
    assert labelled["language"] == ["Go", "Python", None, "Go"]


def test_a_spreadsheets_hint_blank_lines_and_unnamed_columns_are_read(label, tmp_path):
    (tmp_path / "a.csv").write_bytes(b"sep=;\r\nid;code;;\r\n1;x;;note\r\n  \r\n")
    labelled = label("a.csv").drop_columns(["language", "confidence"])
    assert labelled.to_pylist() == [{"id": "1", "code": "x", "column_3": "", "column_4": "note"}]


def test_a_late_json_key_is_kept_and_files_come_from_a_glob(label, tmp_path):
    write_lines(tmp_path / "a.jsonl", [{"code": "", "n": number} for number in range(10_001)])
    write_lines(tmp_path / "b.jsonl", [{"code": GO, "late": {"deep": [1]}, "mixed": 1}, {"mixed": "one"}])
    labelled = label("*.jsonl")
    assert labelled["n"].to_pylist() == [*range(10_001), None, None]
    assert labelled.select(["late", "mixed", "language"]).to_pylist()[-2:] == [
        {"late": {"deep": [1]}, "mixed": "1", "language": "Go"},
        {"late": None, "mixed": '"one"', "language": None},
    ]


def test_a_partitioned_folder_keeps_its_key(label, tmp_path):
    pq.write_to_dataset(pa.table({"code": [GO, PYTHON], "team": ["a", "b"]}), tmp_path / "in", partition_cols=["team"])
    assert label("in").select(["team", "language"]).to_pydict() == {"team": ["a", "b"], "language": ["Go", "Python"]}


@pytest.mark.parametrize(
    ("name", "content", "named"),
    [
        ("a.csv", b"id,body\n1,x\n", "The columns are: id, body"),
        ("a.csv", b"code,language\nx,y\n", "--prefix"),
        ("a.csv", b'code\nx\n"open\n', "line 3"),
        ("a.csv", "code\nGröße\n".encode("cp1252"), "--encoding"),
        ("a.jsonl", b'{"code": "x"}\n{"code": \n', "line 2"),
        ("a.jsonl", b'{"code": 1}\n', "not text"),
        ("a.parquet", b"PAR1", "damaged"),
    ],
)
def test_bad_input_is_named_and_leaves_nothing(label, tmp_path, name, content, named):
    (tmp_path / name).write_bytes(content)
    (line,) = label(name, status=1).splitlines()
    assert named in line
    assert list(tmp_path.iterdir()) == [tmp_path / name]


def test_finished_output_needs_overwrite(label, tmp_path):
    write_lines(tmp_path / "a.jsonl", [{"code": GO}])
    label("a.jsonl")
    assert "--overwrite" in label("a.jsonl", status=1)
    assert label("a.jsonl", "--overwrite", "--prefix", "x_").column_names == ["code", "x_language", "x_confidence"]


def test_a_model_reaches_workers_that_cannot_find_its_path(label, tmp_path):
    # The path is relative, and the workers run in another folder.
    shutil.copytree(SAVED / "format-1/lightgbm", tmp_path / "model")
    write_lines(tmp_path / "a.jsonl", [{"code": GO}, {"code": PYTHON}])
    assert label("a.jsonl", "--model", "model", "--exclude", "go")["language"].to_pylist() == [None, "Python"]


ROWS = 100_000


@pytest.fixture
def under_way(cluster, tmp_path):
    """A run that has begun to write, and has most of its rows before it."""
    pq.write_table(pa.table({"id": range(ROWS), "code": [GO, PYTHON] * (ROWS // 2)}), tmp_path / "a.parquet")
    command = [sys.executable, "-m", "hashlang", "label", "a.parquet", "--column", "code", "--output", "out"]
    with subprocess.Popen([*command, "--scheduler", cluster.scheduler_address], cwd=tmp_path) as process:
        while not list(tmp_path.glob(".out.partial/*")):
            assert process.poll() is None
            time.sleep(0.01)
        yield process


def assert_whole(table):
    assert table["id"].to_pylist() == list(range(ROWS))
    assert table["language"].to_pylist() == ["Go", "Python"] * (ROWS // 2)


@pytest.mark.skipif(os.name != "posix", reason="needs SIGKILL")
def test_a_killed_worker_loses_and_doubles_no_row(cluster, tmp_path, request):
    with Client(cluster) as client:
        processes = client.run(os.getpid)
        process = request.getfixturevalue("under_way")
        busy = next(address for address, tasks in client.processing().items() if tasks)
        os.kill(processes[busy], signal.SIGKILL)
    assert process.wait() == 0
    assert_whole(pq.read_table(tmp_path / "out"))


def test_a_killed_run_leaves_no_output_and_can_be_run_again(under_way, label, tmp_path):
    under_way.kill()
    under_way.wait()
    assert not (tmp_path / "out").exists()
    assert_whole(label("a.parquet"))
