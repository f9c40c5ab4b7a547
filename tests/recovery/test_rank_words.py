"""`rank_words` and `explain_prediction` against the same pipelines without hashing."""

import copy
import json
import re
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lightgbm import Dataset, LGBMClassifier, LGBMRegressor, train
from sklearn.base import clone
from sklearn.calibration import CalibratedClassifierCV
from sklearn.compose import ColumnTransformer
from sklearn.decomposition import TruncatedSVD
from sklearn.ensemble import HistGradientBoostingClassifier, RandomForestClassifier
from sklearn.feature_extraction import DictVectorizer, FeatureHasher
from sklearn.feature_extraction.text import CountVectorizer, HashingVectorizer, TfidfTransformer
from sklearn.feature_selection import SelectKBest, VarianceThreshold, chi2
from sklearn.frozen import FrozenEstimator
from sklearn.linear_model import LogisticRegression, Ridge, RidgeClassifier
from sklearn.model_selection import GridSearchCV
from sklearn.multiclass import OneVsRestClassifier
from sklearn.multioutput import MultiOutputClassifier
from sklearn.naive_bayes import BernoulliNB, ComplementNB, GaussianNB, MultinomialNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import FeatureUnion, Pipeline, make_pipeline
from sklearn.preprocessing import FunctionTransformer, MaxAbsScaler, Normalizer, OneHotEncoder, StandardScaler
from sklearn.svm import SVC, LinearSVC
from sklearn.tree import DecisionTreeClassifier

from hashlang import HashlangError, explain_prediction, rank_words
from hashlang.recovery.display import list_mates

pytestmark = pytest.mark.filterwarnings("ignore:X does not have valid feature names", "ignore:Features")

TOPICS = {"food": "soup bread cheese", "sport": "goal match team", "travel": "train hotel beach"}
FILLERS = ["the", "and", "of", "to", "in", "it", "is", "on", "we", "was", "day", "good", "price", "new"]
WIDE = 4096  # the words above do not collide at this width
random = np.random.default_rng(0)
LABELS = np.array(list(TOPICS) * 40)
TEXTS = [" ".join([*random.choice(TOPICS[label].split(), 2), *random.choice(FILLERS, 5)]) for label in LABELS]
BINARY = np.where(LABELS == "food", "yes", "no")
SEVERAL = np.array([[word in text for word in ("soup", "goal", "day")] for text in TEXTS]).astype(int)
AMOUNTS = SEVERAL @ [3.0, -2.0, 0.5]
FRAME = pd.DataFrame(
    {
        "title": [text.split()[0] for text in TEXTS],
        "body": TEXTS,
        "price": (LABELS == "travel") + random.random(len(TEXTS)),
        "city": random.choice(["Oslo", "Rome"], len(TEXTS)),
        "age": random.random(len(TEXTS)),
    }
)
RECORDS = FRAME[["title", "price", "city"]].to_dict("records")


def hashing(**options):
    return HashingVectorizer(**{"n_features": WIDE, "norm": None} | options)


def counting(n_features=None, alternate_sign=None, **options):
    return CountVectorizer(**options, dtype=float)


def logistic():
    return LogisticRegression(tol=1e-8, max_iter=500)


def dense():
    return FunctionTransformer(lambda matrix: matrix.toarray(), feature_names_out="one-to-one")


def lightgbm(kind=LGBMClassifier):
    return kind(n_estimators=5, min_child_samples=5, importance_type="gain", n_jobs=1, verbose=-1)


def scores(ranked):
    return {each.feature: each.score for each in ranked if abs(each.score) > 1e-4}


def assert_same(ranked, names, weights):
    found = {each.feature: each.score for each in ranked}
    assert found and len(found) == len(ranked) and found.keys() <= set(names)
    assert [found.get(name, 0) for name in names] == pytest.approx(weights, abs=2e-3)


def assert_adds_up(explanation, value):
    assert explanation.value == pytest.approx(value)
    assert sum(part.score for part in explanation.parts) + explanation.baseline == pytest.approx(value)


