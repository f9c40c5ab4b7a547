"""The workflow's counting, learners and saved models, without DVC."""

from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from samples import CORPUS
from sklearn.linear_model import LogisticRegression

from hashlang import Detector, HashlangError
from hashlang.classifier import dataset
from hashlang.classifier.hashing import hash_dataset
from hashlang.classifier.learners import LEARNERS, fitting_of, model_of
from hashlang.classifier.learners.lightgbm.fitting import thread_count
from hashlang.classifier.seeded import SeededModel, store_seeded
from hashlang.classifier.tokenizing import counting
from hashlang.classifier.tokenizing.counting import tokenize
from hashlang.classifier.tokenizing.tokenizers import Featurizer
from hashlang.corpus.snippets import Snippet
from hashlang.corpus.split import Split
from hashlang.recovery.buckets.ranking import rank
from hashlang.workflow.ranking import Occurrences, Ranker

FEATURIZER, WIDTH = Featurizer("word", [1, 2]), 4096
QUICK = {"lightgbm": {"num_iterations": 5, "min_data_in_leaf": 5}}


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
    return hash_dataset(*tokens, 1, WIDTH)


def fit(learner, hashed, label_weights=None, **settings):
    return fitting_of(learner).fit(hashed, settings, label_weights)


def stored(learner, hashed, text, buckets=WIDTH):
    return store_seeded(learner, {1: text}, hashed.languages, FEATURIZER, buckets, {})


ROWS = st.tuples(st.sampled_from("zAb"), st.text("ab é\ud800", max_size=9), st.integers(0, 2))


@given(st.lists(ROWS, max_size=12), st.integers(1, 9))
def test_counting_in_chunks_of_any_size_is_plain_counting(rows, chunk):
    rows = [("b", "a" * 300, 0), *rows]
    featurizer = Featurizer("char", [1, 2])
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(counting, "_CHUNK", chunk)
        patch.setattr(dataset, "_CHUNK", chunk)
        found, vocabulary = tokenize((Snippet(name, "", text, at == 2, at == 1) for name, text, at in rows), featurizer)
        names = list(vocabulary.names(range(found.counts.width)).values())
        unhashed = hash_dataset(found, vocabulary, 3, None)
    assert names == list(dict.fromkeys(feature for _, text, _ in rows for feature in featurizer.features(text)))
    for at, (counts, labels) in enumerate([found.training, found.validation, found.test]):
        table = [{names[c]: n for c, n in enumerate(row) if n} for row in counts.matrix(counts.values).toarray()]
        expected = [(name, Counter(featurizer.features(text))) for name, text, part in rows if part == at]
        assert list(zip((found.languages[label] for label in labels), table, strict=True)) == expected
    for before, after in zip(found.training.counts.chunks(), unhashed.training.counts.chunks(), strict=True):
        assert sorted(before.values) == sorted(after.values)


@pytest.mark.parametrize("class_weight", [None, dict(enumerate([1, 2, 3, 1, 0.5, 1]))])
def test_the_saved_linear_model_answers_as_scikit_learn_does(snippets, hashed, class_weight):
    weights = class_weight and np.array(list(class_weight.values()))
    model = SeededModel(stored("linear", hashed, fit("linear", hashed, weights, lambda_l2=0.1)[0]))
    training, test = (part.counts.matrix(part.counts.unit_values(0.5)) for part in (hashed.training, hashed.test))
    reference = LogisticRegression(C=10, tol=1e-8, max_iter=1000, class_weight=class_weight)
    expected = reference.fit(training.astype(float), hashed.training.labels).predict_proba(test)
    answers = model.probabilities([snippet.text for snippet in snippets if snippet.held_out])
    assert answers == pytest.approx(expected, abs=0.005)


