"""A user's mistakes as a CSV file that is safe to open in a spreadsheet. It needs no pandas."""

import csv
import io
from collections.abc import Iterable
from pathlib import Path

from hashlang.csv_files import as_cell
from hashlang.errors import HashlangError
from hashlang.files.atomic import replacing
from hashlang.training.evaluation import Mistake

_HEADER = ",".join(Mistake._fields).encode() + b"\n"


def check_mistakes_file(path: Path, inputs: Iterable[Path]) -> None:
    if not path.exists():
        return
    if any(path.samefile(each) for each in inputs):
        raise HashlangError(f"{path} is an input, and would be replaced. Choose another file for --mistakes.")
    if path.is_file():
        with path.open("rb") as stream:
            if stream.read(len(_HEADER)) in (b"", _HEADER):
                return
    raise HashlangError(f"{path} exists and is not a file of mistakes. Choose another file for --mistakes.")


def write_mistakes(path: Path, mistakes: Iterable[Mistake]) -> None:
    lines = io.StringIO()
    csv.writer(lines, quoting=csv.QUOTE_NONNUMERIC, lineterminator="\n").writerows(
        [as_cell(cell) if isinstance(cell, str) else cell for cell in mistake]
        for mistake in (each._replace(confidence=round(each.confidence, 4)) for each in mistakes)
    )
    with replacing(path.resolve()) as stream:
        stream.write(_HEADER + lines.getvalue().replace("\0", "\\0").encode(errors="backslashreplace"))
