"""Folding feature counts into buckets, in training and in prediction alike."""

from collections.abc import Iterable

import numpy as np

from hashlang.classifier.dataset import Counts, Dataset, Vocabulary
from hashlang.murmur import check_width, murmur_hashes

NO_BUCKET = -1


def as_width(given: object) -> int | None:
    """The number of buckets, or None for `none`: no hashing."""
    if given is None or (isinstance(given, str) and given.casefold() == "none"):
        return None
    return check_width(given)


def own_buckets(features: Iterable[bytes], seed: int) -> np.ndarray:
    """Without hashing, each feature has a bucket to itself, and the seed only shuffles them."""
    return np.argsort(np.argsort(murmur_hashes(features, seed), stable=True)).astype(np.int32)


def buckets_of(vocabulary: Vocabulary, seen: np.ndarray, seed: int, width: int | None) -> np.ndarray:
    """Each feature's bucket. Without a width, only those that training has `seen` get one."""
    if width:
        return murmur_hashes(vocabulary, seed) % width
    buckets = np.full(len(seen), NO_BUCKET, np.int32)
    buckets[seen] = own_buckets((name for name, is_seen in zip(vocabulary, seen, strict=True) if is_seen), seed)
    return buckets


def fold(counts: Counts, buckets: np.ndarray, width: int) -> Counts:
    """Sum the columns that share a bucket. `buckets` has one entry per column."""

    def folded(chunk: Counts) -> Counts:
        places = buckets[chunk.columns]
        kept = places != NO_BUCKET
        cells, cell_of = np.unique((chunk.rows * width + places)[kept], return_inverse=True)
        lengths = np.bincount(cells // width, minlength=len(chunk.lengths))
        return Counts.of(np.bincount(cell_of, chunk.values[kept]), cells % width, lengths, width)

    return Counts.stack([folded(chunk) for chunk in counts.chunks()], width)


def hash_dataset(tokens: Dataset, vocabulary: Vocabulary, seed: int, width: int | None) -> Dataset:
    seen = tokens.training.counts.frequency() > 0
    buckets = buckets_of(vocabulary, seen, seed, width)
    return tokens._replace(counts=fold(tokens.counts, buckets, width or int(seen.sum())))
