"""One task: reading a shard, detecting its rows and writing them as a part."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain, pairwise
from typing import Any, BinaryIO, NamedTuple

import pyarrow as pa
import pyarrow.parquet as pq

from hashlang.columns import joined, values_of
from hashlang.detector.detecting import Detector, head_of
from hashlang.detector.results import Detection
from hashlang.errors import HashlangError
from hashlang.labelling.drafts import Draft
from hashlang.labelling.output import checksum
from hashlang.labelling.planning import Task
from hashlang.tables.batches import Layout, read_shard
from hashlang.tables.parquet import ParquetFile
from hashlang.tables.table import as_text

_LABELS_PER_SLICE = 50  # whose probabilities fit in memory for a whole batch
Progress = Callable[[int], object]


class Part(NamedTuple):
    checksum: str
    counts: Counter[str | None]  # rows by answer


@dataclass(frozen=True)
class Labeller:
    """What all tasks of a run share. It travels to each worker once."""

    detector: Detector
    options: dict[str, Any]
    texts: list[str]  # the columns that are joined
    filenames: str | None
    added: list[str]  # as --add names them
    language: str  # the column of answers
    layout: Layout
    schema: pa.Schema  # of the output
    draft: Draft

    def __call__(self, task: Task, threads: int, progress: Progress) -> Part:
        if part := self._finished(task):
            progress(part.counts.total())
            return part
        counts: Counter[str | None] = Counter()

        def write(stream: BinaryIO) -> None:
            # The least and greatest text help no query, and each would be a copy of a cell that may be huge.
            summarised = [name for name in self.schema.names if name not in self.texts]
            options = {"compression": "zstd", "write_statistics": summarised, "write_page_checksum": True}
            with pq.ParquetWriter(stream, self.schema, **options) as writer:
                for batch in self._labelled(read_shard(task.shard, self.layout, task.groups), threads):
                    writer.write_table(batch)
                    counts.update(_count(batch[self.language]))
                    progress(len(batch))

        return Part(self.draft.write_part(task.part, write), counts)

    def _finished(self, task: Task) -> Part | None:
        """The part, if an earlier run or a dead worker wrote it, and no power cut has damaged it since."""
        file = self.draft.folder / task.part
        counts: Counter[str | None] = Counter()
        with suppress(HashlangError, KeyError):
            # Only a page that is read has its checksum checked.
            for batch in (stored := ParquetFile(file)).batches():
                counts.update(_count(batch[self.language]))
            if stored.columns == self.schema.names and stored.count == counts.total():
                return Part(checksum(file), counts)
        return None

    def _labelled(self, batches: Iterable[pa.Table], threads: int) -> Iterator[pa.Table]:
        count = threads * (self.options["top"] // _LABELS_PER_SLICE + 1)
        if count == 1:
            yield from map(self._label, batches)
            return
        with ThreadPoolExecutor(threads) as pool:
            # The next batch is read while the threads share this one.
            started = (pool.map(self._label, _slices(batch, count)) for batch in batches)
            for slices, _ in pairwise(chain(started, [iter(())])):
                yield pa.concat_tables(slices)

    def _label(self, batch: pa.Table) -> pa.Table:
        cells = [_unpacked(batch[name]) for name in self.texts]
        texts = cells[0] if len(cells) == 1 else [joined(map(_head, row)) for row in zip(*cells, strict=True)]
        names = None if self.filenames is None else _unpacked(batch[self.filenames])
        found = self.detector.detect_many(texts, names, **self.options)
        added = [values for name in self.added for values in self._columns(name, found, texts)]
        return pa.table([*batch.columns, *added], schema=self.schema)

    def _columns(self, name: str, found: list[Detection], texts: Any) -> list[list[Any]]:
        if name == "language":
            return [[each.language for each in found]]
        if name == "reason":
            return [[each.reason.value for each in found]]
        if name == "confidence":
            return [[each.confidence if each.candidates else None for each in found]]
        if name == "probabilities":
            rows = [dict(each.candidates) for each in found]
            return [[row.get(label, 0.0) if row else None for row in rows] for label in self.detector.languages]
        pairs = zip(found, values_of(texts, "texts"), strict=True)
        return [[self._code_share(text) if each.candidates else None for each, text in pairs]]

    def _code_share(self, source: str | bytes) -> float | None:
        sizes = Counter[str]()
        for segment in self.detector.segment(head_of(source)):
            sizes[segment.kind] += segment.end - segment.start
        return sizes["code"] / sizes.total() if sizes else None


def _head(cell: pa.Scalar) -> str:
    return head_of(value if isinstance(value := cell.as_py(), bytes) else as_text(value) or "")


def _unpacked(column: pa.ChunkedArray) -> pa.ChunkedArray:
    return column.cast(column.type.value_type) if pa.types.is_dictionary(column.type) else column


def _slices(batch: pa.Table, count: int) -> list[pa.Table]:
    rows = len(batch) // count + 1
    return [batch.slice(start, rows) for start in range(0, len(batch), rows)]


def _count(languages: pa.ChunkedArray) -> dict[str | None, int]:
    return {pair["values"]: pair["counts"] for pair in languages.value_counts().to_pylist()}
