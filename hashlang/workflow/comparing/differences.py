"""One score against another: by which metric, by how much, and whether that is more than noise."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from hashlang.classifier.scoring.metrics import METRICS, Metric
from hashlang.errors import unknown_name
from hashlang.workflow.comparing.intervals import paired_interval
from hashlang.workflow.comparing.runs import Result, Run, Score

_MOST_FOR_ONE_LABEL = 0.6
_LEAST_OF_AN_EVEN_SHARE = 0.5


class Change(NamedTuple):
    verdict: str | None = None  # better, worse, noise, unpaired, new, or not run
    difference: float | None = None
    low: float | None = None
    high: float | None = None


def named_metric(name: str) -> Metric:
    if name not in METRICS:
        raise unknown_name("metric", name, METRICS)
    return METRICS[name]


def results_of(runs: Iterable[Run]) -> list[Result]:
    return [result for run in runs for result in run.results.values()]


def is_skewed(result: Result) -> bool:
    scores = [score for score in result.scores.values() if score.labels]
    if not scores:
        return False
    counts = [sum(score.labels[label].snippets for score in scores) for label in scores[0].labels]
    shares = [count / sum(counts) for count in counts]
    return max(shares) > _MOST_FOR_ONE_LABEL or min(shares) * len(shares) < _LEAST_OF_AN_EVEN_SHARE


def default_metric(results: Sequence[Result]) -> Metric:
    """On skewed labels accuracy, F1 and log loss can all prefer a model that ignores the rare ones."""
    recorded = all("roc_auc" in score.values for result in results for score in result.scores.values())
    return METRICS["roc_auc" if recorded and any(map(is_skewed, results)) else "accuracy"]


def change(metric: Metric, score: Score, before: Score) -> Change:
    difference = score.values[metric.name] - before.values[metric.name]
    if not score.tasks or score.tasks != before.tasks:
        return Change("unpaired", difference)
    step = metric.step(score.counts) if score.labels else None
    interval = paired_interval(score.sums[metric.name] - before.sums[metric.name], score.sizes, step)
    if not interval:
        return Change("noise", difference)
    _, low, high = interval
    if not metric.is_loss:
        low, high = max(low, -1.0), min(high, 1.0)
    verdict = "noise" if low <= 0 <= high else "worse" if (low > 0) == metric.is_loss else "better"
    return Change(verdict, difference, low, high)


def shared(tokens: Sequence[str], others: Sequence[str], most: int) -> int | None:
    """How many of the `most` best two rankings have in common."""
    return len({*tokens[:most]} & {*others[:most]}) if tokens and others else None
