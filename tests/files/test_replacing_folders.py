"""A model's folder is written whole or not at all, and a full disk is named."""

import subprocess
import sys
from pathlib import Path

import pytest
from samples import GO

from hashlang import HashlangError
from hashlang.files.folders import first_stranger, replacing_folder


def finish(output, meanwhile=lambda: None):
    def check():
        if output.exists() and (stranger := first_stranger(output, ["own"])):
            raise HashlangError(stranger)

    with replacing_folder(output, check) as partial:
        (partial / "own").touch()
        meanwhile()


def test_a_file_that_is_added_during_the_run_stays(tmp_path):
    finish(output := tmp_path / "out")
    with pytest.raises(HashlangError, match="notes.txt"):
        finish(output, meanwhile=(output / "notes.txt").touch)
    assert sorted(path.name for path in tmp_path.rglob("*")) == ["notes.txt", "out", "own"]


def test_a_second_run_is_refused_while_the_first_writes(tmp_path):
    def second():
        with pytest.raises(HashlangError, match="Another run"):
            finish(tmp_path / "out")
        finish(tmp_path / "beside")

    finish(tmp_path / "out", meanwhile=second)
    assert len(list(tmp_path.glob("*/own"))) == 2


def test_a_link_and_folders_that_are_named_like_work_folders_stay(tmp_path):
    finish(tmp_path / "out")
    (tmp_path / "link").symlink_to(tmp_path / "out")
    (mine := tmp_path / ".hashlang-notes/mine").mkdir(parents=True)
    finish(tmp_path / "link")
    assert (tmp_path / "link").is_symlink() and (tmp_path / "out/own").exists() and mine.exists()


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
def test_a_full_disk_is_named(tmp_path):
    with pytest.raises(OSError, match="No space left on device: .*out'"):
        finish(tmp_path / "out", meanwhile=lambda: Path("/dev/full").write_bytes(b"x"))
    assert not list(tmp_path.iterdir())
    with open("/dev/full", "wb") as full:
        command = [sys.executable, "-m", "hashlang", "detect"]
        result = subprocess.run(command, input=GO.encode(), stdout=full, stderr=subprocess.PIPE)
    assert (result.returncode, result.stderr) == (1, b"hashlang: Standard output: No space left on device\n")
