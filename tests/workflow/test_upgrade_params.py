"""A released params.yaml opens whole."""

import shutil

import pytest
from imports import ROOT
from project import ONE_MODEL
from ruamel.yaml import YAML
from samples import SAVED

RELEASED = sorted(SAVED.glob("params-*.yaml"))


def read(path):
    return YAML(typ="safe").load(path.read_bytes())


@pytest.mark.parametrize("released", RELEASED, ids=lambda path: path.stem)
def test_a_released_file_is_named_upgraded_and_then_runs(new_project, released):
    root, before = new_project.root, read(released)
    ignored = shutil.ignore_patterns("data", "models", "metrics", "written", "dvc.lock", "tmp", "cache")
    for name in ("pipelines", "sources"):
        shutil.copytree(ROOT / name, root / name, ignore=ignored)
    (root / "params.yaml").write_bytes(released.read_bytes().replace(b"\n", b"\r\n"))
    refusal = new_project.refusal("stages.check", "data/checked.txt", "data/hash_by.txt")
    assert "python -m scripts.upgrade_params" in refusal

    new_project.module("scripts.upgrade_params")
    study, detector = (read(root / f"pipelines/{name}/params.yaml")[name] for name in ("study", "detector"))
    before["detector"]["calibrate"].pop("always_listed", None)
    assert detector == before.pop("detector")
    assert (root / "pipelines/study" / study["corpus"]["source"]).samefile(root / "sources/rosetta.yaml")
    study["models"]["linear"], study["corpus"]["source"] = study["codes"].pop("sgd"), "sources/rosetta.yaml"
    assert study == before.pop("study")
    assert read(root / "params.yaml") == before and "# the number of buckets" in (root / "params.yaml").read_text(
        "utf-8"
    )
    assert read(root / "pipelines/study/params.replaced-1.yaml") == read(ROOT / "pipelines/study/params.yaml")
    assert "needs no upgrade" in new_project.module("scripts.upgrade_params").stdout

    for name in ("study", "detector"):
        new_project.inside(f"pipelines/{name}").run("python", "../stage.py", "check", "data/checked.txt")
    small = {"corpus.source": "examples/corpus", "corpus.languages": "all", "train.lightgbm.num_iterations": 5}
    new_project.set(ONE_MODEL | small)
    assert "recover@word_1gram" in new_project.repro("recover")


def test_there_are_released_files():
    assert len(RELEASED) >= 2
