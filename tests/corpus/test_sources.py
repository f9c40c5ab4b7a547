"""Pins, and getting their files from git, clones and archives."""

import os
import subprocess
import tarfile
from dataclasses import replace

import pytest

from hashlang.corpus.pinned import git as pinned_git
from hashlang.corpus.pinned.fetch import fetch
from hashlang.corpus.pinned.pins import Pin, digest_of
from hashlang.errors import HashlangError

FILES = {"src/a.py": b"print(1)\r\n", "src/caf\u00e9 b.py": b"", "src/deep/c.py": b"x = '\xff'\n"}
LEFT_OUT = {"big.bin": b"not wanted" * 100}


def git(folder, *arguments):
    identity = ("-c", "user.name=tests", "-c", "user.email=tests@example.invalid", "-c", "core.autocrlf=false")
    return subprocess.run(["git", "-C", folder, *identity, *arguments], check=True, capture_output=True).stdout.decode()


@pytest.fixture(scope="module")
def upstream(tmp_path_factory):
    """A repository that has moved on since its first commit."""
    root = tmp_path_factory.mktemp("hosted") / "owner" / "project"
    for name, content in (FILES | LEFT_OUT).items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_bytes(content)
    git(root, "init", "--object-format=sha1")
    git(root, "config", "uploadpack.allowFilter", "true")
    for _ in range(2):
        git(root, "add", ".")
        git(root, "commit", "-m", "A step")
        (root / "src/later.py").write_bytes(b"later\n")
    return root


@pytest.fixture
def pin(upstream):
    return Pin(upstream.as_uri(), git(upstream, "rev-parse", "HEAD~").strip(), ("/src/",), digest_of(FILES), "train")


@pytest.fixture
def offline(pin, tmp_path):
    return replace(pin, url=(tmp_path / "gone/owner/project.git").as_uri())


def test_git_fetches_the_included_files_and_no_others(pin, upstream, monkeypatch):
    stored, contents = [], pinned_git._contents

    def note_objects(repository, blobs):
        stored.append(git(repository, "cat-file", "--batch-all-objects", "--batch-check"))
        return contents(repository, blobs)

    monkeypatch.setattr(pinned_git, "_contents", note_objects)
    assert fetch(pin, None) == FILES
    assert stored[0].count(" blob ") == len(FILES)
    assert git(upstream, "rev-parse", "HEAD:big.bin").strip() not in stored[0]


def test_a_server_that_cannot_filter_serves_too(pin, upstream, tmp_path):
    git(tmp_path, "clone", "--bare", upstream, "plain.git")
    assert fetch(replace(pin, url=(tmp_path / "plain.git").as_uri()), None) == FILES


def test_the_users_default_hash_does_not_matter(pin, monkeypatch):
    monkeypatch.setenv("GIT_DEFAULT_HASH", "sha256")
    assert fetch(pin, None) == FILES


@pytest.mark.parametrize("place", ["project", "project.git", "owner/project", "owner+project/repo", "."])
@pytest.mark.parametrize("bare", [[], ["--bare"]])
def test_a_clone_in_any_listed_folder_is_a_mirror(offline, upstream, tmp_path, place, bare):
    (tmp_path / "empty").mkdir()
    git(tmp_path, "clone", *bare, upstream, tmp_path / "mirror" / place)
    assert fetch(offline, f"{tmp_path / 'empty'}{os.pathsep}{tmp_path / 'mirror'}") == FILES


def test_a_clone_without_the_commit_is_passed_over_and_named(pin, offline, upstream, tmp_path):
    git(tmp_path, "clone", "--depth=1", upstream.as_uri(), "project")
    assert fetch(pin, tmp_path) == FILES
    with pytest.raises(HashlangError, match="The clone .*project.* cannot give"):
        fetch(offline, tmp_path)


def test_a_missing_mirror_folder_is_named(pin, tmp_path):
    with pytest.raises(HashlangError, match="absent, which is no folder"):
        fetch(pin, f"{tmp_path}{os.pathsep}{tmp_path / 'absent'}")


def test_the_archive_of_another_pin_of_the_same_commit_is_passed_over(pin, upstream, tmp_path):
    with tarfile.open(tmp_path / f"docs-{pin.commit[:12]}.tar.xz", "w:xz") as archive:
        archive.add(upstream / "big.bin", "big.bin")
    (tmp_path / "docs.yaml").touch()
    assert fetch(replace(pin, path=tmp_path / "code.yaml"), tmp_path) == FILES
    with pytest.raises(HashlangError, match="Replace the archive"):
        fetch(replace(pin, path=tmp_path / "docs.yaml"), tmp_path)
