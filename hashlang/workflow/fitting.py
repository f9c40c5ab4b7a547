"""What the stage `train` calls."""

from pathlib import Path
from typing import NamedTuple

import numpy as np

from hashlang.classifier.dataset import Dataset
from hashlang.classifier.learners import Losses, fitting_of
from hashlang.files.atomic import write_json, write_text
from hashlang.workflow.params import TrainSettings

_DIGITS = 4  # the last digits of a loss depend on the number of threads


class Fit(NamedTuple):
    text: str
    losses: Losses

    def save(self, model: Path, losses: Path) -> None:
        write_text(model, self.text)
        write_json(losses, {part: [round(loss, _DIGITS) for loss in curve] for part, curve in self.losses.items()})


def fit(hashed: Dataset, settings: TrainSettings) -> Fit:
    settings.checked(has_validation=len(hashed.validation.labels) > 0)
    sizes = np.bincount(hashed.training.labels, minlength=len(hashed.languages))
    label_weights = sizes.mean() / sizes.clip(1) if settings.class_weight == "balanced" else None
    return Fit(*fitting_of(settings.model).fit(hashed, settings.of(settings.model), label_weights))
