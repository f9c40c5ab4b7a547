"""A workbook's sheet, with every cell as the text that was typed into it."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import datetime, time, timedelta
from decimal import Decimal
from itertools import chain, islice
from typing import Any, BinaryIO
from xml.etree.ElementTree import fromstring, iterparse
from zipfile import ZipFile, is_zipfile

from python_calamine import CalamineSheet, CalamineWorkbook, CellError, SheetTypeEnum, SheetVisibleEnum

from hashlang.errors import HashlangError, unknown_name
from hashlang.tables.columns import find_column
from hashlang.tables.finding import Report, ending_of
from hashlang.tables.headers import HEADER_WITHIN_LINES, choose_header, possible_headers
from hashlang.tables.limits import MAX_EMPTY_CELLS, MAX_WORKBOOK_BYTES
from hashlang.tables.stores import Place, opened

_FAULT = "it is damaged, too large, has a password, or is no workbook"
_ODS_CELLS = "content.xml"


class WorkbookFile:
    """The sheet that is named, or else the first visible one that has the wanted columns."""

    count = None

    def __init__(self, path: Place, wanted: Sequence[str], sheet: str | None, report: Report) -> None:
        self.path = path
        with opened(path, _FAULT) as source:
            parts = _zipped_parts(source, path, report)
            self._tells_merges = not (parts and _ODS_CELLS in parts.namelist())
            source.seek(0)
            book = CalamineWorkbook.from_filelike(source)
            sheets = [own for own in book.sheets_metadata if own.typ == SheetTypeEnum.WorkSheet]
            names = [own.name for own in sheets if sheet or own.visible == SheetVisibleEnum.Visible]
            if sheet and not find_column(sheet, names):
                raise HashlangError(f"{path}: {unknown_name('sheet', sheet, names)}")
            tried = []
            for self._name in [str(find_column(sheet, names))] if sheet else names:
                self._stored = _what_calamine_misses(parts, path, self._name) if parts else {}
                top = enumerate(islice(self._cells(self._load(book)), HEADER_WITHIN_LINES), 1)
                tried.append(header := choose_header(possible_headers(top), wanted))
                if header.cells and not header.lacks(wanted):
                    break
            else:
                header = next((header for header in tried if header.cells), header)
        others = f" Its sheets are: {', '.join(names)}. Choose one with --sheet." * (len(names) > 1 and not sheet)
        self._header, self.columns = header, header.columns(path, wanted, report, others)
        if others:
            report(f"note: of {path}, only {self._name!r} is read.{others}")

    def rows(self) -> Iterator[tuple[dict[str, Any], int]]:
        """Each row with its size. A merged cell's value goes into every cell that it covers."""
        with opened(self.path, _FAULT) as source:
            sheet = self._load(CalamineWorkbook.from_filelike(source))
        beginning = defaultdict(list)
        for (top, left), (bottom, right) in sheet.merged_cell_ranges if self._tells_merges else []:
            beginning[top].append((bottom, left, min(right + 1, len(self.columns))))
        merged: list[tuple[int, int, int, str]] = []
        for number, cells in islice(enumerate(self._cells(sheet)), self._header.start + 1, None):
            if any(cells):
                merged = [each for each in merged if each[0] >= number]
                merged += [(*each, cells[each[1]]) for each in beginning.get(number, ()) if any(cells[each[1] :])]
                for _, left, right, value in merged:
                    cells[left:right] = [value] * (right - left)
                yield dict(zip(self.columns, cells, strict=True)), sum(map(len, cells))

    def _load(self, book: CalamineWorkbook) -> CalamineSheet:
        return book.get_sheet_by_name(self._name, load_merged_cells=self._tells_merges)

    def _cells(self, sheet: CalamineSheet) -> Iterator[list[str]]:
        """From the cell A1 on, and all of one width."""
        left = sheet.start[1] if sheet.start else 0
        width = max([left + sheet.width, *(max(own) + 1 for own in self._stored.values())])
        below: list[Any] = [[]] * (max(self._stored, default=0) + 1)  # to calamine, formulas may be empty rows
        for number, values in enumerate(chain[Any](sheet.iter_rows(preserve_errors=True), below)):
            row: list[Any] = [*[""] * left, *values, *[""] * (width - left - len(values))]
            for column, stored in self._stored.get(number, {}).items():
                if isinstance(stored, str):
                    row[column] = stored
                elif isinstance(row[column], time):
                    row[column] = datetime(1899, 12, 30) + timedelta(seconds=round(stored * 86400))
            yield [value if type(value) is str else _text(value) for value in row]


