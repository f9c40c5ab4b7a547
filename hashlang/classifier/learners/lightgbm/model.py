"""One seed's LightGBM model."""

import re
from functools import cached_property
from typing import Any, ClassVar

import numpy as np

from hashlang.classifier.counts import Counts
from hashlang.classifier.learners.lightgbm.trees_text import checked_trees
from hashlang.classifier.sparing import sparing
from hashlang.errors import HashlangError

with sparing("sklearn", "pandas"):
    import lightgbm

_SPLITS = re.compile(r"^split_feature=(.*)\nsplit_gain=(.*)$", re.MULTILINE)


def inputs(counts: Counts) -> Any:
    """The counts at unit length."""
    return counts.matrix(counts.unit_values())


class Fitted:
    IMPORTANCES: ClassVar[tuple[str, ...]] = ("split", "gain")
    DEFAULTS: ClassVar[dict[str, Any]] = {}

    def __init__(self, text: str, booster: lightgbm.Booster) -> None:
        self._text, self.booster = text, booster

    @classmethod
    def from_text(cls, text: str, width: int, labels: int) -> "Fitted":
        return cls(text, lightgbm.Booster(model_str=checked_trees(text, width, labels)))

    def to_text(self) -> str:
        return self._text

    def __reduce__(self) -> tuple[Any, ...]:
        return self.from_text, (self._text, self.booster.num_feature(), self.booster.num_model_per_iteration())

    def probabilities(self, hashed: Counts) -> np.ndarray:
        return np.asarray(self.booster.predict(inputs(hashed), num_threads=1))

    def contributions(self, row: Counts, answer: int, rival: int) -> np.ndarray:
        """SHAP values."""
        if "\nis_linear=1\n" in self._text:
            raise HashlangError("LightGBM cannot explain a model with linear trees. Train one without them.")
        by_label: Any = self.booster.predict(inputs(row).astype(np.float64), pred_contrib=True, num_threads=1)
        return (by_label[answer] - by_label[rival]).toarray().ravel()[row.columns]

    def importance(self, kind: str, width: int) -> np.ndarray:
        return self.booster.feature_importance(kind)

    def importance_for(self, label: int, width: int) -> np.ndarray:
        """The gain of that label's trees."""
        trees = self._splits[label :: self.booster.num_model_per_iteration()]
        buckets, gains = (" ".join(lines).split() for lines in zip(*trees, strict=True))
        return np.bincount(np.array(buckets, np.intp), np.array(gains, np.float64), width)

    @cached_property
    def _splits(self) -> list[tuple[str, str]]:
        # The model's text is read many times faster than `dump_model` writes its JSON.
        return _SPLITS.findall(self._text)
