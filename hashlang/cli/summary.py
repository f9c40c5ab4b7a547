"""Files and bytes per language."""

import json
import os
import stat
import sys
from collections import Counter
from collections.abc import Iterable, Iterator

from hashlang.cli.files_to_detect import File
from hashlang.cli.inputs import Inputs
from hashlang.cli.terminal import printable
from hashlang.detector.detecting import HEAD_BYTES
from hashlang.detector.results import Detection, Reason


def summarise(found: Iterable[tuple[File, Detection]], inputs: Inputs, as_json: bool) -> Iterator[str]:
    """Most bytes first, then the files without an answer. Binary files come last, and count in no share."""
    files: Counter[str | None] = Counter()
    sizes: Counter[str | None] = Counter()
    binary: list[int] = []
    for file, detection in found:
        try:
            size = _size(file)
        except OSError as error:
            inputs.fail(file.path, error)
            continue
        if detection.reason == Reason.BINARY:
            binary.append(size)
        else:
            sizes[detection.language] += size
            files[detection.language] += 1
    order = sorted(files, key=lambda language: (language is None, -sizes[language], language))
    if as_json:
        yield from (json.dumps({"language": each, "files": files[each], "bytes": sizes[each]}) for each in order)
        if binary:
            yield json.dumps({"language": None, "files": len(binary), "bytes": sum(binary), "binary": True})
        return
    rows = [(printable(each or "none"), files[each], sizes[each]) for each in order]
    rows.append(("total", files.total(), sizes.total()))
    cells = [("language", "files", "bytes", "share")]
    cells += [(name, f"{count:,}", f"{size:,}", f"{size / (sizes.total() or 1):.1%}") for name, count, size in rows]
    if binary:
        cells.append(("binary", f"{len(binary):,}", f"{sum(binary):,}", "-"))
    first, *others = (max(map(len, column)) for column in zip(*cells, strict=True))
    yield from ("  ".join([name.ljust(first), *map(str.rjust, numbers, others)]) for name, *numbers in cells)


def _size(file: File) -> int:
    if len(file.head) < HEAD_BYTES:
        return len(file.head)
    status = os.stat(sys.stdin.fileno() if file.path == "-" else file.path)
    if not stat.S_ISREG(status.st_mode):
        raise OSError("Is a long stream, whose size is unknown. Save it as a file to count it.")
    return status.st_size
