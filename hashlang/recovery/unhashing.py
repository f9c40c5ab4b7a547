"""Estimating each term's weight from its bucket's.

A small ridge regression learns the model's own predictions twice, from the terms and from their buckets. The first fit
shows how the terms of a bucket differ. The second shows what the regression gets wrong about the bucket's real weight,
and that remainder is divided among its terms by their squared effects.
"""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from scipy.sparse import csc_matrix

from hashlang.recovery.buckets.ranking import is_minority
from hashlang.recovery.model_reading import Curved, Linear, ModelReading, Trees

# The constants were chosen on other languages and topics than the benchmarks report.
_PENALTY = 6.0  # in mean squared lengths of a row
_ROUNDS = 8
_FREQUENCY_CLAIM = 0.3  # what frequency alone may claim, against all effects together
_LEAN = 2.0  # how much a document's own pull on the model counts towards its label
_LEAD = 3.0  # in standard errors: by how much a term must lead its bucket's others
_LEAST_ERROR = 0.1  # of an effect, however many documents hold the term
_TINY = 1e-20
_CELLS_AT_ONCE = 2**22


class Estimate(NamedTuple):
    values: np.ndarray
    ambiguous: np.ndarray


def unhash(reading: ModelReading, labels: slice = slice(None)) -> Iterator[Estimate]:
    """The terms' weights for each of the `labels`, and last their importance. Trees have only the latter."""
    if isinstance(curved := reading.model, Curved):  # its linear scores, all of them, take the labels' place
        reading = replace(reading, model=Linear(curved.weights, np.zeros(len(curved.weights))), task="regression")
        labels = slice(None)
    terms, model = reading.terms, reading.model
    used, buckets = np.unique(terms.columns, return_inverse=True)
    is_alone = np.bincount(buckets)[buckets] == 1
    parts = terms.parts.tocsc()  # by columns, products jump about only among the few rows
    in_sample = parts.getnnz(axis=0)
    seen = np.flatnonzero((in_sample > 0) & (terms.frequency > 0) & (terms.signs != 0))
    seen_buckets, places = np.unique(buckets[seen], return_inverse=True)
    by_term = parts[:, seen].astype(np.float32)
    by_bucket = by_term @ csc_matrix(
        (np.ones(len(seen), np.float32), (np.arange(len(seen)), places)), (len(seen), len(seen_buckets))
    )
    by_term.data *= terms.signs[seen].repeat(in_sample[seen])
    targets = _predictions(reading, by_bucket)
    usual = np.abs(terms.signs) * terms.frequency / max(terms.frequency.sum(), 1)

    def as_shares(claims: np.ndarray) -> np.ndarray:
        totals = np.bincount(buckets, claims)[buckets]
        return np.divide(claims, totals, out=is_alone.astype(float), where=totals > 0)

    def divide(seen_claims: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        claims = usual * (_FREQUENCY_CLAIM * seen_claims.sum() or 1)
        claims[seen] += seen_claims
        shares = as_shares(claims)
        return shares, _is_ambiguous(shares, buckets, in_sample.clip(1))

    if isinstance(model, Trees):
        shares, ambiguous = divide(np.asarray(sum(effect**2 for effect in _ridge(by_term, targets))))
        # A split is chosen for a bucket's best term, so that takes more.
        yield Estimate(model.importance[terms.columns] * as_shares(shares**2), ambiguous)
        return

    sizes, claims = np.zeros(len(buckets)), np.zeros(len(seen))
    is_subword = reading.whole_words.subwords_among(len(buckets))
    fits = (_ridge(inputs, targets[:, labels], reading.has_idf) for inputs in (by_term, by_bucket))
    for all_weights, effect, bucket_effect in zip(model.weights[labels], *fits, strict=True):
        weights = all_weights[used].astype(float)
        own = weights[buckets] * terms.signs
        scale = max(weights[seen_buckets] @ bucket_effect, 0) / (bucket_effect @ bucket_effect or 1)
        weights[seen_buckets] -= scale * bucket_effect
        shares, ambiguous = divide(effect**2)
        estimate = shares * weights[buckets] * terms.signs
        estimate[seen] += scale * effect
        # The model has the last word: a weight of its own is exact, and no word gets a sign that the model denies it.
        # Subwords may, as their errors cancel in the sum.
        values = np.where(is_alone, own, np.where((estimate * own > 0) | is_subword, estimate, 0))
        sizes += np.abs(values)
        claims += effect**2
        yield Estimate(values, ambiguous)
    yield Estimate(sizes / len(model.weights[labels]), divide(claims)[1])


def _is_ambiguous(shares: np.ndarray, buckets: np.ndarray, documents: np.ndarray) -> np.ndarray:
    """Whether a term has no more than half of its bucket, or owes its lead to chance.

    A model's outputs are the same for all terms of a bucket. So among terms that are about equally frequent, a small
    lead says only which was drawn more often. `documents` counts those of the sample that hold the term.
    """
    ambiguous = is_minority(shares)
    leaders = np.flatnonzero(~ambiguous & (shares < 1))
    own, count = shares[leaders], documents[leaders]
    rivals_count = np.bincount(buckets, shares * documents * ambiguous)[buckets[leaders]] / (1 - own)

    def are_alike(first: np.ndarray, second: np.ndarray) -> np.ndarray:
        # What is measured on n documents has a relative variance of about 1 / n.
        pairs = (first, count), (second, rivals_count.clip(1))
        return (first - second) ** 2 < _LEAD**2 * sum(value**2 * (1 / n + _LEAST_ERROR**2) for value, n in pairs)

    ambiguous[leaders] = are_alike(count, rivals_count) & are_alike(np.sqrt(own), np.sqrt(1 - own))
    return ambiguous


def _predictions(reading: ModelReading, by_bucket: csc_matrix) -> np.ndarray:
    """The sample's rows by labels."""
    outputs = reading.model.scores(reading.matrix)
    if reading.task == "regression":
        return outputs
    # Half centring keeps a rare class that the model hardly ever puts first.
    margins = outputs - 0.5 if isinstance(reading.model, Trees) else outputs
    margins = margins - margins.mean(axis=0) / 2
    if not isinstance(reading.model, Trees) and not reading.words:
        # A model leans towards the label that it was taught for a document, even where it still gets it wrong.
        # That lean is what a smoother fit of its decisions leaves out. With subwords it gets hardly any wrong.
        lean = outputs - np.column_stack([by_bucket @ effect for effect in _ridge(by_bucket, outputs)])
        margins += _LEAN * (lean - lean.mean(axis=0))
    if reading.task == "multilabel":
        return margins > 0
    return margins.argmax(axis=1)[:, None] == np.arange(margins.shape[1])


def _ridge(inputs: csc_matrix, targets: np.ndarray, with_idf: bool = False) -> Iterator[np.ndarray]:
    """Each target's weights. Conjugate gradients solve for many targets at once, unlike scikit-learn's solvers.

    Every vector is a sum of rows, so it is kept as their factors, which are far fewer than its entries.
    """
    documents = inputs.getnnz(axis=0)
    idf = np.log((1 + inputs.shape[0]) / (1 + documents)) + 1 if with_idf else np.ones(len(documents))
    values = inputs.data * idf.repeat(documents)
    length = np.sqrt(values @ values / inputs.shape[0]) or 1
    inputs = csc_matrix(((values / length).astype(np.float32), inputs.indices, inputs.indptr), inputs.shape)
    centred = targets - targets.mean(axis=0)
    largest = np.abs(centred).max() or 1
    at_once = _CELLS_AT_ONCE // (inputs.shape[1] + 1) + 1
    for start in range(0, targets.shape[1], at_once):
        residual = centred[:, start : start + at_once] / largest
        solution, direction, fitted = np.zeros((3, *residual.shape))
        size, direction_size = np.full(residual.shape[1], np.inf), np.zeros(residual.shape[1])
        for _ in range(_ROUNDS):
            gradient = inputs.T @ residual.astype(np.float32)
            size, previous = _dot(gradient, gradient).astype(float), size
            kept = size / (previous + _TINY)
            direction, direction_size = residual + kept * direction, size + kept**2 * direction_size
            fitted = inputs @ gradient + kept * fitted
            fitted -= fitted.mean(axis=0)
            step = size / (_dot(fitted, fitted) + _PENALTY * direction_size + _TINY)
            solution += step * direction
            residual -= step * (fitted + _PENALTY * direction)
        yield from np.ascontiguousarray((inputs.T @ solution.astype(np.float32)).T) * (idf * largest / length)


def _dot(left: np.ndarray, right: np.ndarray) -> np.ndarray:
    return np.einsum("ij,ij->j", left, right)
