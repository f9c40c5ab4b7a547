"""What Lui and Carpenter claim, tried on real fits."""

import mmh3
import numpy as np
import pytest
from sklearn.linear_model import LinearRegression, LogisticRegression

from hashlang import recover_importance


def test_the_expected_geometric_mean_keeps_the_order_when_importance_adds_up():
    random = np.random.default_rng(0)
    features, width = [f"w{number}" for number in range(8)], 4
    strengths = np.linspace(8, 1, len(features))
    inputs = random.normal(size=(2000, len(features)))
    target = inputs @ np.sqrt(strengths)

    def bucket_importance(seed):
        # With independent inputs, the variance that a bucket's features explain is the sum of their own.
        buckets = np.array([mmh3.hash(feature, seed) % width for feature in features])
        return [explained(tuple(buckets == bucket)) for bucket in range(width)]

    fits = {}

    def explained(members):
        if any(members) and members not in fits:
            own = inputs[:, list(members)]
            fits[members] = LinearRegression().fit(own, target).predict(own).var()
        return fits.get(members, 0)

    truth = [explained(tuple(row)) for row in np.eye(len(features), dtype=bool)]
    draws = np.array(
        [
            recover_importance(features, {s: bucket_importance(s) for s in range(at, at + 3)}, method="geometric_mean")
            for at in range(0, 9000, 3)
        ]
    )
    assert np.argsort(draws.mean(axis=0)).tolist() == np.argsort(truth).tolist()
    # It is a claim about the expectation only: most single draws get the order wrong.
    assert np.mean([np.argsort(draw).tolist() == np.argsort(truth).tolist() for draw in draws]) < 0.5


@pytest.fixture(scope="module")
def noisy():
    random = np.random.default_rng(0)
    inputs = random.normal(size=(200, 3))
    return inputs, inputs @ [2, -1, 0.5] + random.logistic(size=200) > 0


def fit(inputs, labels, l1_ratio, strength=0.1):
    model = LogisticRegression(C=strength, l1_ratio=l1_ratio, solver="saga", tol=1e-10, max_iter=10**5, random_state=0)
    return model.fit(inputs, labels)


def test_a_split_feature_leaves_an_l1_fit_unchanged(noisy):
    inputs, labels = noisy
    split = inputs[:, [0, 0, 1, 2]]
    whole, halves = fit(inputs, labels, 1), fit(split, labels, 1)
    assert halves.predict_proba(split) == pytest.approx(whole.predict_proba(inputs), abs=1e-5)
    assert np.abs(halves.coef_).sum() == pytest.approx(np.abs(whole.coef_).sum(), abs=1e-5)


def test_split_features_halve_the_l2_penalty(noisy):
    inputs, labels = noisy
    split = np.hstack([inputs, inputs])
    halves, whole, half_penalty = fit(split, labels, 0), fit(inputs, labels, 0), fit(inputs, labels, 0, strength=0.2)
    assert halves.predict_proba(split) == pytest.approx(half_penalty.predict_proba(inputs), abs=1e-5)
    assert np.square(halves.coef_).sum() == pytest.approx(np.square(half_penalty.coef_).sum() / 2, abs=1e-5)
    assert np.abs(halves.predict_proba(split) - whole.predict_proba(inputs)).max() > 0.02


@pytest.mark.parametrize("shared_with_river", ["loan", "bank"])
def test_river_bank_and_loan_stay_separable_under_a_collision(shared_with_river):
    words, random = ["river", "bank", "loan"], np.random.default_rng(0)
    counts = np.vstack([random.multinomial(6, topic, 300) for topic in ([0.5, 0.5, 0], [0, 0.5, 0.5])])
    topics = np.repeat([0, 1], 300)
    # Two codes per word. River's first code is also the other word's first.
    codes = np.repeat(np.eye(3), 2, axis=1)
    codes[words.index(shared_with_river), [0, 2 * words.index(shared_with_river)]] = [1, 0]
    model = LogisticRegression(C=100).fit(counts @ codes, topics)
    only_bank = counts[:, 1] == 6
    assert model.score(counts[~only_bank] @ codes, topics[~only_bank]) == 1
    assert model.predict_proba([[0, 6, 0] @ codes])[0, 0] == pytest.approx(0.5, abs=0.25)
