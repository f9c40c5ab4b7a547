"""Multinomial logistic regression on hashed counts."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

import numpy as np

from hashlang.classifier.counts import Counts
from hashlang.classifier.dataset import Dataset
from hashlang.classifier.learners import Losses
from hashlang.classifier.learners.linear.blocks import Blocks, blocks_of, shuffled
from hashlang.classifier.learners.linear.descent import BATCH, Rows, descend, loss_of
from hashlang.classifier.learners.linear.model import Fitted, inputs
from hashlang.classifier.learners.linear.weights import MOST_WEIGHTS, Weights
from hashlang.errors import HashlangError

_FIRST_STEP = 2.0  # about how far a row's first step moves its own logits, per unit of error
_BIAS_SHARE = 0.01  # of a row's step
_FEWEST_PASSES, _MOST_PASSES = 2, 30


class _Scaling(NamedTuple):
    """The solver works on the buckets that training uses, scaled by idf so that frequent ones take smaller steps."""

    used: np.ndarray
    scales: np.ndarray  # per bucket. They end up in the saved weights, so prediction needs to know nothing of them
    own: float  # a scaled row's mean product with itself
    shared: float  # and with another row


def stops_early(settings: Mapping[str, Any]) -> bool:
    return bool(settings.get("early_stopping_round"))


def shortcuts(settings: Mapping[str, Any]) -> dict[str, Any]:
    return {}


def fit(hashed: Dataset, settings: Mapping[str, Any], label_weights: np.ndarray | None) -> tuple[Fitted, Losses]:
    """Minimises the summed cross-entropy plus `lambda_l2 / 2` times the squared weights. A round is one pass."""
    chosen, training, validation = Fitted.DEFAULTS | dict(settings), hashed.training, hashed.validation
    sizes = np.bincount(training.labels, minlength=len(hashed.classes))
    weight_of = np.ones(len(sizes)) if label_weights is None else label_weights
    mean_weight = weight_of @ sizes / sizes.sum()
    # One step of a heavy row would overshoot, so it comes several times with a part of its weight.
    repeats = np.ceil(weight_of / mean_weight).astype(int)
    blocks = blocks_of(training, order := shuffled(training, repeats))
    once_each = training.counts.chunks() if repeats.max() > 1 else (counts for counts, _ in blocks)
    scaling = _scaling(once_each, hashed.counts.width, len(training.labels))
    if len(scaling.used) * len(sizes) > MOST_WEIGHTS:
        raise HashlangError(
            f"{len(sizes):,} labels and {len(scaling.used):,} buckets need too much memory. "
            f"Choose a width of at most {MOST_WEIGHTS // len(sizes):,}."
        )
    rounds = _rounds(
        _as_rows(blocks, scaling, weight_of / repeats),
        scaling,
        labels=len(sizes),
        rate=_FIRST_STEP / (scaling.own + scaling.shared * min(BATCH, len(order)) / 4) / mean_weight,
        # Without `idf`, the scales must leave the optimum where it is, so the penalty is on the unscaled weights.
        penalties=chosen["lambda_l2"] * scaling.scales[scaling.used, None] ** (0 if chosen["idf"] else 2),
        passes=chosen.get("num_iterations") or _passes(sizes),
    )
    others = _as_rows(blocks_of(validation, np.arange(len(validation.labels))), scaling, weight_of)
    losses: Losses = {"training": [], "validation": []} if others.count else {"training": []}
    for weights, bias, loss in rounds:
        losses["training"].append(loss / float(weight_of @ sizes))
        if others.count:
            loss = sum(loss_of(rows, weights, bias) for rows in others)
            losses["validation"].append(loss / float(weight_of[validation.labels].sum()))
        if not chosen["early_stopping_round"]:
            kept = weights, bias
        elif not (since_best := len(losses["validation"]) - 1 - np.argmin(losses["validation"])):
            kept = weights.copy(), bias.copy()
        elif since_best >= chosen["early_stopping_round"]:
            break
    weights, bias = kept
    weights *= scaling.scales[scaling.used, None]
    return Fitted(Weights.rounded(scaling.used, weights, bias), hashed.counts.width), losses


def _passes(sizes: np.ndarray) -> int:
    """Labels with few rows need many passes. With many rows, further ones mostly learn the noise."""
    return int(np.clip(np.ceil(120 / np.sqrt(sizes[sizes > 0].mean())), _FEWEST_PASSES, _MOST_PASSES))


def _scaling(blocks: Iterable[Counts], width: int, rows: int) -> _Scaling:
    frequency, (sums, squares) = np.zeros(width, np.int32), np.zeros((2, width))
    for counts in blocks:
        values = inputs(counts).astype(np.float64)
        np.add.at(frequency, counts.columns, np.int32(1))
        np.add.at(sums, counts.columns, values)
        np.add.at(squares, counts.columns, values**2)
    used = np.flatnonzero(frequency)
    frequency, sums, squares = frequency[used], sums[used], squares[used]
    # scikit-learn's formula, scaled so that the average occurrence keeps its value, and `lambda_l2` its strength.
    idf = np.log((1 + rows) / (1 + frequency)) + 1
    idf /= np.average(idf, weights=frequency)
    scales = np.zeros(width, np.float32)
    scales[used] = idf
    return _Scaling(used, scales, float((squares * idf**2).sum() / rows), float(((sums * idf / rows) ** 2).sum()))


def _as_rows(blocks: Blocks[tuple[Counts, np.ndarray]], scaling: _Scaling, weight_of: np.ndarray) -> Blocks[Rows]:
    places = np.zeros(len(scaling.scales), np.int32)  # an unused bucket may have any, as its scale is zero
    places[scaling.used] = np.arange(len(scaling.used))

    def as_rows(block: tuple[Counts, np.ndarray]) -> Rows:
        counts, labels = block
        values = inputs(counts) * scaling.scales.take(counts.columns)
        return Rows(values, places.take(counts.columns), counts.starts.astype(np.int32), labels, weight_of[labels])

    return blocks.map(as_rows)


def _rounds(
    blocks: Blocks[Rows], scaling: _Scaling, labels: int, rate: float, penalties: np.ndarray, passes: int
) -> Iterator[tuple[np.ndarray, np.ndarray, float]]:
    """After each pass, the weights, the bias and the pass's summed loss. The rate falls evenly to zero."""
    weights, bias = np.zeros((len(scaling.used), labels), np.float32), np.zeros(labels, np.float32)
    # The penalty is applied once a pass, which is right only while it takes a moderate share of a weight.
    rate /= max(1, rate * float(penalties.mean()) / 2)
    for number in range(passes):
        loss, rates = 0.0, rate * (1 - (number + np.linspace(0, 1, blocks.count + 1)) / passes)
        for step, at in enumerate(np.random.RandomState(number).permutation(blocks.count).tolist()):
            rows = blocks.at(at)
            falling = np.linspace(rates[step], rates[step + 1], len(rows.labels), endpoint=False)
            loss += descend(rows, weights, bias, falling, _BIAS_SHARE * scaling.own)
        weights /= 1 + float(rates.mean()) * penalties
        yield weights, bias, loss
