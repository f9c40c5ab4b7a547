import mmh3
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from lightgbm import LGBMClassifier
from samples import CORPUS
from sklearn.ensemble import RandomForestClassifier
from sklearn.feature_extraction.text import CountVectorizer, HashingVectorizer
from sklearn.linear_model import LogisticRegression

from hashlang import HashlangError, rank_features, rank_words, recover_importance
from hashlang.murmur import murmur_buckets
from hashlang.recovery.buckets.methods import METHODS
from hashlang.recovery.buckets.ranking import Ranked
from pipelines.study.agreement import agreement, flag_errors

SEEDS = (1, 2, 3)


def added_up(features, truth, width):
    return {seed: np.bincount([mmh3.hash(each, seed) % width for each in features], truth, width) for seed in SEEDS}


def only_reached(features, seed, values):
    return np.isin(np.arange(len(values)), [mmh3.hash(each, seed) % len(values) for each in features]) * values


@given(st.lists(st.text(), unique=True), st.integers(1, 9), st.integers(0, 99))
def test_geometric_mean_and_minimum_are_their_formulas(features, width, draw):
    random = np.random.default_rng(draw)
    importance = {seed: only_reached(features, seed, random.integers(0, 9, width)) for seed in SEEDS}
    looked_up = [[importance[seed][mmh3.hash(each, seed) % width] for seed in SEEDS] for each in features]
    recovered = {name: recover_importance(features, importance, method=name) for name in ("geometric_mean", "minimum")}
    assert recovered["geometric_mean"] == pytest.approx([np.prod(row) ** (1 / 3) for row in looked_up])
    assert recovered["minimum"].tolist() == [min(row) for row in looked_up]


@pytest.mark.parametrize("method", METHODS)
def test_without_collisions_every_method_is_exact(method):
    features, truth = ["a", "b", "c"], [5, 0, 2]
    scores = recover_importance(features, added_up(features, truth, 4098), method=method, document_frequency=[1, 9, 4])
    assert scores == pytest.approx(truth)


def test_the_nonnegative_solution_finds_a_sparse_truth_where_the_mean_does_not():
    features = [f"w{number}" for number in range(2000)]
    truth = np.zeros(2000)
    truth[:30] = np.linspace(30, 1, 30)
    importance = added_up(features, truth, 128)
    solved, mean = (recover_importance(features, importance, method=m) for m in ("nonnegative", "geometric_mean"))
    assert np.abs(solved - truth).sum() < 0.2 * np.abs(mean - truth).sum()
    assert np.count_nonzero(solved) < 2 * np.count_nonzero(truth)


def test_the_default_beats_the_mean_and_frequency_alone():
    features = [f"w{number}" for number in range(20_000)]
    frequency = 1e5 / np.arange(10, 20_010) ** 1.3
    truth = frequency * np.random.default_rng(0).lognormal(0, 1, len(features))
    importance = added_up(features, truth, 512)
    default = recover_importance(features, importance, document_frequency=frequency)
    rivals = (recover_importance(features, importance, method="geometric_mean"), frequency)
    assert all(agreement(default, truth)["top_100"] > agreement(rival, truth)["top_100"] for rival in rivals)


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("features", [[], ["\ud800", "a"]])
@pytest.mark.parametrize("size", [0, 3])
def test_unused_buckets_no_features_and_lone_surrogates_work(method, features, size):
    values = size * np.bincount(murmur_buckets(["\ud800", "a"], 1, 3), minlength=3)
    options = {"method": method, "document_frequency": [1] * len(features)}
    scores = recover_importance(features, {1: values}, **options)
    assert scores.shape == (len(features),) and np.isfinite(scores).all()
    assert len(rank_features(features, {1: values}, **options)) == np.count_nonzero(scores)


@pytest.mark.parametrize(
    ("features", "importance", "options", "named"),
    [
        (["a"], {1: [1, 2], 2: [1]}, {}, "unequal lengths"),
        (["a"], {1: [1, -2]}, {}, "negative"),
        (["a"], {1: [1, np.nan]}, {}, "NaN"),
        (["a"], {}, {}, "no seeds"),
        (["a", "a"], {1: [1]}, {}, "'a' is repeated"),
        (["a"], {1: [1]}, {"method": "frequency_share"}, "needs document_frequency"),
        (["a"], {1: [1]}, {"document_frequency": [1, 2]}, "length 2"),
        (["a"], {1: [1]}, {"bucket_of": lambda *_: -1}, "returned -1"),
        (["a"], {1: [1]}, {"bucket_of": lambda word: 0}, "bucket_of failed"),
        (["a"], {1: [1]}, {"bucket_of": lambda *_: None}, "bucket_of failed"),
        (["a"], {1: [1]}, {"bucket_of": 3}, "Give a function"),
        (["a"], {1: [1]}, {"bucket_of": "scikitlearn"}, "Did you mean scikit-learn"),
        (["a"], {0: [1]}, {}, "Seed 0 alone needs its hash named"),
        (["a"], {1: [1, 1]}, {}, "50% of the importance lies on buckets that no feature reaches"),
        (["a"], np.ones(3), {}, "Give a dict"),
        (["a"], {"one": [1]}, {}, "seed 'one'"),
        (["a"], {-1: [1]}, {}, "seed -1"),
        (["a"], {1: ["much"]}, {}, "read as numbers"),
        (["a"], {1: [1]}, {"document_frequency": {"a": 1}}, "read as numbers"),
        ([1], {1: [1]}, {}, "type int"),
        ([["a"]], {1: [1]}, {}, "type list"),
        ("ab", {1: [1]}, {}, "features is a str"),
        (None, {1: [1]}, {}, "features is a NoneType"),
    ],
)
def test_bad_input_is_named(features, importance, options, named):
    for recover in (recover_importance, rank_features):
        with pytest.raises(HashlangError, match=named):
            recover(features, importance, **options)


