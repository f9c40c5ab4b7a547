"""Train one model on one seed's buckets."""

from pathlib import Path
from typing import Annotated, Any, Self

import numpy as np
from pydantic import ConfigDict, model_validator

from hashlang.classifier.dataset import Dataset
from hashlang.classifier.learners import LEARNERS, fitting_of
from hashlang.files.atomic import write_json, write_text
from hashlang.settings import Settings, UnknownKey, one_of
from hashlang.workflow.stage import read_section, run

_DIGITS = 4  # the last digits of a loss depend on the number of threads


class TrainSettings(Settings):
    """Beside these keys, each learner's own settings stand under its name."""

    model_config = ConfigDict(extra="allow")
    __pydantic_extra__: dict[str, dict[str, Any] | None]

    model: Annotated[str, one_of("model", *LEARNERS)] = "lightgbm"
    class_weight: Annotated[str, one_of("class weight", "none", "balanced")] | None = None

    @model_validator(mode="before")
    @classmethod
    def _knows_its_keys(cls, given: Any) -> Any:
        known = [*cls.model_fields, *LEARNERS]
        for key in given.keys() - set(known) if isinstance(given, dict) else ():
            raise UnknownKey(str(key), known)
        return given

    def of(self, learner: str) -> dict[str, Any]:
        return self.__pydantic_extra__.get(learner) or {}

    def checked(self, has_validation: bool) -> Self:
        fitting_of(self.model).check(self.of(self.model), has_validation, "train", self.model)
        return self


def main(hashed: Path, model: Path, curves: Path) -> None:
    dataset = Dataset.load(hashed)
    settings = read_section(TrainSettings, "train").checked(has_validation=len(dataset.validation.labels) > 0)
    sizes = np.bincount(dataset.training.labels, minlength=len(dataset.languages))
    label_weights = sizes.mean() / sizes.clip(1) if settings.class_weight == "balanced" else None
    text, losses = fitting_of(settings.model).fit(dataset, settings.of(settings.model), label_weights)
    write_text(model, text)
    write_json(curves, {part: [round(loss, _DIGITS) for loss in curve] for part, curve in losses.items()})


if __name__ == "__main__":
    run(main)
