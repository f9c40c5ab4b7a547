"""One score against another: by which metric, by how much, and whether that is more than noise."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from statistics import fmean
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import stdtrit

from hashlang.classifier.scoring.metrics import METRICS, Metric
from hashlang.classifier.scoring.scores import TASK_COLUMNS, Groups
from hashlang.errors import unknown_name

DIGITS = 4  # as the tables show. Verdicts go by rounded figures, so that they agree with what is read.
_LEVEL = 0.95
_MOST_FOR_ONE_LABEL = 0.6
_LEAST_OF_AN_EVEN_SHARE = 0.5


class Count(NamedTuple):
    snippets: int
    predicted: int


@dataclass(frozen=True)
class Score:
    """Of one model on one set of snippets. Runs of earlier releases recorded less."""

    values: Mapping[str, float]  # by metric
    groups: Sequence[str] = ()  # their digests
    sizes: np.ndarray = field(default_factory=lambda: np.zeros(0))  # by group
    sums: Mapping[str, np.ndarray] = field(default_factory=dict)  # by metric, then group
    labels: Mapping[str, Count] = field(default_factory=dict)

    @classmethod
    def of(cls, tasks: Sequence[Mapping[str, Any]], predicted: Iterable[Mapping[str, Any]]) -> "Score":
        """From rows as in metrics/tasks and metrics/predicted."""
        groups = Groups.pooled([row["task"] for row in tasks])

        def summed(column: str) -> np.ndarray:
            return groups.sums([float(row[column]) for row in tasks])

        sizes = summed("snippets")
        sums = {name: summed(column) for name, column in TASK_COLUMNS.items() if column in tasks[0]}
        labels = {row["language"]: Count(int(row["snippets"]), int(row["predicted"])) for row in predicted}
        return cls(
            {name: float(own.sum() / sizes.sum()) for name, own in sums.items()}, groups.names, sizes, sums, labels
        )

    @property
    def counts(self) -> np.ndarray:
        """Of the labels that occur."""
        return np.array([count.snippets for count in self.labels.values() if count.snippets])

    @property
    def never_predicted(self) -> list[str]:
        return [label for label, count in self.labels.items() if count.snippets and not count.predicted]


class Change(NamedTuple):
    verdict: str | None = None  # better, worse, noise, unpaired, new, or not run
    difference: float | None = None
    low: float | None = None
    high: float | None = None


def named_metric(name: str | None) -> Metric | None:
    if name is not None and name not in METRICS:
        raise unknown_name("metric", name, METRICS)
    return METRICS[name] if name else None


def _are_skewed(scores: Sequence[Score]) -> bool:
    """Judged by the largest set, in which chance counts least."""
    counts = max(([count.snippets for count in score.labels.values()] for score in scores), key=sum, default=[])
    if not counts:
        return False
    return max(counts) > _MOST_FOR_ONE_LABEL * sum(counts) or min(counts) < _LEAST_OF_AN_EVEN_SHARE * fmean(counts)


def default_metric(scores: Sequence[Score]) -> Metric:
    """On skewed labels accuracy, F1 and log loss can all prefer a model that ignores the rare ones."""
    recorded = all("roc_auc" in score.values for score in scores)
    return METRICS["roc_auc" if recorded and _are_skewed(scores) else "accuracy"]


def skew_warnings(metric: Metric, scores: Sequence[Score]) -> list[str]:
    misleads = metric.name != "roc_auc" and _are_skewed(scores)
    return [f"the labels are skewed, so {metric.title} can prefer a model that ignores rare ones."] * misleads


def loss(metric: Metric, difference: float) -> float:
    """How much worse a difference makes the score."""
    return round(difference if metric.is_loss else -difference, DIGITS)


def change(metric: Metric, score: Score, before: Score) -> Change:
    difference = score.values[metric.name] - before.values[metric.name]
    if not score.groups or score.groups != before.groups:
        return Change("unpaired", difference)
    if len(score.groups) < 2:
        return Change("noise", difference)
    step = metric.step(score.counts) if score.labels else None
    margin = paired_margin(score.sums[metric.name] - before.sums[metric.name], score.sizes, step)
    low, high = difference - margin, difference + margin
    if not metric.is_loss:
        low, high = max(low, -1.0), min(high, 1.0)
    least, most = sorted([loss(metric, low), loss(metric, high)])
    return Change("worse" if least > 0 else "better" if most < 0 else "noise", difference, low, high)


def paired_margin(gains: ArrayLike, sizes: ArrayLike, step: float | None = None) -> float:
    """Half the 95% interval of a difference in a metric, with the groups as the sample.

    Per group, `gains` is the second model's sum of the metric less the first's, and `sizes` the number of snippets.
    `step` is how far one mistake can move the metric, by default as for accuracy.

    >>> round(paired_margin([1, 0, 2, -1] * 25, [10] * 100), 2)
    0.02
    """
    gains, sizes = np.asarray(gains, np.float64), np.asarray(sizes, np.float64)
    count, size = len(sizes), sizes.sum()
    variance = np.sum((gains - gains.sum() / size * sizes) ** 2) / size**2 * count / (count - 1)
    # The sample cannot show a disagreement that it lacks, so the variance gains that of two more.
    variance += 2 * (step or 1 / size) ** 2
    return float(stdtrit(count - 1, (1 + _LEVEL) / 2) * np.sqrt(variance))


def shared(tokens: Sequence[str], others: Sequence[str], most: int) -> int | None:
    """How many of the `most` best two rankings have in common."""
    return len({*tokens[:most]} & {*others[:most]}) if tokens and others else None