def test_a_linear_models_evidence_adds_up_to_its_log_odds(snippets, hashed):
    model = SeededModel(stored("linear", hashed, fit("linear", hashed, idf=True)[0]))
    text = snippets[0].text
    chances, bias = model.probabilities([text])[0], model.fitted[1].bias
    assert model.evidence(text, 0, 1)[1].sum() + bias[0] - bias[1] == pytest.approx(np.log(chances[0] / chances[1]))
    assert model.probabilities([" "]).sum() == pytest.approx(1) and not len(model.evidence(" ", 0, 1)[1])


def test_a_linear_model_that_stops_early_keeps_its_best_round(hashed):
    text, losses = fit("linear", hashed, lambda_l2=0.01, early_stopping_round=2)
    best = int(np.argmin(losses["validation"])) + 1
    assert len(losses["validation"]) == best + 2
    assert text == fit("linear", hashed, lambda_l2=0.01, num_iterations=best)[0]


@pytest.mark.parametrize(("learner", "more"), [("lightgbm", {}), ("linear", {}), ("linear", {"idf": True})])
@pytest.mark.parametrize("width", [WIDTH, None])
def test_a_saved_model_gives_the_loss_that_training_saw(snippets, tokens, tmp_path, learner, more, width):
    hashed = hash_dataset(*tokens, 1, width)
    text, losses = fit(learner, hashed, **QUICK.get(learner, {}), **more)
    seen = np.flatnonzero(tokens[0].training.counts.frequency()).tolist()
    stored(learner, hashed, text, width or list(tokens[1].names(seen).values())).save(tmp_path)
    detector, validation = Detector.load(tmp_path), [snippet for snippet in snippets if snippet.validation]
    chances = [dict(detector.detect(each.text, top=9).candidates)[each.label] for each in validation]
    assert -np.log(chances).mean() == pytest.approx(losses["validation"][-1], abs=1e-3)
    assert detector.explain(f"{validation[0].text} neverseen").spans
    assert detector.explain("neverseen").detection.candidates


@pytest.mark.parametrize("learner", LEARNERS)
def test_without_hashing_recovery_gives_the_models_own_importances(tokens, learner):
    hashed = hash_dataset(*tokens, 1, None)
    fitted = model_of(learner)(fit(learner, hashed, **QUICK.get(learner, {}))[0])
    ranker, kind = Ranker(Occurrences.of(tokens[0]), tokens[1], {1: fitted}, None), fitted.IMPORTANCES[0]
    best = rank(ranker.evidence(kind), "frequency_fit", 20, is_frequency=True)
    assert [each.score for each in best] == pytest.approx(np.sort(fitted.importance(kind, ranker.width))[:-21:-1])
    assert not any(each.ambiguous for each in best) and len(set(ranker.collisions().values())) == 1


@pytest.mark.parametrize("learner", LEARNERS)
def test_label_weights_bring_out_a_rare_label(learner):
    rows = [("rare", "a b")] * 10 + [("common", "a b")] * 20 + [("common", "a c")] * 170
    tokens = tokenize([Snippet(label, "", text) for label, text in rows], FEATURIZER)
    hashed = hash_dataset(*tokens, 1, WIDTH)
    models = [model_of(learner)(fit(learner, hashed, weights)[0]) for weights in (None, np.array([0.5, 10]))]
    assert [model.probabilities(hashed.counts.between(0, 1)).argmax() for model in models] == [0, 1]


def test_linear_trees_predict_but_refuse_to_explain(snippets, hashed):
    text = fit("lightgbm", hashed, linear_tree=True, num_iterations=2, min_data_in_leaf=5)[0]
    detector = Detector(stored("lightgbm", hashed, text))
    assert detector.detect(snippets[0].text).candidates
    with pytest.raises(HashlangError, match="linear trees"):
        detector.explain(snippets[0].text)


def test_lightgbm_takes_one_thread_unless_asked(monkeypatch):
    for name in ("HASHLANG_THREADS", "OMP_NUM_THREADS"):
        monkeypatch.delenv(name, raising=False)
    assert thread_count() == 1
    monkeypatch.setenv("HASHLANG_THREADS", "3")
    assert thread_count() == 3
