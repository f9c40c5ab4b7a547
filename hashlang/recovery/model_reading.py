"""What an adapter makes of a model and its inputs. All else in this package works on that alone."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

import numpy as np

from hashlang.recovery.terms import Terms, Words

# Words are counted in all inputs, but a sample of this size suffices to divide the buckets.
SAMPLE_ROWS = 10_000
SAMPLE_ENTRIES = 3_000_000
MOST_FEATURES = 1_000_000  # in a ranking, and in one line of a file
_MOST_SCORES = 20_000_000  # features times labels

Task = Literal["classes", "multilabel", "regression"]


@dataclass(frozen=True)
class Linear:
    weights: np.ndarray  # labels by columns
    intercepts: np.ndarray

    def scores(self, matrix: Any) -> np.ndarray:
        # Row by row, or the product would copy all weights.
        return np.column_stack([matrix @ row for row in self.weights]) + self.intercepts


@dataclass(frozen=True)
class Trees:
    importance: np.ndarray  # per column
    scores: Callable[[Any], np.ndarray]  # from a matrix to its rows' probabilities or predictions, by label


@dataclass(frozen=True)
class Curved:
    """A function of linear scores, of an input whose entries add up to 1."""

    weights: np.ndarray  # linear scores by columns
    curve: Callable[[np.ndarray], np.ndarray]  # from rows by linear scores to rows by labels
    usual_entry: float  # of a word that occurs once in an input of the mean length

    def scores(self, matrix: Any) -> np.ndarray:
        return self.curve(matrix @ self.weights.T)

    def effects(self, linear: np.ndarray) -> np.ndarray:
        """From words' linear scores to what each adds to an input of the mean length that is otherwise neutral."""
        blocks = np.array_split(linear.T * self.usual_entry, linear.size // 2**20 + 1)
        return (np.vstack(list(map(self.curve, blocks))) - self.curve(np.zeros((1, len(linear))))).T


@dataclass(frozen=True)
class ModelReading:
    name: str  # of the model, for messages
    labels: list[Any]  # classes, or the numbers of the targets
    task: Task
    matrix: Any  # a sample of the inputs by the model's columns, as an array or CSR matrix
    terms: Terms
    model: Linear | Trees | Curved
    unit: str  # of the model's scores
    # These ask the framework about some rows of the sample, by their numbers, and use nothing that was recovered.
    own_outputs: Callable[[np.ndarray], np.ndarray]  # rows by labels
    own_labels: Callable[[np.ndarray], Sequence[Any]] | None = None  # the class that it predicts for each row
    link: Callable[[np.ndarray], np.ndarray] = np.asarray  # from scores to `own_outputs`, if those are not scores
    own_probabilities: Callable[[np.ndarray], np.ndarray] | None = None  # rows by labels
    words: Words | None = None  # if some terms are subwords
    has_idf: bool = False  # whether the weights include the idf that the columns had in training
    is_seed: bool = False  # one of several readings that differ only in their hash

    @cached_property
    def whole_words(self) -> Words:
        return self.words or Words.of(self.terms)


def most_words(labels: int) -> int:
    """How many of the most frequent are ranked, besides the sample's."""
    return min(MOST_FEATURES, _MOST_SCORES // labels)


def against_others(values: np.ndarray) -> np.ndarray:
    """Each class's value less the mean of the others', along the first axis. Two log-likelihoods give the log-odds."""
    return (values - values.mean(axis=0)) * len(values) / (len(values) - 1)


def naive_bayes(log_probabilities: np.ndarray, log_priors: np.ndarray, counts_absence: bool = False) -> Linear:
    if counts_absence:
        absent = np.log1p(-np.exp(log_probabilities))
        log_probabilities, log_priors = log_probabilities - absent, log_priors + absent.sum(axis=1)
    return Linear(against_others(log_probabilities), against_others(log_priors))


def both_sides(values: np.ndarray) -> np.ndarray:
    """A binary model's one row speaks for its second class, and against its first."""
    return np.concatenate([-values, values])