TEXT_STEPS = {
    "plain": lambda words: [words()],
    "binary": lambda words: [words(binary=True)],
    "unsigned": lambda words: [words(alternate_sign=False), TfidfTransformer(sublinear_tf=True)],
    "bigrams": lambda words: [words(ngram_range=(1, 2), n_features=2**17)],
    "characters": lambda words: [words(analyzer="char", ngram_range=(1, 1), n_features=4999)],
    "tf-idf": lambda words: [words(), TfidfTransformer()],
    "scaled": lambda words: [words(), MaxAbsScaler(), Normalizer()],
    "centred": lambda words: [words(), VarianceThreshold(), dense(), StandardScaler()],
    "selected": lambda words: [words(alternate_sign=False), SelectKBest(chi2, k=9)],
    "absolute": lambda words: [words(), FunctionTransformer(abs, feature_names_out="one-to-one")],
    "nested": lambda words: [make_pipeline(words(), "passthrough"), make_pipeline(TfidfTransformer())],
}


@pytest.mark.parametrize("form", TEXT_STEPS)
def test_steps_give_the_weights_of_the_pipeline_without_hashing(form):
    hashed, plain = (
        make_pipeline(*TEXT_STEPS[form](each), logistic()).fit(TEXTS, LABELS) for each in (hashing, counting)
    )
    ranking, names = rank_words(hashed, TEXTS), plain[:-1].get_feature_names_out()
    assert list(ranking.by_class) == list(TOPICS)
    for ranked, weights in zip(ranking.by_class.values(), plain[-1].coef_, strict=True):
        assert_same(ranked, names, weights)

    explanation = explain_prediction(hashed, TEXTS[1])
    assert explanation.label == hashed.predict(TEXTS[1:2])[0] == "sport"
    assert_adds_up(explanation, hashed.decision_function(TEXTS[1:2])[0, 1])
    row = plain[:-1].transform(TEXTS[1:2])
    products = dict(zip(names, plain[-1].coef_[1] * (row if form == "centred" else row.toarray())[0], strict=True))
    assert {part.feature: part.score for part in explanation.parts} == pytest.approx(
        {part.feature: products[part.feature] for part in explanation.parts}, abs=2e-3
    )
    assert form == "centred" or explanation.baseline == pytest.approx(hashed[-1].intercept_[1])


def against_others(rows):
    return [row - np.delete(rows, label, axis=0).mean(axis=0) for label, row in enumerate(rows)]


def of_members(model):
    return [member.coef_[0] for member in model.estimators_]


def of_folds(model):
    return np.mean([fold.estimator.coef_ for fold in model.calibrated_classifiers_], axis=0)


MODELS = {
    "two classes": (logistic(), BINARY, lambda model: [-model.coef_[0], model.coef_[0]]),
    "ridge": (RidgeClassifier(tol=1e-8), BINARY, lambda model: [-model.coef_.ravel(), model.coef_.ravel()]),
    "regression": (Ridge(tol=1e-8), AMOUNTS, lambda model: [model.coef_]),
    "two targets": (Ridge(tol=1e-8), SEVERAL[:, :2], lambda model: model.coef_),
    "one against rest": (OneVsRestClassifier(logistic()), LABELS, of_members),
    "one against one other": (OneVsRestClassifier(logistic()), BINARY, lambda m: [-of_members(m)[0], *of_members(m)]),
    "several labels": (OneVsRestClassifier(logistic()), SEVERAL, of_members),
    "two labels at once": (MultiOutputClassifier(logistic()), SEVERAL[:, :2], of_members),
    "calibrated": (CalibratedClassifierCV(LinearSVC(tol=1e-8, dual=False), cv=2), LABELS, of_folds),
    "searched": (GridSearchCV(logistic(), {"C": [2]}, cv=2), LABELS, lambda model: model.best_estimator_.coef_),
}


@pytest.mark.parametrize("form", MODELS)
def test_models_give_the_weights_that_they_have_without_hashing(form):
    model, targets, weights_of = MODELS[form]
    hashed, plain = (make_pipeline(each(), clone(model)).fit(TEXTS, targets) for each in (hashing, counting))
    for ranked, weights in zip(rank_words(hashed, TEXTS).by_class.values(), weights_of(plain[-1]), strict=True):
        assert_same(ranked, plain[0].get_feature_names_out(), weights)


