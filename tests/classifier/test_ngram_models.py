"""Counting, learners and saved models, without DVC."""

import json
import pickle
from collections import Counter

import mmh3
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from samples import CORPUS
from sklearn.linear_model import LogisticRegression

from hashlang import Detector, HashlangError
from hashlang.classifier import counts as counts_module
from hashlang.classifier.fitting import fit
from hashlang.classifier.hashing import Hashing, hash_dataset
from hashlang.classifier.learners import LEARNERS, Learner, fitting_of
from hashlang.classifier.learners.lightgbm.fitting import thread_count
from hashlang.classifier.learners.linear import blocks
from hashlang.classifier.learners.linear.weights import Weights
from hashlang.classifier.seeded import assemble, train
from hashlang.classifier.storing import restore, store
from hashlang.classifier.tokenizing import counting
from hashlang.classifier.tokenizing.counting import tokenize
from hashlang.classifier.tokenizing.featurizer import Featurizer
from hashlang.corpus.snippets import Snippet
from hashlang.corpus.split import Split

FEATURIZER, HASHING = Featurizer("word", [1, 2], subwords=3), Hashing(4096, [1])
QUICK = {"lightgbm": {"num_iterations": 5, "min_data_in_leaf": 5}, "linear": {}}


@pytest.fixture(scope="module")
def snippets():
    paths = sorted(CORPUS.glob("Task/*/*/*"))
    found = [Snippet(path.parent.name, path.parts[-3], path.read_text("utf-8")) for path in paths]
    return Split(validation_share=0.2).apply(found)


@pytest.fixture(scope="module")
def tokens(snippets):
    return tokenize(snippets, FEATURIZER)


@pytest.fixture(scope="module")
def hashed(tokens):
    return hash_dataset(*tokens, 1, HASHING)


def trained(tokens, learner="linear", class_weight=None, **settings):
    return train(*tokens, FEATURIZER, HASHING, Learner(learner, settings, class_weight))


def as_counters(bags, names):
    whole = bags.whole()
    return [{names[at]: n for at, n in enumerate(row) if n} for row in whole.matrix(whole.values).toarray()]


ROWS = st.tuples(st.sampled_from("zAb"), st.text("aB é包\ud800", max_size=9), st.integers(0, 2))
FEATURIZERS = [Featurizer("char", [1, 2]), Featurizer("text", [1, 3], True, subwords=[1, 4]), Featurizer("byte", 2)]


@given(st.lists(ROWS, max_size=12), st.integers(1, 30), st.sampled_from(FEATURIZERS))
def test_counting_in_chunks_of_any_size_is_plain_counting(rows, chunk, featurizer):
    rows = [("b", "a" * 300, 0), *rows]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(counting, "_BATCH", chunk)
        patch.setattr(counts_module, "_CHUNK", chunk)
        found, vocabulary = tokenize((Snippet(name, "", text, at == 2, at == 1) for name, text, at in rows), featurizer)
        names = list(vocabulary.names(range(found.counts.width)).values())
        hashed = hash_dataset(found, vocabulary, 3, Hashing(7, [3]))
        for at, name in enumerate(["training", "validation", "test"]):
            (bags, labels), own = getattr(found, name), [row for row in rows if row[2] == at]
            features = [featurizer.features(text) for _, text, _ in own]
            assert [found.classes[label] for label in labels] == [label for label, _, _ in own]
            assert as_counters(bags, names) == list(map(Counter, features))
            buckets = [[mmh3.hash(one.encode(errors="surrogatepass"), 3) % 7 for one in each] for each in features]
            assert as_counters(getattr(hashed, name).counts, range(7)) == list(map(Counter, buckets))
    ngrams = list(dict.fromkeys(feature for _, text, _ in rows for feature in featurizer.ngrams(text)))
    assert names[: len(ngrams)] == ngrams


def test_many_empty_texts_keep_their_rows():
    found, vocabulary = tokenize([Snippet("a", "", "x" * (row % 5000 == 4999)) for row in range(15_000)], FEATURIZER)
    assert np.flatnonzero(found.counts.whole().lengths).tolist() == [4999, 9999, 14_999]


def test_by_frequency_keeps_the_commonest_training_features_whatever_the_order():
    rows = [Snippet("x", "", text) for text in ("a b c d", "a b e f", "a g")] + [Snippet("y", "", "z z", True)] * 9
    words, hashing = Featurizer("word", 1), Hashing(4, [1], "frequency")
    orders = [tokenize(order, words) for order in (rows, rows[::-1])]
    first, second = (set(train(*each, words, hashing, Learner("linear", {})).features) for each in orders)
    assert first == second and len(first) == 4 and {"a", "b"} < first and "z" not in first


@pytest.mark.parametrize(("penalty", "class_weight"), [(0.1, None), (0.1, {"C": 9, "Go": 0.5}), (30, None)])
def test_the_linear_model_tends_to_scikit_learns(snippets, tokens, hashed, penalty, class_weight):
    model = trained(tokens, class_weight=class_weight, lambda_l2=penalty, num_iterations=300)
    training, test = (part.counts.whole() for part in (hashed.training, hashed.test))
    reference = LogisticRegression(C=1 / penalty, tol=1e-8, max_iter=1000, class_weight=class_weight)
    labels = np.array(hashed.classes)[hashed.training.labels]
    reference.fit(training.matrix(training.unit_values(0.5)).astype(float), labels)
    expected = reference.predict_proba(test.matrix(test.unit_values(0.5)))
    answers = model.probabilities([snippet.text for snippet in snippets if snippet.held_out])
    assert answers == pytest.approx(expected, abs=0.03)


