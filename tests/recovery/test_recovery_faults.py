"""Models that are easy to misread give the planted words, or a refusal."""

import numpy as np
import pandas as pd
import pytest
from planted import LABELS, PLANTED, TEXTS, best, framework, total
from sklearn.calibration import CalibratedClassifierCV
from sklearn.compose import ColumnTransformer
from sklearn.cross_decomposition import PLSRegression
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.feature_extraction import FeatureHasher
from sklearn.feature_extraction.text import HashingVectorizer, TfidfTransformer
from sklearn.feature_selection import SelectKBest, VarianceThreshold, chi2
from sklearn.linear_model import LogisticRegression, PoissonRegressor, Ridge
from sklearn.multiclass import OneVsRestClassifier
from sklearn.naive_bayes import BernoulliNB
from sklearn.pipeline import make_pipeline, make_union
from sklearn.preprocessing import FunctionTransformer, MaxAbsScaler
from sklearn.tree import DecisionTreeClassifier

from hashlang import HashlangError, explain_prediction, rank_words

NUMBERS = np.arange(len(LABELS)) % 3
IS_SPORT = (NUMBERS == 1).astype(int)


def hashing(kind=HashingVectorizer):
    return kind(n_features=256, alternate_sign=False, norm=None)


def dense():
    return FunctionTransformer(lambda matrix: matrix.toarray())


@pytest.mark.parametrize("ensemble", [True, False])
def test_temperature_scaling_keeps_the_classes_in_place(ensemble):
    model = CalibratedClassifierCV(LogisticRegression(), method="temperature", cv=2, ensemble=ensemble)
    assert best(rank_words(make_pipeline(hashing(), model).fit(TEXTS, LABELS), TEXTS)) == PLANTED


@pytest.mark.parametrize("in_table", [True, False])
@pytest.mark.parametrize(
    "wrap",
    [
        OneVsRestClassifier,
        lambda inner: CalibratedClassifierCV(inner, cv=2),
        lambda inner: CalibratedClassifierCV(OneVsRestClassifier(inner), cv=2),
    ],
)
def test_copies_that_select_other_columns_are_each_read(wrap, in_table):
    branch = make_pipeline(hashing(), TfidfTransformer(), SelectKBest(chi2, k=6))
    joined = ColumnTransformer([("words", branch, "text")]) if in_table else make_union(branch)
    inputs = pd.DataFrame({"text": TEXTS}) if in_table else TEXTS
    model = wrap(make_pipeline(joined, LogisticRegression())).fit(inputs, LABELS)
    assert best(rank_words(model, inputs)) == PLANTED
    explanation = explain_prediction(model, inputs[1:2])
    assert (explanation.label, explanation.parts[0].feature) == ("sport", "goal")
    if wrap is OneVsRestClassifier:
        assert total(explanation) == pytest.approx(model.decision_function(inputs)[1, 1])
        assert explanation.baseline == pytest.approx(model.estimators_[1][-1].intercept_[0])


def test_categorical_columns_do_not_shift_the_importances():
    frame = pd.DataFrame({"text": TEXTS, "kind": np.arange(len(TEXTS)) % 2})
    columns = ColumnTransformer([("words", hashing(), "text")], remainder="passthrough", sparse_threshold=0)
    model = HistGradientBoostingClassifier(max_iter=2, categorical_features=[256])
    assert rank_words(make_pipeline(columns, model).fit(frame, IS_SPORT), frame).overall[0].feature == "goal"


@pytest.mark.parametrize(
    "model", [PoissonRegressor(alpha=0.01), PLSRegression(2), OneVsRestClassifier(BernoulliNB())], ids=type
)
def test_models_with_a_link_or_an_offset_pass_the_check(model):
    ranking = rank_words(make_pipeline(hashing(), dense(), model).fit(TEXTS, IS_SPORT), TEXTS)
    assert ranking.overall[0].feature == "goal"


class Reversing(HashingVectorizer):
    def transform(self, X):
        return super().transform([text[::-1] for text in X])


class Negating(LogisticRegression):
    def decision_function(self, X):
        return -super().decision_function(X)


class Renaming(LogisticRegression):
    def predict(self, X):
        return np.roll(self.classes_, 1)[self.decision_function(X).argmax(axis=1)]


class Boasting(DecisionTreeClassifier):
    @property
    def feature_importances_(self):
        return np.roll(super().feature_importances_, 1)


class Rolling(MaxAbsScaler):
    def transform(self, X):
        return super().transform(X)[:, np.roll(np.arange(X.shape[1]), 1)]


@pytest.mark.parametrize(
    ("steps", "named"),
    [
        ([hashing(Reversing), LogisticRegression()], "Reversing.* disagrees .* differ on 180 of 180"),
        ([hashing(Reversing), DecisionTreeClassifier()], "Reversing.* disagrees"),
        ([hashing(), Negating()], "Negating disagrees"),
        ([hashing(), Boasting()], "columns that have no importance"),
        ([hashing(), Rolling(), Ridge()], "Rolling mixes"),
    ],
)
def test_a_misread_model_is_refused(steps, named):
    pipeline = make_pipeline(*steps).fit(TEXTS, IS_SPORT)
    with pytest.raises(HashlangError, match=named):
        rank_words(pipeline, TEXTS)
    with pytest.raises(HashlangError, match="disagrees|mixes"):
        explain_prediction(pipeline, TEXTS[1])