@pytest.mark.parametrize("model", [MultinomialNB(), ComplementNB(), BernoulliNB()])
def test_naive_bayes_gives_log_odds(model):
    hashed = make_pipeline(hashing(alternate_sign=False), clone(model)).fit(TEXTS, BINARY)
    plain = make_pipeline(counting(), clone(model)).fit(TEXTS, BINARY)
    odds = np.diff(hashed.predict_log_proba(["", *plain[0].get_feature_names_out()]))[:, 0]
    ranked = rank_words(hashed, TEXTS).by_class["yes"]
    assert_same(ranked, plain[0].get_feature_names_out(), odds[1:] - odds[0])
    best = plain[0].get_feature_names_out()[np.argsort(-against_others(plain[-1].feature_log_prob_)[1])[:3]]
    assert {each.feature for each in ranked[:3]} == set(best) == set(TOPICS["food"].split())
    assert_adds_up(explain_prediction(hashed, TEXTS[0], "yes"), np.diff(hashed.predict_log_proba(TEXTS[:1])).item())


def test_words_that_bernoulli_cannot_see_get_no_weight():
    pipeline = make_pipeline(hashing(), BernoulliNB()).fit(TEXTS, LABELS)
    words = counting().fit(TEXTS).get_feature_names_out()
    visible = words[np.asarray(hashing().transform(words).sum(axis=1)).ravel() > 0]
    ranked = {each.feature for each in rank_words(pipeline, TEXTS).overall}
    assert ranked and ranked <= set(visible) < set(words)


def test_gaussian_naive_bayes_points_to_each_topic():
    pipeline = make_pipeline(hashing(), dense(), GaussianNB()).fit(TEXTS, LABELS)
    for label, ranked in rank_words(pipeline, TEXTS).by_class.items():
        assert {each.feature for each in ranked[:3]} == set(TOPICS[label].split())


@pytest.mark.parametrize(
    "model",
    [
        DecisionTreeClassifier(random_state=0),
        RandomForestClassifier(20, max_features=None, random_state=0),
        lightgbm(),
        lightgbm(LGBMRegressor),
        OneVsRestClassifier(lightgbm()),
        CalibratedClassifierCV(lightgbm(), cv=2),
        CalibratedClassifierCV(make_pipeline(MaxAbsScaler(), lightgbm()), cv=2),
        make_pipeline(VarianceThreshold(), dense(), HistGradientBoostingClassifier(max_iter=5, min_samples_leaf=5)),
    ],
)
def test_trees_rank_and_explain_the_deciding_word(model):
    pipeline = make_pipeline(hashing(), clone(model)).fit(TEXTS, SEVERAL[:, 0])
    ranking = rank_words(pipeline, TEXTS)
    assert ranking.overall[0].feature == "soup" and ranking.by_class == {}
    assert "soup" in str(ranking) and ranking.to_frame()["feature"][0] == "soup"
    explanation = explain_prediction(pipeline, "the soup was good")
    assert explanation.parts[0].feature == "soup" and explanation.parts[0].score > 0.2
    if not isinstance(getattr(model, "estimator", None), Pipeline):
        output = getattr(pipeline, "predict_proba", pipeline.predict)
        assert_adds_up(explanation, output(["the soup was good"]).ravel()[-1])
        assert explanation.baseline == pytest.approx(output([""]).ravel()[-1])


def test_trees_give_the_importances_that_they_have_without_hashing():
    unsigned = hashing(alternate_sign=False)
    hashed, plain = (
        make_pipeline(each, lightgbm(LGBMRegressor)).fit(TEXTS, AMOUNTS) for each in (unsigned, counting())
    )
    assert_same(rank_words(hashed, TEXTS).overall, plain[0].get_feature_names_out(), plain[-1].feature_importances_)


def table_pipeline(words, **options):
    branches = [("text", words(), "body"), ("hot", OneHotEncoder(), ["city"]), ("no", "drop", ["title"])]
    columns = ColumnTransformer([*branches, ("num", StandardScaler(), ["price"])], remainder="passthrough", **options)
    return make_pipeline(columns, logistic()).fit(FRAME, LABELS)


