"""Commits and experiments against the first of them."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

from hashlang.classifier.scoring.metrics import Metric
from hashlang.errors import HashlangError
from hashlang.workflow.comparing import differences
from hashlang.workflow.comparing.differences import Change, Score
from hashlang.workflow.comparing.runs import Result, Run, read_run
from hashlang.workflow.comparing.table import Row, Table, code, shown, shown_labels, shown_settings, units, wrapped

Quote = Callable[[str], str]

_TOP_TOKENS = 20
_NOT_RUN = "not run"


class Line(NamedTuple):
    featurizer: str
    result: Result
    part: str | None
    change: Change
    shared_tokens: int | None = None

    def row(self, quote: Quote = str) -> Row:
        names = {"featurizer": quote(shown(self.featurizer)), "scored on": self.part or ""}
        top = "" if self.shared_tokens is None else f"{self.shared_tokens}/{min(len(self.result.tokens), _TOP_TOKENS)}"
        return Row(names, self.result.scores.get(self.part or ""), self.change, self.result.size, top)


def _scores(runs: Iterable[Run]) -> list[Score]:
    return [score for run in runs for result in run.results.values() for score in result.scores.values()]


@dataclass(frozen=True)
class Comparison:
    runs: Sequence[Run]  # the baseline first
    metric: Metric
    allows_unpaired: bool = False

    @classmethod
    def of(cls, names: Sequence[str], metric_name: str | None = None, allows_unpaired: bool = False) -> "Comparison":
        metric = differences.named_metric(metric_name)
        runs = [read_run(name, is_baseline=not at) for at, name in enumerate(names)]
        # Means over the seeds are compared only with each other.
        if not all(result.is_over_seeds for run in runs for result in run.results.values()):
            runs = [
                replace(run, results={key: own.of_saved_model() for key, own in run.results.items()}) for run in runs
            ]
        metric = metric or differences.default_metric(_scores(runs))
        for run in runs:
            if any(metric.name not in score.values for score in _scores([run])):
                raise HashlangError(
                    f"{run.name} did not record {metric.name} of its saved model. Compare by accuracy, or rerun it."
                )
        return cls(runs, metric, allows_unpaired)

    @cached_property
    def lines(self) -> dict[Run, list[Line]]:
        return {run: [line for name in run.results for line in self._lines(run, name)] for run in self.runs}

    @property
    def verdicts(self) -> set[str | None]:
        return {line.change.verdict for lines in self.lines.values() for line in lines}

    @property
    def failure(self) -> str | None:
        """Why a pull request should not pass."""
        baseline, allowing = self.runs[0].name, "If that is intended, add --allow-unpaired."
        if "worse" in self.verdicts:
            return f"A result is worse than that of {baseline}."
        if _NOT_RUN in self.verdicts:
            return "A result is out of date. Run `dvc repro`, and commit."
        for run in () if self.allows_unpaired else self.runs[1:]:
            changes = [(line.change.verdict, line.change.difference) for line in self.lines[run]]
            if all(difference is None for _, difference in changes):
                return f"{run.name} has no score to compare with one of {baseline}. {allowing}"
            if any(verdict == "unpaired" and differences.loss(self.metric, own or 0) > 0 for verdict, own in changes):
                return f"{run.name} scores worse than {baseline}, and the two cannot be paired. {allowing}"
        return None

    def _lines(self, run: Run, name: str) -> Iterator[Line]:
        result, baseline = run.results[name], self.runs[0]
        if not result.scores:
            yield Line(name, result, None, Change(result.not_run and _NOT_RUN))
        # A baseline's only featurizer is the one to beat, whatever the others call theirs.
        is_renamed = len(baseline.results) == 1 and not baseline.results.keys() & run.results.keys()
        other = baseline.results.get(next(iter(baseline.results)) if is_renamed else name, Result())
        shared = differences.shared(result.tokens, other.tokens, _TOP_TOKENS)
        for part, score in result.scores.items():
            if run is baseline or other.not_run:
                yield Line(name, result, part, Change())
            elif part in other.scores:
                yield Line(name, result, part, differences.change(self.metric, score, other.scores[part]), shared)
            else:
                yield Line(name, result, part, Change("new"), shared)

    def _differing(self, run: Run) -> dict[str, Any]:
        keys = dict.fromkeys(key for other in self.runs for key in other.settings)
        differing = (key for key in keys if len({shown(own.settings.get(key)) for own in self.runs}) > 1)
        return {key: run.settings.get(key) for key in differing}

    def _table(self, quote: Quote) -> Table:
        def title(run: Run) -> str:
            settings = {key: value if key in run.settings else "unset" for key, value in self._differing(run).items()}
            described = quote(shown_settings(settings)) or "no setting differs"
            return f"{quote(run.name)}{' (baseline)' if run is self.runs[0] else ''}: {described}"

        return Table(
            self.metric, "top", [(title(run), [own.row(quote) for own in self.lines[run]]) for run in self.runs]
        )

    def notes(self, quote: Quote = str) -> Iterator[str]:
        yield from (f"warning: {warning}" for warning in differences.skew_warnings(self.metric, _scores(self.runs)))
        for run in self.runs:
            for name, result in run.results.items():
                who = f"{quote(shown(name))} of {quote(run.name)}"
                if result.not_run:
                    yield f"{_NOT_RUN}: {who}, as {quote(shown(result.not_run))}."
                elif "test" not in result.scores:
                    yield f"note: {who} has no test set."
                elif never := result.scores["test"].never_predicted:
                    yield f"warning: {who} never predicts {quote(shown_labels(never))}."
        results = [result for run in self.runs for result in run.results.values()]
        if all(result.is_over_seeds for result in results):
            yield "note: these scores are means over the seeds, as hashlang recorded them before 0.4.0."
        elif any(result.is_over_seeds for result in results):
            yield "note: before 0.4.0, a saved model of several seeds got only a test accuracy, which cannot be paired."
        if "unpaired" in self.verdicts:
            yield "unpaired: the runs were scored on different snippets, or one lacks the scores of its groups."

    @property
    def _legend(self) -> str:
        return f"{units(self.metric)} top: shared of the {_TOP_TOKENS} most important tokens."

    def as_text(self) -> str:
        return f"{self._table(str).as_text()}\n\n{wrapped([self._legend, *self.notes()])}"

    def as_markdown(self) -> str:
        return "\n\n".join([self._table(code).as_markdown(), self._legend, *self.notes(code)])

    def as_json(self) -> dict[str, Any]:
        def described(line: Line) -> dict[str, Any]:
            own = {"featurizer": line.featurizer, "part": line.part, **line.row().as_json(self.metric)}
            return own | {"shared_tokens": line.shared_tokens, "not_run": line.result.not_run}

        runs = [
            {"name": run.name, "settings": self._differing(run), "results": [described(line) for line in lines]}
            for run, lines in self.lines.items()
        ]
        return {"metric": self.metric.name, "passed": not self.failure, "runs": runs, "notes": list(self.notes())}
