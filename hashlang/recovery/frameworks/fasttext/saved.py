"""fastText's model file. The library takes a cut one for a whole one, and hides parts of a quantized model."""

import mmap
import struct
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import numpy as np

_OPTIONS_END = 64
_CENTROIDS = 256


class Hidden(NamedTuple):
    """What a quantized model does not show."""

    kept_buckets: np.ndarray | None  # pairs of a bucket and its place among the rows, or None if none was pruned
    output: np.ndarray


class _Cursor:
    """Raises EOFError where the file is cut short."""

    def __init__(self, data: Any) -> None:
        self._data, self._at = data, _OPTIONS_END

    def skip(self, size: int) -> slice:
        start, self._at = self._at, self._at + size
        if size < 0 or self._at > len(self._data):
            raise EOFError
        return slice(start, self._at)

    def numbers(self, layout: str) -> tuple[Any, ...]:
        return struct.unpack(layout, self._data[self.skip(struct.calcsize(layout))])

    def array(self, kind: str, count: int) -> np.ndarray:
        return np.frombuffer(self._data[self.skip(count * np.dtype(kind).itemsize)], kind)

    def skip_entry(self) -> None:
        self.skip(self._data.find(b"\0", self._at) - self._at)
        self.skip(10)  # the word's end, count and kind


def load(path: Path) -> Any:
    import fasttext

    _parse(path)
    return fasttext.load_model(str(path))


def hidden_parts(model: Any) -> Hidden:
    with TemporaryDirectory() as folder:
        model.save_model(str(path := Path(folder, "model")))
        return _parse(path)


def _parse(path: Path) -> Hidden:
    with path.open("rb") as stream, mmap.mmap(stream.fileno(), 0, access=mmap.ACCESS_READ) as data:
        cursor = _Cursor(data)
        entries, kept = cursor.numbers("<i16xq")
        for _ in range(entries):
            cursor.skip_entry()
        kept_buckets = cursor.array("<i4", 2 * kept).reshape(-1, 2) if kept >= 0 else None
        (is_quantized,) = cursor.numbers("<?")
        _matrix(cursor, is_quantized, is_wanted=False)
        (has_quantized_output,) = cursor.numbers("<?")
        return Hidden(kept_buckets, _matrix(cursor, is_quantized and has_quantized_output, is_wanted=is_quantized))


def _matrix(cursor: _Cursor, is_quantized: bool, is_wanted: bool) -> np.ndarray:
    """It has no rows unless it is wanted."""
    if not is_quantized:
        rows, columns = cursor.numbers("<qq")
        values = cursor.array("<f4", rows * columns * is_wanted)
        cursor.skip(4 * rows * columns - values.nbytes)
        return values.reshape(rows * is_wanted, columns)
    has_norms, rows, _, size = cursor.numbers("<?qqi")
    values = _decode(cursor, cursor.array("u1", size), rows * is_wanted)
    return values * _decode(cursor, cursor.array("u1", rows), rows * is_wanted) if has_norms else values


def _decode(cursor: _Cursor, codes: np.ndarray, rows: int) -> np.ndarray:
    """The first rows. Each is cut into slices, and a code picks each slice from its own centroids."""
    columns, slices, width, _ = cursor.numbers("<4i")
    centroids = np.split(cursor.array("<f4", columns * _CENTROIDS), np.arange(1, slices) * width * _CENTROIDS)
    by_slice = codes.reshape(-1, slices)[:rows].T
    return np.hstack([own.reshape(_CENTROIDS, -1)[code] for own, code in zip(centroids, by_slice, strict=True)])