@pytest.mark.parametrize("width", [128, 512, 2**16])
def test_scikit_learns_importances_need_its_hash(width):
    words = [f"w{number}" for number in range(300)]
    buckets = HashingVectorizer(n_features=width).transform(words).indices
    importance = {0: np.bincount(buckets, np.linspace(2, 1, 300), width)}
    scores = recover_importance(words, importance, method="minimum", bucket_of="scikit-learn")
    assert scores.tolist() == importance[0][buckets].tolist()
    with pytest.raises(HashlangError, match="no feature reaches"):
        rank_features(words, importance, bucket_of="hashlang")


def test_a_ranking_shows_spread_and_marks_twins():
    buckets = {"alone": 0, "twin": 1, "other twin": 1}
    ranking = rank_features(
        list(buckets), {1: [8, 1], 2: [2, 1]}, method="geometric_mean", bucket_of=lambda word, *_: buckets[word]
    )
    assert ranking == [("alone", pytest.approx(4), 3, False), ("twin", 1, 0, True), ("other twin", 1, 0, True)]


def test_a_feature_with_most_of_its_bucket_is_not_ambiguous():
    ranking = rank_features(iter(["rare", "common"]), {1: [10]}, document_frequency=[1, 9])
    assert [(each.feature, each.ambiguous) for each in ranking] == [("common", False), ("rare", True)]


def test_flag_errors_counts_the_wrong_among_flagged_and_unflagged():
    truth = np.arange(200, 0, -1.0)
    found = [Ranked(feature, 1, 0, feature in (0, 150, 151)) for feature in (150, 151, 152, *range(97))]
    assert flag_errors(found, truth) == {
        "flagged": 3,
        "unflagged": 97,
        "flagged_wrong": 2,
        "unflagged_wrong": 1,
    }


@pytest.fixture(scope="module")
def programs():
    paths = sorted(CORPUS.glob("Task/*/*/*"))
    return [path.read_text("utf-8") for path in paths], [path.parent.name for path in paths]


@pytest.mark.parametrize("alternate_sign", [True, False])
def test_signed_weights_match_a_model_without_hashing(programs, alternate_sign):
    documents, labels = programs
    vectorizer = HashingVectorizer(n_features=2**17, alternate_sign=alternate_sign, norm=None, binary=False)
    ranking = rank_words(vectorizer, documents, LogisticRegression().fit(vectorizer.transform(documents), labels))
    counter = CountVectorizer()
    plain = LogisticRegression().fit(counter.fit_transform(documents), labels)
    for label, weights in zip(plain.classes_, plain.coef_, strict=True):
        truth = dict(zip(counter.get_feature_names_out(), weights, strict=True))
        for ranked in (*ranking.by_class[label][:5], *ranking.by_class[label][-5:]):
            assert ranked.ambiguous or ranked.score == pytest.approx(truth[ranked.feature], abs=0.02)
    assert np.mean([ranked.ambiguous for ranked in ranking.overall]) < 0.02


@pytest.mark.parametrize(
    "model", [RandomForestClassifier(30, random_state=0), LGBMClassifier(n_estimators=5, n_jobs=1, verbose=-1)]
)
def test_trees_point_to_the_deciding_word(programs, model):
    documents = [f"{text} {'zebra' * (number % 2)}" for number, text in enumerate(programs[0])]
    vectorizer = HashingVectorizer(n_features=1024)
    model.set_params(**{"importance_type": "gain"} if isinstance(model, LGBMClassifier) else {})
    model.fit(vectorizer.transform(documents), np.arange(len(documents)) % 2)
    assert rank_words(vectorizer, documents, model).overall[0].feature == "zebra"


@pytest.mark.parametrize("bucket_of", ["hashlang", "scikit-learn"])
def test_half_a_surrogate_pair_is_hashed(bucket_of):
    assert recover_importance(["\ud800"], {1: [2]}, bucket_of=bucket_of).tolist() == [2]
