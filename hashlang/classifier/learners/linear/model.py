"""One seed's linear model. It needs only the base install."""

from collections.abc import Iterator
from typing import ClassVar

import numpy as np

from hashlang.classifier.dataset import Counts

_BIAS = -1
_LINES_AT_ONCE = 10_000


def inputs(counts: Counts) -> np.ndarray:
    """The roots of the counts at unit length. Roots keep frequent tokens in check."""
    return counts.unit_values(power=0.5)


def to_text(buckets: np.ndarray, weights: np.ndarray, bias: np.ndarray) -> str:
    """A line per bucket: its number, then a weight per label. The bias comes first, as bucket -1."""
    line = " ".join(["%d", *["%.4f"] * len(bias)]) + "\n"

    def blocks() -> Iterator[np.ndarray]:
        yield np.append(_BIAS, bias)[None]
        for at in range(0, len(buckets), _LINES_AT_ONCE):
            yield np.column_stack([buckets[at : at + _LINES_AT_ONCE], weights[at : at + _LINES_AT_ONCE]])

    return "".join((line * len(block)) % tuple((block.round(4) + 0.0).ravel().tolist()) for block in blocks())


class Fitted:
    IMPORTANCES: ClassVar[tuple[str, ...]] = ("weight",)
    IS_SIGNED: ClassVar[bool] = True

    def __init__(self, text: str) -> None:
        table = np.loadtxt(text.splitlines(), ndmin=2)
        self.buckets = table[1:, 0].astype(np.int64)  # ascending; those that training never saw have no weights
        self.weights, self.bias = table[1:, 1:], table[0, 1:]

    def probabilities(self, hashed: Counts) -> np.ndarray:
        places, values = self._look_up(hashed)
        rows, size = hashed.rows, len(hashed.lengths)
        sums = [np.bincount(rows, values * own[places], size) for own in np.ascontiguousarray(self.weights.T)]
        logits = np.column_stack(sums) + self.bias
        odds = np.exp(logits - logits.max(axis=1, keepdims=True))
        return odds / odds.sum(axis=1, keepdims=True)

    def contributions(self, row: Counts, answer: int, rival: int) -> np.ndarray:
        """The exact parts of the logit."""
        places, values = self._look_up(row)
        return values * (self.weights[places, answer] - self.weights[places, rival])

    def importance(self, kind: str, width: int) -> np.ndarray:
        return np.bincount(self.buckets, np.abs(self.weights).mean(axis=1), width)

    def importance_for(self, label: int, width: int) -> np.ndarray:
        return np.bincount(self.buckets, self.weights[:, label].clip(0), width)

    def _look_up(self, hashed: Counts) -> tuple[np.ndarray, np.ndarray]:
        """Each entry's line of weights, and its input, which is zero if it has no line."""
        places = np.searchsorted(self.buckets, hashed.columns).clip(max=len(self.buckets) - 1)
        return places, inputs(hashed) * (self.buckets[places] == hashed.columns)
