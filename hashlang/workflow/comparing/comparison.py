"""Commits and experiments against the first of them."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from hashlang.classifier.scoring.metrics import Metric
from hashlang.errors import HashlangError, unknown_name
from hashlang.workflow.comparing import differences, table
from hashlang.workflow.comparing.differences import Change
from hashlang.workflow.comparing.locks import read_lock
from hashlang.workflow.comparing.revisions import commit_of, resolve
from hashlang.workflow.comparing.runs import Result, Run, Score, read_run

_TOP_TOKENS = 20
_LONGEST_NAME = 18
_NOT_RUN = "not run"


class Line(NamedTuple):
    featurizer: str
    result: Result
    part: str | None
    change: Change
    shared_tokens: int | None = None

    @property
    def score(self) -> Score:
        return self.result.scores[self.part] if self.part else Score({})


def compare(names: Sequence[str], metric_name: str | None = None) -> "Comparison":
    """Each name is a commit, an experiment or the workspace, and may end in :FEATURIZER."""
    metric = None if metric_name is None else differences.named_metric(metric_name)
    runs = [_read(name, is_baseline=not at) for at, name in enumerate(names)]
    metric = metric or differences.default_metric(differences.results_of(runs))
    for run in runs:
        if any(metric.name not in score.values for own in run.results.values() for score in own.scores.values()):
            raise HashlangError(f"{run.name} did not record {metric.name}. Compare by accuracy, or run it again.")
    return Comparison(runs, metric)


def _read(name: str, is_baseline: bool) -> Run:
    revision_name, _, featurizer = name.partition(":")
    revision = resolve(revision_name)
    # A corpus outside git goes with what is checked out. A baseline may well have had an earlier one.
    lock = read_lock(Path(), revision, has_data_on_disk=not is_baseline and revision == commit_of("HEAD"))
    run = read_run(name, revision, lock)
    if featurizer and featurizer not in run.results:
        raise unknown_name("featurizer", featurizer, run.results)
    return replace(run, results={featurizer: run.results[featurizer]}) if featurizer else run


@dataclass(frozen=True)
class Comparison:
    runs: Sequence[Run]  # the baseline first
    metric: Metric

    @cached_property
    def lines(self) -> dict[Run, list[Line]]:
        return {run: [line for name in run.results for line in self._lines(run, name)] for run in self.runs}

    @property
    def verdicts(self) -> set[str | None]:
        return {line.change.verdict for lines in self.lines.values() for line in lines}

    @property
    def failure(self) -> str | None:
        """Why a pull request should not pass."""
        if "worse" in self.verdicts:
            return f"A result is worse than that of {self.runs[0].name}."
        return "A result is out of date. Run `dvc repro`, and commit." if _NOT_RUN in self.verdicts else None

    def _lines(self, run: Run, name: str) -> Iterator[Line]:
        result, baseline = run.results[name], self.runs[0]
        if result.not_run:
            yield Line(name, result, None, Change(_NOT_RUN))
            return
        # Two runs of one featurizer each are compared whatever they call it.
        both_alone = len(run.results) == len(baseline.results) == 1
        other = baseline.results.get(next(iter(baseline.results)) if both_alone else name, Result())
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
        differing = (key for key in keys if len({table.shown(own.settings.get(key)) for own in self.runs}) > 1)
        return {key: run.settings.get(key) for key in differing}

    def _title(self, run: Run, quote: Callable[[str], str] = str) -> str:
        settings = {key: value if key in run.settings else "unset" for key, value in self._differing(run).items()}
        described = quote(table.shown_settings(settings)) or "no setting differs"
        return f"{quote(run.name)}{' (baseline)' if run is self.runs[0] else ''}: {described}"

    @property
    def _header(self) -> list[str]:
        return ["featurizer", "scored on", *table.score_header(self.metric), "top"]

    def _rows(self, run: Run, label: Callable[[str], str]) -> Iterator[list[str]]:
        previous = None
        for line in self.lines[run]:
            first, previous = line.featurizer != previous, line.featurizer
            score, size = line.score.values.get(self.metric.name), line.result.size if first else None
            most = min(len(line.result.tokens), _TOP_TOKENS)
            top = f"{line.shared_tokens}/{most}" if first and line.shared_tokens is not None else ""
            name = label(table.shown(line.featurizer)) if first else ""
            yield [name, line.part or "", *table.score_cells(self.metric, score, line.change, size), top]

    def notes(self, quote: Callable[[str], str] = str) -> Iterator[str]:
        if any(map(differences.is_skewed, differences.results_of(self.runs))) and self.metric.name != "roc_auc":
            yield f"warning: the labels are skewed, so {self.metric.title} can prefer a model that ignores rare ones."
        for run in self.runs:
            for name, result in run.results.items():
                who = f"{quote(table.shown(name))} of {quote(run.name)}"
                if result.not_run:
                    yield f"{_NOT_RUN}: {who}, as {quote(table.shown(result.not_run))}."
                elif never := result.scores["test"].never_predicted:
                    yield f"warning: {who} never predicts {quote(table.shown_labels(never))}."
        if "unpaired" in self.verdicts:
            yield "unpaired: the runs were scored on different snippets, or one has no metrics/tasks."

    @property
    def _legend(self) -> str:
        return f"{table.units(self.metric)} top: shared of the {_TOP_TOKENS} most important tokens."

    def as_text(self) -> str:
        def short(name: str) -> str:
            return name if len(name) <= _LONGEST_NAME else f"{name[:8]}..{name[-8:]}"

        blocks = [table.Block(self._title(run), list(self._rows(run, short))) for run in self.runs]
        return "\n".join([*table.text_table(self._header, blocks), "", *table.wrapped([self._legend, *self.notes()])])

    def as_markdown(self) -> str:
        paragraphs = []
        for run in self.runs:
            rows = table.markdown_table(self._header, self._rows(run, table.code))
            paragraphs += [self._title(run, table.code), "\n".join(rows)]
        return "\n\n".join([*paragraphs, self._legend, *self.notes(table.code)])

    def as_json(self) -> dict[str, Any]:
        def described(line: Line) -> dict[str, Any]:
            return {
                "featurizer": line.featurizer,
                "part": line.part,
                "score": line.score.values.get(self.metric.name),
                **line.change._asdict(),
                "never_predicted": line.score.never_predicted,
                "model_bytes": line.result.size,
                "shared_tokens": line.shared_tokens,
                "not_run": line.result.not_run,
            }

        runs = [
            {"name": run.name, "settings": self._differing(run), "results": [described(line) for line in lines]}
            for run, lines in self.lines.items()
        ]
        return {"metric": self.metric.name, "passed": not self.failure, "runs": runs, "notes": list(self.notes())}
