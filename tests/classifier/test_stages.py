"""The stages' scripts, run in process on a table."""

import csv
import shutil
import sys
from importlib import import_module
from pathlib import Path

import pytest
from imports import ROOT
from samples import CORPUS
from sklearn.base import clone

from hashlang import HashedClassifier, workflow
from hashlang.classifier.defaults import PARAMS
from hashlang.workflow.yaml_files import set_params

TREES = {"model": "lightgbm", "class_weight": "balanced", "lightgbm": {"num_iterations": 3, "min_data_in_leaf": 5}}


@pytest.fixture
def run_stages(tmp_path, monkeypatch):
    """Gives the saved model's folder, and the texts and labels that it was trained on."""
    monkeypatch.chdir(tmp_path)
    with open("table.csv", "w", encoding="utf-8", newline="") as table:
        rows = [(path.read_text("utf-8"), path.parent.name) for path in sorted(CORPUS.glob("Task/*/*/*"))]
        csv.writer(table).writerows([("text", "label"), *rows])

    def run(changes):
        shutil.copy(ROOT / "params.yaml", ".")
        set_params(tmp_path, PARAMS | {"corpus": {"source": "table.csv"}, "recover": {}} | changes)
        snippets, tokens, hashed, model = map(Path, ("snippets.jsonl", "tokens.npz", "hashed.npz", "model"))
        for name, *arguments in [
            ("check", Path("checked.txt"), Path("hash_by.txt")),
            ("clone", Path("corpus.zip")),
            ("extract", Path("corpus.zip"), snippets, Path("corpus.json")),
            ("tokenize", snippets, "words", tokens),
            ("hash", tokens, 1, hashed),
            ("train", hashed, model / "seeds/1.txt", Path("losses/1.json")),
            ("evaluate", snippets, tokens, "words", model, Path("losses"), Path("metrics")),
        ]:
            import_module(f"stages.{name}").main(*arguments)
        training = [(each.text, each.label) for each in workflow.read_snippets(snippets) if not each.held_out]
        return model, list(zip(*training, strict=True))

    return run


def test_the_stages_and_the_default_estimator_give_the_same_model(run_stages):
    folder, training = run_stages({})
    assert HashedClassifier().fit(*training).stored() == HashedClassifier.load(folder).stored()


def test_a_clone_of_the_stages_model_refits_to_the_same(run_stages):
    folder, training = run_stages({"train": TREES, "hash": {"width": 300, "by": "frequency", "seeds": [1]}})
    loaded = HashedClassifier.load(folder)
    assert (clone(loaded).fit(*training).predict_proba(training[0]) == loaded.predict_proba(training[0])).all()


def test_a_project_adds_a_tokenizer_of_its_own(run_stages, tmp_path, monkeypatch):
    (tmp_path / "stages").mkdir()
    (tmp_path / "stages/tokenizers.py").write_text("def stems(text): return [w[:3] for w in text.split()]", "utf-8")
    monkeypatch.setattr("stages.__path__", [str(tmp_path / "stages"), str(ROOT / "stages")])
    monkeypatch.setitem(sys.modules, "stages.tokenizers", None)  # so that it is forgotten afterwards
    del sys.modules["stages.tokenizers"]
    folder, (texts, labels) = run_stages({"featurizers": {"words": {"tokenizer": "stems", "ngram": 1}}})
    loaded = HashedClassifier.load(folder, import_module("stages.tokenizers").stems)
    assert loaded.score(texts, labels) > 0.9 and loaded.model_.featurizer.features("import os") == ["imp", "os"]
