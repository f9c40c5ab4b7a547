"""The lines' columns of weights: a conditional random field over a text's lines, fitted by Adagrad."""

from collections.abc import Iterable
from typing import NamedTuple

import numba
import numpy as np

from hashlang.detector.segmenting.kinds import plain_costs
from hashlang.detector.segmenting.lines import line_bag, lines_of
from hashlang.detector.segmenting.settings import AFTER, BEFORE, CODE, FIRST, LAST, LINE_COLUMNS, Segmenting
from hashlang.text import SPACES
from hashlang.training.detector.recipe import Recipe
from hashlang.training.detector.sampling import hashed_batches
from hashlang.training.detector.softmax import prune, quantise
from pipelines.detector.fitting.lessons import Lesson
from pipelines.detector.fitting.line_settings import SegmentingRecipe

_COLUMNS = len(LINE_COLUMNS)
_LEAST_GRADIENT = 0.002
_FREQUENCY_POWER = 0.3  # how far a bucket's use counts, beside a weight's size, for keeping it
_DAMPING = 1e-2  # where the sums of squared gradients start


class Hashed(NamedTuple):
    """All lessons' lines in a row. A line that recurs is hashed once."""

    starts: np.ndarray  # of each lesson
    labels: np.ndarray
    costs: np.ndarray
    bags: np.ndarray  # per line, the number of its bag
    bounds: np.ndarray  # of each bag in `buckets`
    buckets: np.ndarray


def hash_lessons(lessons: Iterable[Lesson], bits: int, settings: Segmenting) -> Hashed:
    number_of: dict[bytes, int] = {}
    starts, labels, costs, bags = [0], [], [], []
    for lesson in lessons:
        if lines := lines_of("\n".join(line for line, _ in lesson)):
            labels += [label for line, label in lesson if line.strip(SPACES)]
            costs.append(plain_costs(lines, settings))
            bags += [
                number_of.setdefault(line_bag(*line[2:4], settings.line_characters), len(number_of)) for line in lines
            ]
            starts.append(len(bags))
    batches = list(hashed_batches(number_of.items(), bits))
    bounds = np.concatenate([[0], *(np.diff(own) for _, own, _ in batches)]).cumsum()
    buckets = np.concatenate([own for own, _, _ in batches])
    return Hashed(np.array(starts), np.array(labels), np.concatenate(costs), np.array(bags), bounds, buckets)


@numba.njit
def _expected(scores: np.ndarray, costs: np.ndarray) -> np.ndarray:
    """Per line, the probability that it is code, that code begins there, and that prose does."""
    count = len(scores)
    odds, stay = np.exp(np.clip(scores, -40, 40)), np.exp(-costs)
    forward, expected = np.empty(count), np.zeros((count, 3))  # the odds of code, given the lines so far
    forward[0] = odds[0]
    for at in range(1, count):
        forward[at] = odds[at] * (forward[at - 1] + stay[at, 0]) / (1 + forward[at - 1] * stay[at, 1])
    backward = 1.0
    for at in range(count - 1, 0, -1):
        ahead, behind = odds[at] * backward, forward[at - 1]
        into_code, into_prose = stay[at, 0] * ahead, behind * stay[at, 1]
        total = 1 + into_code + into_prose + behind * ahead
        expected[at] = (into_code + behind * ahead) / total, into_code / total, into_prose / total
        backward = (ahead + stay[at, 1]) / (1 + into_code)
    expected[0, 0] = forward[0] * backward / (1 + forward[0] * backward)
    return expected


@numba.njit(fastmath=True)
def _learn(
    weights: np.ndarray,
    squares: np.ndarray,
    data: Hashed,
    random: np.random.Generator,
    rates: np.ndarray,
    dropout: float,
    only_kept: bool,
) -> None:
    """One pass, with a rate for each lesson. The labels are evidence too, so a wrong one does little harm."""
    order = np.argsort(random.random(len(rates)))
    for done, lesson in enumerate(order):
        first, end = data.starts[lesson], data.starts[lesson + 1]
        columns, actives = np.zeros((end - first, _COLUMNS)), []
        salt, dropped = random.integers(0, 2**31) * 2 + 1, dropout * 2**32
        for at, bag in enumerate(data.bags[first:end]):
            buckets = data.buckets[data.bounds[bag] : data.bounds[bag + 1]]
            active, count, totals = np.empty_like(buckets), 0, columns[at]
            for bucket in buckets:
                active[count] = bucket
                count += int((np.int64(bucket) * salt) & 0xFFFFFFFF >= dropped)  # cheaper than a random number each
            for bucket in active[:count]:
                for column in range(_COLUMNS):
                    totals[column] += weights[bucket, column]
            totals /= (1 - dropout) * np.sqrt(len(buckets))
            actives.append(active[:count])
        costs = data.costs[first:end].copy()
        costs[1:, 0] -= columns[:-1, BEFORE] + columns[1:, FIRST]
        costs[1:, 1] -= columns[:-1, LAST] + columns[1:, AFTER]
        costs = np.maximum(costs, 0)
        scores = columns[:, CODE].copy()
        excess = _expected(scores, costs) - _expected(scores + data.labels[first:end], costs)
        # A cost cannot fall below zero.
        excess[:, 1:] = np.where(costs > 0, excess[:, 1:], np.maximum(excess[:, 1:], 0))
        gradient = np.zeros_like(columns)
        gradient[:, CODE], gradient[:, FIRST], gradient[:, AFTER] = excess[:, 0], excess[:, 1], excess[:, 2]
        gradient[:-1, BEFORE], gradient[:-1, LAST] = excess[1:, 1], excess[1:, 2]
        for at, active in enumerate(actives):
            value = 1 / np.sqrt(max(len(active), 1))
            for column in range(_COLUMNS):
                if abs(gradient[at, column]) > _LEAST_GRADIENT:
                    step = gradient[at, column] * value
                    for bucket in active:
                        if not only_kept or weights[bucket, column] != 0:
                            squares[bucket, column] += step * step
                            weights[bucket, column] -= rates[done] * step / np.sqrt(squares[bucket, column])


def fit_line_weights(data: Hashed, recipe: Recipe, wanted: SegmentingRecipe) -> np.ndarray:
    """Buckets by LINE_COLUMNS, as int8. After pruning, one more pass makes up for the weights that went."""
    weights, uses = np.zeros((1 << recipe.bits, _COLUMNS), np.float32), np.zeros(1 << recipe.bits, np.float32)
    np.add.at(uses, data.buckets, np.float32(1))
    squares, random = np.full_like(weights, _DAMPING), np.random.default_rng(recipe.seed)
    pruning = recipe.model_copy(update={"step": wanted.step, "frequency_power": _FREQUENCY_POWER})
    rates = np.linspace(wanted.learning_rate, 0, (wanted.epochs + 1) * (len(data.starts) - 1))
    for epoch, own in enumerate(np.split(rates, wanted.epochs + 1)):
        if is_last := epoch == wanted.epochs:
            prune(weights, uses, wanted.weights_kept, pruning)
        _learn(weights, squares, data, random, own, wanted.dropout, is_last)
    return quantise(weights, wanted.step)
