"""What a disk or a store holds: the only two questions that are put to each in its own way."""

import glob
import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from hashlang.files.walking import walk
from hashlang.tables.stores import Place, Remote

# What stores call a file's checksum, or else its time of change.
_VERSION_KEYS = "ETag etag md5Hash blob_id CRC mtime LastModified last_modified Last-Modified modify created"


class Stamp(NamedTuple):
    """Tells that a file is still the same."""

    size: int
    version: str


def matches(pattern: Place) -> dict[Place, Stamp | None]:
    """Itself if it exists, or else what it matches as a glob. A file has a stamp, if that came at no cost."""
    if isinstance(pattern, Path):
        paths = [pattern] if os.path.lexists(pattern) else glob.glob(str(pattern), recursive=True)
        return dict.fromkeys(map(Path, paths))
    with suppress(PermissionError):  # which S3 may also answer to a name that is not there
        if not glob.has_magic(pattern.path) or files_below(pattern):
            return {pattern: None}
    with pattern.asking() as system:
        found = system.glob(pattern.path, detail=True).items()
    return {pattern.at(path): _stamp(own) if _is_file(path, own) and own["size"] else None for path, own in found}


def files_below(
    root: Place,
    skip: Callable[[Place, bool], bool] = lambda place, is_folder: False,
    on_problem: Callable[[str, str], None] = lambda path, cause: None,
) -> dict[Place, Stamp]:
    """The file itself, or all files below the folder, but for those that `skip(place, is_folder)` holds back."""
    if isinstance(root, Path):
        paths = walk(root, skip=lambda path, is_folder: skip(Path(path), is_folder), on_problem=on_problem)
        return {Path(path): Stamp((own := os.stat(path)).st_size, str(own.st_mtime_ns)) for path in paths}
    files = {root.at(path): _stamp(own) for path, own in _find(root).items() if _is_file(path, own)}
    return {file: stamp for file, stamp in files.items() if not skip(file, False)}


def _find(root: Remote) -> dict[str, Any]:
    # Who may list only a folder is denied a look at the folder's own name.
    with suppress(FileNotFoundError), root.asking() as system:
        with suppress(PermissionError):
            if (own := system.info(root.path))["type"] == "file":
                return {root.path: own}
        return dict(system.find(root.path, detail=True))
    return {}


def _is_file(path: str, details: dict[str, Any]) -> bool:
    return details["type"] != "directory" and not path.endswith("/")  # some tools make an empty object for a folder


def _stamp(details: dict[str, Any]) -> Stamp:
    return Stamp(details.get("size") or 0, str(next(filter(None, map(details.get, _VERSION_KEYS.split())), "")))
