"""Whose weight the words of one input carry."""

from collections import Counter, defaultdict, deque
from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_matrix, diags

from hashlang.recovery.display import MATES
from hashlang.recovery.model_reading import ModelReading
from hashlang.recovery.terms import DROPPED, Terms
from hashlang.recovery.unhashing import unhash

_LEAST_CREDIT = 0.2  # of the greatest, for a word to be named


def mates_within(reading: ModelReading) -> list[Counter[str]]:
    """For each word of the input, its other words in the same bucket."""
    words = reading.whole_words
    return _mates(reading, reading, np.zeros(len(words.names)))


def lenders(
    reading: ModelReading, training: ModelReading, label: int, parts: csr_matrix, is_unseen: Sequence[bool]
) -> list[Counter[str]]:
    """For each word of the input, the training inputs' words that gave it weight, and how much.

    `parts` holds what each of the input's terms adds to each of its words.
    """
    sizes = deque(unhash(training, slice(label, label + 1)), maxlen=1)[0].values
    # Frequency orders the words that have no weight.
    sizes += 1e-9 * sizes.max(initial=0) * training.terms.frequency / training.terms.frequency.max(initial=1)
    known = training.whole_words
    found = _mates(reading, training, np.append(sizes, 0)[known.own])
    if not training.words or not any(is_unseen):
        return found

    # An unseen word's weight is mostly that of its subwords, which it has in common with other words.
    keys, own_keys = _keys(training.terms), _keys(reading.terms)
    _, buckets = np.unique(np.concatenate([keys, own_keys]), return_inverse=True)
    members = csr_matrix((np.ones(len(buckets)), (buckets, np.arange(len(buckets)))))
    shares = sizes / (np.bincount(buckets[: len(keys)], sizes)[buckets[: len(keys)]] + 1e-30)
    owners = members[:, : len(keys)] @ diags(shares) @ known.spell(np.arange(len(known.names))).sign().T
    borrowed = parts @ members[:, len(keys) :].T
    for word in np.flatnonzero(is_unseen):
        credit = (borrowed[word] * np.sign(borrowed[word].sum())) @ owners
        best = np.lexsort((-known.frequency[credit.indices], -credit.data))[:MATES]
        best = best[credit.data[best] > _LEAST_CREDIT * credit.data.max(initial=0)]
        found[word] = Counter({known.names[credit.indices[at]]: credit.data[at] for at in best})
    return found


def _keys(terms: Terms) -> np.ndarray:
    """One number for each bucket of each hasher. It is negative for a column that is not hashed."""
    return terms.hashers.astype(np.int64) << 48 | terms.buckets


def _mates(reading: ModelReading, others: ModelReading, sizes: np.ndarray) -> list[Counter[str]]:
    keys, other_keys = (np.append(_keys(each.terms), DROPPED)[each.whole_words.own] for each in (reading, others))
    in_bucket: dict[int, dict[str, float]] = defaultdict(dict)
    for word in np.flatnonzero(np.isin(other_keys, keys[keys >= 0])).tolist():
        in_bucket[other_keys[word]][others.whole_words.names[word]] = sizes[word]
    return [
        Counter({mate: size for mate, size in in_bucket[key].items() if mate != name})
        for name, key in zip(reading.whole_words.names, keys, strict=True)
    ]
