"""The features of a batch of texts as numbers. Only the distinct n-grams ever become strings."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from itertools import count
from typing import NamedTuple

import numpy as np

from hashlang.classifier.counts import Counts
from hashlang.classifier.tokenizing.featurizer import SUBWORD, Featurizer, marked

_MIXER = np.uint64(0x9E3779B97F4A7C15)


class Occurrences(NamedTuple):
    counts: Counts  # with an entry for each occurrence
    names: list[str]  # of the columns, in order of first occurrence


def occurrences(texts: Sequence[str], found_in: Callable[[str], list[str]]) -> Occurrences:
    column_of: dict[str, int] = defaultdict(count().__next__)
    number = column_of.__getitem__
    columns: list[int] = []
    starts = [0]
    for text in texts:
        columns += map(number, found_in(text))
        starts.append(len(columns))
    counts = Counts(np.ones(len(columns), np.uint8), np.array(columns, np.int32), np.array(starts), len(column_of))
    return Occurrences(counts, list(column_of))


def ngrams_in(texts: Sequence[str], featurizer: Featurizer) -> Occurrences:
    if featurizer.sizes == [1]:
        return occurrences(texts, featurizer.ngrams)
    tokens, names = occurrences(texts, featurizer.tokens)
    counts, firsts, ends = _windows(tokens.columns, tokens.starts, featurizer.sizes)
    flat = np.array(names, object)[tokens.columns].tolist()
    return Occurrences(counts, featurizer.joined(map(flat.__getitem__, map(slice, firsts, ends))))


def subwords_in(runs: Sequence[str], featurizer: Featurizer) -> Occurrences:
    if not runs:
        return occurrences(runs, featurizer.subwords_of)
    pieces = list(map(marked, runs))
    flat, starts = "".join(pieces), np.cumsum([0, *map(len, pieces)])
    characters = np.frombuffer(flat.encode("utf-32-le", "surrogatepass"), "<u4")
    counts, firsts, ends = _windows(characters, starts, featurizer.subword_sizes)
    return Occurrences(counts, [SUBWORD + flat[first:end] for first, end in zip(firsts, ends, strict=True)])


def _windows(symbols: np.ndarray, starts: np.ndarray, sizes: list[int]) -> tuple[Counts, list[int], list[int]]:
    """Number each row's windows of each size by their content. Also gives where each number first starts and ends."""
    lengths = (np.diff(starts)[:, None] - sizes + 1).clip(0)  # rows by sizes
    keys, rolling = np.zeros((len(sizes), len(symbols)), np.uint64), np.full(len(symbols), _MIXER)
    for size in range(1, min(sizes[-1], len(symbols)) + 1):
        rolling = (rolling[: len(symbols) - size + 1] + symbols[size - 1 :].astype(np.uint64)) * _MIXER
        rolling ^= rolling >> np.uint64(32)
        if size in sizes:
            keys[sizes.index(size), : len(rolling)] = rolling
    # The place of each window in `keys`, row by row and within a row size by size.
    origins, flat = (starts[:-1, None] + np.arange(len(sizes)) * len(symbols)).ravel(), lengths.ravel()
    places = (origins - (flat.cumsum() - flat)).repeat(flat) + np.arange(flat.sum())
    columns, firsts = _numbered(keys.ravel()[places])
    size_at, begins = np.divmod(places[firsts], max(len(symbols), 1))
    counts = Counts.of(np.ones(len(columns), np.uint8), columns, lengths.sum(axis=1), len(firsts))
    return counts, begins.tolist(), (begins + np.array(sizes)[size_at]).tolist()


def _numbered(keys: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each key's number in order of first occurrence, and where each number first occurs."""
    order = np.argsort(keys)
    rising, is_new = keys[order], np.ones(len(keys), bool)
    is_new[1:] = rising[1:] != rising[:-1]
    groups = np.flatnonzero(is_new)
    firsts = np.minimum.reduceat(order, groups)
    is_first = np.zeros(len(keys), bool)
    is_first[firsts] = True
    numbers = np.empty(len(keys), np.int32)
    numbers[order] = (is_first.cumsum(dtype=np.int32)[firsts] - 1).repeat(np.diff(groups, append=len(keys)))
    return numbers, np.flatnonzero(is_first)
