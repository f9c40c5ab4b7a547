"""The rows in blocks, which a small table keeps in memory and a large one multiplies out anew on every pass."""

from collections.abc import Callable, Iterator
from functools import cache
from typing import Generic, TypeVar

import numpy as np

from hashlang.classifier.counts import Bags, Counts
from hashlang.classifier.dataset import Part

_BLOCK = 2**19  # entries
_MOST_KEPT = 2**25  # entries, of 13 bytes each
_ROWS_AT_ONCE = 1024

Block = TypeVar("Block")
Other = TypeVar("Other")


class Blocks(Generic[Block]):
    def __init__(self, make: Callable[[int], Block], count: int, is_kept: bool) -> None:
        self.at, self.count, self._is_kept = cache(make) if is_kept else make, count, is_kept

    def __iter__(self) -> Iterator[Block]:
        return map(self.at, range(self.count))

    def map(self, change: Callable[[Block], Other]) -> "Blocks[Other]":
        return Blocks(lambda number: change(self.at(number)), self.count, self._is_kept)


def blocks_of(part: Part, rows: np.ndarray) -> Blocks[tuple[Counts, np.ndarray]]:
    """The counts and labels of those rows."""
    entries = int(part.counts.entries()[rows].sum())
    pieces = np.array_split(rows, min(entries // _BLOCK + 1, len(rows))) if len(rows) else []

    def make(number: int) -> tuple[Counts, np.ndarray]:
        return part.counts.take(pieces[number]).whole(), part.labels[pieces[number]]

    return Blocks(make, len(pieces), entries <= _MOST_KEPT)


def shuffled(part: Part, repeats: np.ndarray) -> np.ndarray:
    """The rows in a random order that does not depend on the given one, each as often as its label `repeats`.

    It hardly depends on the buckets either, so models of two widths differ by their collisions and not by chance.
    """
    slices = (part.counts.between(at, at + _ROWS_AT_ONCE) for at in range(0, part.counts.size, _ROWS_AT_ONCE))
    order = np.lexsort((*np.concatenate([_fingerprints(each) for each in slices], axis=1), part.labels))
    rows = order.repeat(repeats[part.labels[order]])
    return rows[np.random.RandomState(0).permutation(len(rows))]  # unlike a Generator, the same in every numpy


def _fingerprints(counts: Bags) -> np.ndarray:
    """Sorting keys for each row, the last first. Only the first looks at the buckets."""
    ngrams, runs, subwords = counts
    values = ngrams.values.astype(np.int64)
    run_sizes = subwords.starts[runs.columns + 1] - subwords.starts[runs.columns]
    buckets = ngrams.row_sums((ngrams.columns.astype(np.int64) + 1) ** 2 * values)
    return np.array([buckets, runs.row_sums(run_sizes**3 * runs.values), ngrams.row_sums(values**2), counts.entries()])
