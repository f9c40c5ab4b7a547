"""The classifiers that the workflow can train. Each folder here is one, and `train.model` names it.

Its `fitting.py` is a `Fitting`, and its `model.py` has a class `Fitted`. Each is imported when it is first needed.
"""

import pkgutil
from collections.abc import Mapping
from importlib import import_module
from typing import Any, ClassVar, Protocol

import numpy as np

from hashlang.classifier.dataset import Counts, Dataset

LEARNERS = [module.name for module in pkgutil.iter_modules(__path__)]

Losses = dict[str, list[float]]  # after each round, for "training" and, if there is any, "validation"


class Fitting(Protocol):
    def check(self, settings: Mapping[str, Any], has_validation: bool, *keys: str) -> None:
        """Refuse settings that would fail or do nothing. They stand under `keys` in params.yaml."""

    def fit(self, hashed: Dataset, settings: Mapping[str, Any], label_weights: np.ndarray | None) -> tuple[str, Losses]:
        """The model as text, which is the same on every run."""


class Fitted(Protocol):
    IMPORTANCES: ClassVar[tuple[str, ...]]  # the kinds that it knows, the default first
    IS_SIGNED: ClassVar[bool]  # whether importance for a label always speaks for that label, and never against it

    def __init__(self, text: str) -> None: ...

    def probabilities(self, hashed: Counts) -> np.ndarray:
        """Rows by labels."""

    def contributions(self, row: Counts, answer: int, rival: int) -> np.ndarray:
        """How much each entry of one row speaks for `answer` against `rival`."""

    def importance(self, kind: str, width: int) -> np.ndarray:
        """One value per bucket."""

    def importance_for(self, label: int, width: int) -> np.ndarray:
        """One value per bucket."""


def fitting_of(learner: str) -> Fitting:
    return import_module(f"{__name__}.{learner}.fitting")


def model_of(learner: str) -> type[Fitted]:
    return import_module(f"{__name__}.{learner}.model").Fitted
