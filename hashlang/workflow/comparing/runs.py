"""What a commit, an experiment or the workspace recorded, read from git alone."""

import csv
import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
from ruamel.yaml import YAML, YAMLError

from hashlang.classifier.scoring.scores import TASK_COLUMNS, pooled
from hashlang.errors import HashlangError
from hashlang.workflow.comparing.locks import Lock
from hashlang.workflow.comparing.revisions import read_text

_SECTIONS = ("corpus", "split", "featurizers", "hash", "train", "recover")
_ACCURACY_KEYS = {"validation": "validation_accuracy", "test": "accuracy"}


class Count(NamedTuple):
    snippets: int
    predicted: int


@dataclass(frozen=True)
class Score:
    """On one part. Runs of earlier releases recorded less."""

    values: Mapping[str, float]  # by metric
    tasks: Sequence[str] = ()
    sizes: np.ndarray = field(default_factory=lambda: np.zeros(0))  # by task
    sums: Mapping[str, np.ndarray] = field(default_factory=dict)  # by metric, then task
    labels: Mapping[str, Count] = field(default_factory=dict)

    @property
    def counts(self) -> np.ndarray:
        """Of the labels that occur."""
        return np.array([count.snippets for count in self.labels.values() if count.snippets])

    @property
    def never_predicted(self) -> list[str]:
        return [label for label, count in self.labels.items() if count.snippets and not count.predicted]


class Token(NamedTuple):
    text: str
    ambiguous: bool = False


@dataclass(frozen=True)
class Result:
    """What one featurizer achieved in one run."""

    scores: Mapping[str, Score] = field(default_factory=dict)  # by part
    size: int | None = None  # of the model, in bytes
    tokens: Sequence[str] = ()  # best first
    frequent: Sequence[str] = ()  # as many, by frequency alone
    label_tokens: Mapping[str, Sequence[Token]] = field(default_factory=dict)
    not_run: str | None = None  # why what is recorded does not count


@dataclass(frozen=True, eq=False)
class Run:
    name: str
    settings: Mapping[str, Any]  # by dotted key
    results: Mapping[str, Result]  # by featurizer


def read_run(name: str, revision: str, lock: Lock | None = None) -> Run:
    """Results that `lock` finds stale count as not run."""
    try:
        params, locked = (YAML(typ="safe").load(read_text(revision, path)) for path in ("params.yaml", "dvc.lock"))
        if not params or not locked:
            raise HashlangError(f"{name} has no results: it lacks params.yaml or dvc.lock. Run `dvc repro` and commit.")
        settings = dict(flatten({section: params.get(section) for section in _SECTIONS}))
        results = {own: _result(revision, own, locked["stages"], lock) for own in params["featurizers"]}
    except (YAMLError, KeyError, TypeError, json.JSONDecodeError) as error:
        cause = " ".join(repr(error).split())
        raise HashlangError(f"The settings or results of {name} are damaged: {cause}. Run `dvc repro`.") from error
    return Run(name, settings, results)


def flatten(settings: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for key, value in settings.items():
        if isinstance(value, dict):
            yield from flatten(value, f"{prefix}{key}.")
        else:
            yield f"{prefix}{key}", value


def _result(revision: str, name: str, stages: Mapping[str, Any], lock: Lock | None) -> Result:
    def rows(folder: str) -> list[dict[str, str]]:
        return list(csv.DictReader(read_text(revision, f"metrics/{folder}/{name}.csv").split("\n")))

    accuracy = read_text(revision, f"metrics/accuracy/{name}.json")
    if why := (lock and lock.why_stale(f"evaluate@{name}")) or (not accuracy and "its metrics are not in git"):
        return Result(not_run=why)
    recorded, tasks, predicted = json.loads(accuracy)[name], rows("tasks"), rows("predicted")
    scores = {
        part: _score(recorded[key], *([row for row in own if row["part"] == part] for own in (tasks, predicted)))
        for part, key in _ACCURACY_KEYS.items()
        if key in recorded
    }
    entry = stages[f"evaluate@{name}"]
    size = sum(file["size"] for file in (*entry["deps"], *entry["outs"]) if file["path"].startswith(f"models/{name}/"))
    if lock and lock.why_stale(f"recover@{name}"):
        return Result(scores, size)
    label_tokens: dict[str, list[Token]] = {}
    for row in rows("language_tokens"):
        label_tokens.setdefault(_label(row), []).append(Token(json.loads(row["feature"]), row["ambiguous"] == "True"))
    tokens, frequent = ([row["feature"] for row in rows(folder)] for folder in ("importance", "frequent"))
    return Result(scores, size, tokens, frequent, label_tokens)


def _score(accuracy: float, tasks: list[dict[str, str]], predicted: list[dict[str, str]]) -> Score:
    if not tasks:
        return Score({"accuracy": accuracy})
    columns = {name: column for name, column in TASK_COLUMNS.items() if column in tasks[0]}
    numbers = [[float(row[column]) for row in tasks] for column in ("snippets", *columns.values())]
    names, (sizes, *sums) = pooled([row["task"] for row in tasks], numbers)
    by_metric = dict(zip(columns, sums, strict=True))
    values = {name: float(own.sum() / sizes.sum()) for name, own in by_metric.items()}
    labels = {_label(row): Count(int(row["snippets"]), int(row["predicted"])) for row in predicted}
    return Score(values, names, sizes, by_metric, labels)


def _label(row: Mapping[str, str]) -> str:
    """Without the apostrophe that keeps a spreadsheet from taking -1 for a formula."""
    label = row["language"]
    return label[1:] if label.startswith(("'=", "'+", "'-", "'@")) else label
