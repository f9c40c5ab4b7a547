"""Files and bytes per language."""

import json
import os
import stat
import sys
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from hashlang.cli.files_to_detect import File
from hashlang.cli.inputs import Inputs
from hashlang.cli.terminal import printable
from hashlang.detector.detecting import HEAD_BYTES, Detector
from hashlang.detector.results import Detection, Reason

_APART = ("data", "prose")  # Linguist's types that count in no share


class _Row(NamedTuple):
    language: str | None
    kind: str  # Linguist's type, or else none or binary
    files: int
    size: int


def summarise(
    found: Iterable[tuple[File, Detection]], detector: Detector, inputs: Inputs, as_json: bool
) -> Iterator[str]:
    """Most bytes first, then the files without an answer, and the binary ones last."""
    sizes: dict[tuple[str | None, bool], list[int]] = {}
    for file, detection in found:
        try:
            size = _size(file)
        except OSError as error:
            inputs.fail(file.path, error)
        else:
            sizes.setdefault((detection.language, detection.reason == Reason.BINARY), []).append(size)
    rows = [
        _Row(language, "binary" if is_binary else _kind_of(language, detector), len(own), sum(own))
        for (language, is_binary), own in sizes.items()
    ]
    rows.sort(key=lambda row: (row.language is None, row.kind == "binary", -row.size, row.language))
    return map(_as_json, rows) if as_json else _table(rows, detector.names.noun)


def _kind_of(language: str | None, detector: Detector) -> str:
    if language is None:
        return "none"
    return detector.names.describe(language)["type"] if detector.of_code else "label"


def _as_json(row: _Row) -> str:
    fields: dict[str, Any] = {"language": row.language, "files": row.files, "bytes": row.size}
    if row.language:
        fields["type"] = row.kind
    return json.dumps(fields | {"binary": True} if row.kind == "binary" else fields)


def _table(rows: list[_Row], noun: str) -> Iterator[str]:
    """What counts in no share follows the total, with its type in the share's place."""
    shared = [row for row in rows if row.language and row.kind not in _APART]
    total = _Row("total", "", sum(row.files for row in shared), sum(row.size for row in shared))
    noted = [(row, f"{row.size / (total.size or 1):.1%}") for row in (*shared, total)]
    noted += [(row, kind) for kind in _APART for row in rows if row.kind == kind]
    noted += [(row, "-") for row in rows if not row.language]
    cells = [(noun, "files", "bytes", "share")]
    cells += [(printable(row.language or row.kind), f"{row.files:,}", f"{row.size:,}", note) for row, note in noted]
    first, *others = (max(map(len, column)) for column in zip(*cells, strict=True))
    return ("  ".join([name.ljust(first), *map(str.rjust, numbers, others)]) for name, *numbers in cells)


def _size(file: File) -> int:
    if len(file.head) < HEAD_BYTES:
        return len(file.head)
    status = os.stat(sys.stdin.fileno() if file.path == "-" else file.path)
    if not stat.S_ISREG(status.st_mode):
        raise OSError("Is a long stream, whose size is unknown. Save it as a file to count it.")
    return status.st_size
