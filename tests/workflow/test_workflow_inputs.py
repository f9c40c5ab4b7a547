"""Where the workflow's corpus comes from, and how bad sources are refused."""

import json
import subprocess
import sys
import tarfile
from pathlib import Path

import pytest
from corpora import BUNDLE, write_folder
from project import Project
from samples import CORPUS

from hashlang import HashlangError
from hashlang.corpus.bundle import read_bundle
from hashlang.corpus.cloning import bundle_corpus
from hashlang.corpus.pinned.pins import digest_of

FILES = {"Task/add/C/add.c": b"int a;\r\n", "Task/add/Go/ädd.go": b"var a int\n"}


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("HASHLANG_MIRROR", raising=False)


@pytest.fixture
def clone(tmp_path):
    """Bundles a pin of a local repository that has moved on since the pinned commit."""
    upstream = Project(tmp_path / "upstream")
    write_folder(FILES | {"README": b"left out", ".gitattributes": b"Task export-ignore\n"}, upstream.root)
    upstream.run("git", "init", "-q")
    upstream.run("git", "config", "core.autocrlf", "false")
    upstream.commit()
    commit = upstream.run("git", "rev-parse", "HEAD").stdout.strip()
    (tmp_path / "mirror").mkdir()
    with tarfile.open(tmp_path / "mirror" / f"small-{commit[:12]}.tar.xz", "w:xz") as archive:
        archive.add(upstream.root / "Task", "Task")
    (upstream.root / "Task/add/C/later.c").write_bytes(b"int b;\n")
    upstream.commit()

    def bundle(**changes):
        fields = {"url": upstream.root.as_uri(), "commit": commit, "include": ["/Task/"], "digest": digest_of(FILES)}
        Path("pin.yaml").write_text(json.dumps(fields | changes), encoding="utf-8")
        bundle_corpus(Path("pin.yaml"), BUNDLE)
        return BUNDLE.read_bytes()

    return bundle


def test_git_and_the_mirror_give_the_same_pinned_files(clone, tmp_path, monkeypatch):
    from_git = clone()
    assert dict(read_bundle(BUNDLE)) == FILES
    monkeypatch.setenv("HASHLANG_MIRROR", str(tmp_path / "mirror"))
    assert clone(url=(tmp_path / "gone").as_uri()) == from_git


def test_a_bad_pin_or_mirror_is_refused_and_nothing_is_written(clone, tmp_path, monkeypatch):
    with pytest.raises(HashlangError, match="HASHLANG_MIRROR"):
        clone(url=(tmp_path / "gone").as_uri())
    with pytest.raises(HashlangError, match="not the pinned ffff"):
        clone(digest="f" * 64)
    (archive,) = (tmp_path / "mirror").iterdir()
    archive.write_bytes(archive.read_bytes()[:200])
    monkeypatch.setenv("HASHLANG_MIRROR", str(archive.parent))
    with pytest.raises(HashlangError, match="is damaged"):
        clone()
    assert not BUNDLE.exists()


def test_the_first_stages_import_nothing_heavy():
    code = "import sys, stages.clone, stages.extract; print({'pyarrow', 'scipy', 'dvc', 'pandas'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], cwd=CORPUS.parents[1]).strip() == b"set()"


def test_clone_and_dvc_see_the_same_files_of_a_folder(new_project, tmp_path):
    def bundled():
        return dict(read_bundle(new_project.root / "data/corpus.zip"))

    corpus = new_project.root / "examples/corpus/Task/gcd"
    (corpus / "Python/draft.py").write_bytes(b"print(1)\n")
    (tmp_path / "linked.py").write_bytes(b"print(2)\n")
    (corpus / "Python/linked.py").symlink_to(tmp_path / "linked.py")
    (corpus / "Ruby").symlink_to(corpus / "Lua")
    assert "Ruby is a link to a folder" in new_project.refusal("stages.clone", "data/corpus.zip")

    new_project.append(".dvcignore", "draft.py\nRuby\n")
    new_project.repro("clone")
    assert not [name for name in bundled() if "draft" in name or "Ruby" in name]
    (tmp_path / "linked.py").write_bytes(b"print(33)\n")
    new_project.repro("clone")
    assert bundled()["Task/gcd/Python/linked.py"] == b"print(33)\n"
