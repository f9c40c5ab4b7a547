"""Labelled counts, as they pass from stage to stage. Plain numpy, so that a linear model loads without SciPy."""

import json
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from hashlang.files.atomic import replacing

if TYPE_CHECKING:
    from scipy.sparse import csr_matrix

_CHUNK = 2**20  # entries or bytes that are worked on at once
_END = b"\xff"  # UTF-8 never holds it


class Counts(NamedTuple):
    """A sparse matrix in compressed rows: snippets by features, or by buckets once hashed."""

    values: np.ndarray  # of the smallest unsigned type that holds them
    columns: np.ndarray
    starts: np.ndarray  # of each row, and the end of the last
    width: int

    @classmethod
    def of(cls, values: np.ndarray, columns: np.ndarray, lengths: np.ndarray, width: int) -> "Counts":
        values = values.astype(np.min_scalar_type(int(values.max(initial=0))), copy=False)
        return cls(values, columns.astype(np.int32, copy=False), np.append(0, np.cumsum(lengths, dtype=int)), width)

    @classmethod
    def stack(cls, parts: Sequence["Counts"], width: int) -> "Counts":
        arrays = zip(*((part.values, part.columns, part.lengths) for part in parts), strict=True)
        values, columns, lengths = map(np.concatenate, arrays)
        return cls.of(values, columns, lengths, width)

    @property
    def lengths(self) -> np.ndarray:
        return np.diff(self.starts)

    @property
    def rows(self) -> np.ndarray:
        """Each entry's row."""
        return np.repeat(np.arange(len(self.starts) - 1), self.lengths)

    def between(self, first: int, end: int) -> "Counts":
        """Those rows, without a copy."""
        starts = self.starts[first : end + 1]
        entries = slice(starts[0], starts[-1])
        return Counts(self.values[entries], self.columns[entries], starts - starts[0], self.width)

    def where(self, chosen: np.ndarray) -> "Counts":
        """The rows that `chosen` marks."""
        entries = np.repeat(chosen, self.lengths)
        return Counts.of(self.values[entries], self.columns[entries], self.lengths[chosen], self.width)

    def chunks(self) -> Iterator["Counts"]:
        """At least one, each of whole rows."""
        cuts = np.searchsorted(self.starts, np.arange(_CHUNK, len(self.values), _CHUNK))
        return (self.between(first, end) for first, end in pairwise([0, *cuts, len(self.starts) - 1]))

    def frequency(self) -> np.ndarray:
        """Per column, the number of rows that hold it."""
        frequency = np.zeros(self.width, np.int32)
        np.add.at(frequency, self.columns, np.int32(1))
        return frequency

    def unit_values(self, power: float = 1) -> np.ndarray:
        """The values to that power, with each row scaled to unit length."""

        def scaled(chunk: Counts) -> np.ndarray:
            values, rows = chunk.values.astype(np.float64) ** power, chunk.rows
            return (values / np.sqrt(np.bincount(rows, values**2))[rows]).astype(np.float32)

        return np.concatenate([scaled(chunk) for chunk in self.chunks()])

    def matrix(self, values: np.ndarray) -> "csr_matrix":
        """SciPy's matrix, with `values` in place of the counts."""
        from scipy.sparse import csr_matrix

        return csr_matrix((values, self.columns, self.starts), (len(self.starts) - 1, self.width))


class Part(NamedTuple):
    counts: Counts
    labels: np.ndarray


class Vocabulary:
    """Features as one run of bytes. As Python's strings they would take five times the memory."""

    def __init__(self, packed: np.ndarray) -> None:
        self.packed = packed

    @staticmethod
    def pack(features: Iterable[bytes]) -> bytes:
        return _END.join([*features, b""])

    @classmethod
    def load(cls, path: Path) -> "Vocabulary":
        with np.load(path) as saved:
            return cls(saved["vocabulary"])

    def __iter__(self) -> Iterator[bytes]:
        """Each feature's UTF-8."""
        rest = b""
        for start in range(0, len(self.packed), _CHUNK):
            *whole, rest = (rest + self.packed[start : start + _CHUNK].tobytes()).split(_END)
            yield from whole

    def names(self, columns: Iterable[int]) -> dict[int, str]:
        wanted = set(columns)
        return {at: name.decode(errors="surrogatepass") for at, name in enumerate(self) if at in wanted}


class Dataset(NamedTuple):
    counts: Counts  # the training rows come first, then those for validation, then those for testing
    labels: np.ndarray  # per row, an index into `languages`
    ends: tuple[int, int]  # of the training rows, and of the validation rows
    languages: list[str]

    @property
    def training(self) -> Part:
        return self._part(0, self.ends[0])

    @property
    def validation(self) -> Part:
        return self._part(*self.ends)

    @property
    def test(self) -> Part:
        return self._part(self.ends[1], len(self.labels))

    def _part(self, first: int, end: int) -> Part:
        return Part(self.counts.between(first, end), self.labels[first:end])

    def save(self, path: Path, vocabulary: Vocabulary | None = None) -> None:
        arrays = self.counts._asdict()
        arrays.update(labels=self.labels, ends=self.ends)
        arrays["languages"] = np.frombuffer(json.dumps(self.languages).encode(), np.uint8)
        if vocabulary:
            arrays["vocabulary"] = vocabulary.packed
        with replacing(path) as stream:
            np.savez(stream, **arrays)

    @classmethod
    def load(cls, path: Path) -> "Dataset":
        with np.load(path) as saved:
            counts = Counts(saved["values"], saved["columns"], saved["starts"], int(saved["width"]))
            return cls(counts, saved["labels"], tuple(saved["ends"].tolist()), json.loads(saved["languages"].tobytes()))
