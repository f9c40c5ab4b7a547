"""`recover_importance`, and the checks on what it is given."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence

import numpy as np
from numpy.typing import ArrayLike

from hashlang.errors import HashlangError, unknown_name
from hashlang.murmur import encoded, murmur_buckets, murmur_hashes
from hashlang.recovery.buckets.methods import METHODS, NEED_FREQUENCY, Evidence

BucketOf = Callable[[str, int, int], int] | str

_NAMED_HASHES = {
    "hashlang": murmur_buckets,
    "scikit-learn": lambda features, seed, width: np.abs(murmur_hashes(encoded(features), seed), dtype=int) % width,
}
_ALLOWED_UNREACHED = (0.01, 0.125)  # bounds on the share of a seed's importance that unlisted features may hold


def recover_importance(
    features: Sequence[str],
    bucket_importance: Mapping[int, ArrayLike],
    *,
    method: str | None = None,
    document_frequency: ArrayLike | None = None,
    bucket_of: BucketOf | None = None,
) -> np.ndarray:
    """One score per feature, from the importance of the buckets under each seed.

    `bucket_importance` maps a seed to one value per bucket. `document_frequency` says how many documents
    hold each feature. `bucket_of` is "hashlang" (Lui's murmur3, the default), "scikit-learn", or a function of
    feature, seed and width. Without `method`, the best that the arguments allow is used.

    >>> buckets = {"if": 0, "then": 1}
    >>> importance = {1: [4, 0], 2: [9, 5]}
    >>> recover_importance(
    ...     ["if", "then"], importance, method="geometric_mean", bucket_of=lambda word, seed, width: buckets[word]
    ... )
    array([6., 0.])
    """
    name = choose_method(method, has_frequency=document_frequency is not None)
    return METHODS[name](gather_evidence(features, bucket_importance, document_frequency, bucket_of))


def choose_method(method: str | None, has_frequency: bool) -> str:
    if method is None:
        return "frequency_fit" if has_frequency else "nonnegative"
    if not isinstance(method, str) or method not in METHODS:
        raise unknown_name("recovery method", method, METHODS)
    if method in NEED_FREQUENCY and not has_frequency:
        raise HashlangError(f"The method {method} needs document_frequency. Pass it, or choose nonnegative.")
    return method


def list_features(features: Iterable[str]) -> list[str]:
    if isinstance(features, str | bytes) or not isinstance(features, Iterable) or getattr(features, "ndim", 1) != 1:
        raise HashlangError(f"features is a {type(features).__name__}. Give a flat list of strings.")
    return list(features)


def gather_evidence(
    features: Sequence[str],
    bucket_importance: Mapping[int, ArrayLike],
    document_frequency: ArrayLike | None,
    bucket_of: BucketOf | None,
) -> Evidence:
    features = list_features(features)
    if not isinstance(bucket_importance, Mapping):
        raise HashlangError(
            f"bucket_importance is a {type(bucket_importance).__name__}. "
            "Give a dict from each seed to its buckets' values, such as {1: importances}."
        )
    if not bucket_importance:
        raise HashlangError("bucket_importance has no seeds. Give the importances of at least one.")
    rows = [_amounts(values, f"The importance of seed {seed}") for seed, values in bucket_importance.items()]
    width = len(rows[0])
    if any(len(row) != width for row in rows):
        lengths = dict(zip(bucket_importance, map(len, rows), strict=True))
        raise HashlangError(f"The importances have unequal lengths by seed: {lengths}. Use one width for all.")
    if not width:
        raise HashlangError("The importances are empty. Give one value per bucket.")
    seeds = list(map(_whole, bucket_importance))
    bucket_of = _choose_hash(bucket_of, seeds)
    _check_features(features, bucket_of)
    if len(set(features)) < len(features):
        repeated = Counter(features).most_common(1)[0][0]
        raise HashlangError(f"The feature {repeated!r} is repeated. List each feature once.")

    given = np.ones(len(features)) if document_frequency is None else document_frequency
    frequency = _amounts(given, "document_frequency")
    if len(frequency) != len(features):
        raise HashlangError(
            f"document_frequency has length {len(frequency)}. Give one value for each of {len(features)} features."
        )
    buckets = np.array([_buckets(features, seed, width, bucket_of) for seed in seeds])
    if features:
        for seed, row, reached in zip(seeds, rows, buckets, strict=True):
            _check_reached(seed, row, reached)
    return Evidence(buckets, np.array(rows), frequency)


def _choose_hash(bucket_of: BucketOf | None, seeds: list[int]) -> BucketOf:
    if bucket_of is None and seeds == [0]:
        raise HashlangError(
            "Seed 0 alone needs its hash named, as scikit-learn puts about half the features into other buckets than "
            'hashlang does. Pass bucket_of="scikit-learn", bucket_of="hashlang" or a function, or use rank_words.'
        )
    if isinstance(bucket_of, str) and bucket_of not in _NAMED_HASHES:
        raise unknown_name("hash", bucket_of, _NAMED_HASHES)
    if not (bucket_of is None or isinstance(bucket_of, str) or callable(bucket_of)):
        raise HashlangError(f"bucket_of is a {type(bucket_of).__name__}. Give a function of feature, seed and width.")
    return "hashlang" if bucket_of is None else bucket_of


def _check_reached(seed: int, importance: np.ndarray, reached: np.ndarray) -> None:
    """A model learns nothing about an empty bucket, so importance there shows that it hashed otherwise."""
    relative = importance / (importance.max() or 1)
    empty = np.delete(relative, reached)
    unreached = empty.sum() / (relative.sum() or 1)
    # Under a wrong hash, an empty bucket has half the mean importance or more. A few rare features leave far less.
    if unreached > np.clip(len(empty) / len(importance) / 4, *_ALLOWED_UNREACHED):
        raise HashlangError(
            f"Under seed {seed}, {unreached:.0%} of the importance lies on buckets that no feature reaches. "
            "Pass the model's own hash as bucket_of, and all the features that it was trained on."
        )


def _check_features(features: Sequence[str], bucket_of: BucketOf) -> None:
    # With a function of one's own, a feature may be anything that can be told from the others.
    allowed = str if isinstance(bucket_of, str) else Hashable
    for kind in set(map(type, features)):
        if not issubclass(kind, allowed):
            raise HashlangError(f"features holds a value of the type {kind.__name__}. Give strings.")


def _whole(seed: int) -> int:
    try:
        return int(seed)
    except (TypeError, ValueError, OverflowError) as error:
        raise HashlangError(f"bucket_importance has the seed {seed!r}. Give whole numbers as seeds.") from error


def _amounts(values: ArrayLike, what: str) -> np.ndarray:
    try:
        amounts = np.asarray(values, dtype=np.float64)
    except (TypeError, ValueError, OverflowError) as error:
        raise HashlangError(f"{what} cannot be read as numbers ({error}). Give a flat list of numbers.") from error
    if amounts.ndim != 1:
        raise HashlangError(f"{what} has the shape {amounts.shape}. Give a flat list of numbers.")
    if not np.isfinite(amounts).all():
        raise HashlangError(f"{what} holds NaN or infinite values. Give finite numbers.")
    if (amounts < 0).any():
        raise HashlangError(f"{what} holds negative values. Give magnitudes.")
    return amounts


def _buckets(features: Sequence[str], seed: int, width: int, bucket_of: BucketOf) -> np.ndarray:
    if isinstance(bucket_of, str):
        if not 0 <= seed < 2**32:
            raise HashlangError(f"bucket_importance has the seed {seed}. Give seeds from 0 to {2**32 - 1}.")
        return _NAMED_HASHES[bucket_of](features, seed, width)
    try:
        buckets = np.fromiter((bucket_of(feature, seed, width) for feature in features), np.int64, len(features))
    except (TypeError, ValueError, OverflowError) as error:
        raise HashlangError(
            f"bucket_of failed ({error}). It must take a feature, a seed and the width, and return a whole number."
        ) from error
    if (outside := buckets[(buckets < 0) | (buckets >= width)]).size:
        raise HashlangError(f"bucket_of returned {outside[0]}. It must return a bucket from 0 to {width - 1}.")
    return buckets
