"""What each width costs against no hashing, and which one to take. Only validation scores play a part."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from hashlang.classifier.scoring.metrics import METRICS, Metric
from hashlang.errors import HashlangError
from hashlang.workflow.comparing import differences, table
from hashlang.workflow.comparing.differences import Change
from hashlang.workflow.comparing.runs import Result, Score


@dataclass(frozen=True, eq=False)
class Point:
    """One featurizer in one experiment."""

    experiment: str
    width: int | None  # None for no hashing
    featurizer: str
    varied: Mapping[str, str]
    result: Result

    @property
    def score(self) -> Score:
        return self.result.scores["validation"]

    @property
    def series(self) -> str:
        """What it shares with the points that differ from it in width alone."""
        return ", ".join(filter(None, [self.featurizer, table.shown_settings(self.varied)]))


@dataclass(frozen=True)
class Choice:
    points: Sequence[Point]  # by width, with the unhashed last; at least one is hashed
    metric: Metric
    tolerance: float
    is_guarded: bool  # nobody asked for the metric, so what it cannot see counts too

    @classmethod
    def among(cls, points: Sequence[Point], metric: Metric | None, tolerance: float | None) -> "Choice":
        for point in points:
            if "validation" not in point.result.scores or len(point.score.counts) < 2:
                raise HashlangError(
                    f"A sweep chooses on validation tasks, and those of {point.experiment} have fewer than two labels. "
                    "Raise split.validation_share, or mark more rows as validation."
                )
        chosen = metric or differences.default_metric([point.result for point in points])
        ordered = sorted(points, key=lambda point: (point.width is None, point.width))
        return cls(ordered, chosen, chosen.tolerance if tolerance is None else tolerance, metric is None)

    @cached_property
    def series(self) -> dict[str, list[Point]]:
        names = dict.fromkeys(point.series for point in self.points)
        return {name: [point for point in self.points if point.series == name] for name in names}

    def value(self, point: Point) -> float:
        return point.score.values[self.metric.name]

    def uninformed(self, point: Point) -> float:
        return float(self.metric.uninformed(point.score.counts))

    def reference(self, point: Point) -> Point | None:
        """The same without hashing, unless that run failed."""
        return next((own for own in self.series[point.series] if own.width is None), None)

    def against(self, point: Point, other: Point | None) -> Change:
        return differences.change(self.metric, point.score, other.score) if other and other is not point else Change()

    def cost(self, point: Point) -> Change:
        return self.against(point, self.reference(point))

    def recovered(self, point: Point) -> int | None:
        """How many of the unhashed model's best tokens are among as many of this one's."""
        truth = self.truth(point)
        return differences.shared(point.result.tokens, truth, len(truth)) if point.width else None

    def control(self, point: Point) -> int | None:
        """The same for the most frequent tokens, which need no model."""
        truth = self.truth(point)
        return differences.shared(point.result.frequent, truth, len(truth))

    def truth(self, point: Point) -> Sequence[str]:
        return reference.result.tokens if (reference := self.reference(point)) else ()

    def _best(self, points: Sequence[Point]) -> Point:
        """A tie goes to the narrowest."""
        return (min if self.metric.is_loss else max)(points, key=lambda point: round(self.value(point), 6))

    @cached_property
    def best_unhashed(self) -> Point | None:
        unhashed = [point for point in self.points if point.width is None]
        return self._best(unhashed) if unhashed else None

    def loses_little(self, point: Point) -> bool:
        """Shown by the interval. Being within noise is not enough, as any width is when validation is small."""
        reference = self.best_unhashed
        _, _, low, high = self.against(point, reference)
        if not reference or low is None or high is None or (high if self.metric.is_loss else -low) > self.tolerance:
            return False
        drop = reference.score.values["accuracy"] - point.score.values["accuracy"]
        keeps_labels = {*point.score.never_predicted} <= {*reference.score.never_predicted}
        return not self.is_guarded or (keeps_labels and drop <= self.tolerance)

    @cached_property
    def recommended(self) -> Point:
        hashed = [point for point in self.points if point.width]
        if close := [point for point in hashed if self.loses_little(point)]:
            return self._pick([point for point in close if point.width == close[0].width])
        return self._pick(hashed)

    def _pick(self, points: Sequence[Point]) -> Point:
        """The best, or one that is not shown to be worse and that predicts every label."""
        best = self._best(points)
        as_good = (point for point in points if self.against(point, best).verdict in (None, "noise"))
        complete = [point for point in as_good if not point.score.never_predicted]
        return self._best(complete) if complete and self.is_guarded else best

    @cached_property
    def rivals(self) -> list[Point]:
        """Every featurizer and setting at the recommended width, if there is more than one."""
        own = [point for point in self.points if point.width == self.recommended.width]
        return own if len(own) > 1 else []

    def verdict(self) -> str:
        point = self.recommended
        name = point.experiment + (f" with {point.featurizer}" if len(self.series) > 1 else "")
        if not self.best_unhashed:
            return f"Recommended: {name}, the best on validation. The run without hashing failed."
        change = self.against(point, self.best_unhashed)
        _, difference, interval, *_ = table.score_cells(self.metric, None, change, None)
        reference = f"no hashing ({self.best_unhashed.series})" if len(self.series) > 1 else "no hashing"
        cost = f"Its {self.metric.title} differs from that of {reference} by {f'{difference} {interval}'.strip()}."
        little = f"{self.tolerance:g}" if self.metric.is_loss else f"{100 * self.tolerance:g}"
        little += "" if self.metric.is_loss else " point" if little == "1" else " points"
        if self.loses_little(point):
            return f"Recommended: {name}, the narrowest that is shown to lose at most {little}. {cost}"
        loss = (change.difference or 0) * (1 if self.metric.is_loss else -1)
        remedy = "try larger widths" if loss > self.tolerance else "a larger validation set could show it"
        return f"Recommended: {name}, the best on validation. {cost} None is shown to lose at most {little}: {remedy}."

    def warnings(self) -> Iterator[str]:
        first = self.points[0]
        if differences.is_skewed(first.result) and self.metric is not METRICS["roc_auc"]:
            yield f"the labels are skewed, so {self.metric.title} can prefer a model that ignores rare ones."
        if absent := [label for label, count in first.score.labels.items() if not count.snippets]:
            yield f"the validation set has no snippet of {table.shown_labels(absent)}."
        for point in self.points:
            if never := point.score.never_predicted:
                yield f"{point.featurizer} of {point.experiment} never predicts {table.shown_labels(never)}."
