"""Small CSV files that are safe to open in a spreadsheet."""

import csv
import io
import json
import re
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from hashlang.files.atomic import write_text

# Some spreadsheets also run the full-width signs. Leading apostrophes count, so that the marking can be undone.
_FORMULA = re.compile(r"'*(?:\s*[=+\-@＝＋－＠]|[\t\r])")


def as_cell(text: str) -> str:
    """With an apostrophe first, if a spreadsheet would take it for a formula."""
    return f"'{text}" if _FORMULA.match(text) else text


def from_cell(cell: str) -> str:
    """The text that `as_cell` was given."""
    return cell.removeprefix("'") if _FORMULA.match(cell) else cell


def visible(text: str) -> str:
    r"""With JSON's escape for each character that cannot be seen, or that a terminal would obey.

    >>> print(visible("好\u3000评\n"))
    好\u3000评\n
    """
    return "".join(own if own.isprintable() else json.dumps(own)[1:-1] for own in text)


def quoted(feature: str) -> str:
    """A JSON string, in which whitespace shows."""
    return visible(json.dumps(feature, ensure_ascii=False))


def write_csv(path: Path, rows: Iterable[Mapping[str, Any]], columns: Sequence[str] | None = None) -> None:
    rows = list(rows)
    columns = columns or list(dict.fromkeys(column for row in rows for column in row))
    text = io.StringIO()
    cells = ([_cell(row.get(column)) for column in columns] for row in rows)
    csv.writer(text, lineterminator="\n").writerows([columns, *cells])
    write_text(path, text.getvalue())


def _cell(value: object) -> object:
    if isinstance(value, float | np.floating):
        return None if np.isnan(value) else float(np.round(float(value), 4))
    return as_cell(value) if isinstance(value, str) else value
