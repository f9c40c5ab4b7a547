"""What each term of one input adds to a model's score."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import zip_longest
from typing import Any

import numpy as np
from scipy.sparse import csr_matrix, diags, issparse

from hashlang.errors import unknown_name
from hashlang.recovery.display import list_mates
from hashlang.recovery.explanation import Part, WordExplanation
from hashlang.recovery.model_reading import Curved, ModelReading, Trees
from hashlang.recovery.sharing import lenders, mates_within
from hashlang.recovery.terms import DROPPED

_ORDERS = 16
_CELLS_AT_ONCE = 2**23


def explain(readings: Sequence[ModelReading], trainings: Sequence[ModelReading], label: Any) -> WordExplanation:
    """`readings` are of the one input, and `trainings`, if there are any, of the training set."""
    first = readings[0]
    labels = (trainings or readings)[0].labels  # only its lines tell how a saved VW model's classes were numbered
    outputs = np.sum([reading.model.scores(reading.matrix)[0] for reading in readings], axis=0)
    position = _predicted(first, outputs) if label is None else _position(label, labels)
    seen = {name for training in trainings for name in training.whole_words.names}

    scores: dict[str, float] = defaultdict(float)
    mates: dict[str, Counter[str]] = defaultdict(Counter)
    places: dict[str, tuple[int, int]] = {}
    for reading, training in zip_longest(readings, trainings):
        terms, words = reading.terms, reading.whole_words
        occurrences = words.spell(np.arange(len(words.names)))
        shares = occurrences @ diags(1 / np.asarray(occurrences.sum(axis=0)).ravel().clip(1e-9))
        parts = _parts(reading, shares, position)
        is_unseen = [name not in seen for name in words.names]
        shared = lenders(reading, training, position, parts, is_unseen) if training else mates_within(reading)
        # A branch may have thousands of columns, such as one-hot ones, that this input does not use.
        is_used = (words.frequency > 0) | (shares @ (terms.parts.toarray()[0] != 0) > 0)
        totals = np.asarray(parts.sum(axis=1)).ravel().tolist()
        for word in np.flatnonzero(is_used).tolist():
            name, own = words.names[word], words.own[word]
            scores[name] += totals[word]
            mates[name].update(shared[word])
            places.setdefault(
                name, (DROPPED, 1) if own == DROPPED else (int(terms.buckets[own]), int(terms.signs[own]))
            )

    def as_part(name: str) -> Part:
        part = Part(name, scores[name], list_mates((mate for mate, _ in mates[name].most_common()), len(mates[name])))
        part.unseen = name not in seen if trainings else None
        return part

    value = float(outputs[position])
    return WordExplanation(
        label=None if first.task == "regression" and len(labels) == 1 else labels[position],
        probability=float(first.own_probabilities(np.arange(1))[0, position]) if first.own_probabilities else None,
        value=value,
        unit=first.unit,
        baseline=value - sum(scores.values()),
        parts=[as_part(name) for name in sorted(scores, key=lambda name: -scores[name])],
        places=places,
    )


def _predicted(reading: ModelReading, outputs: np.ndarray) -> int:
    # Calibration, a threshold or a clipped score may prefer another label than the highest.
    own = reading.own_labels(np.arange(1))[0] if reading.own_labels else None
    if own in reading.labels:
        return reading.labels.index(own)
    return 0 if reading.task == "regression" else int(outputs.argmax())


def _position(label: Any, labels: list[Any]) -> int:
    """A number may come as text, as from the command line."""
    for known in (labels, list(map(str, labels))):
        if not np.ndim(label) and label in known:
            return known.index(label)
    raise unknown_name("label", label, map(str, labels))


def _parts(reading: ModelReading, shares: csr_matrix, label: int) -> csr_matrix:
    """Words by terms: what each adds to the label's score, from each word's share of each term."""
    model, columns, amounts = reading.model, reading.terms.columns, reading.terms.parts.toarray()[0]
    if isinstance(model, Curved):
        held = shares @ diags(amounts)
        sizes = np.asarray(held.sum(axis=1)).ravel()
        return diags(_losses(model, held @ model.weights[:, columns].T, sizes, label) / sizes.clip(1e-30)) @ held
    if isinstance(model, Trees):
        return shares @ diags(_tree_parts(reading, model, amounts, label))
    return shares @ diags(model.weights[label, columns] * amounts)


def _losses(model: Curved, linear: np.ndarray, sizes: np.ndarray, label: int) -> np.ndarray:
    """What the score loses when each word is taken out. All get the same on top, so that they explain the score."""
    total = linear.sum(axis=0, keepdims=True)
    whole, empty = model.curve(np.vstack([total, 0 * total]))[:, label]
    losses = whole - model.curve((total - linear) / (1 - sizes[:, None]).clip(1e-6))[:, label]
    return losses + (whole - empty - losses.sum()) / max(len(losses), 1)


def _tree_parts(reading: ModelReading, trees: Trees, amounts: np.ndarray, label: int) -> np.ndarray:
    present, places = np.unique(reading.terms.columns, return_inverse=True)
    totals = np.bincount(places, amounts)[places]
    # Words that cancel out in their bucket have no part. A missing value has, as trees branch on it.
    fractions = np.divide(amounts, totals, out=np.isnan(totals).astype(float), where=np.abs(totals) > 0)
    return fractions * _shapley_values(trees, reading.matrix, present, label)[places]


def _shapley_values(trees: Trees, matrix: Any, present: np.ndarray, label: int) -> np.ndarray:
    """The mean gain from each of the `present` columns of one row, as they are added in random orders."""
    used = np.flatnonzero(trees.importance[present])  # columns that no tree splits on change nothing
    row = csr_matrix(matrix).toarray()[0]
    filled = np.union1d(np.flatnonzero(row), present[used])
    random = np.random.default_rng(0)
    forwards = np.array([random.permutation(len(used)) for _ in range(_ORDERS // 2)])
    orders = np.vstack([forwards, forwards[:, ::-1]])
    turns = np.zeros((_ORDERS, len(filled)), int)  # after how many steps of an order a column is there
    turns[:, filled.searchsorted(present[used])] = orders.argsort(axis=1) + 1

    order_of, step_of = np.divmod(np.arange(_ORDERS * (len(used) + 1)), len(used) + 1)
    at_once = max(_CELLS_AT_ONCE // (len(filled) + 1 if issparse(matrix) else len(row)), 1)
    outputs = []
    for start in range(0, len(order_of), at_once):
        batch = slice(start, start + at_once)
        narrow = csr_matrix(np.where(turns[order_of[batch]] <= step_of[batch, None], row[filled], 0))
        rows = csr_matrix((narrow.data, filled[narrow.indices], narrow.indptr), (narrow.shape[0], len(row)))
        outputs.append(trees.scores(rows if issparse(matrix) else rows.toarray())[:, label])
    gains = np.diff(np.concatenate(outputs).reshape(_ORDERS, -1))
    return np.bincount(used[orders].ravel(), gains.ravel(), len(present)) / _ORDERS
