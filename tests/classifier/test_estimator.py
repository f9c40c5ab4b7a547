"""`HashedClassifier` as its users meet it."""

import json
import subprocess
import sys

import joblib
import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
from imports import ROOT
from readers import needs
from samples import SAVED
from sklearn.base import clone, is_classifier
from sklearn.calibration import CalibratedClassifierCV
from sklearn.exceptions import NotFittedError
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer
from sklearn.utils import estimator_checks

from hashlang import Detector, HashedClassifier, HashlangError
from hashlang.classifier.defaults import FEATURIZER, HASH, TRAIN

GOOD, BAD = ["great", "lovely", "बहुत अच्छा", "好吃"], ["late", "broken", "खराब", "破损"]
TEXTS = [f"{word} {thing}" for word in GOOD + BAD for thing in ("parcel", "food", "service")]
LABELS = ["good"] * 12 + ["bad"] * 12


def small(**settings):
    return HashedClassifier(width=4096, **settings)


def stems(text):
    return [word[:4] for word in text.split()]


@pytest.fixture(scope="module")
def model():
    return HashedClassifier().fit(TEXTS, LABELS)


def test_the_default_learns_any_script_from_a_few_sorted_rows(model):
    assert model.predict(["So GREAT!", "अच्छा", "很好吃", "brokn", "包裹破损"]).tolist() == ["good"] * 3 + ["bad"] * 2
    assert model.predict_proba(["great food"])[0, 1] > 0.9
    assert model.predict_proba(["", " "]).sum(axis=1) == pytest.approx(1) and model.predict_proba([]).shape == (0, 2)


def test_its_defaults_are_those_of_a_new_project():
    written = FEATURIZER | HASH | {"model": TRAIN["model"]}
    assert json.loads(json.dumps(HashedClassifier().get_params())).items() >= written.items()


def test_the_order_of_the_rows_does_not_change_the_model(model):
    assert HashedClassifier().fit(TEXTS[::-1], LABELS[::-1]).stored() == model.stored()


def test_where_nothing_collides_the_seed_does_not_change_the_answers():
    texts = [text + " so" * number for number, text in enumerate(TEXTS)]
    one, other = (HashedClassifier(width=None, seeds=[seed]).fit(texts, LABELS) for seed in (1, 2))
    assert one.predict_proba(TEXTS) == pytest.approx(other.predict_proba(TEXTS), abs=1e-4)


@pytest.mark.parametrize(
    "check",
    [
        "check_estimator_cloneable",
        "check_estimator_repr",
        "check_no_attributes_set_in_init",
        "check_parameters_default_constructible",
        "check_do_not_raise_errors_in_init_or_set_params",
        "check_get_params_invariance",
        "check_set_params",
        "check_estimators_unfitted",
        "check_valid_tag_types",
        "check_mixin_order",
    ],
)
def test_scikit_learns_checks_that_need_no_numeric_input(check):
    getattr(estimator_checks, check)("HashedClassifier", HashedClassifier())


def test_it_works_in_scikit_learns_tools(tmp_path):
    pipeline = make_pipeline(FunctionTransformer(lambda table: table["body"]), small())
    grid = {"hashedclassifier__lambda_l2": np.array([1e3, 0.01]), "hashedclassifier__width": 2 ** np.array([12])}
    search = GridSearchCV(pipeline, grid, cv=2, scoring="neg_log_loss", error_score="raise")
    search.fit(pd.DataFrame({"body": TEXTS[::3] + TEXTS[1::3]}), LABELS[::3] + LABELS[1::3])
    assert search.best_params_["hashedclassifier__lambda_l2"] == 0.01 and is_classifier(small())
    assert cross_val_score(small(), TEXTS * 2, LABELS * 2, cv=2, scoring="roc_auc").min() == 1
    joblib.dump(CalibratedClassifierCV(small(), cv=2).fit(TEXTS * 2, LABELS * 2), tmp_path / "model")
    assert joblib.load(tmp_path / "model").predict(TEXTS).tolist() == LABELS


