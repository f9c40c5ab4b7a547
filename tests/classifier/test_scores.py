"""The metrics against scikit-learn's, and the record that a run keeps of them."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn import metrics as sklearn

from hashlang.classifier.scoring.metrics import METRICS
from hashlang.classifier.scoring.scores import TASK_COLUMNS, Answers, Groups
from hashlang.corpus.snippets import Snippet


def answers(seed, labels, count):
    """With many ties."""
    random = np.random.default_rng(seed)
    actual = np.r_[0, 1, random.choice(labels, count, p=random.dirichlet(np.ones(labels)))]
    votes = random.integers(1, 5, (len(actual), labels)) + 2 * np.eye(labels)[actual]
    return Answers([f"L{label}" for label in range(labels)], actual, votes / votes.sum(axis=1, keepdims=True))


@settings(max_examples=25)
@given(st.integers(0, 10**6), st.integers(2, 6), st.integers(0, 60))
def test_the_scores_are_those_of_scikit_learn_also_when_a_label_is_absent(seed, labels, count):
    own = answers(seed, labels, count)
    actual, every = own.actual, list(range(labels))
    expected = {
        "accuracy": lambda given: sklearn.accuracy_score(actual, given.argmax(axis=1)),
        "macro_f1": lambda given: sklearn.f1_score(actual, given.argmax(axis=1), average="macro"),
        "roc_auc": lambda given: np.mean([sklearn.roc_auc_score(actual == at, given[:, at]) for at in set(actual)]),
        "log_loss": lambda given: sklearn.log_loss(actual, given, labels=every),
    }
    assert own.scores() == pytest.approx({name: score(own.probabilities) for name, score in expected.items()})
    by_label = sklearn.precision_recall_fscore_support(actual, own.predicted, labels=every, zero_division=0)
    assert np.allclose([[*row.values()][1:] for row in own.label_rows()], np.transpose(by_label))
    assert np.array_equal(own.confusions, sklearn.confusion_matrix(actual, own.predicted, labels=every))


@pytest.mark.parametrize("metric", METRICS.values(), ids=METRICS)
def test_the_uninformed_score_is_that_of_answering_with_the_labels_shares(metric):
    counts = np.array([10, 70, 20])
    values = metric.by_snippet(np.repeat([0, 1, 2], counts), np.tile(counts / 100, (100, 1)))
    assert metric.uninformed(counts) == pytest.approx(values.mean())


def test_a_label_that_is_never_predicted_is_named():
    own = Answers(["a", "b", "absent"], np.array([0, 0, 1]), np.array([[0.6, 0.3, 0.1]] * 3))
    assert own.never_predicted() == ["b"]
    assert [(row["snippets"], row["predicted"]) for row in own.predicted_rows("test")] == [(2, 3), (1, 0), (0, 0)]


@pytest.mark.parametrize(("count", "rows"), [(98, 50), (19_998, 256)])
def test_the_record_of_tasks_is_small_adds_up_and_tells_other_snippets_apart(count, rows):
    own = answers(0, 3, count)
    snippets = [Snippet(f"L{label}", f"t{at // 2}", f"secret {at}") for at, label in enumerate(own.actual)]
    record, scores = own.task_rows("test", Groups.of(snippets)), own.scores()
    assert len(record) == rows and "secret" not in str(record)
    assert sum(row["snippets"] for row in record) == count + 2
    for name, column in TASK_COLUMNS.items():
        assert sum(row[column] for row in record) / (count + 2) == pytest.approx(scores[name])
    assert Groups.of(snippets[::-1]).names == Groups.of(snippets).names
    assert Groups.of([snippets[0]._replace(text="edited"), *snippets[1:]]).names != Groups.of(snippets).names
