"""Cutting a table into tasks, and guessing what they cost.

A cost is in bytes of text: a core labels about 15 million in a second.
"""

import math
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from hashlang.labelling.output import part_name
from hashlang.tables.finding import format_of
from hashlang.tables.listing import Stamp
from hashlang.tables.stores import Place, Remote
from hashlang.tables.streams import is_packed
from hashlang.tables.table import Shard, Table

# These fix the parts, so that a run with other workers can go on with them.
TASK_ROWS, TASK_BYTES = 250_000, 128_000_000
_ROW_COST, _FILE_COST, _REMOTE_FILE_COST = 250, 30_000, 1_000_000
_PACKING = 5


class Task(NamedTuple):
    part: str  # the name of its output
    shard: Shard
    groups: range | None  # Parquet's row groups
    rows: int | None  # if known without reading them
    cost: int


def plan_tasks(table: Table, stamps: Mapping[Place, Stamp], tag: str) -> list[Task]:
    pieces: list[tuple[Shard, range | None, int | None, int]] = []
    for shard in table.shards:
        file = shard.file
        if table.format != "Parquet":
            pieces.append((shard, None, file.count, _cost_of_file(file.path, stamps[file.path].size)))
            continue
        for run in _runs(file.groups):
            rows, size = (sum(file.groups[group][at] for group in run) for at in (0, 1))
            pieces.append((shard, run, rows, max(rows * _ROW_COST, size) + _cost_of_file(file.path, 0)))
    return [Task(part_name(number, len(pieces), tag), *piece) for number, piece in enumerate(pieces)]


def _runs(groups: list[tuple[int, int]]) -> Iterator[range]:
    """Runs of about equal size, so that no worker is left with a long one. A file without rows has an empty one."""
    shares = [max(rows / TASK_ROWS, size / TASK_BYTES) for rows, size in groups]
    each = sum(shares) / max(math.ceil(sum(shares)), 1)
    start, filled = 0, 0.0
    for number, share in enumerate(shares):
        if filled and filled + share / 2 > each:
            yield range(start, number)
            start, filled = number, 0.0
        filled += share
    yield range(start, len(groups))


def cost_of_opening(stamps: Mapping[Place, Stamp]) -> int:
    """Of Parquet only the footer is read. Other files may be read through, and all will be once they are labelled."""
    return sum(_cost_of_file(file, 0 if format_of(file) == "Parquet" else size) for file, (size, _) in stamps.items())


def _cost_of_file(file: Place, size: int) -> int:
    packing = _PACKING if is_packed(file) or format_of(file) == "Excel" else 1
    return size * packing + (_REMOTE_FILE_COST if isinstance(file, Remote) else _FILE_COST)