def test_mlflow_saves_and_serves_it(model, tmp_path, monkeypatch):
    monkeypatch.setenv("MLFLOW_DISABLE_TELEMETRY", "true")
    flavour, served = needs("mlflow.sklearn"), needs("mlflow.pyfunc")
    flavour.save_model(model, tmp_path / "model", pip_requirements=[], serialization_format="cloudpickle")
    assert (flavour.load_model(str(tmp_path / "model")).predict_proba(TEXTS) == model.predict_proba(TEXTS)).all()
    assert served.load_model(str(tmp_path / "model")).predict(pd.DataFrame({"text": TEXTS})).tolist() == LABELS


@pytest.mark.parametrize(
    "column",
    [
        tuple,
        iter,
        np.array,
        pa.array,
        lambda values: pa.chunked_array([values[:5], values[5:]]).dictionary_encode(),
        lambda values: pa.table({"a": values}),
        lambda values: pd.Series(values, range(50, 26, -1), "category"),
        lambda values: pd.Series(values, dtype="string[pyarrow]"),
        lambda values: pd.DataFrame({"a": values}),
        lambda values: needs("polars").Series(values),
        lambda values: needs("polars").DataFrame({"a": values}),
    ],
)
def test_any_column_gives_the_same_model(model, column):
    assert HashedClassifier().fit(column(TEXTS), column(LABELS)).stored() == model.stored()
    assert model.predict(column(TEXTS)).tolist() == LABELS


@pytest.mark.parametrize(
    "pair", [[10, 9], ["10", "9"], [True, False], [2.0, -1.0], np.array([7, 3], np.uint8)], ids=str
)
def test_labels_keep_their_type_through_saving(tmp_path, pair):
    labels = np.repeat(pair, 12) if isinstance(pair, np.ndarray) else [label for label in pair for _ in range(12)]
    fitted = small(class_weight={pair[0]: 2}).fit(TEXTS, labels)
    fitted.save(tmp_path)
    loaded = HashedClassifier.load(tmp_path)
    assert repr(loaded.predict(TEXTS).tolist()) == repr(np.array(labels).tolist())
    assert loaded.classes_.dtype == fitted.classes_.dtype and loaded.get_params() == fitted.get_params()


@pytest.mark.parametrize(
    "settings",
    [
        {"by": "frequency", "width": 40, "seeds": (4, 2), "class_weight": "balanced"},
        {"width": None, "idf": False, "early_stopping_round": 1, "subwords": None},
        {"model": "lightgbm", "width": 64, "n_estimators": 3, "min_data_in_leaf": 2, "early_stopping_rounds": 2},
    ],
    ids=str,
)
def test_a_clone_of_a_loaded_model_refits_to_the_same(tmp_path, settings):
    fitted = HashedClassifier(**settings).fit(TEXTS, LABELS)
    fitted.save(tmp_path)
    loaded = HashedClassifier.load(tmp_path)
    assert (loaded.predict_proba(TEXTS) == fitted.predict_proba(TEXTS)).all()
    assert clone(loaded).fit(TEXTS, LABELS).stored().files == fitted.stored().files


WORKFLOW_MODELS = [(1, "lightgbm"), (4, "ngram_linear"), (4, "ngram_linear_unhashed")]
WORKFLOW_MODELS += [(2, f"{kind}{end}") for kind in ("lightgbm", "ngram_linear") for end in ("", "_unhashed")]


@pytest.mark.parametrize(("version", "kind"), WORKFLOW_MODELS)
def test_every_released_model_keeps_its_answers_also_when_saved_again(tmp_path, version, kind):
    folder = SAVED / f"format-{version}"
    loaded = HashedClassifier.load(folder / kind)
    loaded.save(tmp_path)
    for text, expected in json.loads((folder / "answers.json").read_bytes())[kind].items():
        for each in (loaded, HashedClassifier.load(tmp_path)):
            chances = zip(map(str, each.classes_), each.predict_proba([text])[0], strict=True)
            assert dict(chances) == pytest.approx(expected, abs=1e-6)
        assert dict(Detector.load(folder / kind).detect(text, top=9).candidates) == pytest.approx(expected, abs=1e-6)
    assert clone(loaded).fit(TEXTS, LABELS).model_.featurizer.to_dict() == loaded.model_.featurizer.to_dict()


