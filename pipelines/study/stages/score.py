"""Score every method against the truth, and tabulate what each width and unseen features cost."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

from hashlang.classifier.dataset import Dataset, Vocabulary
from hashlang.csv_files import write_csv
from hashlang.murmur import murmur_hashes
from hashlang.recovery.buckets.methods import METHODS, Evidence
from hashlang.recovery.buckets.ranking import rank
from hashlang.workflow.pruning import prune
from hashlang.workflow.stage import read_params
from pipelines.study.agreement import FLAG_TOP, agreement, flag_errors
from pipelines.study.trials import Trial, load_trials

Row = dict[str, Any]


class Judge:
    """Holds one featurizer's features, and the truth about them under one learner."""

    def __init__(self, data: Path, featurizer: str, learner: str) -> None:
        tokens = data / "tokens" / f"{featurizer}.npz"
        self._frequency, self._vocabulary = Dataset.load(tokens).training.counts.frequency(), Vocabulary.load(tokens)
        self.truth, self._reshuffled = load_trials(data / "truth" / f"{featurizer}-{learner}.json").values()

    def recovery_rows(self, trials: dict[int, Trial], seed_counts: list[int]) -> Iterator[Row]:
        for key, evidence, truth in self._cases(trials, seed_counts):
            scores = {name: recover(evidence) for name, recover in METHODS.items()}
            scores["frequency_alone"] = evidence.frequency
            scores["truth_reshuffled"] = np.array(self._reshuffled.importance[key["importance"]])
            yield from (key | {"method": method} | agreement(own, truth) for method, own in scores.items())

    def flag_rows(self, trials: dict[int, Trial], seed_counts: list[int]) -> Iterator[Row]:
        """How often the default method's best features are wrong, by whether they are flagged as ambiguous."""
        for key, evidence, truth in self._cases(trials, seed_counts):
            yield key | flag_errors(rank(evidence, "frequency_fit", FLAG_TOP, is_frequency=True), truth)

    def _cases(self, trials: dict[int, Trial], seed_counts: list[int]) -> Iterator[tuple[Row, Evidence, np.ndarray]]:
        seen = self._frequency > 0
        for kind, truth in self.truth.importance.items():
            importance = np.array([trial.importance[kind] for trial in trials.values()], np.float64)
            buckets = np.array([murmur_hashes(self._vocabulary, seed)[seen] for seed in trials]) % importance.shape[1]
            for count in seed_counts:
                evidence = Evidence(buckets[:count], importance[:count], self._frequency[seen])
                yield {"importance": kind, "seeds": count}, evidence, np.array(truth)


def cost_row(trials: list[Trial]) -> Row:
    return {
        "accuracy": np.mean([trial.accuracy for trial in trials]),
        "accuracy_dropping_unseen": np.mean([trial.accuracy_dropping_unseen for trial in trials]),
        "kilobytes": round(np.mean([trial.size for trial in trials]) / 1000),
    }


def unseen_row(tokens: Dataset) -> Row:
    is_unseen = tokens.training.counts.frequency() == 0
    test = tokens.test.counts.whole()
    unseen = np.bincount(test.rows, is_unseen[test.columns], len(test.lengths))
    return {
        "training_features": int(np.sum(~is_unseen)),
        "features_per_snippet": test.lengths.mean(),
        "unseen_per_snippet": unseen.mean(),
        "snippets_with_unseen": np.mean(unseen > 0),
    }


def prune_inputs(data: Path, study: dict[str, Any]) -> None:
    pairs = [f"{name}-{model}" for name in study["featurizers"] for model in study["models"]]
    prune(data / "tokens", (f"{name}.npz" for name in study["featurizers"]))
    prune(data / "truth", (f"{pair}.json" for pair in pairs))
    prune(data / "hashed", (f"{pair}-{width}.json" for pair in pairs for width in study["widths"]))
    prune(data / "seed_curve", (f"{width}.json" for width in study["seed_curve"]["widths"]))


def main(data: Path, metrics: Path) -> None:
    study = read_params("study")
    prune_inputs(data, study)
    tables: dict[str, list[Row]] = {"recovery": [], "flags": [], "seeds": [], "widths": [], "unseen": []}
    for name in study["featurizers"]:
        tokens = Dataset.load(data / "tokens" / f"{name}.npz")
        tables["unseen"].append({"featurizer": name} | unseen_row(tokens))
        for model in study["models"]:
            key = {"featurizer": name, "model": model}
            judge = Judge(data, name, model)
            for width in study["widths"]:
                trials = load_trials(data / "hashed" / f"{name}-{model}-{width}.json")
                tables["widths"].append(key | {"width": width} | cost_row(list(trials.values())))
                rows = judge.recovery_rows(trials, sorted({1, len(trials)}))
                tables["recovery"] += [key | {"width": width} | row for row in rows]
                rows = judge.flag_rows(trials, sorted({1, len(trials)}))
                tables["flags"] += [key | {"width": width} | row for row in rows]
            tables["widths"].append(key | {"width": "unhashed"} | cost_row([judge.truth]))

    curve = study["seed_curve"]
    judge = Judge(data, curve["featurizer"], "lightgbm")
    for width in curve["widths"]:
        trials = load_trials(data / "seed_curve" / f"{width}.json")
        rows = judge.recovery_rows(trials, list(range(1, len(trials) + 1)))
        tables["seeds"] += [{"width": width} | row for row in rows]

    for name, table in tables.items():
        write_csv(metrics / f"{name}.csv", table)
