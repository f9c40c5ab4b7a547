"""Sparse counts in plain numpy, so that a linear model predicts without SciPy."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

if TYPE_CHECKING:
    from scipy.sparse import csr_matrix

NO_BUCKET = -1

# Entries are summed by sorting one number that holds their row, column and value.
_COLUMN_BITS, _VALUE_BITS = 27, 24
MOST_COLUMNS = 2**_COLUMN_BITS
_CHUNK_ROWS = 2 ** (63 - _COLUMN_BITS - _VALUE_BITS)
_CHUNK = 2**17  # entries that are worked on at once, so few that they stay in the processor's cache


class Counts(NamedTuple):
    """A sparse matrix in compressed rows."""

    values: np.ndarray  # of the smallest unsigned type that holds them
    columns: np.ndarray
    starts: np.ndarray  # of each row, and the end of the last
    width: int

    @classmethod
    def of(cls, values: np.ndarray, columns: np.ndarray, lengths: np.ndarray, width: int) -> "Counts":
        values = values.astype(np.min_scalar_type(int(values.max(initial=0))), copy=False)
        return cls(values, columns.astype(np.int32, copy=False), _starts(lengths), width)

    @classmethod
    def stack(cls, parts: Sequence["Counts"], width: int) -> "Counts":
        arrays = zip(*((part.values, part.columns, part.lengths) for part in parts), strict=True)
        values, columns, lengths = map(np.concatenate, arrays)
        return cls.of(values, columns, lengths, width)

    @property
    def lengths(self) -> np.ndarray:
        return self.starts[1:] - self.starts[:-1]

    @property
    def rows(self) -> np.ndarray:
        """Each entry's row."""
        return np.arange(len(self.starts) - 1).repeat(self.lengths)

    def between(self, first: int, end: int) -> "Counts":
        """Those rows, without a copy."""
        starts = self.starts[first : end + 1]
        entries = slice(starts[0], starts[-1])
        return Counts(self.values[entries], self.columns[entries], starts - starts[0], self.width)

    def take(self, rows: np.ndarray) -> "Counts":
        """Those rows, in that order."""
        firsts = self.starts[rows]
        lengths = self.starts[rows + 1] - firsts
        starts = _starts(lengths)
        entries = (firsts - starts[:-1]).repeat(lengths)
        entries += np.arange(len(entries))
        return Counts(self.values[entries], self.columns[entries], starts, self.width)

    def moved(self, buckets: np.ndarray, width: int) -> "Counts":
        """With column `i` moved to `buckets[i]`, or dropped for `NO_BUCKET`. A row may then hold a column twice."""
        columns = buckets.astype(np.int32, copy=False)[self.columns]
        dropped = np.flatnonzero(columns == NO_BUCKET)
        if not len(dropped):
            return Counts(self.values, columns, self.starts, width)
        starts = self.starts - np.searchsorted(dropped, self.starts)
        return Counts(np.delete(self.values, dropped), np.delete(columns, dropped), starts, width)

    def row_sums(self, values: np.ndarray) -> np.ndarray:
        """`values` has a number, or a row of numbers, for each entry."""
        sums, is_filled = np.zeros((len(self.starts) - 1, *values.shape[1:]), values.dtype), self.lengths > 0
        sums[is_filled] = np.add.reduceat(values, self.starts[:-1][is_filled])
        return sums

    def unit_values(self, power: float = 1) -> np.ndarray:
        """The values to that power, with each row scaled to unit length."""
        values = self.values.astype(np.float64) ** power
        return (values / np.sqrt(self.row_sums(values**2)).repeat(self.lengths)).astype(np.float32)

    def matrix(self, values: np.ndarray) -> "csr_matrix":
        """SciPy's matrix, with `values` in place of the counts."""
        from scipy.sparse import csr_matrix

        return csr_matrix((values, self.columns, self.starts), (len(self.starts) - 1, self.width))


_NOTHING = Counts(np.zeros(0, np.uint8), np.zeros(0, np.int32), np.zeros(1, np.int64), 0)


