"""One of the workflow's learners fitted with or without hashing, and what was measured on it."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from hashlang.classifier.counts import NO_BUCKET
from hashlang.classifier.dataset import Dataset, Vocabulary
from hashlang.classifier.fitting import fit
from hashlang.classifier.hashing import Hashing, buckets_of
from hashlang.classifier.learners import Learner
from hashlang.files.atomic import write_text


class Trial(NamedTuple):
    accuracy: float
    accuracy_dropping_unseen: float
    size: int  # of the saved model, in bytes
    importance: dict[str, list[float]]  # by kind: per bucket or, without hashing, per feature seen in training


def run_trial(
    tokens: Dataset, vocabulary: Vocabulary, learner: str, settings: Mapping[str, Any], seed: int, width: int | None
) -> Trial:
    buckets, columns = buckets_of(tokens, vocabulary, seed, Hashing(width, [seed]))
    hashed = tokens._replace(counts=tokens.counts.fold(buckets, columns))
    fitted = fit(hashed, Learner(learner, settings)).fitted
    seen = tokens.training.counts.frequency() > 0
    accuracy, dropping_unseen = (
        float(np.mean(fitted.probabilities(counts.whole()).argmax(axis=1) == hashed.test.labels))
        for counts in (hashed.test.counts, tokens.test.counts.fold(np.where(seen, buckets, NO_BUCKET), columns))
    )
    order = slice(None) if width else buckets[seen]
    importance = {kind: fitted.importance(kind, columns)[order].tolist() for kind in fitted.IMPORTANCES}
    return Trial(accuracy, dropping_unseen, len(fitted.to_text()), importance)


def save_trials(path: Path, trials: Mapping[int, Trial]) -> None:
    write_text(path, json.dumps(list(trials.items())))


def load_trials(path: Path) -> dict[int, Trial]:
    return {seed: Trial(*fields) for seed, fields in json.loads(path.read_bytes())}
