"""`hashlang upgrade`, on a project that 0.3.0's `init` made and ran."""

import json
import zipfile

import pytest
from project import Project
from samples import SAVED

from hashlang import Detector
from hashlang.workflow.project import create_project
from hashlang.workflow.templates import workflow_files
from hashlang.workflow.upgrading import upgrade_project


@pytest.fixture
def old(tmp_path):
    with zipfile.ZipFile(SAVED / "project-0.3.0.zip") as saved:
        saved.extractall(tmp_path / "old")
    project = Project(tmp_path / "old")
    project.run("git", "init", "-q")
    project.commit()
    return project


def contents(project):
    files = (path for path in project.root.rglob("*") if path.is_file() and "__pycache__" not in path.parts)
    return {path.relative_to(project.root).as_posix(): path.read_bytes() for path in files}


@pytest.mark.parametrize("module", ["hashlang.experiment.project", "stages.check", "scripts.repro", "scripts.sweep"])
def test_until_then_the_project_names_the_command_in_one_line(old, module):
    assert "hashlang upgrade" in old.refusal(module)


def test_settings_corpus_and_history_stay_and_the_project_runs(old, cli):
    before = contents(old)
    assert "up to date" in cli("upgrade", "old").out
    after = contents(old)
    changed = {name for name in before | after if before.get(name) != after.get(name)}
    assert changed <= {*workflow_files(), "stages/pruning.py"} and "stages/pruning.py" not in after
    assert b"# Chosen with the sweep in May." in after["params.yaml"]
    assert workflow_files().items() <= after.items()

    old.module("scripts.repro")
    assert Detector.load(old.root / "models/word_1gram").detect("boil the pasta").language == "kitchen"
    assert "word_1gram" in old.module("scripts.compare", "HEAD").stdout
    assert (
        "word_1gram.accuracy"
        in json.loads(old.dvc("metrics", "diff", "--all", "--json"))["metrics/accuracy/word_1gram.json"]
    )
    assert not any(upgrade_project(old.root))


def test_a_checkout_on_windows_is_not_an_edit(old):
    for name in ("dvc.yaml", "stages/train.py"):
        (old.root / name).write_bytes((old.root / name).read_bytes().replace(b"\n", b"\r\n"))
    assert {"dvc.yaml", "stages/train.py"} <= set(upgrade_project(old.root).written)


@pytest.mark.parametrize("name", ["stages/train.py", "dvc.yaml", ".dvcignore"])
def test_an_edited_file_is_kept_and_named_until_it_is_merged(old, cli, name):
    old.append(name, "# mine\n")
    mine = (old.root / name).read_bytes()
    for _ in range(2):
        assert f"{name}.new" in cli("upgrade", "old", status=1).err
        assert (old.root / name).read_bytes() == mine and (old.root / "stages/pruning.py").exists()
    old.append(f"{name}.new", "# mine\n")
    (old.root / f"{name}.new").replace(old.root / name)
    assert "up to date" in cli("upgrade", "old").out
    assert (old.root / name).read_bytes() == workflow_files()[name] + b"# mine\n"


def test_a_users_own_script_is_named_if_it_imports_what_is_gone(old):
    old.append("stages/mine.py", "from hashlang.experiment.stage import run\n")
    old.append("stages/fine.py", "import hashlang\n")
    assert upgrade_project(old.root).to_port == ["stages/mine.py"]


def test_a_new_project_needs_nothing_even_when_edited(tmp_path):
    create_project(tmp_path, {})
    Project(tmp_path).append("stages/train.py")
    assert not any(upgrade_project(tmp_path))


def test_another_folder_is_refused_and_left_alone(cli, tmp_path, new_project):
    assert "no project of hashlang" in cli("upgrade", status=1).err
    assert "clone of hashlang" in cli("upgrade", new_project.root, status=1).err
    assert [path.name for path in tmp_path.iterdir()] == ["project"]
