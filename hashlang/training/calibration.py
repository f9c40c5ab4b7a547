"""Turning fitted weights into a model whose probabilities can be taken at their word."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.special import log_softmax

from hashlang.corpus.snippets import Snippet
from hashlang.models.linear import TYPICAL_FEATURES, LinearModel, store_linear
from hashlang.training.sampling import draw_probabilities, draw_windows
from hashlang.training.softmax import Recipe

_WINDOWS = 40_000
_BINS = 10
_THRESHOLD_RANGE = (0.5, 0.9)
# Bounded, or a small validation set without mistakes would make every answer certain.
_BOUNDS = ((0.25, 2.0), (-0.5, 0.5))


class Quantised(NamedTuple):
    weights: np.ndarray  # int8
    step: float


def quantise(weights: np.ndarray, step: float) -> Quantised:
    return Quantised((weights / step).round().clip(-127, 127).astype(np.int8), step)


def calibrate(
    fitted: Quantised, languages: Sequence[str], validation: Sequence[Snippet], recipe: Recipe, precision: float
) -> dict[str, Any]:
    """A linear model's settings, from windows of texts that the weights were not fitted on.

    Sharpness and its growth with the number of features minimise the log loss. The minimum confidence is the
    lowest at which a share of `precision` of the answers is right.
    """
    plain = LinearModel(store_linear(fitted.weights, languages, {"step": fitted.step, "sharpness": 1, "growth": 0}))
    texts = [snippet.text.encode() for snippet in validation]
    probabilities = draw_probabilities(validation, recipe.language_weights, recipe.source_weights)
    batches = list(draw_windows(texts, probabilities, _WINDOWS, recipe.seed))
    labels = np.array([languages.index(validation[number].language) for _, chosen in batches for number in chosen])
    logits, sizes = plain.window_logits([window for windows, _ in batches for window in windows])
    relative_size = np.array(sizes)[:, None] / TYPICAL_FEATURES

    def log_probabilities(sharpness: float, growth: float) -> np.ndarray:
        return log_softmax(logits * sharpness * relative_size**growth, axis=1)

    def log_loss(point: np.ndarray) -> float:
        return -log_probabilities(*point)[np.arange(len(labels)), labels].mean()

    sharpness, growth = minimize(log_loss, [1, 0], bounds=_BOUNDS, tol=1e-5).x.round(3).tolist()
    calibrated = np.exp(log_probabilities(sharpness, growth))
    threshold = _lowest_confidence(calibrated.max(axis=1), calibrated.argmax(axis=1) == labels, precision)
    return {"step": fitted.step, "sharpness": sharpness, "growth": growth, "min_confidence": threshold}


def _lowest_confidence(confidence: np.ndarray, right: np.ndarray, precision: float) -> float:
    order = np.argsort(-confidence)
    precise_enough = right[order].cumsum() >= precision * np.arange(1, len(order) + 1)
    return round(float(np.clip(confidence[order][precise_enough].min(initial=1), *_THRESHOLD_RANGE)), 2)


def calibration_error(confidence: np.ndarray, right: np.ndarray) -> float:
    """The expected gap between confidence and accuracy, over ten bins of equal width."""
    bins = np.minimum(confidence * _BINS, _BINS - 1).astype(int)
    return float(np.abs(np.bincount(bins, confidence - right)).sum() / len(confidence))