def _text(value: Any) -> str:
    if isinstance(value, float) and value.is_integer() and abs(value) < 1e21:
        return f"{Decimal(repr(value)):.0f}"
    if isinstance(value, CellError):
        return value.value
    return str(value).upper() if isinstance(value, bool) else str(value).removesuffix(" 00:00:00")


def _zipped_parts(source: BinaryIO, path: Place, report: Report) -> ZipFile | None:
    if ending_of(path) == ".xls" or not is_zipfile(source):
        return None
    parts = ZipFile(source)
    if sum(part.file_size for part in parts.infolist()) > MAX_WORKBOOK_BYTES:
        raise HashlangError(f"{path} unpacks to over {MAX_WORKBOOK_BYTES:,} bytes. Save it as CSV.")
    if _ODS_CELLS in parts.namelist() and re.search(b'spanned="(?!1")', parts.read(_ODS_CELLS)):
        report(f"note: in {path}, only the first of merged cells holds their value. Save it as .xlsx to fill all.")
    return parts


def _what_calamine_misses(parts: ZipFile, path: Place, name: str) -> dict[int, dict[int, str | float]]:
    """By row and column: formulas that nothing has computed, and negative numbers, which may be dates before 1900.

    pandas stores any text that begins with = as a formula, with no value or 0, and asks Excel to compute it.
    """
    found: dict[int, dict[int, str | float]] = defaultdict(dict)
    if "xl/workbook.xml" not in parts.namelist():
        return found
    book, links = (fromstring(parts.read(f"xl/{part}")) for part in ("workbook.xml", "_rels/workbook.xml.rels"))
    (sheet,) = (own for own in book.iterfind("{*}sheets/*") if own.get("name") == name)
    part = next(link.attrib["Target"] for link in links if link.get("Id") in sheet.attrib.values())
    is_stale = any(own.get("fullCalcOnLoad") in ("1", "true") for own in book.iterfind("{*}calcPr"))
    filled = width = 0
    for _, row in iterparse(parts.open(posixpath.join("/xl", part)[1:])):
        if not row.tag.endswith("}row"):
            continue
        f, v = (row.tag.removesuffix("row") + tag for tag in "fv")
        for cell in (cells := [cell for cell in row if len(cell) and "r" in cell.attrib]):
            formula, value = cell.findtext(f), cell.findtext(v) or ""
            if formula and (value == "0" and is_stale or not value and cell.get("t") != "str"):
                found[(at := _position(cell))[0]][at[1]] = f"={formula}"
            elif value.startswith("-") and "s" in cell.attrib and cell.get("t", "n") == "n":
                found[(at := _position(cell))[0]][at[1]] = float(value)
        if cells:
            number, column = _position(cells[-1])
            filled, width = filled + len(cells), max(width, column + 1)
            if (number + 1) * width - filled > MAX_EMPTY_CELLS:
                raise HashlangError(
                    f"The sheet {name!r} of {path} has over {MAX_EMPTY_CELLS:,} empty cells before "
                    f"{cells[-1].get('r')}. Delete the stray cells, or save the table as CSV."
                )
        row.clear()
    return found


def _position(cell: Any) -> tuple[int, int]:
    letters = (address := cell.get("r")).rstrip("0123456789")
    column = sum((ord(letter) - ord("@")) * 26**place for place, letter in enumerate(reversed(letters)))
    return int(address[len(letters) :]) - 1, column - 1
