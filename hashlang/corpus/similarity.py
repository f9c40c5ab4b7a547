"""Which texts are nearly the same, by MinHash, in time that grows about linearly.

A text is the set of its words and word pairs, its shingles. Two texts are alike if they share about half of the
shingles that either has. Each text is compared only with its neighbours in several orders of their signatures.
"""

import re
from collections.abc import Sequence
from itertools import chain
from zlib import crc32

import numpy as np

from hashlang.tables.limits import batched

# In UTF-8. A character of three bytes or more stands alone, as many such scripts put no spaces between words.
_WORD = re.compile(rb"[\xe0-\xff][\x80-\xbf]*|[\w\x80-\xdf]+")
_CHARACTERS_READ = 64_000
_HASHES, _LEAST_EQUAL = 64, 28
_ORDERS = 32
_FACTORS = np.array([crc32(b"%d" % number * 9) | 1 for number in range(_HASHES)], np.uint32)
_PAIRS_AT_ONCE = 1 << 13
_SAMPLE = 200
_NONE = np.zeros(0, np.uint32)


def alike(texts: Sequence[str], ignored: np.ndarray = _NONE) -> np.ndarray:
    """A number per text, shared by those that are alike, also by way of others. The texts' order has no effect."""
    signatures, done = np.empty((len(texts), _HASHES), np.uint8), 0
    for batch in batched((text, len(text)) for text in texts):
        signatures[done : (done := done + len(batch))] = _signatures(batch, ignored)
    by_content = signatures.view(f"S{_HASHES}").ravel().argsort().astype(np.int32)
    group = np.arange(len(texts), dtype=np.int32)
    for turn in range(_ORDERS):
        order = _sorted_by(signatures, (2 * turn + np.arange(8) * (2 * turn + 1)) % _HASHES, by_content)
        equal, in_order = [], group[order]
        for first in range(0, len(order), _PAIRS_AT_ONCE):
            rows = signatures.take(order[first : first + _PAIRS_AT_ONCE + 1], axis=0)
            equal.append((rows[1:] == rows[:-1]).sum(axis=1, dtype=np.uint8))
        joins = (np.concatenate(equal) >= _LEAST_EQUAL) & (in_order[:-1] != in_order[1:])
        group = connected(in_order[:-1][joins], in_order[1:][joins], len(group))[group]
    return group


def _sorted_by(signatures: np.ndarray, hashes: np.ndarray, order: np.ndarray) -> np.ndarray:
    """`order`, sorted again by eight hashes, so that a text stands beside the one that shares most of the last ones."""
    keys = signatures.take(hashes, axis=1).view("<u8").ravel()[order]
    # With its place in the lowest bits, a key needs no stable sort, which takes ten times as long.
    place = np.uint64((1 << len(order).bit_length()) - 1)
    keys &= ~place
    keys |= np.arange(len(order), dtype=np.uint32)
    keys.sort()
    keys &= place
    return order[keys.view(np.int64)]


def connected(first: np.ndarray, second: np.ndarray, size: int) -> np.ndarray:
    """For each of `size` nodes, the number of its component in the graph with these edges."""
    # Here, as a corpus with groups of its own should not wait for SciPy.
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import connected_components

    graph = coo_array((np.ones(len(first), bool), (first, second)), shape=(size, size))
    return connected_components(graph, directed=False)[1]


def template_of(texts: Sequence[str]) -> np.ndarray:
    """The shingles that more than a quarter of `texts` have."""
    sample = sorted(texts)[:: len(texts) // _SAMPLE + 1]
    shingles, counts = np.unique(
        np.concatenate([np.unique(_shingles([text])[0]) for text in sample]), return_counts=True
    )
    return shingles[counts > len(sample) / 4]


def _shingles(texts: Sequence[str]) -> tuple[np.ndarray, np.ndarray]:
    """The hashes of all shingles, and where each text's begin. The first is 0, and stands for no shingle."""
    # The empty word, whose hash is 0, marks the start and the end of a text.
    words = [[b"", *_WORD.findall(text[:_CHARACTERS_READ].lower().encode(errors="replace"))] for text in texts]
    single = np.fromiter(map(crc32, chain.from_iterable(words)), np.uint32)
    shingles = np.column_stack([single, single * _FACTORS[0] + np.roll(single, -1) * _FACTORS[1]]).ravel()
    shingles ^= shingles >> 15
    return shingles, 2 * np.cumsum([0, *map(len, words[:-1])])


def _signatures(texts: Sequence[str], ignored: np.ndarray) -> np.ndarray:
    """Texts by hash functions: the last byte of the least hash."""
    shingles, starts = _shingles(texts)
    kept = (shingles != 0) & ~np.isin(shingles, ignored)
    sizes = np.add.reduceat(kept, starts, dtype=np.intp)
    for bare in np.flatnonzero(sizes == 0).tolist():  # like no other text
        shingles[starts[bare]], kept[starts[bare]], sizes[bare] = crc32(texts[bare].encode(errors="replace")), True, 1
    shingles, starts = shingles[kept], sizes.cumsum() - sizes
    return np.column_stack([np.minimum.reduceat(shingles * factor, starts).astype(np.uint8) for factor in _FACTORS])
