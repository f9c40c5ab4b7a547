"""The README's figures against the measurements, and what the manual as a whole must hold."""

import json
from importlib import import_module

import pytest
from figures import missing, percent, read_csv, read_json, results, unsaid
from imports import ROOT

PAGE = "README.md"
REFERENCES = {"hashlang": "docs/reference.md", "hashlang.workflow": "docs/workflow-reference.md"}


@pytest.mark.parametrize("language", ["Go", "Java", "Perl"])
def test_the_recovered_tokens(language):
    rows = [row for row in read_csv("metrics/language_tokens/word_1gram.csv") if row["language"] == language]
    assert not missing(PAGE, [[language, " ".join(f"`{json.loads(row['feature'])}`" for row in rows[:5])]])


def test_the_headline_and_its_controls():
    found = next(row for row in read_csv("pipelines/study/metrics/recovery_curves.csv") if row["width"] == "1024")
    phrases = ("it finds {frequency_fit} of", "alone finds {frequency_alone},", "over seeds finds {geometric_mean} ")
    words = read_json("metrics/collisions/word_1gram.json")["word_1gram"]["features"]
    assert not unsaid(PAGE, f"hashes {words:,} words", *(each.format(**found) for each in phrases))


def test_the_classifier_and_its_peers():
    measured = results("classifier")
    rows = [
        [name, *(percent(table[name]["accuracy"]) for table in measured["tables"].values()), percent(mean)]
        for name, mean in measured["mean"].items()
    ]
    assert not missing(PAGE, [[*measured["tables"], "Mean"], *rows])


def test_the_detector_and_its_peer(shipped):
    peers = results("peers")
    for name, files in peers["whole_files"].items():
        shares = (files["trees_right"], files["trees_wrong"], *map(peers["accuracy"][name].get, ("five", "fences")))
        assert not missing(PAGE, [[*map(percent, shares), f"{peers['ms_per_fence'][name]:.2f}"]])
    assert not unsaid(PAGE, f"for {len(set(shipped.languages) - {'Text', 'Other'})} languages")


@pytest.mark.parametrize("module", REFERENCES)
def test_the_reference_has_every_public_name(module):
    lines = (ROOT / REFERENCES[module]).read_text("utf-8").splitlines()
    listed = {line.removeprefix(f"::: {module}.") for line in lines if line.startswith(":::")}
    assert listed == set(import_module(module).__all__)
