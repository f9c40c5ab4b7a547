"""Which texts are nearly the same, by MinHash, in time that grows about linearly.

A text is the set of its runs of six letters, its shingles. Spaces and punctuation do not count, so no script needs
to be cut into words. A text is only compared with earlier ones, so texts added at the end never part a group.
"""

import unicodedata
from collections.abc import Sequence
from functools import cache
from zlib import crc32

import numpy as np

from hashlang.corpus.groups import grouped
from hashlang.tables.limits import batched

_SHINGLE = 6
_CHARACTERS_READ = 64_000
_HASHES, _BAND = 96, 3
# Shares are of the shingles that either text has. Short texts are often half alike by chance, so they need more.
_LEAST_SHARE, _LEAST_SHARED, _LEAST_SHARE_IF_SHORT = 0.44, 42, 0.8
# Past this size a group only takes in what still resembles its first text, which ends every chain.
_FREE_SIZE, _LEAST_RESEMBLANCE = 20, 1 / 3
_FACTORS = np.array([crc32(b"%d" % number * 9) | 1 for number in range(_HASHES)], np.uint32)
_TEXTS_AT_ONCE, _PAIRS_AT_ONCE = 500, 1 << 13
_SAMPLE = 200
_NONE = np.zeros(0, np.uint32)


def alike(texts: Sequence[str], ignored: np.ndarray = _NONE) -> np.ndarray:
    """For each text, the place of the first in its group of near copies. The shingles in `ignored` do not count."""
    signatures, sizes, done = np.empty((len(texts), _HASHES), np.uint8), np.empty(len(texts), np.int32), 0
    for batch in batched(((text, len(text)) for text in texts), _TEXTS_AT_ONCE):
        places = slice(done, done := done + len(batch))
        signatures[places], sizes[places] = _signatures(batch, ignored)

    def may_join(first: int, second: int, size: int) -> bool:
        equal = signatures[first] == signatures[second]
        return size <= _FREE_SIZE or bool(np.count_nonzero(equal) >= _LEAST_RESEMBLANCE * _HASHES)

    return grouped(len(texts), _pairs(signatures, sizes), may_join)


def _pairs(signatures: np.ndarray, sizes: np.ndarray) -> np.ndarray:
    """Each text with its first and its last near copy among the texts before it."""
    places = np.arange(len(sizes))
    first, last = places.copy(), np.full(len(sizes), -1)
    for band in range(0, _HASHES, _BAND):
        keys = signatures[:, band : band + _BAND] @ 256 ** np.arange(_BAND)
        # With its place in the lowest bits, a key needs no stable sort, which takes ten times as long.
        keys, order = np.divmod(np.sort(keys << 32 | places), 1 << 32)
        follows = np.diff(keys, prepend=-1) == 0
        heads, at = np.maximum.accumulate(places * ~follows), np.flatnonzero(follows)
        for start in range(0, len(at), _PAIRS_AT_ONCE):
            some = at[start : start + _PAIRS_AT_ONCE]
            for before in (heads[some], some - 1):
                earlier, later = order[before], order[some]
                is_near = _are_near(signatures[earlier], signatures[later], sizes[earlier] + sizes[later])
                np.minimum.at(first, later[is_near], earlier[is_near])
                np.maximum.at(last, later[is_near], earlier[is_near])
    return np.column_stack([first, places, last, places])[last >= 0].reshape(-1, 2)


def _are_near(these: np.ndarray, those: np.ndarray, sizes: np.ndarray) -> np.ndarray:
    share = (these == those).sum(axis=1, dtype=np.uint8) / _HASHES
    shared = sizes * share / (1 + share)
    return share >= np.where(shared >= _LEAST_SHARED, _LEAST_SHARE, _LEAST_SHARE_IF_SHORT)


def template_of(texts: Sequence[str]) -> np.ndarray:
    """The shingles that more than a quarter of `texts` have."""
    sample = texts[:: len(texts) // _SAMPLE + 1]
    shingles, counts = np.unique(
        np.concatenate([np.unique(_shingles([text])[0]) for text in sample]), return_counts=True
    )
    return shingles[counts > len(sample) / 4]


def _signatures(texts: Sequence[str], ignored: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """For each text, the last byte of its least hash under each hash function, and its number of shingles."""
    shingles, starts = _shingles(texts)
    kept = (shingles != 0) & ~np.isin(shingles, ignored)
    sizes = np.add.reduceat(kept, starts, dtype=np.intp)
    for bare in np.flatnonzero(sizes == 0).tolist():  # like no other text
        shingles[starts[bare]], kept[starts[bare]], sizes[bare] = crc32(texts[bare].encode(errors="replace")), True, 1
    shingles, starts = shingles[kept], sizes.cumsum() - sizes
    least = [np.minimum.reduceat(shingles * factor, starts).astype(np.uint8) for factor in _FACTORS]
    return np.column_stack(least), sizes


def _shingles(texts: Sequence[str]) -> tuple[np.ndarray, np.ndarray]:
    """The hashes of all shingles, and where each text's begin. 0 stands for no shingle."""
    # Zeros between the texts keep a shingle from spanning two, and give even one letter its shingles.
    folded = ["\0" + unicodedata.normalize("NFKC", text[:_CHARACTERS_READ]).casefold() for text in texts]
    codes = np.frombuffer("".join([*folded, "\0"]).encode("utf-32-le", "surrogatepass"), "<u4")
    widths = _widths().take(codes, mode="clip")
    gaps = np.cumsum([0, *map(len, folded)])
    widths[gaps] = _SHINGLE
    letters = np.repeat(codes, widths)
    shingles = np.zeros(len(letters) - _SHINGLE, np.uint32)
    for offset in range(_SHINGLE):
        shingles += letters[offset : offset + len(shingles)]
        shingles *= _FACTORS[offset]
        shingles ^= shingles >> 15
    return shingles, widths.cumsum(dtype=np.intp)[gaps[:-1]] - _SHINGLE


@cache
def _widths() -> np.ndarray:
    """How many letters each character counts for. The last stands for all beyond it, which are Chinese characters."""
    return np.array([_width(chr(code)) for code in range(0x20001)], np.uint8)


def _width(character: str) -> int:
    """A Chinese character or a Korean syllable says about as much as three letters, and a kana as two."""
    category = unicodedata.category(character)
    if category[0] not in "LMN" and category != "So":
        return 0
    return 2 if "\u3040" <= character <= "\u30ff" else 3 if unicodedata.east_asian_width(character) == "W" else 1
