"""Parquet, in pieces whose size in memory is bounded however well the file is packed."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from tempfile import TemporaryFile
from typing import Any, BinaryIO

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from hashlang.errors import HashlangError
from hashlang.tables.columns import check_columns
from hashlang.tables.limits import BATCH_BYTES, BATCH_ROWS
from hashlang.tables.stores import Place, opened
from hashlang.tables.streams import is_packed, read_bytes

_PIECE_ROWS, _CAUTIOUS_ROWS = 1000, 64
_SMALL_GROUP_BYTES = 4 * BATCH_BYTES
_NUMBER_BYTES = 8
_LARGE_DICTIONARY_BYTES = 100_000


class ParquetFile:
    def __init__(self, path: Place) -> None:
        self.path = path
        with self._bytes() as source:
            metadata = _open(source).metadata
            self._time_unit = self._unit_of_int96(source, metadata)
            file = _open(source, metadata=metadata, coerce_int96_timestamp_unit=self._time_unit)
            self.schema: pa.Schema = file.schema_arrow
            self.count: int = file.metadata.num_rows
            self.columns: list[str] = self.schema.names
            groups = map(file.metadata.row_group, range(file.num_row_groups))
            self.groups: list[tuple[int, int]] = [(group.num_rows, group.total_byte_size) for group in groups]
        check_columns(self.columns, path)

    def batches(self, columns: Sequence[str] | None = None, groups: range | None = None) -> Iterator[pa.Table]:
        """By default, all columns and row groups."""
        pieces: list[pa.RecordBatch] = []
        rows = size = 0
        for piece in self._pieces(columns, range(len(self.groups)) if groups is None else groups):
            pieces.append(piece)
            rows += len(piece)
            size += sum(map(_unpacked_bytes, piece.columns))
            if rows >= BATCH_ROWS or size >= BATCH_BYTES:
                yield pa.Table.from_batches(pieces)
                pieces, rows, size = [], 0, 0
        if pieces:
            yield pa.Table.from_batches(pieces)

    def _pieces(self, columns: Sequence[str] | None, groups: Iterable[int]) -> Iterator[pa.RecordBatch]:
        with self._bytes() as source:
            file = _open(source, coerce_int96_timestamp_unit=self._time_unit)
            texts = [leaf.path for leaf in file.schema if leaf.physical_type == "BYTE_ARRAY"]
            packed = _open(source, metadata=file.metadata, read_dictionary=texts)
            for group in groups:
                rows = min(self._most_rows(group), BATCH_BYTES // _row_bytes(packed, group) + 1)
                for piece in file.iter_batches(rows, [group], columns, use_threads=False):
                    # Nothing else checks that text is UTF-8.
                    piece.validate(full=True)
                    yield pa.record_batch(list(map(_without_unused, piece.columns)), schema=piece.schema)

    def _most_rows(self, group: int) -> int:
        if any(map(pa.types.is_dictionary, self.schema.types)):
            return BATCH_ROWS  # as every piece costs a copy of all categories
        # A large group's longest rows may lie side by side, where no average shows them.
        return _PIECE_ROWS if self.groups[group][1] < _SMALL_GROUP_BYTES else _CAUTIOUS_ROWS

    @contextmanager
    def _bytes(self) -> Iterator[BinaryIO]:
        with opened(self.path, "it is damaged, or not Parquet") as source:
            # A name such as a.parquet.gz mostly tells of the compression inside the file.
            if not is_packed(self.path) or source.read(4) == b"PAR1":
                yield source
                return
            with TemporaryFile() as unpacked:
                unpacked.writelines(read_bytes(self.path))
                yield unpacked

    def _unit_of_int96(self, source: BinaryIO, metadata: pq.FileMetaData) -> str:
        """Spark's and Impala's timestamps hold any year to the nanosecond. Arrow's hold only one or the other."""
        fine, coarse = (_open(source, metadata=metadata, coerce_int96_timestamp_unit=unit) for unit in ("ns", "us"))
        has_nanoseconds = has_far_dates = False
        for path in [leaf.path for leaf in fine.schema if leaf.physical_type == "INT96"]:
            for pair in zip(*(file.iter_batches(BATCH_ROWS, columns=[path]) for file in (fine, coarse)), strict=True):
                nanos, micros = (_leaf(batch[0]).cast(pa.int64()) for batch in pair)
                is_near = pc.less(pc.abs(micros), 2**63 // 1000)
                has_far_dates |= pc.all(is_near).as_py() is False
                has_nanoseconds |= bool(pc.any(pc.not_equal(nanos, pc.multiply(micros, 1000))).as_py())
        if has_nanoseconds and has_far_dates:
            raise HashlangError(
                f"{self.path} has INT96 timestamps with nanoseconds, and others outside the years 1678 to 2261. "
                "No other type holds both. Write it again in microseconds."
            )
        return "ns" if has_nanoseconds else "us"


def _open(source: BinaryIO, **options: Any) -> pq.ParquetFile:
    return pq.ParquetFile(
        source, buffer_size=BATCH_BYTES // 16, pre_buffer=False, page_checksum_verification=True, **options
    )


def _row_bytes(packed: pq.ParquetFile, group: int) -> int:
    """How large a row may be once unpacked. A cell that repeats is stored once, so sizes on disk do not tell."""
    metadata = packed.metadata.row_group(group)
    total = 0
    for chunk in map(metadata.column, range(metadata.num_columns)):
        longest = _NUMBER_BYTES
        if "DELTA_BYTE_ARRAY" in chunk.encodings:
            longest = min(chunk.total_uncompressed_size, BATCH_BYTES)
        elif "BYTE_ARRAY" in chunk.physical_type and any("DICTIONARY" in name for name in chunk.encodings):
            longest = _longest_entry(packed, group, chunk)
        total += max(chunk.total_uncompressed_size, chunk.num_values * longest)
    return int(total // max(metadata.num_rows, 1) + 1)


def _longest_entry(packed: pq.ParquetFile, group: int, chunk: pq.ColumnChunkMetaData) -> int:
    if chunk.total_uncompressed_size > BATCH_BYTES // BATCH_ROWS:
        # The first batch that holds a value brings the whole dictionary along.
        for batch in packed.iter_batches(_CAUTIOUS_ROWS, [group], [chunk.path_in_schema], use_threads=False):
            if not pa.types.is_dictionary((leaf := _leaf(batch[0])).type):
                return min(int(chunk.total_uncompressed_size), BATCH_BYTES)
            if len(leaf.dictionary):
                return int(pc.max(pc.binary_length(leaf.dictionary)).as_py())
    return _NUMBER_BYTES


def _leaf(array: pa.Array) -> pa.Array:
    """The values at the bottom of lists and of structs that have one field."""
    while pa.types.is_nested(array.type):
        array = array.field(0) if pa.types.is_struct(array.type) else array.values
    return array


def _without_unused(array: pa.Array) -> pa.Array:
    if not pa.types.is_dictionary(array.type) or array.dictionary.nbytes < _LARGE_DICTIONARY_BYTES:
        return array
    used = array.indices.drop_null().unique().sort()
    indices = pc.index_in(array.indices, used).cast(array.type.index_type)
    return pa.DictionaryArray.from_arrays(indices, array.dictionary.take(used), ordered=array.type.ordered)


def _unpacked_bytes(array: pa.Array) -> int:
    cells = array.dictionary_decode().nbytes if pa.types.is_dictionary(array.type) else 0
    return int(array.get_total_buffer_size() + cells)