class Bags(NamedTuple):
    """How often each text holds each feature or, once folded, each bucket: `ngrams + runs @ subwords`.

    A run is what stands between spaces. Multiplied out, subwords would take some fifteen bytes per byte of text,
    so that is done for a chunk of texts at a time.
    """

    ngrams: Counts  # texts by features
    runs: Counts  # texts by distinct runs
    subwords: Counts  # distinct runs by features

    @classmethod
    def of(cls, ngrams: Counts) -> "Bags":
        return cls(ngrams, _NOTHING._replace(starts=np.zeros_like(ngrams.starts)), _NOTHING)

    @property
    def width(self) -> int:
        return self.ngrams.width

    @property
    def size(self) -> int:
        """The number of texts."""
        return len(self.ngrams.starts) - 1

    def between(self, first: int, end: int) -> "Bags":
        """Those texts, without a copy."""
        return Bags(self.ngrams.between(first, end), self.runs.between(first, end), self.subwords)

    def take(self, rows: np.ndarray) -> "Bags":
        """Those texts, in that order."""
        blocks = np.array_split(rows, len(rows) // _CHUNK_ROWS + 1)  # as taking needs 16 bytes per entry
        ngrams, runs = (Counts.stack([own.take(block) for block in blocks], own.width) for own in self[:2])
        return Bags(ngrams, runs, self.subwords)

    def fold(self, buckets: np.ndarray, width: int) -> "Bags":
        """Put feature `i` into `buckets[i]`."""
        return Bags(self.ngrams.moved(buckets, width), self.runs, self.subwords.moved(buckets, width))

    def entries(self) -> np.ndarray:
        """Per text, at most how many entries it has once multiplied out."""
        if self.size > _CHUNK_ROWS:
            firsts = range(0, self.size, _CHUNK_ROWS)
            return np.concatenate([self.between(first, first + _CHUNK_ROWS).entries() for first in firsts])
        starts, runs = self.subwords.starts, self.runs.columns
        return self.ngrams.lengths + self.runs.row_sums(starts[runs + 1] - starts[runs])

    def chunks(self) -> Iterator[Counts]:
        """The counts, some texts at a time, with each row's columns distinct and rising. There is at least one."""
        return (self.between(first, end)._multiplied() for first, end in pairwise(_cuts(self.entries())))

    def whole(self) -> Counts:
        """All chunks in one."""
        return Counts.stack(list(self.chunks()), self.width)

    def frequency(self) -> np.ndarray:
        """Per column, the number of texts that hold it."""
        frequency = np.zeros(self.width, np.int32)
        for chunk in self.chunks():
            np.add.at(frequency, chunk.columns, np.int32(1))
        return frequency

    def _multiplied(self) -> Counts:
        keys = _keys(self.ngrams.rows, self.ngrams.columns, self.ngrams.values)
        if len(self.runs.columns):
            pieces = self.subwords.take(self.runs.columns)
            values = np.multiply(self.runs.values.repeat(pieces.lengths), pieces.values, dtype=np.int64)
            keys = np.concatenate([keys, _keys(self.runs.rows.repeat(pieces.lengths), pieces.columns, values)])
        keys.sort()
        cells = keys >> _VALUE_BITS
        is_last = np.ones(len(cells), bool)
        np.not_equal(cells[:-1], cells[1:], out=is_last[:-1])
        lasts = np.flatnonzero(is_last)
        values, cells = (keys & (2**_VALUE_BITS - 1)).cumsum()[lasts], cells[lasts]
        values[1:] -= values[:-1]
        starts = np.searchsorted(cells, np.arange(self.size + 1) << _COLUMN_BITS)
        return Counts.of(values, cells & (MOST_COLUMNS - 1), starts[1:] - starts[:-1], self.width)


def _starts(lengths: np.ndarray) -> np.ndarray:
    starts = np.zeros(len(lengths) + 1, np.int64)
    lengths.cumsum(out=starts[1:])
    return starts


def _keys(rows: np.ndarray, columns: np.ndarray, values: np.ndarray) -> np.ndarray:
    rows <<= _COLUMN_BITS
    rows |= columns
    rows <<= _VALUE_BITS
    rows |= values if values.itemsize * 8 <= _VALUE_BITS else np.minimum(values, 2**_VALUE_BITS - 1)
    return rows


def _cuts(entries: np.ndarray) -> list[int]:
    """Where the chunks start, and the last one ends."""
    totals = _starts(np.maximum(entries, -(-_CHUNK // (_CHUNK_ROWS - 1))))
    inner = np.searchsorted(totals, np.arange(_CHUNK, totals[-1], _CHUNK))
    return [0, *sorted(set(inner.tolist()) - {len(entries)}), len(entries)]
