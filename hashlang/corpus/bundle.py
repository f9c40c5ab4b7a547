"""A corpus as one file, which DVC hashes far faster than a folder of thousands."""

import zipfile
from collections.abc import Iterable, Iterator
from pathlib import Path

from hashlang.files.atomic import replacing

_UNIX = 3


def write_bundle(path: Path, files: Iterable[tuple[str, bytes]]) -> None:
    """Write a zip whose bytes depend on nothing but the files and their order."""
    with replacing(path) as stream, zipfile.ZipFile(stream, "w") as bundle:
        for name, content in files:
            entry = zipfile.ZipInfo(name)
            entry.create_system = _UNIX
            bundle.writestr(entry, content)


def read_bundle(path: Path) -> Iterator[tuple[str, bytes]]:
    with zipfile.ZipFile(path) as bundle:
        for entry in bundle.infolist():
            yield entry.filename, bundle.read(entry)
