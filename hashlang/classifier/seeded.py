"""The whole model: a featurizer, its buckets, and one fitted learner per seed, whose answers are averaged."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import repeat

import numpy as np

from hashlang.classifier.counts import NO_BUCKET, Bags, Counts
from hashlang.classifier.dataset import Dataset, Vocabulary
from hashlang.classifier.fitting import fit
from hashlang.classifier.hashing import Hashing, own_buckets
from hashlang.classifier.learners import Fitted, Learner, model_of
from hashlang.classifier.tokenizing.counting import count_batches
from hashlang.classifier.tokenizing.featurizer import Featurizer
from hashlang.murmur import encoded, murmur_hashes


@dataclass
class SeededModel:
    featurizer: Featurizer
    hashing: Hashing
    learner: Learner
    classes: list[str]
    fitted: dict[int, Fitted]  # by seed
    features: list[str] | None = None  # unless they are hashed: those that have a bucket
    text_columns: Sequence[str] = ()  # of the table that it was trained on

    def __post_init__(self) -> None:
        features = encoded(self.features or ())
        self.width = len(features) or self.hashing.width or 0
        self._place_of = {feature: place for place, feature in enumerate(features)}
        self._own_buckets = {seed: np.append(own_buckets(features, seed), NO_BUCKET) for seed in self.hashing.seeds}

    def buckets(self, features: Iterable[bytes], seed: int) -> np.ndarray:
        """Each feature's bucket, or `NO_BUCKET`. The features are a `Vocabulary`, or `encoded` names."""
        if not self._place_of:
            return murmur_hashes(features, seed) % self.width
        return self._own_buckets[seed][np.fromiter(map(self._place_of.get, features, repeat(-1)), np.int32)]

    def by_seed(self, counts: Bags, features: Iterable[bytes]) -> np.ndarray:
        """Probabilities from the counts of those features: seeds by texts by labels."""

        def answers(seed: int, fitted: Fitted) -> np.ndarray:
            hashed = counts.fold(self.buckets(features, seed), self.width)
            return np.concatenate([fitted.probabilities(chunk) for chunk in hashed.chunks()])

        return np.array([answers(*each) for each in self.fitted.items()])

    def probabilities(self, texts: Sequence[str]) -> np.ndarray:
        """Texts by labels."""
        if len(texts) == 1:  # the same answer, without the fixed cost of counting in numpy
            occurrences = encoded(self.featurizer.features(texts[0]))
            rows = ((fitted, self._row(self.buckets(occurrences, seed))) for seed, fitted in self.fitted.items())
            return np.mean([fitted.probabilities(row) for fitted, row in rows], axis=0)
        batches = count_batches(texts, self.featurizer)
        return np.concatenate([self.by_seed(counts, encoded(features)).mean(axis=0) for counts, features in batches])

    def evidence(self, text: str, answer: int, rival: int) -> tuple[np.ndarray, np.ndarray]:
        """Each feature's span, and its part of what its bucket says for `answer` against `rival`."""
        occurrences = encoded(self.featurizer.features(text))
        parts = np.zeros(len(occurrences))
        for seed, fitted in self.fitted.items():
            buckets = self.buckets(occurrences, seed)
            row, known = self._row(buckets), buckets != NO_BUCKET
            shares = fitted.contributions(row, answer, rival) / row.values
            parts[known] += shares[np.searchsorted(row.columns, buckets[known])]
        return np.array(self.featurizer.spans(text), dtype=np.intp).reshape(-1, 2), parts / len(self.fitted)

    def _row(self, buckets: np.ndarray) -> Counts:
        """One text's counts, from the bucket of each occurrence."""
        columns, values = np.unique(buckets[buckets != NO_BUCKET], return_counts=True)
        return Counts(values, columns, np.array([0, len(columns)]), self.width)


def assemble(
    tokens: Dataset,
    vocabulary: Vocabulary,
    featurizer: Featurizer,
    hashing: Hashing,
    learner: Learner,
    texts: Mapping[int, str],
) -> SeededModel:
    """The model whose seeds were fitted to `tokens`, from the text of each."""
    features = _kept_features(tokens, vocabulary, hashing)
    read, shape = model_of(learner.name).from_text, (len(features or ()) or hashing.width or 0, len(tokens.classes))
    fitted = {seed: read(text, *shape) for seed, text in texts.items()}
    return SeededModel(featurizer, hashing, learner, tokens.classes, fitted, features)


def train(
    tokens: Dataset, vocabulary: Vocabulary, featurizer: Featurizer, hashing: Hashing, learner: Learner
) -> SeededModel:
    """What the stages `hash` and `train` do for every seed, in one call."""
    model = SeededModel(featurizer, hashing, learner, tokens.classes, {}, _kept_features(tokens, vocabulary, hashing))
    for seed in hashing.seeds:
        hashed = tokens._replace(counts=tokens.counts.fold(model.buckets(vocabulary, seed), model.width))
        model.fitted[seed] = fit(hashed, learner).fitted
    return model


def _kept_features(tokens: Dataset, vocabulary: Vocabulary, hashing: Hashing) -> list[str] | None:
    kept = hashing.kept(tokens, vocabulary)
    return None if kept is None else list(vocabulary.names(np.flatnonzero(kept)).values())
