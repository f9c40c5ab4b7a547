"""The metrics against scikit-learn's, and the record that a run keeps of them."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn import metrics as sklearn

from hashlang.classifier.scoring.metrics import METRICS
from hashlang.classifier.scoring.scores import TASK_COLUMNS, Answers
from hashlang.corpus.snippets import Snippet


def answers(seed, labels, count, per_task=1):
    """Of two seeds, with many ties."""
    random = np.random.default_rng(seed)
    actual = np.r_[0, 1, random.choice(labels, count, p=random.dirichlet(np.ones(labels)))]
    votes = random.integers(1, 5, (2, len(actual), labels)) + 2 * np.eye(labels)[actual]
    snippets = [Snippet(f"L{label}", f"t{at // per_task}", f"secret {at}") for at, label in enumerate(actual)]
    return Answers(snippets, [f"L{label}" for label in range(labels)], votes / votes.sum(axis=2, keepdims=True))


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
        "majority_accuracy": lambda _: np.bincount(actual).max() / len(actual),
    }
    scores = own.scores([1, 2])
    for name, score in expected.items():
        assert scores[name] == pytest.approx(np.mean([score(given) for given in own.probabilities])), name
    by_language = sklearn.precision_recall_fscore_support(actual, own.ensemble, labels=every, zero_division=0)
    assert np.allclose([[*row.values()][1:] for row in own.language_rows()], np.transpose(by_language))
    assert np.array_equal(own.confusions, sklearn.confusion_matrix(actual, own.ensemble, labels=every))


@pytest.mark.parametrize("metric", METRICS.values(), ids=METRICS)
def test_the_uninformed_score_is_that_of_answering_with_the_labels_shares(metric):
    counts = np.array([10, 70, 20])
    values = metric.by_snippet(np.repeat([0, 1, 2], counts), np.tile(counts / 100, (100, 1)))
    assert metric.uninformed(counts) == pytest.approx(values.mean())


def test_a_label_that_is_never_predicted_is_named():
    snippets = [Snippet(language, "task", "text") for language in "aab"]
    own = Answers(snippets, ["a", "b", "absent"], np.array([[[0.6, 0.3, 0.1]] * 3]))
    assert own.never_predicted() == ["b"]
    assert [(row["snippets"], row["predicted"]) for row in own.predicted_rows("test")] == [(2, 3), (1, 0), (0, 0)]


@pytest.mark.parametrize(("count", "rows"), [(98, 50), (19_998, 256)])
def test_the_record_of_tasks_is_small_adds_up_and_tells_other_snippets_apart(count, rows):
    own = answers(0, 3, count, per_task=2)
    record, scores = own.task_rows("test"), own.scores([1, 2])
    assert len(record) == rows and "secret" not in str(record)
    assert sum(row["snippets"] for row in record) == count + 2
    for name, column in TASK_COLUMNS.items():
        assert sum(row[column] for row in record) / (count + 2) == pytest.approx(scores[name])

    def tasks(snippets):
        return [row["task"] for row in Answers(snippets, own.languages, own.probabilities).task_rows("test")]

    assert tasks(own.snippets[::-1]) == tasks(own.snippets)
    assert tasks([own.snippets[0]._replace(text="edited"), *own.snippets[1:]]) != tasks(own.snippets)
