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

from hashlang.detector.detecting import Detector, head_of
from hashlang.detector.results import Detection
from hashlang.labelling.columns import ADDED_TYPES
from hashlang.labelling.drafts import Draft
from hashlang.labelling.output import checksum
from hashlang.labelling.planning import Task
from hashlang.tables.batches import Layout, read_shard

Progress = Callable[[int], object]


class Part(NamedTuple):
    checksum: str
    counts: Counter[str | None]  # rows by language


@dataclass(frozen=True)
class Labeller:
    """What all tasks of a run share. It travels to each worker once."""

    detector: Detector
    options: dict[str, Any]
    read: list[str]  # the column of texts, and that of file names if there is one
    added: list[str]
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
            summarised = [name for name in self.schema.names if name != self.read[0]]
            options = {"compression": "zstd", "write_statistics": summarised, "write_page_checksum": True}
            with pq.ParquetWriter(stream, self.schema, **options) as writer:
                for batch in self._labelled(read_shard(task.shard, self.layout, task.groups), threads):
                    writer.write_table(batch)
                    counts.update(_count(batch[self._language]))
                    progress(len(batch))

        return Part(self.draft.write_part(task.part, write), counts)

    @property
    def _language(self) -> str:
        return str(self.schema.names[-len(self.added)])

    def _finished(self, task: Task) -> Part | None:
        """The part, if an earlier run or a dead worker wrote it, and no power cut has damaged it since."""
        file = self.draft.folder / task.part
        counts: Counter[str | None] = Counter()
        with suppress(OSError, pa.ArrowException), file.open("rb") as stream:
            for batch in pq.ParquetFile(stream, page_checksum_verification=True).iter_batches(columns=[self._language]):
                counts.update(_count(batch[self._language]))
            return Part(checksum(file), counts)
        return None

    def _labelled(self, batches: Iterable[pa.Table], threads: int) -> Iterator[pa.Table]:
        if threads == 1:
            yield from map(self._label, batches)
            return
        with ThreadPoolExecutor(threads) as pool:
            # The next batch is read while the threads share this one.
            started = (pool.map(self._label, _slices(batch, threads)) for batch in batches)
            for slices, _ in pairwise(chain(started, [iter(())])):
                yield pa.concat_tables(slices)

    def _label(self, batch: pa.Table) -> pa.Table:
        texts, *names = (_unpacked(batch[name]) for name in self.read)
        found = self.detector.detect_many(texts, *names, top=1, **self.options)
        added = [pa.array(self._values(name, found, texts), ADDED_TYPES[name]) for name in self.added]
        return pa.table([*batch.columns, *added], schema=self.schema)

    def _values(self, name: str, found: list[Detection], texts: pa.ChunkedArray) -> list[Any]:
        if name == "language":
            return [each.language for each in found]
        if name == "reason":
            return [each.reason.value for each in found]
        if name == "confidence":
            return [each.confidence if each.candidates else None for each in found]
        pairs = zip(found, texts, strict=True)
        return [self._code_share(text.as_py()) if each.candidates else None for each, text in pairs]

    def _code_share(self, source: str | bytes) -> float | None:
        sizes = Counter[str]()
        for segment in self.detector.segment(head_of(source)):
            sizes[segment.kind] += segment.end - segment.start
        return sizes["code"] / sizes.total() if sizes else None


def _unpacked(column: pa.ChunkedArray) -> pa.ChunkedArray:
    return column.cast(column.type.value_type) if pa.types.is_dictionary(column.type) else column


def _slices(batch: pa.Table, count: int) -> list[pa.Table]:
    rows = len(batch) // count + 1
    return [batch.slice(start, rows) for start in range(0, len(batch), rows)]


def _count(languages: pa.ChunkedArray) -> dict[str | None, int]:
    return {pair["values"]: pair["counts"] for pair in languages.value_counts().to_pylist()}
