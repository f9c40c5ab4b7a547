"""Imports run one way, and a stage depends on the code that can change its output and on no other."""

import ast
import re
import subprocess
import sys
from pathlib import PurePosixPath

import pytest
from imports import ROOT
from ruamel.yaml import YAML

import hashlang
from hashlang import workflow
from pipelines.digests import digests
from pipelines.imports import INERT, direct_imports, shaping_files

# Each may import those before it.
SHARED = "errors experiment text columns git cluster files csv_files figures settings rules manifest murmur"
PRODUCTS = "tables corpus classifier recovery workflow detector training markdown labelling web cli"
LAYERS = [*SHARED.split(), *PRODUCTS.split()]


def stages_of(project):
    stages = YAML(typ="safe").load(project / "dvc.yaml")["stages"]
    return {name: stage.get("do", stage) for name, stage in stages.items()}


def files(*patterns):
    return [path.relative_to(ROOT).as_posix() for pattern in patterns for path in sorted(ROOT.glob(pattern))]


def imported_names(path):
    for node in ast.walk(ast.parse((ROOT / path).read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def layer_of(path):
    return LAYERS.index(PurePosixPath(path).parts[1].removesuffix(".py"))


def test_imports_run_one_way():
    modules = [path for path in files("hashlang/**/*.py") if not path.startswith("hashlang/__")]
    pairs = [(path, used) for path in modules for used in direct_imports(path)]
    assert not [(path, used) for path, used in pairs if layer_of(used) > layer_of(path)]


def test_imports_by_name_are_seen():
    assert "hashlang/cli/serve.py" in direct_imports("hashlang/cli/main.py")
    assert "hashlang/recovery/frameworks/spark/__init__.py" in direct_imports(
        "hashlang/recovery/frameworks/__init__.py"
    )
    assert "hashlang/corpus/cloning.py" in direct_imports("stages/clone.py")


def test_detecting_needs_no_training_and_no_workflow():
    used = {each for path in files("hashlang/detector/**/*.py") for each in direct_imports(path)}
    assert not [path for path in used if path.split("/")[1] in ("tables", "corpus", "recovery", "workflow")]


@pytest.mark.parametrize("path", files("stages/*.py", "scripts/*.py"))
def test_stages_and_scripts_import_only_public_names(path):
    public = {"hashlang.workflow", *(f"hashlang.{name}" for name in hashlang.__all__)}
    public |= {f"hashlang.workflow.{name}" for name in workflow.__all__}
    assert (
        not {name for name in imported_names(path) if name.split(".")[0] in ("hashlang", "stages", "scripts")} - public
    )


def test_the_workflows_names_are_documented():
    page = (ROOT / "docs/workflow.md").read_text("utf-8")
    assert not [name for name in workflow.__all__ if not re.search(rf"`{name}[`(.]", page)]
    assert not [name for name in workflow.__all__ if not getattr(workflow, name).__doc__]


def test_no_test_imports_another():
    names = (name for path in files("tests/**/*.py") for name in imported_names(path))
    assert not [name for name in names if name.startswith(("test_", "tests."))]


@pytest.mark.parametrize("name", sorted(stages_of(ROOT).keys() - {"check"}))
def test_a_stage_depends_on_the_code_that_can_change_its_output_and_no_other(name):
    deps = stages_of(ROOT)[name]["deps"]
    listed = [path for path in deps if path.startswith("hashlang/") or path == f"stages/{name}.py"]
    shaping = shaping_files(f"stages/{name}.py")
    covered = {path: {file for file in shaping if PurePosixPath(file).is_relative_to(path)} for path in listed}
    assert not shaping - set().union(*covered.values()), "missing"
    assert not [path for path, own in covered.items() if not own], "not needed"
    # The learners are listed as one folder, so that a new one needs no edit to dvc.yaml.
    inert = [each for each in INERT if "/learners/" not in each]
    assert not [(path, each) for path in listed for each in inert if PurePosixPath(each).is_relative_to(path)]


@pytest.mark.parametrize("name", ["hash", "train"])
def test_hashing_and_training_know_no_tokenizer(name):
    assert not [path for path in shaping_files(f"stages/{name}.py") if "tokeniz" in path]


@pytest.mark.parametrize("project", ["detector", "study"])
def test_a_side_pipelines_stage_tracks_the_digest_of_its_script(project):
    stages = stages_of(ROOT / "pipelines" / project)
    scripts = {name: stage["cmd"].split()[2] for name, stage in stages.items() if name not in ("check", "code")}
    assert set(scripts.values()) == set(digests(ROOT / "pipelines" / project))
    assert all({"code.json": [script]} in stages[name]["params"] for name, script in scripts.items())


def test_importing_the_workflow_loads_none_of_it():
    program = "import sys, hashlang.workflow; print(*sorted(name for name in sys.modules if 'hashlang.' in name))"
    assert subprocess.check_output([sys.executable, "-c", program], text=True).split() == ["hashlang.workflow"]


def test_the_roots_files_hold_the_workflow_alone():
    for name in ("dvc.yaml", "params.yaml", "dvc.lock"):
        assert not re.search(r"study|detector|pipelines", (ROOT / name).read_text("utf-8"))
    assert not {"study", "detector"} & {path.name for path in (ROOT / "metrics").iterdir()}
