"""The study through real DVC."""

import re
import shutil

import pandas as pd
import pytest
from imports import ROOT

from hashlang import HashlangError
from hashlang.recovery.buckets.methods import METHODS
from hashlang.workflow.project import set_params
from pipelines.study.stages import check


def test_the_study_scores_every_method_and_both_controls(new_project):
    ignored = shutil.ignore_patterns("detector", "data", "metrics", "dvc.lock", "tmp", "cache")
    shutil.copytree(ROOT / "pipelines", new_project.root / "pipelines", ignore=ignored)
    study = new_project.inside("pipelines/study")
    study.set(
        {
            "study.corpus": {"source": "../../examples/corpus", "languages": "all"},
            "study.featurizers": {"word_1gram": {"tokenizer": "word", "ngram": 1}},
            "study.widths": [8, 65536],
            "study.models.lightgbm": {"num_iterations": 5, "min_data_in_leaf": 5},
            "study.seed_curve": {"featurizer": "word_1gram", "widths": [64], "seeds": [1, 2]},
            "study.codes.widths": [64],
            "study.codes.draws": 1,
        }
    )
    assert "report" in study.repro()
    recovery = pd.read_csv(study.root / "metrics/recovery.csv")
    assert set(recovery["method"]) == {*METHODS, "frequency_alone", "truth_reshuffled"}
    best = recovery.query("model == 'linear' and method == 'minimum' and seeds == 3").set_index("width")["top_100"]
    assert best[8] < 50 and best[65536] > 90
    assert not new_project.outputs() and "study" not in new_project.dvc("stage", "list", "--all")


@pytest.mark.parametrize(
    ("changes", "named"),
    [
        ({"study.codes.draw": 1}, "Did you mean study.codes.draws"),
        ({"study.codes.featurizer": "word"}, "study.codes.featurizer is 'word'"),
        ({"study.codes.sgd.alhpa": 1}, "Did you mean study.codes.sgd.alpha"),
        ({"study.models.linear.lamda_l2": 1}, "Did you mean study.models.linear.lambda_l2"),
        ({"study.models.lightgbm.colsample_bytree": 1}, "another name for feature_fraction"),
    ],
)
def test_a_mistake_in_its_settings_is_named(tmp_path, monkeypatch, changes, named):
    monkeypatch.chdir(tmp_path)
    shutil.copy(ROOT / "pipelines/study/params.yaml", tmp_path)
    set_params(tmp_path, changes)
    with pytest.raises(HashlangError, match=re.escape(named)):
        check.main(tmp_path / "checked.txt")
