"""Turning fitted weights into a model whose probabilities can be taken at their word."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.special import softmax

from hashlang.corpus.snippets import Snippet, shuffle_key
from hashlang.detector.model.sparse import WINDOWS
from hashlang.detector.model.weights import Weights, pack
from hashlang.detector.results import NOT_CODE, OTHER
from hashlang.training.detector.calibration_error import calibration_error
from hashlang.training.detector.calibration_settings import Calibration
from hashlang.training.detector.recipe import Recipe
from hashlang.training.detector.sampling import draw_examples, draw_probabilities

_KNOTS = (50, 200, 600, 1500, 4000)  # numbers of features, between which the sharpness is interpolated
_THRESHOLD_RANGE = (0.5, 0.9)
# Bounded, or a small validation set without mistakes would make every answer certain.
_SHARPNESS_RANGE = (0.2, 2.0)
_SMOOTHNESS = 0.002  # carries the sharpness on to lengths that the data lacks


class _Examples(NamedTuple):
    logits: np.ndarray  # at sharpness 1, without the bias
    nearness: np.ndarray  # examples by knots: their shares in the example's sharpness
    labels: np.ndarray
    is_file: np.ndarray
    in_first_half: np.ndarray  # of the tasks

    def part(self, chosen: np.ndarray) -> "_Examples":
        return _Examples(*(column[chosen] for column in self))

    def probabilities(self, sharpness: np.ndarray, bias: np.ndarray) -> np.ndarray:
        return softmax(self.logits * (self.nearness @ sharpness)[:, None] + bias, axis=1)


def calibrate(
    weights: np.ndarray, languages: Sequence[str], snippets: Sequence[Snippet], recipe: Recipe, wanted: Calibration
) -> tuple[dict[str, Any], dict[str, float]]:
    """A sparse model's settings and its scores, from the held-out snippets, which `weights` has not seen.

    The sharpness is fitted for each number of features. The minimum confidence is the lowest at which enough of
    the answers to snippets are right. Each half of the tasks is scored with the other half's sharpness.
    """
    label_of = {language: label for label, language in enumerate(languages)}
    classes = np.array([label_of[snippet.label] for snippet in snippets])
    drawn = np.bincount(classes, draw_probabilities(snippets, recipe), len(languages))
    odds = np.array([wanted.language_odds.get(language, 1) for language in languages])
    bias = np.log(odds) - wanted.evenness * np.log(np.maximum(drawn, drawn[drawn > 0].min()))
    # No two are equal, so that ties cannot make the order of candidates depend on the sorting algorithm.
    bias = ((bias - bias.mean()).round(2) - 1e-6 * np.arange(len(bias))).round(6)
    # The examples follow how often people meet each language. Evenness gives rare ones a chance, but no more users.
    examples = _draw(weights, label_of, snippets, drawn * odds, recipe, wanted.examples)

    sharpness = _fit_sharpness(examples, bias)
    chances = np.empty(examples.logits.shape)
    for half in (examples.in_first_half, ~examples.in_first_half):
        chances[half] = examples.part(half).probabilities(_fit_sharpness(examples.part(~half), bias), bias)
    confidence, best = chances.max(axis=1), chances.argmax(axis=1)
    right = best == examples.labels
    answers = ~examples.is_file & ~np.isin(best, [label_of.get(NOT_CODE, -1), label_of.get(OTHER, -1)])
    scores = {}
    for name, chosen in (("snippets", ~examples.is_file), ("files", examples.is_file)):
        if chosen.any():
            scores[f"{name}_accuracy"] = float(right[chosen].mean())
            scores[f"{name}_calibration_error"] = calibration_error(confidence[chosen], right[chosen])
    settings = {
        "step": recipe.step,
        "sharpness": [list(pair) for pair in zip(_KNOTS, sharpness.round(3).tolist(), strict=True)],
        "bias": bias.tolist(),
        "min_confidence": _lowest_confidence(confidence[answers], right[answers], wanted.precision),
    }
    return settings, scores


def _draw(
    weights: np.ndarray,
    label_of: Mapping[str, int],
    snippets: Sequence[Snippet],
    mix: np.ndarray,
    recipe: Recipe,
    count: int,
) -> _Examples:
    held_out = [snippet for snippet in snippets if snippet.held_out]
    classes = np.array([label_of[snippet.label] for snippet in held_out])

    def in_mix(chances: np.ndarray) -> np.ndarray:
        chances = chances * (mix / np.maximum(np.bincount(classes, chances, len(mix)), 1e-300))[classes]
        return chances / chances.sum()

    chances = draw_probabilities(held_out, recipe)
    drawn = list(draw_examples(held_out, in_mix(chances), count, recipe, recipe.seed))
    if (is_file := np.array([snippet.form == "file" for snippet in held_out])).any():
        chosen = np.random.default_rng(recipe.seed).choice(len(held_out), count // 4, p=in_mix(chances * is_file))
        drawn += [(WINDOWS.bag(held_out[number].text.encode()), number) for number in chosen]
    totals = Weights(pack(weights), recipe.bits, weights.shape[1]).add_up([bag for bag, _ in drawn])
    sizes, numbers = totals[:, -1], [number for _, number in drawn]
    return _Examples(
        logits=totals[:, : len(mix)] * (recipe.step / np.sqrt(sizes))[:, None],
        nearness=np.column_stack([np.interp(sizes, _KNOTS, unit) for unit in np.eye(len(_KNOTS))]),
        labels=classes[numbers],
        is_file=np.arange(len(drawn)) >= count,
        in_first_half=np.array([shuffle_key(1, held_out[number].task)[0] < 128 for number in numbers]),
    )


def _fit_sharpness(examples: _Examples, bias: np.ndarray) -> np.ndarray:
    """By the first candidate's Brier score. Under the log loss, a few wrong labels make every answer too timid."""
    rows = np.arange(len(examples.labels))

    def brier_score(sharpness: np.ndarray) -> tuple[float, np.ndarray]:
        chances, steps = examples.probabilities(sharpness, bias), np.diff(sharpness)
        confidence = chances[rows, best]
        gaps = confidence - (best == examples.labels)
        slopes = 2 * gaps * confidence * (examples.logits[rows, best] - (chances * examples.logits).sum(axis=1))
        loss = (gaps**2).mean() + _SMOOTHNESS * (steps**2).sum()
        return loss, slopes @ examples.nearness / len(rows) - 2 * _SMOOTHNESS * np.diff(steps, prepend=0, append=0)

    start = np.ones(len(_KNOTS))
    if not len(rows):
        return start
    best = examples.probabilities(start, bias).argmax(axis=1)
    return minimize(brier_score, start, jac=True, bounds=[_SHARPNESS_RANGE] * len(start)).x


def _lowest_confidence(confidence: np.ndarray, right: np.ndarray, precision: float) -> float:
    order = np.argsort(-confidence)
    precise_enough = right[order].cumsum() >= precision * np.arange(1, len(order) + 1)
    return round(float(np.clip(confidence[order][precise_enough].min(initial=1), *_THRESHOLD_RANGE)), 2)
