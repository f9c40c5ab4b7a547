"""CSV and TSV. Every cell is text, so that `007` and `NA` stay as typed."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager
from functools import partial
from itertools import islice
from typing import Any, TextIO

from hashlang.errors import HashlangError
from hashlang.tables.finding import Report, ending_of
from hashlang.tables.headers import HEADER_WITHIN_LINES, Header, choose_header, possible_headers
from hashlang.tables.limits import MAX_ROW_CHARACTERS, MAX_WIDE_ROW_CHARACTERS, TOO_LONG, is_too_long
from hashlang.tables.stores import Place
from hashlang.tables.streams import open_text

_SEPARATORS = ",;\t|"
_EXCEL_HINT = re.compile(r"sep=(.)\s*", re.IGNORECASE)
_HEADER_WITHIN_CHARACTERS = 1_000_000


class DelimitedFile:
    count = None  # of rows, which only reading them tells

    def __init__(self, path: Place, wanted: Sequence[str], encoding: str, quoting: str | None, report: Report) -> None:
        self.path, self._encoding = path, encoding
        with self._open() as stream:
            top = list(islice(io.StringIO(stream.read(_HEADER_WITHIN_CHARACTERS), newline=""), HEADER_WITHIN_LINES))
        self._header = header = choose_header(_headers_by_separator(path, top), wanted)
        self.columns = header.columns(path, wanted, report)
        if quoting is None and header.separator == "\t" and header.cells and '"' not in top[header.start]:
            quoting = self._quoting_of_tabs()
        self._quoting = quoting

    def rows(self) -> Iterator[tuple[dict[str, Any], int]]:
        """Each row with its size."""
        columns, width = self.columns, len(self.columns)
        named = max((number for number, name in enumerate(self._header.cells, 1) if name), default=0)
        quoting: Any = csv.QUOTE_NONE if self._quoting == "none" else csv.QUOTE_MINIMAL
        reader = csv.reader(self._lines(), delimiter=self._header.separator, quoting=quoting, strict=True)
        try:
            for cells in filter(None, islice(reader, 1, None)):
                if len(cells) == 1 < width and cells[0].isspace():
                    continue
                if len(cells) < named or any(cells[width:]):
                    raise csv.Error(f"{len(cells)} cells under {width} column names")
                if (size := sum(map(len, cells))) >= MAX_WIDE_ROW_CHARACTERS and is_too_long(*cells):
                    raise self._too_long()
                yield dict(zip(columns, cells, strict=False)), size
        except csv.Error as error:
            if "field limit" in str(error):
                raise self._too_long() from error
            raise HashlangError(
                f"{self.path}, line {self._header.start + reader.line_num}: {error}. Check its header and quotes. "
                "If quotes in it are plain text, add --quoting none."
            ) from error

    def _open(self) -> AbstractContextManager[TextIO]:
        csv.field_size_limit(MAX_ROW_CHARACTERS)
        return open_text(self.path, self._encoding)

    def _lines(self) -> Iterator[str]:
        """From the header on."""
        with self._open() as stream:
            for line in islice(iter(partial(stream.readline, MAX_ROW_CHARACTERS), ""), self._header.start, None):
                if len(line) >= MAX_WIDE_ROW_CHARACTERS and is_too_long(line):
                    raise self._too_long()
                yield line

    def _too_long(self) -> HashlangError:
        return HashlangError(f"{self.path}: {TOO_LONG}")

    def _quoting_of_tabs(self) -> str:
        """Spreadsheets and pandas quote cells between tabs. Databases and scripts do not, and the file has to tell."""
        width = len(self._header.cells)
        record: list[str] = []

        def remembered() -> Iterator[str]:
            for line in self._lines():
                record.append(line)
                yield line

        def are_whole_rows(lines: Iterable[str]) -> bool:
            return all(line.count("\t") == width - 1 or line.isspace() for line in lines)

        doubtful_line = None
        reader = csv.reader(remembered(), delimiter="\t", strict=True)
        try:
            for cells in reader:
                if record[0].startswith('"') or '\t"' in record[0]:
                    if len(cells) == width and not are_whole_rows(record):
                        return "csv"
                    # A writer quotes only a cell that needs it, and lines that are whole rows are rarely one cell.
                    needed = any('"' in cell for cell in cells) or (width == 1 and len(record) > 1) or cells == [""]
                    if not needed or len(record) > 1 < width:
                        doubtful_line = doubtful_line or self._header.start + reader.line_num - len(record) + 1
                record.clear()
        except csv.Error:
            return "none" if width > 1 and are_whole_rows(self._lines()) else "csv"
        if doubtful_line:
            raise HashlangError(
                f"{self.path}, line {doubtful_line}: a cell begins with a quote, which may or may not belong to its "
                "text. Add --quoting none to keep quotes as typed, or --quoting csv if they enclose cells."
            )
        return "csv"


def _headers_by_separator(path: Place, top: list[str]) -> Iterator[Header]:
    separators = "\t" + _SEPARATORS if ending_of(path) in (".tsv", ".txt") else _SEPARATORS
    if top and (hint := _EXCEL_HINT.fullmatch(top[0])) and hint[1] not in '"\r':
        separators, top = hint[1] + separators, ["\n", *top[1:]]
    for separator in separators:
        reader = csv.reader(top, delimiter=separator)
        yield from possible_headers(((reader.line_num, cells) for cells in reader), separator)  # noqa: B023
