"""Multinomial logistic regression on hashed counts."""

from collections.abc import Callable, Mapping
from functools import cache
from typing import Any

import numpy as np

from hashlang.classifier.dataset import Dataset, Part
from hashlang.classifier.learners import Losses
from hashlang.classifier.learners.linear.descent import BATCH, Rows, descend, loss_of
from hashlang.classifier.learners.linear.model import Fitted, inputs
from hashlang.classifier.learners.linear.weights import MOST_WEIGHTS, Weights
from hashlang.errors import HashlangError

_BLOCK = 2**19  # entries that are multiplied out at once
_MOST_CACHED = 2**25  # entries, of eight bytes each
T = {"rate": 4.0, "light": 0.3, "power": 0.25, "bias": 0.01, "work": 150_000, "least": 3, "most": 30, "common": 0.25}


def stops_early(settings: Mapping[str, Any]) -> bool:
    return bool(settings.get("early_stopping_round"))


def shortcuts(settings: Mapping[str, Any]) -> dict[str, Any]:
    return {}


def fit(hashed: Dataset, settings: Mapping[str, Any], label_weights: np.ndarray | None) -> tuple[Fitted, Losses]:
    """Minimises the summed cross-entropy plus `lambda_l2` times half the squared weights. A round is one pass."""
    chosen, size, label_count = Fitted.DEFAULTS | dict(settings), len(hashed.training.labels), len(hashed.classes)
    by_label = np.ones(label_count) if label_weights is None else label_weights
    counts, labels = hashed.training
    frequency, (sums, squares), keys = np.zeros(counts.width, np.int32), np.zeros((2, counts.width), np.float32), []
    for chunk in counts.chunks():
        values = inputs(chunk)
        np.add.at(frequency, chunk.columns, np.int32(1))
        np.add.at(sums, chunk.columns, values.astype(np.float64).astype(np.float32))
        np.add.at(squares, chunk.columns, values**2)
        keys.append(chunk.row_sums(chunk.columns.astype(np.int64) ** 2 * chunk.values))
    order = np.lexsort((labels, np.concatenate(keys)))[np.random.RandomState(0).permutation(size)]
    used = np.flatnonzero(frequency)
    if len(used) * label_count > MOST_WEIGHTS:
        raise HashlangError(
            f"{label_count:,} labels and {len(used):,} buckets need too much memory. "
            f"Choose a width of at most {MOST_WEIGHTS // label_count:,}."
        )
    idf = _idf(frequency[used], size) if chosen["idf"] else np.ones(len(used), np.float32)
    damping = (1 + squares[used] * idf**2 / T["light"]) ** -T["power"]
    scales, places = np.zeros(counts.width, np.float32), np.zeros(counts.width, np.int32)
    scales[used], places[used] = idf * damping, np.arange(len(used))
    own, common = (squares * scales**2).sum() / size, ((sums * scales / size) ** 2).sum()
    top_rate = T["rate"] / (own + T["common"] * BATCH * common) / by_label[labels].mean()

    def blocks(part: Part, order: np.ndarray) -> list[Callable[[], Rows]]:
        totals = part.counts.entries()[order].cumsum()
        pieces = np.array_split(order, int(totals[-1] // _BLOCK) + 1) if len(order) else []

        def block(rows: np.ndarray) -> Callable[[], Rows]:
            def make() -> Rows:
                whole, own = part.counts.take(rows).whole(), part.labels[rows]
                values = inputs(whole) * scales[whole.columns]
                return Rows(values, places[whole.columns], whole.starts.astype(np.int32), own, by_label[own])

            return cache(make) if totals[-1] <= _MOST_CACHED else make

        return [block(rows) for rows in pieces if len(rows)]

    others = hashed.validation
    training, validation = blocks(hashed.training, order), blocks(others, np.arange(len(others.labels)))
    passes = chosen.get("num_iterations") or int(np.clip(T["work"] // size, T["least"], T["most"]))
    weights, bias = np.zeros((len(used), label_count), np.float32), np.zeros(label_count, np.float32)
    losses: Losses = {"training": [], "validation": []}
    penalties = (chosen["lambda_l2"] * damping**2).astype(np.float32)[:, None]
    done = 0
    for number in range(passes):
        middle = top_rate * (1 - (number + 0.5) / passes)
        if number:
            weights /= 1 + np.float32(middle) * penalties
        loss = 0.0
        for at in np.random.RandomState(number).permutation(len(training)):
            rows = training[at]()
            rates = top_rate * (1 - (done + np.arange(len(rows.labels))) / (passes * size))
            loss += descend(rows, weights, bias, rates, T["bias"] * own)
            done += len(rows.labels)
        losses["training"].append(loss / by_label[labels].sum())
        if validation:
            loss = sum(loss_of(block(), weights, bias) for block in validation)
            losses["validation"].append(loss / by_label[others.labels].sum())
        if not chosen["early_stopping_round"]:
            kept = weights, bias
        elif not (since_best := number - np.argmin(losses["validation"])):
            kept = weights.copy(), bias.copy()
        elif since_best >= chosen["early_stopping_round"]:
            break
    weights, bias = kept
    # The scales end up in the saved weights, so prediction needs to know nothing of them.
    weights *= scales[used, None]
    fitted = Fitted(Weights.rounded(used, weights, bias), counts.width)
    return fitted, {part: list(map(float, curve)) for part, curve in losses.items() if curve}


def _idf(frequency: np.ndarray, snippets: int) -> np.ndarray:
    """scikit-learn's formula, scaled so that the average occurrence keeps its value, and `lambda_l2` its strength."""
    idf = np.log((1 + snippets) / (1 + frequency)) + 1
    return (idf / np.average(idf, weights=frequency)).astype(np.float32)
