"""The workflow's saved model: a featurizer, a width, and one fitted learner per seed, whose answers are averaged."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from hashlang.classifier.dataset import Counts
from hashlang.classifier.hashing import NO_BUCKET, fold, own_buckets
from hashlang.classifier.learners import LEARNERS
from hashlang.classifier.model_checks import check_seeded, load_checked
from hashlang.classifier.tokenizing.counting import count_features
from hashlang.classifier.tokenizing.tokenizers import Featurizer
from hashlang.manifest import StoredModel, threshold_for
from hashlang.murmur import encoded, murmur_buckets


def _kind(learner: str, is_hashed: bool) -> str:
    return ("" if learner == "lightgbm" else "ngram_") + learner + ("" if is_hashed else "_unhashed")


KINDS = {_kind(learner, is_hashed): learner for learner in LEARNERS for is_hashed in (True, False)}


def store_seeded(
    learner: str,
    texts: Mapping[int, str],
    languages: Sequence[str],
    featurizer: Featurizer,
    buckets: int | list[str],
    settings: Mapping[str, Any],
) -> StoredModel:
    """`buckets` is the width or, without hashing, the features that have one each. `settings` are only recorded."""
    manifest = {
        "kind": _kind(learner, isinstance(buckets, int)),
        "languages": list(languages),
        "featurizer": featurizer.to_dict(),
        "width" if isinstance(buckets, int) else "features": buckets,
        "seeds": list(texts),
        "min_confidence": threshold_for(languages),
        learner: dict(settings),
    }
    return StoredModel(manifest, {_seed_file(seed): text.encode() for seed, text in texts.items()})


def _seed_file(seed: int) -> str:
    return f"seeds/{seed}.txt"


class SeededModel:
    def __init__(self, stored: StoredModel) -> None:
        settings = stored.settings
        check_seeded(settings)
        self.featurizer = Featurizer(**settings["featurizer"])
        features: list[str] = settings.get("features", [])
        self.width: int = len(features) or settings["width"]
        self._place_of = {feature: place for place, feature in enumerate(features)}
        self._own_buckets = {seed: own_buckets(encoded(features), seed) for seed in settings["seeds"]}
        learner, shape = KINDS[settings["kind"]], (self.width, len(settings["languages"]))
        self.fitted = {seed: load_checked(learner, stored.file(_seed_file(seed)), *shape) for seed in settings["seeds"]}

    def probabilities_by_seed(self, texts: Sequence[str]) -> np.ndarray:
        """Seeds by texts by languages."""
        chunks = [
            [fitted.probabilities(self._fold(counts, features, seed)[0]) for seed, fitted in self.fitted.items()]
            for counts, features in count_features(texts, self.featurizer)
        ]
        return np.concatenate(chunks, axis=1)

    def probabilities(self, texts: Sequence[str]) -> np.ndarray:
        return self.probabilities_by_seed(texts).mean(axis=0)

    def evidence(self, text: str, answer: int, rival: int) -> tuple[np.ndarray, np.ndarray]:
        """Each feature's span, and its part of what its bucket says for `answer` against `rival`."""
        occurrences = self.featurizer.features(text)
        once_each = Counts.of(np.ones(len(occurrences)), np.arange(len(occurrences)), np.array([len(occurrences)]), 0)
        parts = np.zeros(len(occurrences))
        for seed, fitted in self.fitted.items():
            row, buckets = self._fold(once_each, occurrences, seed)
            known = buckets != NO_BUCKET
            shares = fitted.contributions(row, answer, rival) / row.values
            parts[known] += shares[np.searchsorted(row.columns, buckets[known])]
        return np.array(self.featurizer.spans(text), dtype=np.intp).reshape(-1, 2), parts / len(self.fitted)

    def _fold(self, counts: Counts, features: list[str], seed: int) -> tuple[Counts, np.ndarray]:
        """The counts per bucket, and each feature's bucket."""
        if self._place_of:
            places = np.array([self._place_of.get(feature, -1) for feature in features], np.intp)
            buckets = np.where(places < 0, NO_BUCKET, self._own_buckets[seed][places])
        else:
            buckets = murmur_buckets(features, seed, self.width)
        return fold(counts, buckets, self.width), buckets