@pytest.mark.parametrize("options", [{}, {"transformer_weights": {"text": 3, "num": 0.5}}, {"sparse_threshold": 0}])
def test_columns_that_are_not_hashed_keep_their_names(options):
    hashed, plain = table_pipeline(hashing, **options), table_pipeline(counting, **options)
    names = [name if name == "text__price" else name.split("__")[1] for name in plain[0].get_feature_names_out()]
    assert {"price", "text__price", "age", "city_Oslo", "soup"} <= set(names)
    assert_same(rank_words(hashed, FRAME.iloc[::-1, ::-1]).by_class["travel"], names, plain[-1].coef_[2])
    for row in (FRAME.iloc[2], FRAME.iloc[[2]], FRAME.iloc[2].to_dict()):
        explanation = explain_prediction(hashed, row, "travel")
        assert_adds_up(explanation, hashed.decision_function(FRAME)[2, 2])
        assert explanation.baseline == pytest.approx(hashed[-1].intercept_[2])


@pytest.mark.parametrize("inputs", [FRAME, FRAME.to_numpy(), FRAME.to_numpy().tolist()], ids=type)
def test_two_hashers_name_their_branches(inputs):
    def fitted(words):
        nested = make_pipeline(words(), TfidfTransformer())
        return make_pipeline(ColumnTransformer([("a", words(), 0), ("b", nested, 1)]), logistic()).fit(inputs, LABELS)

    plain = fitted(counting)
    ranked = rank_words(fitted(hashing), inputs).by_class["food"]
    assert_same(ranked, plain[0].get_feature_names_out(), plain[-1].coef_[0])
    assert explain_prediction(fitted(hashing), FRAME.to_numpy()[1]).label == "sport"


def test_a_union_after_a_step_that_prepares_the_text():
    def fitted(words):
        length = FunctionTransformer(lambda texts: [[len(text) / 30] for text in texts])
        union = FeatureUnion(
            [("length", length), ("off", "drop"), ("words", words())], transformer_weights={"words": 2}
        )
        body = FunctionTransformer(lambda frame: frame["body"])
        return make_pipeline(body, union, MaxAbsScaler(), logistic()).fit(FRAME, LABELS)

    names = ["length", *counting().fit(TEXTS).get_feature_names_out()]
    assert_same(rank_words(fitted(hashing), FRAME).by_class["food"], names, fitted(counting)[-1].coef_[0])


@pytest.mark.parametrize("input_type", ["dict", "pair", "string"])
def test_a_feature_hasher_matches_a_dict_vectorizer(input_type):
    records = [dict.fromkeys(text.split(), 1) for text in TEXTS] if input_type == "string" else RECORDS
    inputs = [{"dict": dict, "pair": dict.items, "string": list}[input_type](record) for record in records]
    hashed = make_pipeline(FeatureHasher(WIDE, input_type=input_type), logistic()).fit(inputs, LABELS)
    plain = make_pipeline(DictVectorizer(), logistic()).fit(records, LABELS)
    assert_same(rank_words(hashed, iter(inputs)).by_class["food"], plain[0].feature_names_, plain[-1].coef_[0])
    assert_adds_up(explain_prediction(hashed, inputs[:1]), hashed.decision_function(inputs)[0, 0])


@pytest.fixture(scope="module")
def fitted():
    return make_pipeline(hashing(), logistic()).fit(TEXTS, LABELS)


@pytest.fixture(scope="module")
def narrow():
    return make_pipeline(HashingVectorizer(n_features=16), logistic()).fit(TEXTS, LABELS)


@pytest.mark.parametrize(
    "wrap",
    [
        lambda inner: GridSearchCV(inner, {}, cv=2),
        lambda inner: OneVsRestClassifier(inner),
        lambda inner: CalibratedClassifierCV(inner, cv=2),
        lambda inner: CalibratedClassifierCV(FrozenEstimator(inner), cv=2),
    ],
)
def test_wrappers_around_a_whole_pipeline(fitted, wrap):
    wrapper = wrap(fitted).fit(TEXTS, LABELS)
    for label, ranked in rank_words(wrapper, TEXTS).by_class.items():
        assert {each.feature for each in ranked[:3]} == set(TOPICS[label].split())
    assert explain_prediction(wrapper, "the goal").label == "sport"


