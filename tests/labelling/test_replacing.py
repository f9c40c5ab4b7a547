"""`hashlang label` only ever replaces its own, finished output, and loses nothing wherever it is killed."""

import os
import shutil
from contextlib import ExitStack, contextmanager
from itertools import count
from pathlib import Path
from unittest.mock import patch

import fsspec
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from fsspec.implementations.memory import MemoryFileSystem
from label_runs import assert_whole, before_each_part, label, write_shards

from hashlang.cli import label as command

PRECIOUS = pa.table({"precious": [1]})
PART = "part-000000.parquet"


@pytest.fixture(autouse=True)
def with_a_loaded_model(shipped, monkeypatch):
    monkeypatch.setattr(command, "load_detector", lambda flags, stored: (shipped, {}))


@pytest.fixture(autouse=True)
def output(tmp_path, monkeypatch, with_a_loaded_model):
    monkeypatch.chdir(tmp_path)
    write_shards(shards=1, rows=6)
    label("in")
    return Path("out")


def contents():
    return {path: path.is_file() and path.read_bytes() for path in Path().rglob("*")}


def unseal(output):
    next(output.glob(".hashlang-*")).unlink()


def as_spark_writes(output):
    unseal(output)
    (output / "_SUCCESS").write_bytes(b"")
    (output / PART).rename(output / "part-00000.parquet")


CHANGES = {
    "a file": lambda output: (output / "notes.txt").touch(),
    "a hidden file": lambda output: (output / ".env").touch(),
    "a further part": lambda output: shutil.copy(output / PART, output / "part-000001.parquet"),
    "an edited part": lambda output: pq.write_table(PRECIOUS, output / PART),
    "a folder named like litter": lambda output: (output / ".DS_Store").mkdir(),
    "no seal": unseal,
    "another tool's manifest": lambda output: (unseal(output), (output / "_SUCCESS").write_bytes(b'{"files": {}}')),
    "an empty manifest": lambda output: (unseal(output), (output / "_SUCCESS").touch()),
    "Spark's names": as_spark_writes,
    "a link": lambda output: (output / PART).symlink_to((output / PART).rename("moved").absolute()),
    "a file in its place": lambda output: (shutil.rmtree(output), output.touch()),
}


@pytest.mark.parametrize("change", CHANGES)
def test_a_folder_that_does_not_prove_itself_stays(output, change):
    CHANGES[change](output)
    before = contents()
    assert "even --overwrite leaves it" in label("in", "--overwrite", status=1).err
    assert contents() == before


def test_litter_is_no_obstacle(output):
    before = contents()
    for name in (".DS_Store", "Thumbs.db", f"._{PART}"):
        (output / name).touch()
    label("in", "--overwrite")
    assert contents() == before


def test_a_file_that_is_added_during_the_run_stays(output):
    with before_each_part(lambda finished: (output / "notes.txt").touch()):
        assert "also holds notes.txt" in label("in", "--overwrite", status=1).err
    assert sorted(path.name for path in output.glob("[!.]*")) == ["notes.txt", PART]


def test_a_failed_run_leaves_the_earlier_output():
    Path("a.csv").write_bytes(b'code\n"open')
    before = contents()
    label("a.csv", "--overwrite", status=1)
    assert contents() == before


def test_a_second_run_is_refused_while_the_first_writes():
    def second(finished):
        if not runs:
            runs.append(label("in", "--overwrite", status=1))
            label("in", "--output", "beside")

    runs = []
    with before_each_part(second):
        label("in", "--overwrite")
    assert "Another run" in runs[0].err
    assert pq.read_table("out") == pq.read_table("beside")


def test_folders_that_are_named_like_work_folders_stay():
    kept = [Path(name, "mine") for name in (".out.partial", ".out.replaced", ".hashlang-notes")]
    for path in kept:
        path.mkdir(parents=True)
    label("in", "--overwrite")
    assert all(path.exists() for path in kept)


def test_a_linked_output_stays_a_link(output):
    Path("link").symlink_to(output)
    label("in", "--output", "link", "--overwrite", "--add", "reason")
    assert Path("link").is_symlink() and "reason" in pq.read_table(output).column_names


@pytest.mark.parametrize("given", [".", "out", f"out/{PART}", "*/*.parquet", "link.parquet"])
def test_finished_output_that_holds_an_input_stays(output, given):
    Path("link.parquet").symlink_to(output / PART)
    assert "lies inside" in label("in", given, "--overwrite", "--prefix", "x_", status=1).err


class Killed(BaseException):
    pass


@contextmanager
def killed_after(changes):
    """After so many changes to files, every further one fails, so the run cannot tidy up either."""
    made = count()

    def mortal(original):
        def call(*arguments, **options):
            if next(made) >= changes:
                raise Killed
            return original(*arguments, **options)

        return call

    targets = [(Path, "rename"), (Path, "replace"), (shutil, "rmtree")]
    targets += [(MemoryFileSystem, "makedirs"), (MemoryFileSystem, "rm_file")]  # the first precedes each upload
    with ExitStack() as stack:
        for owner, name in targets:
            stack.enter_context(patch.object(owner, name, mortal(getattr(owner, name))))
        yield


@pytest.mark.parametrize("url", ["out", "memory://bucket/killed"])
def test_a_run_that_replaces_output_may_be_killed_at_any_step(url):
    write_shards("new", shards=2, rows=4)
    system, path = fsspec.url_to_fs(url)
    for changes in count():
        label("in", "--output", url, "--overwrite")
        try:
            with killed_after(changes):
                label("new", "--output", url, "--overwrite")
            break
        except Killed:
            pass
        try:
            seen = pq.read_table(path, filesystem=system)
        except (pa.ArrowInvalid, FileNotFoundError):
            pass
        else:
            assert len(seen) in (6, 8)
            assert_whole(seen, len(seen))
        label("new", "--output", url, "--overwrite")
        assert_whole(pq.read_table(path, filesystem=system), 8)
        assert len(system.find(path)) == 3 and sorted(os.listdir()) == ["in", "new", "out"]
    assert changes > 5
