"""One seed's linear model. It needs only the base install."""

from itertools import pairwise
from typing import Any, ClassVar

import numpy as np

from hashlang.classifier.counts import Counts
from hashlang.classifier.learners.linear.weights import Weights


def inputs(counts: Counts) -> np.ndarray:
    """The roots of the counts at unit length. Roots keep frequent tokens in check."""
    return counts.unit_values(power=0.5)


class Fitted:
    IMPORTANCES: ClassVar[tuple[str, ...]] = ("weight",)
    # The number of passes follows from the data.
    DEFAULTS: ClassVar[dict[str, Any]] = {"lambda_l2": 0.05, "early_stopping_round": 0, "idf": False}

    def __init__(self, saved: Weights, width: int, text: str | None = None) -> None:
        self._saved, self._text = saved, text
        self.buckets, self.bias = saved.buckets, saved.bias
        self._line_of = np.full(width, -1, np.int32)
        self._line_of[saved.buckets] = np.arange(len(saved.buckets))

    @classmethod
    def from_text(cls, text: str, width: int, labels: int) -> "Fitted":
        return cls(Weights.from_text(text, width, labels), width, text)

    def to_text(self) -> str:
        return self._text or self._saved.to_text()

    @property
    def weights(self) -> np.ndarray:
        """`buckets` by labels, in a new array."""
        return self._saved.steps * np.float32(self._saved.step)

    def probabilities(self, hashed: Counts) -> np.ndarray:
        lines, values = self._line_of[hashed.columns], inputs(hashed)
        known = np.flatnonzero(lines >= 0)
        lines, values, starts = lines[known], values[known].astype(np.float64), np.searchsorted(known, hashed.starts)
        logits = np.empty((len(starts) - 1, len(self.bias)))
        # Row by row, so that a text's answer does not depend on the texts beside it.
        for row, (first, end) in enumerate(pairwise(starts.tolist())):
            logits[row] = values[first:end] @ self._saved.steps.take(lines[first:end], axis=0)
        logits = logits * self._saved.step + self.bias
        odds = np.exp(logits - logits.max(axis=1, keepdims=True))
        return odds / odds.sum(axis=1, keepdims=True)

    def contributions(self, row: Counts, answer: int, rival: int) -> np.ndarray:
        """The exact parts of the logit."""
        lines, parts = self._line_of[row.columns], np.zeros(len(row.columns))
        steps = self._saved.steps[lines[lines >= 0]]
        parts[lines >= 0] = (steps[:, answer] - steps[:, rival]) * self._saved.step
        return parts * inputs(row)

    def importance(self, kind: str, width: int) -> np.ndarray:
        return np.bincount(self.buckets, np.abs(self._saved.steps).mean(axis=1) * self._saved.step, width)
