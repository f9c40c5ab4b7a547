"""The docs' own stage and tokenizer work as printed."""

import re

from imports import ROOT
from project import Project

from hashlang import HashedClassifier
from hashlang.workflow.project import create_project


def test_a_project_gains_a_stage_and_a_tokenizer_without_an_edit_to_the_package(tmp_path):
    page = (ROOT / "docs/workflow.md").read_text("utf-8").partition("## Your own tokenizer")[2]
    function, featurizers, script, stage = re.findall(r"```\w+\n(.*?)```", page, re.DOTALL)[:4]
    create_project(tmp_path, {"source": str(ROOT / "examples/corpus")})
    project = Project(tmp_path)
    project.append("stages/tokenizers.py", function)
    project.append("stages/lengths.py", script)
    for name, heading, added in (("dvc.yaml", "stages:\n", stage), ("params.yaml", "featurizers:\n", "")):
        text = (tmp_path / name).read_text("utf-8")
        text = text.replace(heading, heading + added) if added else re.sub(f"{heading}.*\n", featurizers, text)
        (tmp_path / name).write_text(text, "utf-8")
    project.append("params.yaml", re.search(r"`(own: .*?)`", page)[1])

    project.module("scripts.repro")
    assert 0 < project.json("metrics/lengths.json")["long_texts"] < 240
    exec(function, own := {})
    model = HashedClassifier.load(tmp_path / "models/short", tokenizer=own["stems"])
    assert model.predict(["local function gcd(a, b) return a end"]).tolist() == ["Lua"]
