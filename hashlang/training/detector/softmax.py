"""Softmax regression on hashed windows, by Adagrad with feature dropout, pruned to its most useful weights."""

from collections import deque
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor

import numba
import numpy as np
from tqdm import tqdm

from hashlang.corpus.snippets import Snippet
from hashlang.training.detector.recipe import Recipe
from hashlang.training.detector.sampling import draw_examples, draw_probabilities, hashed_batches

# Classes whose gradient is smaller are not updated, which skips nearly all of them.
_LEAST_GRADIENT = 0.01
_DAMPING = 1e-3  # where the sums of squared gradients start
_BATCHES_AHEAD = 16
_ROWS_AT_ONCE = 1 << 14


@numba.njit(fastmath=True, nogil=True)
def _sum_of_rows(weights: np.ndarray, rows: np.ndarray) -> np.ndarray:
    """Four rows at a time, so that their waits for memory overlap."""
    total = np.zeros(weights.shape[1], np.float32)
    odd = len(rows) % 4
    for row in rows[:odd]:
        total += weights[row]
    for at in range(odd, len(rows), 4):
        a, b, c, d = weights[rows[at]], weights[rows[at + 1]], weights[rows[at + 2]], weights[rows[at + 3]]
        for label in range(len(total)):
            total[label] += a[label] + b[label] + c[label] + d[label]
    return total


@numba.njit(fastmath=True, nogil=True)
def _learn(
    weights: np.ndarray,
    squares: np.ndarray,
    uses: np.ndarray,
    buckets: np.ndarray,
    bounds: np.ndarray,
    labels: np.ndarray,
    chances: np.ndarray,
    kept_share: float,
    most_features: int,
    margin: np.float32,
    rate: np.float32,
    only_kept: bool,
) -> None:
    for window in range(len(labels)):
        span = slice(bounds[window], bounds[window + 1])
        active = buckets[span][chances[span] < min(kept_share, most_features / (span.stop - span.start))]
        value = np.float32(1 / np.sqrt(max(len(active), 1)))
        for bucket in active:
            uses[bucket] += value * value
        logits = _sum_of_rows(weights, active)
        logits[labels[window]] -= margin / value
        gradient = np.exp((logits - logits.max()) * value)
        gradient /= gradient.sum()
        gradient[labels[window]] -= 1
        for label in np.flatnonzero(np.abs(gradient) > _LEAST_GRADIENT):
            step = gradient[label] * value
            for bucket in active:
                if not only_kept or weights[bucket, label] != 0:
                    squares[bucket, label] += step * step
                    weights[bucket, label] -= rate * step / np.sqrt(squares[bucket, label])


def descend(
    weights: np.ndarray,
    examples: Iterable[tuple[bytes, int]],
    count: int,
    rate: float,
    recipe: Recipe,
    only_kept: bool = False,
) -> np.ndarray:
    """Improve `weights` on `count` labelled examples, and return how much each bucket was used."""
    squares, uses = np.full_like(weights, _DAMPING), np.zeros(len(weights), np.float32)
    random = np.random.default_rng([recipe.seed, 1])
    under_way: deque[Future[None]] = deque()
    settings = (1 - recipe.dropout, recipe.most_features, np.float32(recipe.margin))
    done = 0
    # One thread hashes while another learns. The order stays the same, and so does the result.
    with (
        ThreadPoolExecutor(1) as learner,
        tqdm(total=count, desc="training", unit="window", unit_scale=True, leave=False, disable=None) as bar,
    ):
        for buckets, bounds, labels in hashed_batches(examples, recipe.bits):
            batch = (buckets, bounds, labels, random.random(len(buckets), np.float32))
            rate_now = np.float32(rate * (1 - done / count))
            under_way.append(learner.submit(_learn, weights, squares, uses, *batch, *settings, rate_now, only_kept))
            if len(under_way) > _BATCHES_AHEAD:
                under_way.popleft().result()
            done += len(labels)
            bar.update(len(labels))
        for batch_done in under_way:
            batch_done.result()
    return uses


def prune(weights: np.ndarray, uses: np.ndarray, kept: int, recipe: Recipe) -> None:
    """Keep about `kept` weights: those that are large, and lie in buckets that many texts fill."""
    worth = uses[:, None] ** np.float32(recipe.frequency_power)
    parts = [slice(first, first + _ROWS_AT_ONCE) for first in range(0, len(weights), _ROWS_AT_ONCE)]
    for part in parts:
        weights[part][np.abs(weights[part]) < recipe.step / 2] = 0
    scores = np.concatenate([(np.abs(weights[part]) * worth[part])[weights[part] != 0] for part in parts])
    if len(scores) > kept:
        least = np.partition(scores, -kept)[-kept]
        for part in parts:
            weights[part][np.abs(weights[part]) * worth[part] < least] = 0


def quantise(weights: np.ndarray, step: float) -> np.ndarray:
    """Uses up `weights`, as a copy could take gigabytes."""
    weights /= step
    return weights.round(out=weights).clip(-127, 127, out=weights).astype(np.int8)


def fit_weights(
    snippets: Sequence[Snippet], languages: Sequence[str], recipe: Recipe, vary: Callable[[bytes], bytes] = bytes
) -> np.ndarray:
    """Buckets by languages, as int8. Each example passes through `vary` once it is drawn."""
    label_of = {language: label for label, language in enumerate(languages)}
    labels = [label_of[snippet.label] for snippet in snippets]
    probabilities = draw_probabilities(snippets, recipe)

    def examples(count: int, run: int) -> Iterable[tuple[bytes, int]]:
        drawn = draw_examples(snippets, probabilities, count, recipe, recipe.seed * (recipe.runs + 1) + run)
        return ((vary(bag), labels[number]) for bag, number in drawn)

    weights = np.zeros((1 << recipe.bits, len(languages)), np.float32)
    uses = descend(weights, examples(recipe.windows, 0), recipe.windows, recipe.learning_rate, recipe)
    for run in range(1, recipe.runs):
        another = np.zeros_like(weights)
        descend(another, examples(recipe.windows, run), recipe.windows, recipe.learning_rate, recipe)
        weights += another
    weights /= recipe.runs
    prune(weights, uses, recipe.weights_kept, recipe)
    if count := recipe.refit_windows:
        descend(weights, examples(count, recipe.runs), count, recipe.refit_rate, recipe, only_kept=True)
    return quantise(weights, recipe.step)
