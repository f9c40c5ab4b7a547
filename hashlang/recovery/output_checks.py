"""Checking a reading against the model's own answers, so that no words come from a misread model."""

from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np
from scipy.sparse import csr_matrix, issparse

from hashlang.errors import HashlangError
from hashlang.recovery.model_reading import Curved, Linear, ModelReading, Trees

_ROWS = 256
_ROUNDING = 1e-4  # of the sizes that are added up; many frameworks add in 32 bits
_ROWS_ON_A_THRESHOLD = 0.01  # where the last bit of a value sends a tree the other way
_UNCREDITED = 0.1  # a split may gain nothing by itself, and so have no importance
_SIGNIFICANT = 3  # standard deviations


def misread(name: str, finding: str) -> HashlangError:
    return HashlangError(
        f"hashlang's reading of {name} disagrees with the model's own outputs: {finding}. Its words would be wrong, so "
        "none are given. Look for an option, or a subclass with its own transform or predict, that changes how inputs "
        "are hashed or scored."
    )


def checked(readings: Iterable[ModelReading]) -> Iterator[ModelReading]:
    total = np.zeros(())
    for reading in readings:
        count = reading.matrix.shape[0]
        rows = np.linspace(0, count - 1, min(count, _ROWS)).astype(int)
        model = reading.model
        if not np.isfinite(model.importance if isinstance(model, Trees) else model.weights).all():
            raise HashlangError(f"There are NaN or infinite weights in {reading.name}. Fit it again.")
        scores = model.scores(reading.matrix[rows])
        if isinstance(model, Trees):
            _check_trees(reading, model, rows, scores)
        else:
            _check_weights(reading, model, rows, scores)
        total = total + scores
        yield reading
    if reading.own_labels:
        _check_labels(reading, reading.own_labels(rows), total)


def _check_weights(reading: ModelReading, model: Linear | Curved, rows: np.ndarray, scores: np.ndarray) -> None:
    sizes = abs(csr_matrix(reading.matrix[rows]))
    added = max((sizes @ np.abs(weights)).max() for weights in model.weights)
    tolerance = _ROUNDING * (added + np.abs(scores).max() / 50) + 1e-9
    _compare(reading, rows, reading.link(scores), tolerance, rows_excused=0)


def _check_trees(reading: ModelReading, model: Trees, rows: np.ndarray, scores: np.ndarray) -> None:
    """Trees must give their own outputs on the recovered columns, and need only those that have importance."""
    tolerance = _ROUNDING * (np.ptp(scores) + np.abs(scores).max() / 50) + 1e-9
    _compare(reading, rows, reading.link(scores), tolerance, int(_ROWS_ON_A_THRESHOLD * len(rows)))
    lost, whole = (
        np.abs(model.scores(_only(reading.matrix[rows], kept)) - scores).mean()
        for kept in (model.importance != 0, np.zeros(len(model.importance), bool))
    )
    if lost > _UNCREDITED * whole + tolerance:
        raise misread(reading.name, "they depend on columns that have no importance")


def _only(matrix: Any, kept: np.ndarray) -> Any:
    if not issparse(matrix):
        return np.where(kept, matrix, 0)
    # Stored zeros stay, as XGBoost tells them from absent values.
    entries = matrix.tocoo()
    stay = kept[entries.col]
    return csr_matrix((entries.data[stay], (entries.row[stay], entries.col[stay])), matrix.shape)


def _compare(reading: ModelReading, rows: np.ndarray, ours: np.ndarray, tolerance: float, rows_excused: int) -> None:
    own = np.asarray(reading.own_outputs(rows), float)
    if own.shape != ours.shape:
        raise misread(reading.name, f"they have the shape {own.shape}, not {ours.shape}")
    differs = ~(np.abs(own - ours) <= tolerance)  # NaN differs from everything
    if (count := differs.any(axis=1).sum()) > rows_excused:
        example = f"{own[differs][0]:.6g} where the reading gives {ours[differs][0]:.6g}"
        raise misread(reading.name, f"they differ on {count} of {len(rows)} inputs, such as {example}")


def _check_labels(reading: ModelReading, predicted: Iterable[Any], scores: np.ndarray) -> None:
    """Calibration or a threshold may overrule the scores, but a class is never predicted where it scores least."""
    position_of = {label: position for position, label in enumerate(reading.labels)}
    positions = np.array([position_of.get(label, -1) for label in predicted])
    for position in np.unique(positions[positions >= 0]):
        margin = scores[:, position] - np.delete(scores, position, axis=1).max(axis=1)
        gets_it = positions == position
        covariance = np.mean((margin - margin.mean()) * gets_it)
        if covariance * np.sqrt(len(margin)) < -_SIGNIFICANT * margin.std() * gets_it.std() - 1e-9:
            raise misread(reading.name, f"it predicts {reading.labels[position]!r} where that class scores low")