def test_a_model_of_the_workflow_without_idf_is_refitted_without():
    assert HashedClassifier.load(SAVED / "format-2/ngram_linear").get_params()["idf"] is False


def test_the_base_install_loads_and_predicts(model, tmp_path):
    model.save(tmp_path, text_columns=["title", "body"])
    program = f"""
import sys
sys.modules.update(dict.fromkeys(["sklearn", "scipy", "pydantic", "lightgbm", "pandas", "filelock", "dvc"]))
from hashlang import HashedClassifier
model = HashedClassifier.load({str(tmp_path)!r})
print(*model.predict(["great", "late"]), *model.model_.text_columns)
model.fit(["a", "b"], [0, 1])
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, cwd=ROOT)
    assert done.stdout.split() == ["good", "bad", "title", "body"] and "classifier extra" in done.stderr


def test_your_own_tokenizer_is_handed_to_load_and_never_imported(tmp_path):
    small(tokenizer=stems, subwords=None).fit(TEXTS, LABELS).save(tmp_path)
    assert HashedClassifier.load(tmp_path, stems).predict(["greatest", "brokers"]).tolist() == ["good", "bad"]
    for load in (HashedClassifier.load, Detector.load):
        with pytest.raises(HashlangError, match="your own tokenizer 'stems'"):
            load(tmp_path)


def test_saving_replaces_a_model_and_nothing_else(model, tmp_path):
    small(seeds=[5]).fit(TEXTS, LABELS).save(tmp_path)
    model.save(tmp_path)
    assert [path.name for path in (tmp_path / "seeds").iterdir()] == ["1.txt"]
    (tmp_path / "notes.txt").touch()
    with pytest.raises(HashlangError, match="something other than a model"):
        model.save(tmp_path)
    assert (tmp_path / "notes.txt").exists()


@pytest.mark.parametrize(
    ("texts", "labels", "named"),
    [
        (["a", "b"], ["x", "x"], "only one class: 'x'"),
        ([], [], "0 samples"),
        (["a", "b", "c"], [0, 1], r"inconsistent numbers of samples: \[3, 2\]"),
        ("ab", [0, 1], "string object received"),
        (["a", None], [0, 1], "texts have a missing value .* row 1"),
        (pd.Series(["a", np.nan]), [0, 1], "texts have a missing value"),
        (["a", "b"], np.array([0, np.nan], np.float32), "labels have a missing value"),
        (["a", "b"], pd.Series([0, None], dtype="Int64"), "labels have a missing value"),
        (["a", "b"], None, "y is None"),
        (["a", 2], [0, 1], "Text 1 is of the type int"),
        (["a", "b"], [0.5, 1], "continuous"),
        (["a", "b"], [1, "1"], "int and str"),
        (["a", "b"], [["x"], ["x", "y"]], "one label"),
        (pd.DataFrame({"a": ["a", "b"], "b": ["c", "d"]}), [0, 1], "Give one column"),
    ],
)
def test_bad_input_is_a_value_error_that_names_the_cause(texts, labels, named):
    with pytest.raises(ValueError, match=named):
        small().fit(texts, labels)


@pytest.mark.parametrize(
    ("settings", "named"),
    [
        ({"widht": 8}, "Did you mean width"),
        ({"num_leaves": 8}, "Unknown setting 'num_leaves'"),
        ({"lambda_l2": -1}, "lambda_l2 is -1"),
        ({"by": "count"}, "hash, frequency"),
        ({"model": "svm"}, "Unknown model"),
        ({"seeds": 1}, "a list"),
        ({"class_weight": {"god": 2}}, "'god'"),
        ({"tokenizer": str.lower}, "must return a list"),
    ],
)
def test_a_bad_setting_is_named_when_fitting(settings, named):
    with pytest.raises(ValueError, match=named):
        HashedClassifier(**settings).fit(TEXTS, LABELS)


def test_an_unfitted_model_a_single_string_and_a_detector_are_refused(model, tmp_path):
    with pytest.raises(NotFittedError):
        small().save(tmp_path)
    with pytest.raises(ValueError, match="string object received"):
        model.predict("great")
    with pytest.raises(HashlangError, match="Detector.load"):
        HashedClassifier.load(SAVED / "format-2/linear")
