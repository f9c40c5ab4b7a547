"""The learners. Each folder here is one, and `train.model` names it.

Its `settings.py` is a `Checking`, its `fitting.py` a `Fitting`, and its `model.py` has a class `Fitted`. Each is
imported when it is first needed.
"""

import pkgutil
from collections.abc import Mapping
from importlib import import_module
from typing import Any, ClassVar, NamedTuple, Protocol, Self

import numpy as np

from hashlang.classifier.counts import Counts
from hashlang.classifier.dataset import Dataset

LEARNERS = [module.name for module in pkgutil.iter_modules(__path__)]

Losses = dict[str, list[float]]  # after each round, for "training" and, if there is any, "validation"


class Learner(NamedTuple):
    """`train` in params.yaml."""

    name: str
    settings: Mapping[str, Any]
    class_weight: str | Mapping[str, float] | None = None  # "balanced", or the weights of labels by name


class Fitted(Protocol):
    """One seed's model."""

    IMPORTANCES: ClassVar[tuple[str, ...]]  # the kinds that it knows, the default first
    DEFAULTS: ClassVar[dict[str, Any]]  # the values of settings that params.yaml or a saved model leaves out

    @classmethod
    def from_text(cls, text: str, width: int, labels: int) -> Self:
        """Refuses a text that is damaged, or not for that many buckets and labels."""

    def to_text(self) -> str:
        """The same on every run. What `from_text` makes of it gives the very same answers."""

    def probabilities(self, hashed: Counts) -> np.ndarray:
        """Rows by labels."""

    def contributions(self, row: Counts, answer: int, rival: int) -> np.ndarray:
        """How much each entry of one row speaks for `answer` against `rival`."""

    def importance(self, kind: str, width: int) -> np.ndarray:
        """One value per bucket."""


class Checking(Protocol):
    def check(self, settings: Mapping[str, Any], has_validation: bool) -> None:
        """Raise `BadKey` or `UnknownKey` for a setting that would fail or do nothing."""


class Fitting(Protocol):
    def fit(
        self, hashed: Dataset, settings: Mapping[str, Any], label_weights: np.ndarray | None
    ) -> tuple[Fitted, Losses]:
        """The validation rows serve only for their losses, and for stopping early."""

    def stops_early(self, settings: Mapping[str, Any]) -> bool:
        """Whether the fit needs validation rows."""

    def shortcuts(self, settings: Mapping[str, Any]) -> dict[str, Any]:
        """What to change in `settings` for a quick fit that still tells widths apart."""


def checking_of(learner: str) -> Checking:
    return import_module(f"{__name__}.{learner}.settings")


def fitting_of(learner: str) -> Fitting:
    return import_module(f"{__name__}.{learner}.fitting")


def model_of(learner: str) -> type[Fitted]:
    return import_module(f"{__name__}.{learner}.model").Fitted
