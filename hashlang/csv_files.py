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

_FORMULA_START = re.compile(r"^(?=[=+\-@\t\r])")


def quoted(feature: str) -> str:
    """A JSON string: whitespace shows, and control characters are escaped."""
    return json.dumps(feature, ensure_ascii=not feature.isprintable())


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
    return _FORMULA_START.sub("'", value) if isinstance(value, str) else value
