"""What a commit, an experiment or the workspace recorded, read from git alone."""

import csv
import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML, YAMLError

from hashlang.csv_files import from_cell
from hashlang.errors import HashlangError, unknown_name
from hashlang.workflow.comparing.differences import Score
from hashlang.workflow.comparing.revisions import commit_of, read_text, resolve
from hashlang.workflow.comparing.table import flatten
from hashlang.workflow.locks import Lock, read_lock

_SECTIONS = ("corpus", "split", "featurizers", "hash", "train", "recover")
_ACCURACY_KEYS = {"validation": "validation_accuracy", "test": "accuracy"}


@dataclass(frozen=True)
class Result:
    """What one featurizer achieved in one run."""

    scores: Mapping[str, Score] = field(default_factory=dict)  # by part
    size: int | None = None  # of the model, in bytes
    tokens: Sequence[str] = ()  # best first
    not_run: str | None = None  # why what is recorded does not count
    # Before 0.4.0 the scores were means over the seeds. With several, this was all that described the saved model.
    ensemble_accuracy: float | None = None

    @property
    def is_over_seeds(self) -> bool:
        return self.ensemble_accuracy is not None

    def of_saved_model(self) -> "Result":
        if self.ensemble_accuracy is None:
            return self
        labels = self.scores["test"].labels
        return replace(self, scores={"test": Score({"accuracy": self.ensemble_accuracy}, labels=labels)})


@dataclass(frozen=True, eq=False)
class Run:
    name: str
    settings: Mapping[str, Any]  # by dotted key
    results: Mapping[str, Result]  # by featurizer


def read_run(name: str, is_baseline: bool) -> Run:
    """`name` is a commit, an experiment or the workspace, and may end in :FEATURIZER."""
    revision_name, _, featurizer = name.partition(":")
    revision = resolve(revision_name)
    try:
        params, locked = (YAML(typ="safe").load(read_text(revision, path)) for path in ("params.yaml", "dvc.lock"))
        if not params or not locked:
            raise HashlangError(f"{name} has no results: it lacks params.yaml or dvc.lock. Run `dvc repro` and commit.")
        if featurizer and featurizer not in params["featurizers"]:
            raise unknown_name("featurizer", featurizer, params["featurizers"])
        # Data outside git belongs to what is checked out, but a baseline is meant as it was.
        lock = read_lock(Path(), revision, has_data_on_disk=not is_baseline and revision == commit_of("HEAD"))
        chosen = [featurizer] if featurizer else params["featurizers"]
        results = {own: _result(revision, own, locked["stages"], lock) for own in chosen}
    except HashlangError:
        raise
    except (YAMLError, KeyError, TypeError, ValueError) as error:
        cause = " ".join(repr(error).split())
        raise HashlangError(f"The settings or results of {name} are damaged: {cause}. Run `dvc repro`.") from error
    return Run(name, dict(flatten({section: params.get(section) for section in _SECTIONS})), results)


def _result(revision: str, name: str, stages: Mapping[str, Any], lock: Lock) -> Result:
    def rows(folder: str) -> list[dict[str, str]]:
        lines = read_text(revision, f"metrics/{folder}/{name}.csv").split("\n")
        return [{column: from_cell(cell) for column, cell in row.items()} for row in csv.DictReader(lines)]

    accuracy = read_text(revision, f"metrics/accuracy/{name}.json")
    if why := lock.why_stale(f"evaluate@{name}") or (not accuracy and "its metrics are not in git"):
        return Result(not_run=why)
    recorded, scores, tables = json.loads(accuracy)[name], {}, (rows("tasks"), rows("predicted"))
    for part, key in _ACCURACY_KEYS.items():
        if key in recorded:
            tasks, predicted = ([row for row in table if row["part"] == part] for table in tables)
            scores[part] = Score.of(tasks, predicted) if tasks else Score({"accuracy": recorded[key]})
    entry = stages[f"evaluate@{name}"]
    size = sum(file["size"] for file in (*entry["deps"], *entry["outs"]) if file["path"].startswith(f"models/{name}/"))
    tokens = [] if lock.why_stale(f"recover@{name}") else [json.loads(row["feature"]) for row in rows("importance")]
    is_over_seeds = "mean_seed_accuracy" not in recorded and sum(key.startswith("seed_") for key in recorded) > 1
    return Result(scores, size, tokens, ensemble_accuracy=recorded["ensemble_accuracy"] if is_over_seeds else None)
