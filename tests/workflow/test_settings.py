"""No setting is silently ignored."""

import re
import shutil

import pytest
from imports import ROOT

from hashlang import HashlangError
from hashlang.workflow.checks import check_settings
from hashlang.workflow.yaml_files import set_params


@pytest.fixture
def check(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(changes):
        shutil.copy(ROOT / "params.yaml", tmp_path / "params.yaml")
        set_params(tmp_path, {"corpus.source": "."} | changes)
        check_settings()

    return run


@pytest.mark.parametrize(
    ("changes", "named"),
    [
        ({"hsah": {}}, "hsah. Did you mean hash?"),
        ({"hash": {"widht": 8, "seeds": [1]}}, "hash.widht. Did you mean hash.width?"),
        ({"hash": None}, "hash is None. Give it keys"),
        ({"hash.width": 1}, "hash.width is 1"),
        ({"hash.width": True}, "hash.width is True"),
        ({"hash.seeds": []}, "at least one seed"),
        ({"hash.seeds": [1, 1]}, "repeats the seed 1"),
        ({"corpus.source": "gone"}, "corpus.source is gone"),
        ({"corpus.languages": ["C", "c"]}, "two or more"),
        ({"corpus.lable": "topic"}, "Did you mean corpus.label"),
        ({"split.by": "file"}, "task, snippet"),
        ({"split.validation_share": 0.75}, "split.validation_share and the test share"),
        ({"split.test_share": "0.2"}, "split.test_share is '0.2'"),
        ({"featurizers": {}}, "featurizers"),
        ({"featurizers": {"a b": {"tokenizer": "word", "ngram": 1}}}, "letters, digits"),
        ({"featurizers.word_1gram.tokenizer": "wrod"}, "Did you mean word"),
        ({"featurizers.word_1gram.lower": True}, "Did you mean featurizers.word_1gram.lowercase"),
        ({"featurizers.word_1gram.lowercase": "yes"}, "featurizers.word_1gram.lowercase is 'yes'"),
        ({"featurizers.word_1gram.ngram": [1, 1]}, "featurizers.word_1gram.ngram is [1, 1]"),
        ({"featurizers.word_1gram.pattern": "a"}, "featurizers.word_1gram.pattern has no effect"),
        ({"featurizers.word_1gram.tokenizer": "regex"}, "featurizers.word_1gram.pattern is missing"),
        ({"featurizers.word_1gram.pattern": "("}, "no regular expression"),
        ({"train.model": "linaer"}, "Did you mean linear"),
        ({"train.linear": {"lambda_l2": 1}}, "train.linear.lambda_l2 has no effect"),
        ({"train.model": "linear", "train.linear": {"lamda_l2": 1}}, "Did you mean train.linear.lambda_l2"),
        ({"train.model": "linear", "train.linear": {"early_stopping_round": 2}}, "split.validation_share"),
        ({"train.model": "linear", "recover.importance": "gain"}, "Choose weight"),
        ({"train.lightgbm.num_leafs": 8}, "train.lightgbm.num_leafs. Did you mean train.lightgbm.num_lea"),
        ({"train.lightgbm.eta": 0.5}, "train.lightgbm.eta is another name for learning_rate"),
        ({"train.lightgbm.random_state": 5}, "another name for seed"),
        ({"train.lightgbm": {"eta": 0.5, "shrinkage_rate": 0.2}}, "another name for eta"),
        ({"train.lightgbm.num_leaves": 1}, "train.lightgbm.num_leaves is 1"),
        ({"train.lightgbm.num_iterations": 0}, "train.lightgbm.num_iterations is 0"),
        ({"train.lightgbm.learning_rate": "fast"}, "train.lightgbm.learning_rate is 'fast'"),
        ({"train.lightgbm.learning_rate": [1, 2]}, "train.lightgbm.learning_rate is [1, 2]"),
        ({"train.lightgbm.max_bin": 7.5}, "train.lightgbm.max_bin is 7.5"),
        ({"train.lightgbm.max_bin": None}, "train.lightgbm.max_bin has no value"),
        ({"train.lightgbm.metric": "acuracy"}, "train.lightgbm.metric is 'acuracy'"),
        ({"train.lightgbm.objective": "regression"}, "train.lightgbm.objective"),
        ({"train.lightgbm.subsample": 0.5}, "train.lightgbm.subsample has no effect without a bagging_freq"),
        ({"train.lightgbm.drop_rate": 0.5}, "no effect without boosting: dart"),
        ({"train.lightgbm.header": True}, "train.lightgbm.header cannot be used"),
        ({"train.lightgbm.early_stopping_rounds": 5}, "early_stopping_rounds needs validation data"),
        ({"train.class_weight": "balance"}, "Did you mean balanced"),
        ({"train.lightgmb": {}}, "Did you mean train.lightgbm"),
        ({"train.lightgbm": 3}, "train.lightgbm is 3"),
        ({"train.lightgbm.is_unbalance": True}, "train.class_weight"),
        ({"hash.width": "all"}, "or none"),
        ({"study": {}}, "python -m scripts.upgrade_params"),
        ({"recover.method": "minimun"}, "Did you mean minimum"),
        ({"recover.importance": "weight"}, "split or gain"),
        ({"recover.top": 0}, "recover.top is 0"),
    ],
)
def test_a_mistake_is_named_and_nothing_else_is_printed(check, capfd, changes, named):
    with pytest.raises(HashlangError, match=re.escape(named)):
        check(changes)
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize(
    "changes",
    [
        {},
        {"train.lightgbm": None},
        {"hash.width": "none", "train.class_weight": "balanced"},
        {"train.lightgbm": {"boosting": "DART", "drop_rate": 0.2, "objective": "OVA", "is_unbalance": True}},
        {"train.lightgbm": {"boosting": "goss", "top_rate": 0.3}},
        {"train.lightgbm": {"eta": 0.2, "n_estimators": 10**6, "subsample": 0.5, "subsample_freq": 1, "seed": 3}},
        {"train.lightgbm": {"boosting": "rf", "bagging_fraction": 0.5, "bagging_freq": 1}},
        {"train.lightgbm": {"boosting": "dart", "drop_rate": 0.2, "metric": ["multi_error", "multi_logloss"]}},
        {"train.lightgbm": {"bagging_fraction": 1.0, "bagging_freq": 0, "linear_tree": True}},
        {"train.lightgbm.early_stopping_round": 5, "split.validation_share": 0.1},
        {"train": {"model": "linear"}, "recover.importance": "weight"},
        {"corpus": {"source": ".", "text": "body", "label": "topic"}},
    ],
)
def test_sound_settings_pass_in_silence(check, capfd, changes):
    check(changes)
    assert capfd.readouterr() == ("", "")


def test_the_other_learners_preset_keys_only_get_a_warning(check, capfd):
    check({"train.model": "linear"})
    assert re.findall(r"warning: (\S+)", capfd.readouterr().err) == ["train.lightgbm", "recover.importance"]


def test_the_file_is_read_as_dvc_reads_it(check, tmp_path):
    check({})
    text = (tmp_path / "params.yaml").read_text("utf-8").replace("\n", "\r\n")
    (tmp_path / "params.yaml").write_bytes(text.encode("utf-8-sig"))
    check_settings()
    (tmp_path / "params.yaml").write_bytes(text.encode("utf-16"))
    with pytest.raises(HashlangError, match="not UTF-8"):
        check_settings()
