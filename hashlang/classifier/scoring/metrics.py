"""The metrics by which runs are compared.

Each is written as one value per snippet, whose mean is the metric and whose scatter is its sampling error. For ROC AUC
and F1, which are no means, that value is the metric plus the snippet's influence on it (DeLong's method, for ROC AUC).
So one kind of record, and one interval, serve them all.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np


@dataclass(frozen=True)
class Metric:
    name: str
    title: str
    by_snippet: Callable[[np.ndarray, np.ndarray], np.ndarray]  # from the labels and one model's probabilities
    # These two are given the number of snippets of each label.
    uninformed: Callable[[np.ndarray], float]  # the score of a model that knows only how common the labels are
    step: Callable[[np.ndarray], float]  # how far one more mistake can move the score
    is_loss: bool = False  # lower is better, and it is no share
    tolerance: float = 0.01  # a loss that counts as little


def label_scores(right: np.ndarray, actual: np.ndarray, predicted: np.ndarray) -> tuple[np.ndarray, ...]:
    """Precision, recall and F1, from three counts per label. Each is 0 where it has nothing to count."""
    return (
        right / np.maximum(predicted, 1),
        right / np.maximum(actual, 1),
        2 * right / np.maximum(actual + predicted, 1),
    )


def _right(actual: np.ndarray, probabilities: np.ndarray) -> np.ndarray:
    return probabilities.argmax(axis=1) == actual


def _macro_f1(actual: np.ndarray, probabilities: np.ndarray) -> np.ndarray:
    predicted, labels = probabilities.argmax(axis=1), probabilities.shape[1]
    right = predicted == actual
    counts = [np.bincount(own, minlength=labels) for own in (actual[right], actual, predicted)]
    f1, mentions = label_scores(*counts)[2], counts[1] + counts[2]
    weight = 1 / np.maximum(mentions, 1)
    influence = (right - f1[actual]) * weight[actual] + (right - f1[predicted]) * weight[predicted]
    return (f1.sum() + len(actual) * influence) / np.count_nonzero(mentions)


def _roc_auc(actual: np.ndarray, probabilities: np.ndarray) -> np.ndarray:
    """Each label against the rest, averaged. A lone label has nothing to be told from, and scores as chance does."""
    labels, total = np.unique(actual), np.zeros(len(actual))
    if len(labels) < 2:
        return total + 0.5
    for label in labels:
        own, scores = actual == label, probabilities[:, label]
        beats, is_beaten = _share_below(scores[own], scores[~own]), 1 - _share_below(scores[~own], scores[own])
        area = beats.mean()
        total[own] += area + (beats - area) / own.mean()
        total[~own] += area + (is_beaten - area) / (1 - own.mean())
    return total / len(labels)


def _share_below(scores: np.ndarray, others: np.ndarray) -> np.ndarray:
    """For each score, the share of `others` below it. A tie counts half."""
    others = np.sort(others)
    return (others.searchsorted(scores, "left") + others.searchsorted(scores, "right")) / (2 * len(others))


def _log_loss(actual: np.ndarray, probabilities: np.ndarray) -> np.ndarray:
    given = probabilities[np.arange(len(actual)), actual].astype(np.float64)
    return -np.log(np.maximum(given, np.finfo(np.float64).eps))


def _rare_step(counts: np.ndarray) -> float:
    """Where labels weigh the same, a snippet of the rarest weighs most."""
    return 1 / (len(counts) * counts.min())


METRICS = {
    metric.name: metric
    for metric in (
        Metric(
            "accuracy",
            "accuracy",
            _right,
            uninformed=lambda counts: counts.max() / counts.sum(),
            step=lambda counts: 1 / counts.sum(),
        ),
        Metric(
            "macro_f1",
            "macro F1",
            _macro_f1,
            uninformed=lambda counts: 2 * counts.max() / (counts.max() + counts.sum()) / len(counts),
            step=_rare_step,
        ),
        Metric("roc_auc", "ROC AUC", _roc_auc, uninformed=lambda _: 0.5, step=lambda counts: _rare_step(counts) / 2),
        Metric(
            "log_loss",
            "log loss",
            _log_loss,
            uninformed=lambda counts: np.average(np.log(counts.sum() / counts), weights=counts),
            step=lambda counts: 2 / counts.sum(),
            is_loss=True,
            tolerance=0.02,
        ),
    )
}
