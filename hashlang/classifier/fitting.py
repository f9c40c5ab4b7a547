"""Fitting a learner to one seed's buckets."""

from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

import numpy as np

from hashlang.classifier.dataset import Dataset
from hashlang.classifier.learners import Fitted, Learner, Losses, fitting_of
from hashlang.errors import HashlangError
from hashlang.files.atomic import write_json, write_text

_DIGITS = 4  # the last digits of a loss depend on the number of threads


class Fit(NamedTuple):
    fitted: Fitted
    losses: Losses

    def save(self, model: Path, losses: Path) -> None:
        write_text(model, self.fitted.to_text())
        write_json(losses, {part: [round(loss, _DIGITS) for loss in curve] for part, curve in self.losses.items()})


def fit(hashed: Dataset, learner: Learner) -> Fit:
    """Fit one model to the training rows."""
    fitting, training = fitting_of(learner.name), hashed.training
    if not training.counts.entries().any():
        raise HashlangError(
            "The tokenizer finds no n-gram in any text for training. "
            "Choose shorter n-grams, another tokenizer or another pattern."
        )
    if fitting.stops_early(learner.settings) and not len(hashed.validation.labels):
        raise HashlangError("early_stopping_round needs validation data. Set or raise split.validation_share.")
    label_weights = None
    if learner.class_weight == "balanced":
        sizes = np.bincount(training.labels, minlength=len(hashed.classes))
        label_weights = sizes.mean() / sizes.clip(1)
    elif isinstance(learner.class_weight, Mapping):
        label_weights = np.array([learner.class_weight.get(name, 1) for name in hashed.classes], np.float64)
    return Fit(*fitting.fit(hashed, learner.settings, label_weights))