def test_a_table_too_large_to_keep_gives_the_same_model(hashed, monkeypatch):
    monkeypatch.setattr(blocks, "_BLOCK", 5000)
    kept = fit(hashed, Learner("linear", {"num_iterations": 2})).fitted.to_text()
    monkeypatch.setattr(blocks, "_MOST_KEPT", 0)
    assert fit(hashed, Learner("linear", {"num_iterations": 2})).fitted.to_text() == kept


def test_a_linear_models_evidence_adds_up_to_its_log_odds(snippets, tokens):
    model, text = trained(tokens, idf=True), snippets[0].text
    chances, bias = model.probabilities([text])[0], model.fitted[1].bias
    assert model.evidence(text, 0, 1)[1].sum() + bias[0] - bias[1] == pytest.approx(np.log(chances[0] / chances[1]))
    assert model.probabilities([" "]).sum() == pytest.approx(1) and not len(model.evidence(" ", 0, 1)[1])


def test_a_linear_model_that_stops_early_keeps_its_best_round(hashed):
    noisy = hashed._replace(labels=np.random.default_rng(0).permutation(hashed.labels))
    fitted, losses = fit(noisy, Learner("linear", {"num_iterations": 50, "early_stopping_round": 2}))
    assert len(losses["validation"]) == np.argmin(losses["validation"]) + 3 < 50
    counts, labels = noisy.validation
    chances = fitted.probabilities(counts.whole())[np.arange(len(labels)), labels]
    assert -np.log(chances).mean() == pytest.approx(min(losses["validation"]), abs=1e-3)


@pytest.mark.parametrize("learner", LEARNERS)
@pytest.mark.parametrize("hashing", [HASHING, Hashing(None, [1]), Hashing(500, [1], "frequency")], ids=str)
def test_a_saved_model_gives_the_loss_that_training_saw(snippets, tokens, tmp_path, learner, hashing):
    chosen = Learner(learner, QUICK[learner])
    fitted, losses = fit(hash_dataset(*tokens, 1, hashing), chosen)
    model = assemble(*tokens, FEATURIZER, hashing, chosen, {1: fitted.to_text()})
    (stored := store(model)).save(tmp_path)
    assert stored.size == sum(path.stat().st_size for path in tmp_path.rglob("*.*"))
    assert restore(stored).hashing == hashing and stored == store(train(*tokens, FEATURIZER, hashing, chosen))
    detector, validation = Detector.load(tmp_path), [snippet for snippet in snippets if snippet.validation]
    chances = [dict(detector.detect(each.text, top=9).candidates)[each.label] for each in validation]
    assert -np.log(chances).mean() == pytest.approx(losses["validation"][-1], abs=1e-3)
    assert detector.explain(f"{validation[0].text} neverseen").spans
    texts, counted = [each.text for each in validation], model.by_seed(tokens[0].validation.counts, tokens[1])[0]
    assert (pickle.loads(pickle.dumps(model)).probabilities(texts) == counted).all()
    assert (model.probabilities(texts[:1]) == counted[0]).all()


@pytest.mark.parametrize("learner", LEARNERS)
def test_balanced_weights_bring_out_a_rare_label(learner):
    rows = [("rare", "a b")] * 10 + [("common", "a b")] * 20 + [("common", "a c")] * 1700
    tokens = tokenize([Snippet(label, "", text) for label, text in rows], FEATURIZER)
    models = [trained(tokens, learner, class_weight) for class_weight in (None, "balanced")]
    assert [model.probabilities(["a b"]).argmax() for model in models] == [0, 1]


def test_weights_that_are_mostly_zero_take_little_room():
    weights = np.zeros((50_000, 77), np.float32)
    weights[np.arange(50_000), np.arange(50_000) * 7 % 77] = np.random.default_rng(0).normal(size=50_000)
    text = Weights.rounded(np.arange(50_000) * 20, weights.copy(), np.zeros(77)).to_text()
    read = Weights.from_text(text, 2**20, 77)
    assert len(text) < 4 * 50_000 and np.abs(read.steps * read.step - weights[read.buckets // 20]).max() < 0.002


@pytest.mark.parametrize("key", ["step", "bias", "buckets", "cells", "steps"])
@pytest.mark.parametrize("value", [None, "", "eJwDAAAAAAE=", [[1]], float("nan"), 1e300])
def test_damaged_weights_are_refused(key, value):
    saved = json.loads(Weights.rounded(np.array([1, 5]), np.array([[1.0, 2], [3, 4]]), np.zeros(2)).to_text())
    with pytest.raises(HashlangError, match="table of weights"):
        Weights.from_text(json.dumps(saved | {key: value}) + "\n", 8, 2)


def test_linear_trees_predict_but_refuse_to_explain(snippets, tokens):
    detector = Detector(store(trained(tokens, "lightgbm", linear_tree=True, num_iterations=2, min_data_in_leaf=5)))
    assert detector.detect(snippets[0].text).candidates
    with pytest.raises(HashlangError, match="linear trees"):
        detector.explain(snippets[0].text)


def test_lightgbms_shortcuts_keep_the_users_spelling_and_smaller_values():
    assert fitting_of("lightgbm").shortcuts({"n_estimators": 200, "max_bin": 7}) == {"n_estimators": 40}


def test_lightgbm_takes_one_thread_unless_asked(monkeypatch):
    for name in ("HASHLANG_THREADS", "OMP_NUM_THREADS"):
        monkeypatch.delenv(name, raising=False)
    assert thread_count() == 1
    monkeypatch.setenv("HASHLANG_THREADS", "3")
    assert thread_count() == 3
