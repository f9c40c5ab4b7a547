"""The settings between a model's probabilities and its answer."""

from typing import NamedTuple

import numpy as np


class Deciding(NamedTuple):
    """The defaults serve models whose manifest has none."""

    surely_prose: float = 0.5
    ruled_out_remainder: float = 0.02
    name_logit: float = 5.0  # what a file's name adds to the languages that it may stand for

    def restrict(self, probabilities: np.ndarray, allowed: np.ndarray, prose: int | None) -> np.ndarray:
        """Renormalise over the allowed languages, and mark the others with -1.

        Doubt that is spread over ruled-out languages all but vanishes. Near certainty of one, and any belief in
        prose, keep their weight and so hold the allowed languages down.
        """
        remainder = without_doubt(probabilities, self.ruled_out_remainder)
        shown = np.broadcast_to(allowed, probabilities.shape).copy()
        if prose is not None:
            remainder[:, prose] = probabilities[:, prose]
            shown[:, prose] |= probabilities.argmax(axis=1) == prose
        weights = np.where(allowed, probabilities, remainder)
        return np.where(shown, weights / weights.sum(axis=1, keepdims=True), -1)


def without_doubt(probabilities: np.ndarray, remainder: float) -> np.ndarray:
    """Small probabilities shrink to the share `remainder` of themselves, while near certainty stays."""
    squares = probabilities * probabilities
    return remainder * probabilities + (1 - remainder) * squares * squares
