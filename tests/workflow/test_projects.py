"""What DVC would get wrong on its own: inputs that change under a stage, a private corpus, and other pipelines."""

import os
import subprocess
import sys

import pytest
from project import ONE_MODEL, Project, stages_in

from hashlang.workflow.privacy import keep_out_of_git
from hashlang.workflow.project import create_project

NOTES = "text,label\n" + "".join(
    f"{word} number {'xyz'[at % 3]}{at} of {at * at},{word[0]}\n" for word in ("plant", "boil") for at in range(24)
)
# A stage that reads the settings and a folder, and is then overtaken by the statement in its argument.
OVERTAKEN = """
from pathlib import Path
from hashlang import workflow
import helper

def main(meanwhile: str):
    workflow.settings().hash, workflow.watch(Path("corpus"))
    params = Path("params.yaml")
    exec(meanwhile)

workflow.run(main)
"""


@pytest.mark.parametrize(
    ("meanwhile", "named"),
    [
        ("params.write_text(params.read_text().replace('64', '128'))", "hash.width in params.yaml changed"),
        ("Path('corpus/a.txt').write_text('two')", "a.txt changed"),
        ("Path('corpus/b.txt').touch()", "b.txt changed"),
        ("Path('corpus/a.txt').unlink()", "a.txt changed"),
        ("Path('helper.py').write_text('# new')", "helper.py changed"),
        ("params.write_text('# A comment.\\n' + params.read_text().replace('top: 5', 'top: 6'))", None),
    ],
)
def test_a_stage_fails_if_what_it_read_changes_while_it_runs(tmp_path, meanwhile, named):
    (tmp_path / "corpus").mkdir()
    files = {"params.yaml": "hash: {width: 64, seeds: [1]}\nrecover: {top: 5}\n", "corpus/a.txt": "one"}
    for name, text in (files | {"helper.py": "", "mine.py": OVERTAKEN}).items():
        (tmp_path / name).write_text(text, "utf-8")
    project = Project(tmp_path)
    project.environment["DVC_STAGE"] = "mine"
    result = project.module("mine", meanwhile, check=False)
    assert (result.returncode, named in result.stderr) == (1, True) if named else not result.returncode, result.stderr


def test_dvc_does_not_lock_a_fit_that_an_edit_overtook(project):
    editing = "set_params(Path(), {'train.lightgbm.num_leaves': 5})"
    script = project.root / "stages/train.py"
    head, _, tail = script.read_text("utf-8").partition("\n\n\nif __name__")
    edited = f"{head}\n    from hashlang.workflow.yaml_files import set_params\n    {editing}\n\n\nif __name__{tail}"
    script.write_text(edited, "utf-8")
    result = project.module("dvc", "repro", "--single-item", "train@word_1gram-1", check=False)
    assert result.returncode and "train.lightgbm.num_leaves in params.yaml changed" in result.stderr
    assert "train@word_1gram-1" in project.stale()


def test_an_experiment_commits_a_corpus_only_once_the_user_has_added_it(project):
    def committed(*settings):
        project.dvc("exp", "run", "--name", name := f"run-{len(settings)}", *settings, "clone")
        commit = project.run("git", "for-each-ref", "--format=%(objectname)", f"refs/exps/**/{name}").stdout.strip()
        return project.run("git", "ls-tree", "-r", "--name-only", commit).stdout.splitlines()

    (project.root / "my notes.csv").write_text(NOTES, "utf-8")
    assert "my notes.csv" not in committed("-S", "corpus.source='my notes.csv'")
    assert "my notes.csv" not in committed()  # also where DVC skips the stages
    project.run("git", "add", "--force", "my notes.csv")
    assert "my notes.csv" in committed("--message", "Shared", "--force")


@pytest.mark.parametrize("source", ["a[1]*.csv ", "größe/#notes.csv", "shards", "link/notes.csv", "./shards/../b.csv"])
@pytest.mark.parametrize("below", ["", "sub"])
def test_git_and_dvc_ignore_a_corpus_of_any_name_and_nothing_else(tmp_path, monkeypatch, source, below):
    from scmrepo.git import Git

    root, outside = tmp_path / "repository", tmp_path / "outside"
    for folder in (root / below / "größe", root / below / "shards", outside):
        folder.mkdir(parents=True)
    subprocess.run(["git", "init", "-q", root], check=True)
    monkeypatch.chdir(root / below)
    os.symlink(outside, "link")
    file = "shards/a.csv" if source == "shards" else os.path.normpath(source)
    for name in (file, "other.csv"):
        (root / below / name).touch()
    keep_out_of_git(root / below / source)
    with Git(root) as repository:
        repository.add([os.path.abspath(name) for name in (source, "other.csv")])  # as an experiment does
    assert subprocess.check_output(["git", "ls-files"]).split() == [b"other.csv"]
    before = (root / ".git/info/exclude").read_bytes()
    keep_out_of_git(root / below / source)
    assert (root / ".git/info/exclude").read_bytes() == before


def test_repro_leaves_other_dvc_files_and_pipelines_alone(project):
    (project.root / "sub").mkdir()
    (project.root / "sub/dvc.yaml").write_text("stages: {other: {cmd: touch ran}}\n", "utf-8")
    for name in ("edited.bin", "gone.bin"):
        project.append(name, name)
    project.dvc("add", "edited.bin", "gone.bin")
    project.append("edited.bin")
    (project.root / "gone.bin").unlink()
    before = (project.root / "edited.bin.dvc").read_bytes()
    project.set({"recover.top": 7})
    assert stages_in(project.module("scripts.repro").stdout) == {"recover@word_1gram", "recover@char_1gram"}
    assert (project.root / "edited.bin.dvc").read_bytes() == before and not (project.root / "sub/ran").exists()


def test_inside_a_repository_a_project_joins_it_and_reads_a_corpus_in_docs(tmp_path):
    outer = Project(tmp_path)
    outer.run("git", "init", "-q")
    create_project(tmp_path / "models/topics", {})
    project = outer.inside("models/topics")
    (project.root / "examples/corpus").rename(project.root / "docs")
    project.set(ONE_MODEL | {"corpus.source": "docs"})
    project.module("scripts.repro", "extract")
    assert project.json("metrics/corpus.json")["corpus"]["snippets"] > 100
    outer.commit()
    tracked = outer.run("git", "ls-files").stdout
    assert "models/topics/dvc.lock" in tracked and "docs" not in tracked and not (project.root / ".git").exists()


def test_in_a_folder_that_git_ignores_a_project_gets_a_repository_of_its_own(tmp_path):
    Project(tmp_path).run("git", "init", "-q")
    (tmp_path / ".gitignore").write_bytes(b"/build/\n")
    create_project(tmp_path / "build/demo", {})
    assert (tmp_path / "build/demo/.git").is_dir()


@pytest.mark.parametrize(
    ("stage", "arguments", "strangers"),
    [
        ("hash", "data/tokens/word_1gram.npz 1 data/hashed/word_1gram-1.npz", "tokeniz lightgbm corpus sklearn"),
        ("train", "data/hashed/word_1gram-1.npz a.txt a.json", "tokeniz corpus sklearn.base matplotlib"),
    ],
)
def test_a_stage_loads_only_what_it_needs(project, stage, arguments, strangers):
    result = project.run(sys.executable, "-X", "importtime", "-m", f"stages.{stage}", *arguments.split())
    loaded = {line.rpartition("|")[2].strip() for line in result.stderr.splitlines()} - {"tokenize", "_tokenize"}
    assert "numpy" in loaded and not [name for name in loaded for each in strangers.split() if each in name]
