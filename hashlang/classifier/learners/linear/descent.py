"""Stochastic gradient descent for a linear model, on small batches of rows."""

from typing import NamedTuple

import numpy as np

# The kernels under SciPy's `@`. Only they add a product to an array in place, so a step touches no other weights.
from scipy.sparse._sparsetools import csc_matvecs, csr_matvecs

BATCH = 16


class Rows(NamedTuple):
    """Inputs in compressed rows, with their labels and how much each row counts."""

    values: np.ndarray
    columns: np.ndarray
    starts: np.ndarray
    labels: np.ndarray
    weights: np.ndarray


def loss_of(rows: Rows, weights: np.ndarray, bias: np.ndarray) -> float:
    """The weighted sum of the cross-entropy."""
    logits = np.tile(bias, (len(rows.labels), 1))
    csr_matvecs(len(logits), *weights.shape, rows.starts, rows.columns, rows.values, weights, logits)
    return _cross_entropy(logits, rows)


def descend(rows: Rows, weights: np.ndarray, bias: np.ndarray, rates: np.ndarray, bias_share: float) -> float:
    """Take a step in place for each batch, each at its rate. Returns the rows' summed loss before their steps."""
    (width, label_count), size = weights.shape, len(rows.labels)
    logits, targets = np.zeros((2, size, label_count), np.float32)
    targets[np.arange(size), rows.labels] = 1
    sizes = (rates * rows.weights).astype(np.float32)[:, None]
    for first in range(0, size, BATCH):
        batch = slice(first, first + BATCH)
        own, starts = logits[batch], rows.starts[first : first + BATCH + 1]
        own += bias
        csr_matvecs(len(own), width, label_count, starts, rows.columns, rows.values, weights, own)
        errors = np.exp(own - own.max(axis=1, keepdims=True))
        errors /= errors.sum(axis=1, keepdims=True)
        errors = (targets[batch] - errors) * sizes[batch]
        csc_matvecs(width, len(own), label_count, starts, rows.columns, rows.values, errors, weights)
        bias += bias_share * errors.sum(axis=0)
    return _cross_entropy(logits, rows)


def _cross_entropy(logits: np.ndarray, rows: Rows) -> float:
    logits -= logits.max(axis=1, keepdims=True)
    losses = np.log(np.exp(logits).sum(axis=1)) - logits[np.arange(len(logits)), rows.labels]
    return float((losses * rows.weights).sum(dtype=np.float64))