@pytest.mark.parametrize("kind", [tuple, iter, np.array, lambda texts: pd.Series(texts, index=range(500, 620))])
def test_any_container_gives_the_same(narrow, kind):
    assert rank_words(narrow, kind(TEXTS)) == rank_words(narrow, TEXTS)


def test_words_outside_the_sample_are_ranked_too(monkeypatch):
    pipeline = table_pipeline(hashing)
    whole = rank_words(pipeline, FRAME)
    monkeypatch.setattr("hashlang.recovery.frameworks.scikit_learn.SAMPLE_ROWS", 2)
    assert scores(rank_words(pipeline, FRAME).by_class["food"]) == scores(whole.by_class["food"])


def test_the_form_with_three_arguments_gives_a_pair_of_lists(narrow):
    overall, by_class = ranking = rank_words(narrow[0], TEXTS, model=narrow[1])
    assert ranking == rank_words(narrow[0], TEXTS, narrow[1]) == rank_words(narrow, TEXTS)
    assert type(overall) is list and type(by_class) is dict and overall is ranking.overall
    assert json.loads(json.dumps([*ranking]))[0][0] == list(overall[0]) and copy.deepcopy(ranking) == ranking
    assert [type(field) for field in overall[0]] == [str, float, float, bool]
    assert tuple(rank_words(narrow[0], [], narrow[1])) == ([], {label: [] for label in TOPICS})
    rows = Dataset(narrow[0].transform(TEXTS), BINARY == "yes")
    booster = train({"objective": "binary", "verbose": -1, "num_threads": 1}, rows, 3)
    assert rank_words(narrow[0], TEXTS, booster).overall
    chances = booster.predict(narrow[0].transform(TEXTS[:2]))
    for text, chance in zip(TEXTS, chances, strict=False):
        explanation = explain_prediction(narrow[0], text, booster)
        assert (explanation.label, explanation.probability) == (chance > 0.5, pytest.approx(max(chance, 1 - chance)))


def test_a_telling_word_beats_the_commoner_words_in_its_bucket():
    buckets = HashingVectorizer(n_features=16).transform
    rival = next(word for word in map("w{}".format, range(999)) if (buckets([word]) != buckets(["soup"])).nnz == 0)
    texts = [f"{text} {rival}" for text in TEXTS]
    pipeline = make_pipeline(HashingVectorizer(n_features=16), logistic()).fit(texts, SEVERAL[:, 0])
    ranking = rank_words(pipeline, texts)
    by_word = {each.feature: each for each in ranking.overall}
    assert ranking.by_class[1][0].feature == "soup" and not by_word["soup"].ambiguous
    assert rival not in by_word or by_word[rival].ambiguous
    assert rival in ranking.to_frame(1)["shares_bucket_with"][1] and rival in str(ranking)


def test_an_unseen_word_is_marked_and_names_whose_weight_it_has():
    vectorizer = hashing(n_features=64, alternate_sign=False)
    pipeline = make_pipeline(vectorizer, logistic()).fit(TEXTS, LABELS)
    candidates = [f"w{number}" for number in range(999)]
    stranger = candidates[
        vectorizer.transform(candidates).indices.tolist().index(vectorizer.transform(["soup"]).indices[0])
    ]
    explanation = explain_prediction(pipeline, f"the {stranger}", inputs=iter(TEXTS))
    (feature, _, mates), other = explanation.parts
    assert (feature, mates.split(",")[0], explanation.parts[0].unseen, other.unseen) == (stranger, "soup", True, False)
    assert f"{stranger} (unseen)" in str(explanation) and "cannot know" not in str(explanation)
    assert explanation.to_frame()["unseen"].tolist() == [True, False] and copy.deepcopy(explanation).parts[0].unseen
    blind = explain_prediction(pipeline, f"the {stranger}")
    assert [part.unseen for part in blind.parts] == [None, None] and "cannot know" in str(blind)


