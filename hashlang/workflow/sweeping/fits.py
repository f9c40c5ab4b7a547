"""What a worker does. It needs no disk, git or DVC."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from hashlang.classifier.dataset import Dataset, Vocabulary
from hashlang.classifier.hashing import Hashing
from hashlang.classifier.learners import Learner
from hashlang.classifier.seeded import SeededModel, train
from hashlang.classifier.storing import store
from hashlang.classifier.tokenizing.featurizer import Featurizer
from hashlang.workflow.best_words import best_words
from hashlang.workflow.params import Recovering

_MOST_SHARING = 20


class Counted(NamedTuple):
    """What all fits of one featurizer share."""

    tokens: Dataset
    vocabulary: Vocabulary
    fold_of: np.ndarray  # per training row


class Description(NamedTuple):
    size: int  # of the saved model, in bytes
    tokens: Sequence[str] = ()  # best first
    frequent: Sequence[str] = ()  # as many, by frequency alone
    by_label: Mapping[str, Sequence[tuple[str, bool]]] = {}  # the best tokens, and whether each is ambiguous
    mates: Mapping[str, str] = {}  # of the very best tokens, those that share a bucket, and with what


class Fitted(NamedTuple):
    probabilities: np.ndarray  # of the scored rows
    description: Description | None


class Fit(NamedTuple):
    featurizer: Featurizer
    hashing: Hashing
    learner: Learner
    text_columns: Sequence[str]
    recovering: Recovering | None  # None if its tokens are not wanted
    fold: int | None = None  # to leave out and score. Without one, the model is described.

    def run(self, counted: Counted) -> Fitted:
        tokens, vocabulary, fold_of = counted
        if self.fold is not None:
            is_scored = fold_of == self.fold
            tokens = tokens.parts(np.flatnonzero(~is_scored), np.arange(*tokens.ends), np.flatnonzero(is_scored))
        model = train(tokens, vocabulary, self.featurizer, self.hashing, self.learner)
        scored = tokens.test if len(tokens.test.labels) else tokens.validation
        probabilities = model.by_seed(scored.counts, vocabulary).mean(axis=0) if len(scored.labels) else np.empty(0)
        return Fitted(probabilities, self._describe(model, tokens, vocabulary) if self.fold is None else None)

    def _describe(self, model: SeededModel, tokens: Dataset, vocabulary: Vocabulary) -> Description:
        model.text_columns = self.text_columns
        size = store(model).size
        if not self.recovering:
            return Description(size)
        best = best_words(model, tokens, vocabulary, **self.recovering._asdict())
        return Description(
            size,
            [word.feature for word in best.overall],
            list(best.frequent),
            {label: [(word.feature, bool(word.ambiguous)) for word in own] for label, own in best.by_label.items()},
            {word.feature: word.shares_bucket_with for word in best.overall[:_MOST_SHARING] if word.shares_bucket_with},
        )
