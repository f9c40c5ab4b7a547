"""What each width costs, and which one to take. Test scores play no part."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from hashlang.classifier.scoring.metrics import METRICS, Metric
from hashlang.workflow.comparing import differences
from hashlang.workflow.comparing.differences import DIGITS, Change, Score, loss
from hashlang.workflow.comparing.table import number, shown_labels, stated
from hashlang.workflow.sweeping.fits import Description
from hashlang.workflow.sweeping.planning import Trial

ACCURACY, MACRO_F1 = METRICS["accuracy"], METRICS["macro_f1"]


@dataclass(frozen=True, eq=False)
class Point:
    trial: Trial
    score: Score
    model: Description
    folds: int  # that were scored; 0 for the user's validation rows


@dataclass(frozen=True)
class Choice:
    points: Sequence[Point]  # by width, with the unhashed last; at least one is a candidate
    metric: Metric
    tolerance: float
    is_guarded: bool  # nobody asked for the metric, so what it cannot see counts too

    @classmethod
    def among(cls, points: Sequence[Point], metric: Metric | None, tolerance: float | None) -> "Choice":
        chosen = metric or differences.default_metric([point.score for point in points])
        ordered = sorted(points, key=lambda point: (point.trial.width is None, point.trial.width))
        return cls(ordered, chosen, chosen.tolerance if tolerance is None else tolerance, metric is None)

    @cached_property
    def series(self) -> dict[str, list[Point]]:
        names = dict.fromkeys(point.trial.series for point in self.points)
        return {name: [point for point in self.points if point.trial.series == name] for name in names}

    @cached_property
    def candidates(self) -> list[Point]:
        return [point for point in self.points if point.trial.is_candidate]

    def value(self, point: Point) -> float:
        return point.score.values[self.metric.name]

    def unhashed(self, point: Point) -> Point | None:
        """The same without hashing, unless that fit failed."""
        return next((own for own in self.series[point.trial.series] if own.trial.width is None), None)

    def against(self, point: Point, other: Point | None, metric: Metric | None = None) -> Change:
        if other is None or other is point:
            return Change()
        return differences.change(metric or self.metric, point.score, other.score)

    def cost(self, point: Point) -> Change:
        return self.against(point, self.unhashed(point))

    @cached_property
    def reference(self) -> Point | None:
        """The unhashed model to come near."""
        unhashed = [point for point in self.points if point.trial.width is None]
        return self._pick(unhashed) if unhashed else None

    def is_close(self, point: Point) -> bool:
        """Shown by the interval. Being within noise is not enough, as any width is when few rows are scored."""
        _, _, low, high = self.against(point, self.reference)
        worst = high if self.metric.is_loss else low
        return worst is not None and loss(self.metric, worst) <= self.tolerance

    def objection(self, point: Point) -> str | None:
        """A harm that the default metric does not see."""
        if not self.is_guarded or not (unhashed := self.unhashed(point)):
            return None
        if self.metric is not ACCURACY and (drop := self._accuracy_drop(point)) > self.tolerance:
            return f"its accuracy is {number(ACCURACY, drop)} points below the unhashed model's"
        if lost := [label for label in point.score.never_predicted if label not in unhashed.score.never_predicted]:
            return f"it never predicts {shown_labels(lost)}, unlike the unhashed model"
        # Settings can order the answers equally well, and yet differ much in finding a rare label.
        by_f1 = Change() if unhashed is self.reference else self.against(point, self.reference, MACRO_F1)
        if by_f1.verdict == "worse" and loss(MACRO_F1, by_f1.difference or 0) > self.tolerance:
            return f"its macro F1 is worse, by {stated(MACRO_F1, by_f1)}"
        return None

    def loses_little(self, point: Point) -> bool:
        return self.is_close(point) and not self.objection(point)

    @cached_property
    def _decision(self) -> tuple[str, list[Point]]:
        """The rule that decides the width, and the points that it leaves."""
        if passing := [point for point in self.candidates if self.loses_little(point)]:
            return "narrowest", [point for point in passing if point.trial.width == passing[0].trial.width]
        best = best_of(self.candidates, self.metric)
        if self.is_guarded and self.metric is not ACCURACY and self._accuracy_drop(best) > self.tolerance:
            as_good = [point for point in self.candidates if self.is_close(point) or self.ties(point, best)]
            if (most_accurate := best_of(as_good, ACCURACY)) is not best:
                return "accuracy", [most_accurate]
        return "best", [point for point in self.candidates if point.trial.width == best.trial.width]

    @property
    def rule(self) -> str:
        return self._decision[0]

    @cached_property
    def recommended(self) -> Point:
        return self._pick(self._decision[1])

    @cached_property
    def rivals(self) -> list[Point]:
        """Every featurizer and setting at the recommended width."""
        return [point for point in self.candidates if point.trial.width == self.recommended.trial.width]

    def recovered(self, point: Point) -> int | None:
        """How many of the unhashed model's best tokens are among as many of this one's."""
        truth = self.truth(point)
        return differences.shared(point.model.tokens, truth, len(truth)) if point.trial.is_candidate else None

    def control(self, point: Point) -> int | None:
        """The same for the most frequent tokens, which need no model."""
        truth = self.truth(point)
        return differences.shared(point.model.frequent, truth, len(truth))

    def truth(self, point: Point) -> Sequence[str]:
        return unhashed.model.tokens if (unhashed := self.unhashed(point)) else ()

    @cached_property
    def better_ways(self) -> list[Point]:
        """Of no hashing and of the other `hash.by`, the best that is as small as the recommended and scores better."""
        chosen, ways = self.recommended, dict[str | None, list[Point]]()
        for point in self.series[chosen.trial.series]:
            is_better = rank(point, self.metric) < rank(chosen, self.metric)
            if is_better and point.trial.by != chosen.trial.by and point.model.size <= chosen.model.size:
                ways.setdefault(point.trial.by, []).append(point)
        return [best_of(points, self.metric) for points in ways.values()]

    def _accuracy_drop(self, point: Point) -> float:
        return loss(ACCURACY, self.against(point, self.unhashed(point), ACCURACY).difference or 0)

    def ties(self, point: Point, other: Point) -> bool:
        return self.against(point, other).verdict in (None, "noise")

    def _pick(self, points: Sequence[Point]) -> Point:
        """Of the best and those that tie with it, the one with the best macro F1."""
        best = best_of(points, self.metric)
        return best_of([best, *(point for point in points if self.ties(point, best))], MACRO_F1)


def rank(point: Point, metric: Metric) -> float:
    """Lower is better."""
    return round(point.score.values[metric.name], DIGITS) * (1 if metric.is_loss else -1)


def best_of(points: Sequence[Point], metric: Metric) -> Point:
    """Of equals, the first."""
    return min(points, key=lambda point: rank(point, metric))
