"""Ranking a featurizer's features by the importance of their buckets to the trees of all seeds."""

from typing import Any, NamedTuple

import numpy as np

from hashlang.classifier.dataset import Dataset, Vocabulary
from hashlang.classifier.seeded import SeededModel
from hashlang.recovery.buckets.methods import Evidence
from hashlang.recovery.buckets.ranking import Ranked, rank

# A feature is typical of a label if enough of its snippets hold it, and clearly more than of the others'.
_LEAST_SHARE = 0.02
_LEAST_LIFT = 1.5


class Occurrences(NamedTuple):
    """How many training snippets hold each feature. Features that none holds are left out."""

    seen: np.ndarray  # marks the others in the vocabulary
    frequency: np.ndarray
    by_label: dict[str, tuple[np.ndarray, np.ndarray]]  # the features that the label's snippets hold, and how many do
    sizes: np.ndarray  # snippets per label

    @classmethod
    def of(cls, tokens: Dataset) -> "Occurrences":
        counts, labels = tokens.training
        frequency = counts.frequency()
        seen, by_label = frequency > 0, {}
        for label, name in enumerate(tokens.classes):
            inside = counts.take(np.flatnonzero(labels == label)).frequency()[seen]
            by_label[name] = (np.flatnonzero(inside).astype(np.int32), inside[inside > 0])
        return cls(seen, frequency[seen], by_label, np.bincount(labels, minlength=len(by_label)))

    def typical(self, label: int) -> np.ndarray:
        """Trees also gain from what speaks against a label, so only these features are listed for it."""
        held, inside = list(self.by_label.values())[label]
        outside = (self.frequency[held] - inside) / (self.sizes.sum() - self.sizes[label])
        share = inside / self.sizes[label]
        return held[(share >= _LEAST_SHARE) & (share > _LEAST_LIFT * outside)]

    def names(self, vocabulary: Vocabulary, features: list[int]) -> dict[int, str]:
        columns = np.flatnonzero(self.seen)[features].tolist()
        found = vocabulary.names(columns)
        return {feature: found[column] for feature, column in zip(features, columns, strict=True)}


class Ranker:
    """Hashes the features once, which for a large vocabulary costs more than a ranking."""

    def __init__(self, occurrences: Occurrences, vocabulary: Vocabulary, model: SeededModel) -> None:
        self._occurrences = occurrences
        self._fitted: list[Any] = list(model.fitted.values())  # trees, which also know each label's importance
        buckets = np.array([model.buckets(vocabulary, seed)[occurrences.seen] for seed in model.fitted])
        # Features that were dropped share one more bucket, which has no importance.
        self.width = model.width
        self._spare = int(buckets.min() < 0)
        self.buckets = np.where(buckets < 0, model.width, buckets)

    def evidence(self, kind: str) -> Evidence:
        importance = np.array(
            [np.pad(each.importance(kind, self.width), (0, self._spare)) for each in self._fitted], np.float64
        )
        return Evidence(self.buckets, importance, self._occurrences.frequency)

    def for_label(self, label: int, top: int) -> list[Ranked]:
        frequency, sizes = self._occurrences.frequency, self._occurrences.sizes
        held, inside = list(self._occurrences.by_label.values())[label]
        importance = np.array(
            [np.pad(each.importance_for(label, self.width), (0, self._spare)) for each in self._fitted]
        )
        # The label's own frequency counts extra, or a common bucket-mate would take its keywords' credit.
        prior = frequency.astype(np.float64)
        prior[held] += inside * float(len(sizes))
        return rank(
            Evidence(self.buckets, importance, prior), "frequency_fit", top, among=self._occurrences.typical(label)
        )
