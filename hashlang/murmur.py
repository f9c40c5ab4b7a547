"""Features go to buckets by murmur3."""

from collections.abc import Iterable, Sequence
from itertools import repeat

import mmh3
import numpy as np

from hashlang.errors import HashlangError

MAX_WIDTH = 2**24


def check_width(width: object) -> int:
    if type(width) is not int or not 2 <= width <= MAX_WIDTH:
        raise HashlangError(f"The width cannot be {width!r}. Give a whole number from 2 to {MAX_WIDTH}, or none.")
    return width


def check_seeds(seeds: object) -> None:
    if not isinstance(seeds, list | tuple) or not seeds:
        raise HashlangError(f"The seeds cannot be {seeds!r}. Give a list of at least one seed, such as [1, 2, 3].")
    for position, seed in enumerate(seeds):
        if type(seed) is not int or not 0 <= seed < 2**32:
            raise HashlangError(f"A seed cannot be {seed!r}. Give whole numbers from 0 to {2**32 - 1}.")
        if seed in seeds[:position]:
            raise HashlangError(f"The list repeats the seed {seed}. List each seed once.")


def encoded(features: Sequence[str]) -> list[bytes]:
    # Some versions of mmh3 crash on a str with a lone surrogate, so it gets bytes.
    try:
        return list(map(str.encode, features))
    except UnicodeEncodeError:
        return [feature.encode("utf-8", "surrogatepass") for feature in features]


def murmur_hashes(features: Iterable[bytes], seed: int) -> np.ndarray:
    """The signed 32-bit hash of each."""
    return np.fromiter(map(mmh3.hash, features, repeat(seed)), np.int32)


def murmur_buckets(features: Iterable[str], seed: int, width: int) -> np.ndarray:
    return murmur_hashes(encoded(list(features)), seed).astype(np.int64) % width
