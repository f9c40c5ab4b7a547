"""For frameworks whose input is a line of text: one pass over any number of lines, in bounded memory."""

import heapq
import os
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Set
from dataclasses import dataclass
from itertools import compress
from random import Random
from typing import Any

import numpy as np
from scipy.sparse import csr_matrix

from hashlang.errors import HashlangError
from hashlang.recovery.model_reading import MOST_FEATURES, SAMPLE_ENTRIES, SAMPLE_ROWS, most_words
from hashlang.recovery.terms import DROPPED, Terms, count_words

FeaturesOf = Callable[[str], Mapping[Any, float]]


@dataclass(frozen=True)
class Survey:
    sample: list[str]
    features: list[Any]  # the sample's, and then the most frequent others
    counts: csr_matrix  # the sample's lines by features
    frequency: np.ndarray  # in how many lines a feature occurs, or 0 if it is too rare to be ranked


def as_one_line(one_input: Any) -> list[str]:
    batch = [line for _, line in _numbered([one_input] if isinstance(one_input, str | bytes) else one_input)]
    if len(batch) != 1:
        raise HashlangError(f"There are {len(batch)} lines. Give one.")
    return batch


def survey(
    lines: Any, features_of: FeaturesOf, labels: int, watched: Set[str], name: Callable[[Any], str], size: int = 1
) -> Survey:
    """`features_of` gives a line's features with their amounts. It may raise an error that goes on from "Line 1".

    A feature whose `name` is `watched` is never too rare. Each feature will become about `size` terms.
    """

    def most_frequent() -> Counter[Any]:
        if len(frequency) <= most:
            return frequency
        is_kept = np.array([name(feature) in watched for feature in frequency] if watched else [False] * len(frequency))
        is_kept[np.argsort(-np.fromiter(frequency.values(), np.int64), kind="stable")[:most]] = True
        kept: Counter[Any] = Counter()
        dict.update(kept, compress(frequency.items(), is_kept.tolist()))
        return kept

    most = most_words(labels) // size
    frequency: Counter[Any] = Counter()
    draw, bar, entries = Random(0).random, 1.0, 0
    drawn: list[tuple[float, int, int, str]] = []  # the lines with the lowest lots, the highest of them on top
    for number, line in _numbered(lines):
        try:
            features = features_of(line)
            check_size(len(features))
        except HashlangError as error:
            raise HashlangError(f"Line {number} ({line[:40]!r}) {error}") from None
        frequency.update(iter(features))
        most = max(most, len(features))
        if len(frequency) > 2 * most + len(watched):
            frequency = most_frequent()
        if (lot := draw()) < bar:
            heapq.heappush(drawn, (-lot, number, len(features), line))
            entries += len(features)
            while len(drawn) > SAMPLE_ROWS or entries * size > SAMPLE_ENTRIES and len(drawn) > 1:
                negated, _, length, _ = heapq.heappop(drawn)
                bar, entries = -negated, entries - length
    if not drawn:
        raise HashlangError("The inputs are empty. Give some lines, best those that the model was trained on.")

    frequency = most_frequent()
    sample = [line for *_, line in sorted(drawn, key=lambda each: each[1])]
    sampled, counts = count_words(map(features_of, sample))
    counted = [frequency.pop(feature, 0) for feature in sampled]
    counts.resize(len(sample), len(sampled) + len(frequency))
    return Survey(sample, [*sampled, *frequency], counts, np.array([*counted, *frequency.values()], np.int64))


def check_size(features: int) -> None:
    if features > MOST_FEATURES:
        raise HashlangError(f"has over {MOST_FEATURES:,} features. Give one example per line.")


def tabulate(found: Survey, buckets: np.ndarray, name: Callable[[Any], str]) -> tuple[np.ndarray, csr_matrix, Terms]:
    """The buckets in use, the sample's lines by those buckets, and the terms. A feature's bucket may be DROPPED."""
    counts, kept = found.counts, np.flatnonzero(buckets != DROPPED)
    used, columns = np.unique(buckets[kept], return_inverse=True)
    matrix = counts[:, kept] @ csr_matrix(
        (np.ones(len(kept)), columns, np.arange(len(kept) + 1)), (len(kept), len(used))
    )
    is_ranked = found.frequency[kept] > 0
    ranked = kept[is_ranked]
    terms = Terms(
        names=[name(found.features[feature]) for feature in ranked.tolist()],
        columns=columns[is_ranked],
        buckets=buckets[ranked],
        hashers=np.zeros(len(ranked), np.int64),
        signs=np.ones(len(ranked), np.int8),
        frequency=found.frequency[ranked],
        parts=counts[:, ranked],
    )
    return used, matrix, terms


def _numbered(lines: Any) -> Iterator[tuple[int, str]]:
    """Bytes that are not UTF-8 are kept as surrogates, as the frameworks hash them as they are."""
    if isinstance(lines, str | bytes | os.PathLike):
        raise HashlangError("The inputs are a single string or path. Give a list of lines, or an open file.")
    if isinstance(lines, Mapping) or not isinstance(lines, Iterable) or hasattr(lines, "columns"):
        raise HashlangError(f"The inputs are a {type(lines).__name__}. Give a list of lines, or an open file.")
    for number, line in enumerate(lines, 1):
        if isinstance(line, bytes):
            line = line.decode(errors="surrogateescape")
        if not isinstance(line, str):
            raise HashlangError(f"Line {number} is a {type(line).__name__}. Give each example as a string.")
        line = line.rstrip("\r\n")
        yield number, line.removeprefix("\ufeff") if number == 1 else line


def as_bytes(text: str) -> bytes:
    try:
        return text.encode(errors="surrogateescape")
    except UnicodeError:
        raise HashlangError("holds half of a character. Give valid text.") from None