def test_an_explanation_leads_with_the_models_probability_if_it_has_one(fitted):
    chance = fitted.predict_proba(["the goal"])[0, 0]
    assert str(explain_prediction(fitted, "the goal", "food")).startswith(f"food: probability {chance:.3f}\n")
    explanation = explain_prediction(make_pipeline(hashing(), LinearSVC()).fit(TEXTS, LABELS), "the goal")
    assert explanation.probability is None and "decision value" in str(explanation)


def test_words_have_their_documents_and_may_need_more(fitted):
    documents = rank_words(fitted, TEXTS).to_frame().set_index("feature")["documents"].to_dict()
    assert documents == {word: sum(word in text.split() for text in TEXTS) for word in documents}
    kept = {each.feature for each in rank_words(fitted, TEXTS, min_documents=30).overall}
    assert kept == {word for word, count in documents.items() if count >= 30} != documents.keys()


@given(st.lists(st.text("ab'\", ?\\\n", min_size=1, max_size=4), min_size=1, max_size=3))
def test_a_list_of_tokens_can_be_read_back(tokens):
    cells = re.findall(r'"(?:\\.|[^"\\])*"|[^", ][^",]*', list_mates(tokens, len(tokens)))
    assert [json.loads(cell) if cell.startswith('"') else cell for cell in cells] == tokens


def test_words_that_always_occur_together_in_one_bucket_are_ambiguous():
    pipeline = make_pipeline(hashing(n_features=1, alternate_sign=False), logistic()).fit(["aa bb", ""], [1, 0])
    assert [each.ambiguous for each in rank_words(pipeline, ["aa bb", ""]).by_class[1]] == [True, True]


@settings(max_examples=15, deadline=None, derandomize=True)
@given(st.integers(2, 40), st.booleans(), st.booleans(), st.sampled_from(["l1", "l2", None]))
def test_with_collisions_signs_are_the_models_and_parts_add_up(width, binary, alternate_sign, norm):
    vectorizer = HashingVectorizer(n_features=width, binary=binary, alternate_sign=alternate_sign, norm=norm)
    pipeline = make_pipeline(vectorizer, TfidfTransformer(), LogisticRegression()).fit(TEXTS, BINARY)
    ranked = rank_words(pipeline, TEXTS).by_class["yes"]
    effects = pipeline.decision_function([each.feature for each in ranked]) - pipeline[-1].intercept_
    assert (np.sign([each.score for each in ranked]) == np.sign(effects)).all()
    explanation = explain_prediction(pipeline, TEXTS[0], "yes")
    assert_adds_up(explanation, pipeline.decision_function(TEXTS[:1])[0])
    assert explanation.baseline == pytest.approx(pipeline[-1].intercept_[0])


def test_the_result_is_short_as_text_and_whole_as_a_frame(narrow):
    ranking = rank_words(narrow, TEXTS)
    assert len(str(ranking).splitlines()) < 45 and "shares its bucket with" in repr(ranking)
    frame = ranking.to_frame().query("label == 'food'")
    listed = [(each.feature, each.score, each.ambiguous) for each in ranking.by_class["food"]]
    assert list(zip(frame["feature"], frame["score"], frame["ambiguous"], strict=True)) == listed
    assert explain_prediction(narrow, "soup soup").to_frame()["feature"].tolist() == ["soup"]


def test_words_and_labels_stay_text_in_html_a_terminal_and_a_chart():
    from matplotlib import pyplot

    texts, labels = ["<script> \x1b[2J $\\frac{$", "plain"], ["<b>$\\x$", "\x1b[0m"]
    pipeline = make_pipeline(hashing(analyzer=str.split), logistic()).fit(texts, labels)
    for result in (rank_words(pipeline, texts), explain_prediction(pipeline, texts[0])):
        html = result._repr_html_()
        assert "&lt;script&gt;" in html and "<script>" not in html and "<b>$" not in html
        assert "\x1b" not in str(result)
        figure = result.plot()
        figure.canvas.draw()
        assert '"<script>"' in [tick.get_text() for axes in figure.axes for tick in axes.get_yticklabels()]
        pyplot.close(figure)


