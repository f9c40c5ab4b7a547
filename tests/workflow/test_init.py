"""`hashlang init` makes a project that runs on the installed library."""

import shutil

import pytest
from imports import ROOT
from project import Project, stages_in
from ruamel.yaml import YAML
from samples import CORPUS

from hashlang import Detector, HashlangError
from hashlang.classifier.defaults import PARAMS
from hashlang.workflow.checks import check_params
from hashlang.workflow.project import create_project


def test_a_project_for_a_table_runs_and_reruns_for_another_version(cli, tmp_path):
    words = {"garden": "plant roses water seeds dig soil prune", "kitchen": "boil pasta chop onions fry salt stir"}
    rows = [
        f"{' '.join(text.split()[day % 7 :][:3])} {'xyz'[day % 3]}{day} n{day * 7};{topic};{day % 8}\r\n"
        for topic, text in words.items()
        for day in range(24)
    ]
    (tmp_path / "my $notes.csv").write_bytes("".join(["Body;Topic;Author\r\n", *rows]).encode("utf-8-sig"))
    cli("init", "my project", "--corpus", "my $notes.csv", "--text", "body", "--label", "topic", "--group", "author")
    project = Project(tmp_path / "my project")
    assert not (project.root / "hashlang").exists() and "hashlang/" not in (project.root / "dvc.yaml").read_text(
        "utf-8"
    )
    assert (project.root / "stages/train.py").read_bytes() == (ROOT / "stages/train.py").read_bytes()

    installed = shutil.copytree(ROOT / "hashlang", tmp_path / "site/hashlang", ignore=shutil.ignore_patterns("shipped"))
    project.environment["PYTHONPATH"] = str(installed.parent)
    everything = stages_in(project.module("scripts.repro").stdout)
    assert Detector.load(project.root / "models/words").detect("boil the pasta").language == "kitchen"
    project.commit()
    assert "data/" not in project.run("git", "ls-files").stdout
    assert "not run" not in project.module("scripts.compare").stdout
    assert project.repro() == {"library"}
    project.append(installed / "murmur.py")
    assert project.repro("tokenize") == {"library", "clone", "extract", "tokenize@words"} and len(everything) == 8


def test_a_corpus_of_ones_own_gets_the_classifiers_defaults_and_every_text_column(cli, tmp_path):
    (tmp_path / "a.csv").write_bytes(b"title,body,label\nx,y,z\n")
    cli("init", "new", "--corpus", "a.csv", "--text", "title", "--text", "body")
    params = YAML(typ="safe").load(tmp_path / "new/params.yaml")
    assert params["corpus"]["text"] == ["title", "body"] and params.items() >= PARAMS.items()
    assert check_params(params)[1] == []


def test_by_default_a_project_gets_the_bundled_corpus(tmp_path):
    create_project(tmp_path, {})
    source = YAML(typ="safe").load(tmp_path / "params.yaml")["corpus"]["source"]
    assert len(list((tmp_path / source).glob("Task/*/*/*"))) == len(list(CORPUS.glob("Task/*/*/*"))) > 100
    assert "train@word_2gram-3" in Project(tmp_path).dvc("stage", "list")


@pytest.mark.parametrize("entry", ["folder/.hidden", "folder"])
def test_a_folder_that_holds_anything_is_refused_and_left_alone(tmp_path, entry):
    (tmp_path / entry).parent.mkdir(exist_ok=True)
    (tmp_path / entry).write_bytes(b"mine")
    with pytest.raises(HashlangError, match="not an empty folder"):
        create_project(tmp_path / "folder", {})
    assert [path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()] == [b"mine"]


def test_a_bad_corpus_is_named_before_anything_is_made(cli, tmp_path):
    (tmp_path / "a.csv").write_bytes(b"body,label\nx,y\n")
    assert "body, label" in cli("init", "new", "--corpus", "a.csv", status=1).err
    assert "gone.csv" in cli("init", "new", "--corpus", "gone.csv", status=1).err
    assert "give their folder" in cli("init", "new", "--corpus", "*.csv", "--text", "body", status=1).err
    (tmp_path / "shards").mkdir()
    (tmp_path / "shards/a.csv").write_bytes(b"text,label\nx,y\n")
    (tmp_path / "shards/b.csv").write_bytes(b"body,label\nx,y\n")
    assert "b.csv" in cli("init", "new", "--corpus", "shards", "--text", "text", status=1).err
    assert "author" in cli("init", "new", "--corpus", "a.csv", "--text", "body", "--group", "author", status=1).err
    assert "--corpus" in cli("init", "new", "--text", "body", status=2).err
    assert not (tmp_path / "new").exists()
