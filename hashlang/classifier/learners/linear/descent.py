"""L-BFGS for a linear model. SciPy's, with its bounds and doubles, takes several times as long for each round."""

from collections import deque
from collections.abc import Iterator
from typing import Any

import numpy as np
from scipy.linalg.blas import saxpy

_REMEMBERED_STEPS = 4  # each takes the memory of the weights twice
_SUFFICIENT_DECREASE = 1e-4
_MOST_HALVINGS = 30
_LIGHT_BUCKET = 0.3  # in summed squared inputs: lighter ones take nearly the full step
_SETTLED = 1e-4  # of the objective: a round that gains less is the last

History = deque[tuple[np.ndarray, np.ndarray, float]]  # steps, their changes in the gradient, and the two's products


def cross_entropy(logits: np.ndarray, labels: np.ndarray, row_weights: np.ndarray) -> tuple[float, np.ndarray]:
    """The weighted sum over the rows, and its gradient."""
    right = (np.arange(len(labels)), labels)
    shifted = logits - logits.max(axis=1, keepdims=True)
    errors = np.exp(shifted)
    totals = errors.sum(axis=1)
    errors /= totals[:, None]
    errors[right] -= 1
    errors *= row_weights[:, None]
    return float((row_weights * (np.log(totals) - shifted[right])).sum(dtype=np.float64)), errors


def descend(
    inputs: Any, labels: np.ndarray, row_weights: np.ndarray, label_count: int, penalty: float
) -> Iterator[tuple[np.ndarray, float]]:
    """After each round, the weights and the summed loss. The weights' last row is the bias, which has no penalty."""
    weights = np.zeros((inputs.shape[1] + 1, label_count), np.float32)
    logits = np.zeros((len(labels), label_count), np.float32)
    scale = _scales(inputs, row_weights)
    if inputs.shape[0] < inputs.shape[1]:
        inputs = inputs.tocsc()  # the products then jump about in the smaller of logits and weights
    history: History = deque(maxlen=_REMEMBERED_STEPS)

    def gradient_at(errors: np.ndarray) -> np.ndarray:
        return np.vstack([inputs.T @ errors + np.float32(penalty) * weights[:-1], errors.sum(axis=0)])

    loss, errors = cross_entropy(logits, labels, row_weights)
    gradient = gradient_at(errors)
    while True:
        step = _direction(gradient, history, scale)
        # Logits and penalty are known all along the line, so trying a length costs no product with the inputs.
        change, slope = inputs @ step[:-1] + step[-1], _dot(gradient, step)
        along, across = penalty * _dot(weights[:-1], step[:-1]), penalty * _dot(step[:-1], step[:-1]) / 2
        for length in 0.5 ** np.arange(_MOST_HALVINGS, dtype=np.float32):
            new_loss, errors = cross_entropy(logits + length * change, labels, row_weights)
            gain = loss - new_loss - length * along - length**2 * across
            if gain >= -_SUFFICIENT_DECREASE * length * slope:
                break
        step *= length
        weights += step
        logits += length * change
        loss = new_loss
        yield weights, loss
        if gain <= _SETTLED * loss:
            return
        before, gradient = gradient, gradient_at(errors)
        turn = np.subtract(gradient, before, out=before)
        if (curvature := _dot(step, turn)) > 0:
            history.append((step, turn, curvature))


def _scales(inputs: Any, row_weights: np.ndarray) -> np.ndarray:
    """Frequent buckets take smaller steps, which saves most of the rounds."""
    squares = type(inputs)((inputs.data**2, inputs.indices, inputs.indptr), inputs.shape)
    mass = np.append(squares.T @ row_weights, row_weights.sum())
    return (1 / np.sqrt(1 + mass / _LIGHT_BUCKET)).astype(np.float32)[:, None]


def _direction(gradient: np.ndarray, history: History, scale: np.ndarray) -> np.ndarray:
    """The two-loop recursion."""
    direction, amounts = -gradient, []
    flat = direction.reshape(-1)
    for step, turn, curvature in reversed(history):
        amounts.append(_dot(step, direction) / curvature)
        saxpy(turn.reshape(-1), flat, a=-amounts[-1])
    direction *= scale
    if history:
        _, turn, curvature = history[-1]
        direction *= np.float32(curvature / _dot(turn, scale * turn))
    for step, turn, curvature in history:
        saxpy(step.reshape(-1), flat, a=amounts.pop() - _dot(turn, direction) / curvature)
    return direction


def _dot(first: np.ndarray, second: np.ndarray) -> float:
    return float(np.vdot(first, second))