def test_swapped_classes_are_refused():
    with pytest.raises(HashlangError, match="predicts 'food' where that class scores low"):
        rank_words(make_pipeline(hashing(), Renaming()).fit(TEXTS, LABELS), TEXTS)


@pytest.mark.parametrize("per_input", [1, 4])
@pytest.mark.parametrize("model", [LogisticRegression(), DecisionTreeClassifier(random_state=0)], ids=type)
def test_mates_that_the_model_cannot_tell_apart_are_all_flagged(model, per_input):
    items, hasher = [f"item{number}" for number in range(30)], FeatureHasher(16, input_type="string")
    hashed = hasher.transform([[item] for item in items])
    buckets = hashed.indices
    random = np.random.default_rng(0)
    for cause in np.flatnonzero((hashed @ hashed.T > 0).sum(axis=1) == 2)[:6]:  # one mate has the same sign
        inputs = [random.choice(items, per_input, replace=False).tolist() for _ in range(600)]
        pipeline = make_pipeline(hasher, model).fit(inputs, [items[cause] in each for each in inputs])
        frame = rank_words(pipeline, inputs).to_frame().query(f"bucket == {buckets[cause]}")
        frame = frame[frame["sign"] == hashed.data[cause]]
        # Among several items, a model can learn the cause by heart from the others.
        assert len(frame) and set(frame.query("~ambiguous")["feature"]) <= set([items[cause]] * (per_input > 1))


def test_frames_tell_each_words_bucket_and_sign():
    frame = pd.DataFrame({"text": TEXTS, "size": NUMBERS})
    words = HashingVectorizer(n_features=64, norm=None)
    columns = ColumnTransformer([("size", "passthrough", ["size"]), ("words", words, "text")])
    pipeline = make_pipeline(columns, VarianceThreshold(), LogisticRegression()).fit(frame, LABELS)
    for result in (rank_words(pipeline, frame), explain_prediction(pipeline, frame[1:2])):
        table = result.to_frame().set_index("feature")
        assert table["bucket"].isna().groupby("feature").all().loc[lambda each: each].index.tolist() == ["size"]
        hashed = words.transform((table := table.drop("size")).index)
        assert table["bucket"].tolist() == hashed.indices.tolist() and table["sign"].tolist() == hashed.data.tolist()


XGBOOST_TASKS = {
    "multi:softprob": (NUMBERS, {"num_class": 3}),
    "multi:softmax": (NUMBERS, {"num_class": 3}),
    "binary:logistic": (IS_SPORT, {}),
    "reg:squarederror": (IS_SPORT, {}),
}


@pytest.mark.parametrize("kind", ["gbtree", "gblinear"])
@pytest.mark.parametrize("objective", XGBOOST_TASKS)
def test_xgboosts_booster_with_a_vectorizer(objective, kind):
    xgboost, (targets, options) = framework("xgboost"), XGBOOST_TASKS[objective]
    rows = xgboost.DMatrix(hashing().transform(TEXTS), targets)
    booster = xgboost.train({"objective": objective, "booster": kind, "nthread": 1, **options}, rows, 8)
    ranking, explanation = rank_words(hashing(), TEXTS, booster), explain_prediction(hashing(), TEXTS[1], booster)
    assert explanation.label == (None if objective.startswith("reg") else 1) and explanation.parts[0].feature == "goal"
    if kind == "gblinear":
        assert best(ranking)[explanation.label or 0] == "goal"
    else:
        assert ranking.overall[0].feature in (PLANTED.values() if options else ["goal"])
    if kind == "gblinear" or objective != "multi:softmax":
        own = booster.predict(rows, output_margin=kind == "gblinear")[1]
        assert total(explanation) == pytest.approx(own[1] if options else own, abs=1e-4)


def test_xgboosts_linear_estimators():
    xgboost = framework("xgboost")
    classifier = make_pipeline(hashing(), xgboost.XGBClassifier(booster="gblinear", n_jobs=1)).fit(TEXTS, NUMBERS)
    assert list(best(rank_words(classifier, TEXTS)).values()) == list(PLANTED.values())
    assert [explain_prediction(classifier, text).label for text in TEXTS[:3]] == [0, 1, 2]
    regressor = make_pipeline(hashing(), xgboost.XGBRegressor(booster="gblinear", n_jobs=1)).fit(TEXTS, IS_SPORT)
    assert best(rank_words(regressor, TEXTS)) == {0: "goal"}
    assert total(explain_prediction(regressor, TEXTS[1])) == pytest.approx(regressor.predict(TEXTS)[1], abs=1e-4)
    for unfitted in (xgboost.Booster(), xgboost.XGBClassifier()):
        with pytest.raises(HashlangError, match="not fitted"):
            rank_words(hashing(), TEXTS, unfitted)


def test_the_third_argument_is_a_model_or_a_label():
    vectorizer, model = pipeline = make_pipeline(hashing(), LogisticRegression()).fit(TEXTS, LABELS)
    expected = explain_prediction(pipeline, TEXTS[0], "sport")
    assert explain_prediction(vectorizer, TEXTS[0], model, label="sport") == expected
    assert explain_prediction(pipeline, TEXTS[0], label="sport") == expected and expected.label == "sport"
