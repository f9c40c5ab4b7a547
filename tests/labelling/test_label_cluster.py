"""`hashlang label` on Dask. benchmarks/labelling_kills.py kills at many more moments."""

import asyncio
import os
import shutil
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace

import fsspec
import psutil
import pyarrow.parquet as pq
import pytest
from distributed import Client, LocalCluster, Worker
from label_runs import assert_whole, label, write_lines, write_shards
from samples import GO, PYTHON, SAVED

from hashlang.labelling import dispatching

SHARDS, ROWS = 20, 2000
COMMAND = [sys.executable, "-m", "hashlang", "label", "in", "--column", "code", "--output", "out"]
on_posix = pytest.mark.skipif(os.name != "posix", reason="needs signals and process groups")


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    options = {"dashboard_address": "127.0.0.1:0", "local_directory": str(tmp_path_factory.mktemp("workers"))}
    with LocalCluster(n_workers=2, threads_per_worker=1, **options) as running:
        yield running


@pytest.fixture
def on_cluster(cluster):
    return ("--scheduler", cluster.scheduler_address)


def finished_parts():
    return {path.name: path.stat().st_ino for path in Path().glob(".hashlang-*/new/part-*")}


def wait_for_a_part(is_running):
    while not finished_parts():
        assert is_running()
        time.sleep(0.005)


def assert_resumed(*flags):
    kept = finished_parts()
    assert not Path("out").exists()
    label("in", *flags)
    assert_whole(pq.read_table("out"), SHARDS * ROWS)
    assert kept and kept == {name: Path("out", name).stat().st_ino for name in kept}
    assert sorted(os.listdir()) == ["in", "out"]


def test_workers_read_and_write_and_get_the_model_from_the_command(on_cluster, monkeypatch):
    # The paths are relative, and the workers run in another folder.
    shutil.copytree(SAVED / "format-1/lightgbm", "model")
    write_lines("a.jsonl", [{"code": GO}, {"code": PYTHON}])
    monkeypatch.delattr("hashlang.tables.json_rows.JsonFile.rows")
    monkeypatch.delattr("pyarrow.parquet.ParquetWriter")
    label("a.jsonl", "--model", "model", "--exclude", "go", *on_cluster)
    assert pq.read_table("out")["language"].to_pylist() == [None, "Python"]


def test_many_shards_travel_in_bundles_and_keep_their_order(on_cluster, monkeypatch):
    monkeypatch.setattr(dispatching, "_TASKS_PER_THREAD", 1)
    write_shards(shards=7)
    label("in", *on_cluster)
    assert_whole(pq.read_table("out"), 14)
    assert len(list(Path("out").glob("*.parquet"))) == 7


def test_bad_input_on_a_worker_is_named_and_leaves_nothing(on_cluster):
    Path("a.csv").write_bytes(b'code\nx\n"open\n')
    (line,) = label("a.csv", *on_cluster, status=1).err.splitlines()
    assert "a.csv, line 3" in line and os.listdir() == ["a.csv"]


def test_workers_must_reach_the_input_and_the_output(on_cluster):
    write_shards()
    with open("in/000.parquet", "rb") as source, fsspec.open("memory://only/here.parquet", "wb") as copy:
        copy.write(source.read())
    for arguments in (["memory://only/here.parquet"], ["in", "--output", "memory://only/out"]):
        (line,) = label(*arguments, *on_cluster, status=1).err.splitlines()
        assert "cannot reach the input or the output" in line and "memory:///only/" in line
    assert os.listdir() == ["in"]


@pytest.mark.parametrize(
    ("name", "value", "named"),
    [("sys", SimpleNamespace(version_info=(3, 99)), "and this command 3.99"), ("__version__", "9", "version 0")],
)
def test_a_cluster_with_other_versions_is_named(on_cluster, monkeypatch, name, value, named):
    write_shards()
    monkeypatch.setattr(dispatching, name, value)
    (line,) = label("in", *on_cluster, status=1).err.splitlines()
    assert named in line


