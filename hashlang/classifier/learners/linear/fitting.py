"""Multinomial logistic regression on hashed counts."""

from collections.abc import Mapping
from itertools import islice
from typing import Any

import numpy as np
from pydantic import Field
from threadpoolctl import threadpool_limits

from hashlang.classifier.dataset import Counts, Dataset
from hashlang.classifier.learners import Losses
from hashlang.classifier.learners.linear.descent import cross_entropy, descend
from hashlang.classifier.learners.linear.model import inputs, to_text
from hashlang.errors import HashlangError
from hashlang.settings import Settings, validate


class LinearSettings(Settings):
    num_iterations: int = Field(default=100, ge=1)
    lambda_l2: float = Field(default=0.05, ge=0)
    early_stopping_round: int = Field(default=0, ge=0)
    idf: bool = False  # scale each bucket by how rare it is


def check(settings: Mapping[str, Any], has_validation: bool, *keys: str) -> None:
    if validate(LinearSettings, settings, *keys).early_stopping_round and not has_validation:
        raise HashlangError(f"{'.'.join(keys)}.early_stopping_round needs validation data. Set split.validation_share.")


def fit(hashed: Dataset, settings: Mapping[str, Any], label_weights: np.ndarray | None) -> tuple[str, Losses]:
    chosen = LinearSettings(**settings)
    (counts, labels), (other_counts, other_labels) = hashed.training, hashed.validation
    frequency = counts.frequency()
    is_used = frequency > 0
    # The scales end up in the saved weights, so prediction needs to know nothing of them.
    scales = (_idf(frequency, len(labels)) if chosen.idf else 1) * is_used.astype(np.float32)
    place = (np.cumsum(is_used) - 1).clip(0).astype(np.int32)

    def on_used_buckets(part: Counts) -> Any:
        values = inputs(part)
        values *= scales[part.columns]
        return part._replace(columns=place[part.columns], width=int(is_used.sum())).matrix(values)

    by_label = (np.ones(len(hashed.languages)) if label_weights is None else label_weights).astype(np.float32)
    row_weights, other_weights, others = by_label[labels], by_label[other_labels], on_used_buckets(other_counts)
    rounds = descend(on_used_buckets(counts), labels, row_weights, len(by_label), chosen.lambda_l2)
    training: list[float] = []
    validation: list[float] = []
    # With one thread the sums have one order, and so the weights are the same on every run.
    with threadpool_limits(1):
        for weights, loss in islice(rounds, chosen.num_iterations):
            training.append(loss / float(row_weights.sum()))
            if len(other_labels):
                other_loss = cross_entropy(others @ weights[:-1] + weights[-1], other_labels, other_weights)[0]
                validation.append(other_loss / float(other_weights.sum()))
            if not chosen.early_stopping_round:
                kept = weights
            elif not (since_best := len(validation) - 1 - np.argmin(validation)):
                kept = weights.copy()
            elif since_best >= chosen.early_stopping_round:
                break
    del rounds
    text = to_text(np.flatnonzero(is_used), kept[:-1] * scales[is_used, None], kept[-1])
    return text, {"training": training} | ({"validation": validation} if validation else {})


def _idf(frequency: np.ndarray, snippets: int) -> np.ndarray:
    """scikit-learn's formula, scaled so that the average occurrence keeps its value, and `lambda_l2` its strength."""
    idf = np.log((1 + snippets) / (1 + frequency)) + 1
    return (idf / np.average(idf, weights=frequency)).astype(np.float32)