def fit(*steps, labels=LABELS):
    return make_pipeline(*steps).fit(TEXTS, labels)


def reversed_columns():
    return FunctionTransformer(lambda matrix: matrix[:, ::-1])


BAD = [
    ("not fitted", lambda _: rank_words(make_pipeline(hashing(), logistic()), TEXTS)),
    ("not fitted", lambda ok: rank_words(make_pipeline(ok[0], TfidfTransformer(), ok[1]), TEXTS)),
    ("not fitted", lambda ok: rank_words(GridSearchCV(ok, {}), TEXTS)),
    ("no hasher", lambda _: rank_words(fit(counting(), logistic()), TEXTS)),
    ("no hasher", lambda ok: rank_words(counting().fit(TEXTS), TEXTS, ok[1])),
    ("no hasher", lambda ok: rank_words(ok[0], TEXTS)),
    ("no hasher", lambda ok: rank_words(TEXTS, ok)),
    ("in place of a pipeline", lambda _: rank_words("model.pkl", TEXTS)),
    ("missing", lambda ok: rank_words(ok)),
    ("TruncatedSVD mixes", lambda _: rank_words(fit(hashing(), TruncatedSVD(2), logistic()), TEXTS)),
    ("FunctionTransformer mixes", lambda _: rank_words(fit(hashing(), reversed_columns(), logistic()), TEXTS)),
    ("KNeighborsClassifier has neither", lambda _: rank_words(fit(hashing(), KNeighborsClassifier()), TEXTS)),
    ("per pair of classes", lambda _: rank_words(fit(hashing(), SVC(kernel="linear")), TEXTS)),
    ("single label 'a'", lambda _: rank_words(fit(hashing(), DecisionTreeClassifier(), labels=["a"] * 120), TEXTS)),
    ("4096 inputs", lambda ok: rank_words(hashing(n_features=8), TEXTS, ok[1])),
    ("table of the shape", lambda ok: rank_words(ok[0], FRAME[["body"]], ok[1])),
    ("table of the shape", lambda ok: rank_words(ok, FRAME[["body"]].to_numpy())),
    ("cannot read", lambda ok: rank_words(ok, [[text] for text in TEXTS])),
    ("missing values", lambda ok: rank_words(ok, ["soup", None])),
    ("single string", lambda ok: rank_words(ok, "soup")),
    ("one int", lambda ok: rank_words(ok, 3)),
    ("empty", lambda ok: rank_words(ok, [])),
    ("empty", lambda _: rank_words(table_pipeline(hashing), FRAME[:0])),
    ("lack the column 'age'", lambda _: rank_words(table_pipeline(hashing), FRAME.drop(columns="age"))),
    ("table of 5 columns", lambda _: rank_words(table_pipeline(hashing), TEXTS)),
    ("table of 5 columns", lambda _: explain_prediction(table_pipeline(hashing), "soup")),
    ("one string", lambda ok: rank_words(FeatureHasher(WIDE, input_type="string"), TEXTS, ok[1])),
    ("NaN", lambda ok: rank_words(FeatureHasher(WIDE), [{"a": np.nan}], ok[1])),
    ("120 inputs", lambda ok: explain_prediction(ok, TEXTS)),
    ("Did you mean food", lambda ok: explain_prediction(ok, "soup", "fod")),
    ("Did you mean food", lambda ok: rank_words(ok, TEXTS).plot(labels=["fod"])),
    ("top is 1.5", lambda ok: rank_words(ok, TEXTS).to_frame(1.5)),
]


@pytest.mark.parametrize(("named", "call"), BAD, ids=[named for named, _ in BAD])
def test_bad_input_is_named(fitted, named, call):
    with pytest.raises(HashlangError, match=named):
        call(fitted)


def test_the_names_can_be_imported_without_scikit_learn():
    hidden = "import sys; sys.modules.update(dict.fromkeys(['sklearn', 'scipy', 'pandas', 'matplotlib']))"
    program = f"{hidden}; from hashlang import explain_prediction, rank_words; rank_words(1, 2)"
    assert b"needs the workflow extra" in subprocess.run([sys.executable, "-c", program], capture_output=True).stderr