@contextmanager
def scheduler_without_hashlang():
    """With one worker, which lacks it too, and leaves when asked to."""
    code = (
        "import sys; sys.modules['hashlang'] = None; from distributed import LocalCluster; "
        "cluster = LocalCluster(n_workers=1, processes=False, protocol='tcp', host='127.0.0.1', "
        "dashboard_address='127.0.0.1:0', scheduler_kwargs={'dashboard': False}, silence_logs=60); "
        "print(cluster.scheduler_address, flush=True); input(); cluster.sync(cluster.workers[0].close); "
        "print(flush=True); input()"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen([sys.executable, "-c", code], encoding="utf-8", **pipes) as remote:
        try:
            yield remote, remote.stdout.readline().strip()
        finally:
            remote.kill()


@on_posix
def test_a_scheduler_needs_no_hashlang_and_its_death_or_that_of_the_last_worker_is_named(monkeypatch, tmp_path_factory):
    monkeypatch.setattr(dispatching, "WORKERLESS_SECONDS", 0)
    monkeypatch.setattr(dispatching, "_POLL_SECONDS", 0.1)
    monkeypatch.setattr(dispatching, "_FETCH_SECONDS", 1)
    write_shards(shards=SHARDS, rows=ROWS)

    async def failure_after(mishap):
        before = len(finished_parts())
        options = {"nthreads": 1, "dashboard_address": "127.0.0.1:0", "death_timeout": 1}
        async with Worker(address, local_directory=str(tmp_path_factory.mktemp("worker")), **options) as worker:
            run = asyncio.create_task(asyncio.to_thread(label, "in", "--scheduler", address, status=1))
            while len(finished_parts()) == before and not run.done():
                await asyncio.sleep(0.005)
            await mishap(worker)
            return (await run).err.splitlines()[-1]

    with scheduler_without_hashlang() as (remote, address):
        assert "Install this version of hashlang" in label("in", "--scheduler", address, status=1).err
        print(file=remote.stdin, flush=True)
        remote.stdout.readline()
        assert "no workers left" in asyncio.run(failure_after(Worker.close))
        assert "scheduler went away" in asyncio.run(failure_after(lambda worker: asyncio.to_thread(remote.kill)))
    assert_resumed()


@on_posix
def test_a_killed_worker_loses_and_doubles_no_row(cluster, on_cluster):
    write_shards(shards=SHARDS, rows=ROWS)
    with Client(cluster) as client, ThreadPoolExecutor() as background:
        processes = client.run(os.getpid)
        run = background.submit(label, "in", *on_cluster)
        wait_for_a_part(lambda: not run.done())
        os.kill(min(processes.values()), signal.SIGKILL)
        run.result()
    assert_whole(pq.read_table("out"), SHARDS * ROWS)


def test_a_killed_command_leaves_no_output_and_goes_on_when_run_again(on_cluster):
    write_shards(shards=SHARDS, rows=ROWS)
    with subprocess.Popen([*COMMAND, *on_cluster]) as process:
        wait_for_a_part(lambda: process.poll() is None)
        process.kill()
    assert_resumed(*on_cluster)


@on_posix
@pytest.mark.parametrize("moment", ["starting", "writing"])
def test_ctrl_c_ends_every_process_with_one_line(moment):
    write_shards(shards=SHARDS, rows=20_000)
    # A shell ignores Ctrl-C for commands that it runs in the background, and children inherit that.
    handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    with psutil.Popen([*COMMAND, "--workers", "1"], stderr=subprocess.PIPE, start_new_session=True) as process:
        signal.signal(signal.SIGINT, handler)
        while len(process.children()) < 2 or (moment == "writing" and not finished_parts()):
            assert process.poll() is None
            time.sleep(0.02)
        listening = [each.laddr for each in process.net_connections() if each.status == psutil.CONN_LISTEN]
        os.killpg(process.pid, signal.SIGINT)
        assert process.stderr.read() == b"hashlang: Interrupted.\n"
    assert process.returncode == 130 and not Path("out").exists()
    assert finished_parts() if moment == "writing" else os.listdir() == ["in"]
    assert listening and all(address.ip == "127.0.0.1" and address.port != 8787 for address in listening)
