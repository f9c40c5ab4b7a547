"""One seed's LightGBM model."""

import re
from functools import cached_property
from typing import Any

import numpy as np

from hashlang.classifier.dataset import Counts
from hashlang.classifier.sparing import sparing
from hashlang.errors import HashlangError

with sparing("sklearn", "pandas"):
    import lightgbm

_SPLITS = re.compile(r"^split_feature=(.*)\nsplit_gain=(.*)$", re.MULTILINE)


def inputs(counts: Counts) -> Any:
    """The counts at unit length."""
    return counts.matrix(counts.unit_values())


class Fitted:
    IMPORTANCES = ("split", "gain")
    IS_SIGNED = False

    def __init__(self, text: str) -> None:
        self._text = text
        self.booster = lightgbm.Booster(model_str=text)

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
