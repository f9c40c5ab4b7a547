"""Labelled counts and the names of their features, as they pass from stage to stage."""

import json
from collections.abc import Iterable, Iterator
from itertools import chain, compress
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from hashlang.classifier.counts import Bags, Counts
from hashlang.files.atomic import replacing

_CHUNK = 2**20  # bytes that are worked on at once
_END = b"\xff"  # UTF-8 never holds it


class Part(NamedTuple):
    counts: Bags
    labels: np.ndarray


class Vocabulary:
    """The features' names, by column. They are one run of bytes, as Python's strings take five times the memory."""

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
        return chain.from_iterable(self._chunks())

    def _chunks(self) -> Iterator[list[bytes]]:
        rest = b""
        for start in range(0, len(self.packed), _CHUNK):
            whole = (rest + self.packed[start : start + _CHUNK].tobytes()).split(_END)
            rest = whole.pop()
            yield whole

    def names(self, columns: Iterable[int]) -> dict[int, str]:
        """Those columns' features, in the order of the columns."""
        wanted = np.unique(np.fromiter(columns, np.int64))
        is_wanted = np.bincount(wanted).astype(bool).tobytes()
        names = (name.decode(errors="surrogatepass") for name in compress(self, is_wanted))
        return dict(zip(wanted.tolist(), names, strict=True))


class Dataset(NamedTuple):
    """The counts and labels of all texts: the training rows, then those for validation, then those for testing."""

    counts: Bags
    labels: np.ndarray  # per row, an index into `classes`
    ends: tuple[int, int]  # of the training rows, and of the validation rows
    classes: list[str]  # the labels' names, sorted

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

    def parts(self, training: ArrayLike, validation: ArrayLike = (), test: ArrayLike = ()) -> "Dataset":
        """The same texts divided anew. Each argument lists the numbers of rows."""
        chosen = [np.asarray(rows, np.int64) for rows in (training, validation, test)]
        rows, ends = np.concatenate(chosen), (len(chosen[0]), len(chosen[0]) + len(chosen[1]))
        return Dataset(self.counts.take(rows), self.labels[rows], ends, self.classes)

    def save(self, path: Path, vocabulary: Vocabulary | None = None) -> None:
        factors = self.counts._asdict().items()
        arrays = {f"{factor}_{key}": array for factor, counts in factors for key, array in counts._asdict().items()}
        arrays.update(labels=self.labels, ends=self.ends)
        arrays["classes"] = np.frombuffer(json.dumps(self.classes).encode(), np.uint8)
        if vocabulary:
            arrays["vocabulary"] = vocabulary.packed
        with replacing(path) as stream:
            np.savez(stream, **arrays)

    @classmethod
    def load(cls, path: Path) -> "Dataset":
        with np.load(path) as saved:

            def counts(factor: str) -> Counts:
                values, columns, starts, width = (saved[f"{factor}_{key}"] for key in Counts._fields)
                return Counts(values, columns, starts, int(width))

            bags, classes = Bags(*map(counts, Bags._fields)), json.loads(saved["classes"].tobytes())
            return cls(bags, saved["labels"], tuple(saved["ends"].tolist()), classes)
