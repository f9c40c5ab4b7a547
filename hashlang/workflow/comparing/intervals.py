"""How far a difference between two models can be trusted."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import stdtrit

_LEVEL = 0.95


class Interval(NamedTuple):
    difference: float
    low: float
    high: float


def paired_interval(gains: ArrayLike, sizes: ArrayLike, step: float | None = None) -> Interval | None:
    """The difference in a metric, and its 95% interval over other tasks. A single task gives none.

    Per task, `gains` is the second model's sum of the metric less the first's, and `sizes` the number of snippets.
    `step` is how far one mistake can move the metric, by default as for accuracy.

    >>> interval = paired_interval([1, 0, 2, -1] * 25, [10] * 100)
    >>> [round(value, 2) for value in interval]
    [0.05, 0.03, 0.07]
    """
    gains, sizes = np.asarray(gains, np.float64), np.asarray(sizes, np.float64)
    count, size = len(sizes), sizes.sum()
    if count < 2:
        return None
    difference = float(gains.sum() / size)
    variance = np.sum((gains - difference * sizes) ** 2) / size**2 * count / (count - 1)
    # The sample cannot show a disagreement that it lacks, so the variance gains that of two more.
    variance += 2 * (step or 1 / size) ** 2
    margin = float(stdtrit(count - 1, (1 + _LEVEL) / 2) * np.sqrt(variance))
    return Interval(difference, difference - margin, difference + margin)
