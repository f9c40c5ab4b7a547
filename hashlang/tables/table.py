"""Many files as one table."""

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import starmap
from typing import Any, NamedTuple

import webencodings

from hashlang.errors import HashlangError, needs_extra
from hashlang.tables.columns import check_columns, common_spellings, find_column, folded, missing_column
from hashlang.tables.delimited import DelimitedFile
from hashlang.tables.finding import Report, format_of, partitions_of
from hashlang.tables.json_rows import JsonFile
from hashlang.tables.stores import Place


class Shard(NamedTuple):
    file: Any  # a DelimitedFile, WorkbookFile, JsonFile or ParquetFile
    spelling: dict[str, str]  # from the file's names to the table's
    partition: dict[str, str | None]  # the columns that only its folders hold

    def rows(self) -> Iterator[tuple[dict[str, Any], int]]:
        """A text file's rows under the table's names, each with its size."""
        if not self.partition and all(own == common for own, common in self.spelling.items()):
            return self.file.rows()
        return (
            ({self.spelling.get(key, key): value for key, value in row.items()} | self.partition, size)
            for row, size in self.file.rows()
        )


class Table(NamedTuple):
    format: str
    shards: list[Shard]
    columns: list[str]
    wanted: list[str]  # in the table's own spelling


class TextRow(NamedTuple):
    cells: tuple[str | None, ...]  # None for null, NaN and absent cells
    path: Place
    number: int  # within its file, from 1; a header does not count


def open_table(
    files: Sequence[Place],
    wanted: Sequence[str],
    report: Report,
    encoding: str = "utf-8",
    quoting: str | None = None,
    sheet: str | None = None,
    run: Callable[..., Iterable[Any]] = starmap,
) -> Table:
    """The table must have the `wanted` columns, by which a header is also told from titles.

    Opening a file may take a pass over all of it, so `run` can have that done elsewhere.
    """
    example_of = {str(format_of(path)): path for path in reversed(files)}
    if len(example_of) > 1:
        mixed = " and ".join(f"{name} ({path})" for name, path in sorted(example_of.items()))
        raise HashlangError(f"The input mixes {mixed}. Pick one with a glob such as '*.csv'.")
    (kind,) = example_of
    if sheet and kind != "Excel":
        raise HashlangError(f"{files[0]} is no workbook, so it has no sheet {sheet!r}. Leave --sheet out.")

    opened = []
    partitions = partitions_of(files)
    inside = ([name for name in wanted if folded(name) not in map(folded, partition)] for partition in partitions)
    found = run(partial(_open_file, encoding, quoting, sheet), list(zip(files, inside, strict=True)))
    for path, partition, (file, notes) in zip(files, partitions, found, strict=True):
        for note in notes:
            report(note)
        own = set(map(folded, file.columns))
        if own or file.count:
            opened.append((file, {key: value for key, value in partition.items() if folded(key) not in own}))
        elif len(files) > 1:
            report(f"note: skipped {path}: Is empty.")
    if not opened:
        raise HashlangError(f"The table is empty: {files[0]} has no rows and no columns.")

    spellings = common_spellings([*file.columns, *partition] for file, partition in opened)
    shards = [
        Shard(file, spelling, {spelling[key]: value for key, value in partition.items()})
        for (file, partition), spelling in zip(opened, spellings, strict=True)
    ]
    columns = list(dict.fromkeys(name for spelling in spellings for name in spelling.values()))
    check_columns(columns, files[-1])
    return Table(kind, shards, columns, [_require(name, columns, shards, report) for name in wanted])


def _open_file(
    encoding: str, quoting: str | None, sheet: str | None, path: Place, wanted: Sequence[str]
) -> tuple[Any, list[str]]:
    """The file, and the notes on it."""
    kind = format_of(path)
    notes: list[str] = []
    if kind == "CSV":
        return DelimitedFile(path, wanted, encoding, quoting, notes.append), notes
    if kind == "JSON":
        return JsonFile(path, wanted, encoding), notes
    with needs_extra("tables", f"Reading {path}"):
        if kind == "Excel":
            from hashlang.tables.workbook import WorkbookFile

            return WorkbookFile(path, wanted, sheet, notes.append), notes
        from hashlang.tables.parquet import ParquetFile

        return ParquetFile(path), notes


def _require(wanted: str, columns: list[str], shards: list[Shard], report: Report) -> str:
    if (name := find_column(wanted, columns)) is None:
        raise missing_column(wanted, columns, shards[0].file.path)
    for shard in shards:
        if name not in shard.spelling.values():
            report(f"note: {shard.file.path} has no column {name!r}, so its rows count as empty there.")
    return name


def text_rows(table: Table) -> Iterator[TextRow]:
    for shard in table.shards:
        rows = _parquet_rows(shard, table.wanted) if table.format == "Parquet" else (row for row, _ in shard.rows())
        for number, row in enumerate(rows, 1):
            try:
                cells = tuple([as_text(row.get(name)) for name in table.wanted])
            except UnicodeError as error:
                raise HashlangError(f"{shard.file.path}, row {number}: a cell is not UTF-8. Convert it.") from error
            yield TextRow(cells, shard.file.path, number)


def _parquet_rows(shard: Shard, wanted: Sequence[str]) -> Iterator[dict[str, Any]]:
    for batch in shard.file.batches([name for name in shard.file.columns if shard.spelling[name] in wanted]):
        try:
            rows = batch.rename_columns([shard.spelling[name] for name in batch.column_names]).to_pylist()
        except (ValueError, OverflowError) as error:
            raise HashlangError(f"{shard.file.path} has a value that cannot be read as text: {error}.") from error
        yield from (row | shard.partition for row in rows)


def as_text(value: Any) -> str | None:
    """
    >>> [as_text(value) for value in ("a", 7, True, float("nan"), [1], b"x")]
    ['a', '7', 'true', None, '[1]', 'x']
    """
    if value is None or isinstance(value, str):
        return value
    if isinstance(value, bytes):
        return str(webencodings.decode(value, "utf-8", "strict")[0])
    if isinstance(value, bool | list | dict):
        return json.dumps(value, ensure_ascii=False, default=str)
    # pandas writes a missing text as NaN.
    return str(value) if value == value else None
