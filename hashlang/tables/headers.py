"""Telling the row that names the columns from titles above it."""

import csv
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from hashlang.tables.columns import check_columns, folded, missing_column
from hashlang.tables.finding import Report
from hashlang.tables.stores import Place

HEADER_WITHIN_LINES = 50


class Header(NamedTuple):
    cells: list[str]  # none in an empty file
    separator: str
    start: int  # how many lines lie above it
    titles: int  # how many rows with text lie above it

    def lacks(self, wanted: Sequence[str]) -> list[str]:
        return [name for name in wanted if folded(name) not in map(folded, self.cells)]

    def columns(self, path: Place, wanted: Sequence[str], report: Report, advice: str = "") -> list[str]:
        if self.cells and (missing := self.lacks(wanted)):
            advice = advice or " If that is a row of data, add a header above it."
            raise missing_column(missing[0], self.cells, path, advice)
        if self.titles:
            report(f"note: the header of {path} is on line {self.start + 1}. What lies above it is left out.")
        check_columns(names := [name or f"column_{number}" for number, name in enumerate(self.cells, 1)], path)
        return names


def possible_headers(rows: Iterable[tuple[int, list[str]]], separator: str = "") -> Iterator[Header]:
    """Given each row after its last line's number. Titles fill fewer cells, or an empty row sets them apart."""
    start = titles = fullest = 0
    with suppress(csv.Error):
        for end, cells in rows:
            if (filled := _filled(cells)) > fullest:
                yield Header(cells, separator, start, titles)
            start, titles, fullest = end, titles + bool(filled), max(fullest, filled) if filled else 0


def choose_header(headers: Iterable[Header], wanted: Sequence[str]) -> Header:
    def rank(header: Header) -> tuple[int, bool, int, int]:
        # A title may be just a column's name.
        is_lone = _filled(header.cells[1:]) == 0 and (header.lacks(wanted) != [] or header.cells[0] not in wanted)
        return len(header.lacks(wanted)), is_lone, header.start, -len(header.cells)

    return min(headers, key=rank, default=Header([], ",", 0, 0))


def _filled(cells: Sequence[str]) -> int:
    return sum(bool(cell.strip()) for cell in cells)
