"""Giving features their buckets, in training and in prediction alike."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import compress

import numpy as np

from hashlang.classifier.counts import NO_BUCKET
from hashlang.classifier.dataset import Dataset, Vocabulary
from hashlang.errors import unknown_name
from hashlang.murmur import check_seeds, check_width, murmur_hashes

WAYS = ("hash", "frequency")


def as_width(given: object) -> int | None:
    """The number of buckets, or None for `none`: no hashing."""
    if given is None or (isinstance(given, str) and given.casefold() == "none"):
        return None
    return check_width(given)


@dataclass(frozen=True)
class Hashing:
    """How features get their buckets: `hash` in params.yaml."""

    width: int | None  # None gives every feature of the training texts a bucket of its own
    seeds: Sequence[int]  # one model each
    by: str = "hash"  # `frequency` gives the most frequent features a bucket each, and drops the others

    def __post_init__(self) -> None:
        object.__setattr__(self, "width", as_width(self.width))
        check_seeds(self.seeds)
        if self.by not in WAYS:
            raise unknown_name("way to choose buckets", self.by, WAYS)

    def kept(self, tokens: Dataset, vocabulary: Vocabulary) -> np.ndarray | None:
        """Marks the features that get a bucket of their own, or is None if all are hashed."""
        if self.width and self.by == "hash":
            return None
        frequency = tokens.training.counts.frequency()
        if not self.width or np.count_nonzero(frequency) <= self.width:
            return frequency > 0
        least = np.partition(frequency, -self.width)[-self.width]
        kept, is_tied = frequency > least, frequency == least
        # By their hash, so that a tie does not depend on the order of the texts.
        order = np.argsort(murmur_hashes(compress(vocabulary, is_tied.tobytes()), 0), stable=True)
        kept[np.flatnonzero(is_tied)[order[: self.width - kept.sum()]]] = True
        return kept


def own_buckets(features: Iterable[bytes], seed: int) -> np.ndarray:
    """Without hashing, each feature has a bucket to itself, and the seed only shuffles them."""
    return np.argsort(np.argsort(murmur_hashes(features, seed), stable=True)).astype(np.int32)


def buckets_of(tokens: Dataset, vocabulary: Vocabulary, seed: int, hashing: Hashing) -> tuple[np.ndarray, int]:
    """Each feature's bucket or `NO_BUCKET`, and the number of buckets."""
    if (kept := hashing.kept(tokens, vocabulary)) is None:
        assert hashing.width
        return murmur_hashes(vocabulary, seed) % hashing.width, hashing.width
    buckets = np.full(len(kept), NO_BUCKET, np.int32)
    buckets[kept] = own_buckets(compress(vocabulary, kept.tobytes()), seed)
    return buckets, int(kept.sum())


def hash_dataset(tokens: Dataset, vocabulary: Vocabulary, seed: int, hashing: Hashing) -> Dataset:
    """Fold the counts of features into counts of buckets."""
    return tokens._replace(counts=tokens.counts.fold(*buckets_of(tokens, vocabulary, seed, hashing)))
