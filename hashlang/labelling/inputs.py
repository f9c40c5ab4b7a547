"""The files to label, wherever they lie, and how to tell that they are still the same."""

import hashlib
import json
import os
from collections.abc import Callable, Hashable, Sequence
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from hashlang.errors import HashlangError
from hashlang.files.folders import lies_in
from hashlang.labelling.remote import Place, Remote
from hashlang.tables.finding import Report, choose_tables, find_files, refuse_logged_tables, why_hidden

# What stores call a file's checksum, or else its time of change.
_VERSION_KEYS = (
    "ETag",
    "etag",
    "md5Hash",
    "blob_id",
    "CRC",
    "mtime",
    "LastModified",
    "last_modified",
    "Last-Modified",
    "modify",
    "created",
)


class Stamp(NamedTuple):
    size: int
    version: str


def digest_of_patterns(patterns: Sequence[Place], output: Place) -> str:
    """Tells a rerun of the same command, without putting a path into the output."""

    def name(pattern: Place) -> str:
        if isinstance(pattern, Remote):
            return str(pattern)
        real, base = (Path(os.path.realpath(str(place))) for place in (pattern, output))
        return os.path.relpath(real, base) if isinstance(output, Path) and real.anchor == base.anchor else str(real)

    return hashlib.sha256(json.dumps(sorted(map(name, patterns))).encode()).hexdigest()[:16]


def find_inputs(patterns: Sequence[Place], output: Place, is_rerun: bool, report: Report) -> dict[Place, Stamp]:
    """On a rerun, what the same command wrote into an input folder is no input."""
    may_skip = is_rerun and not any(is_inside(pattern, output) for pattern in patterns)
    skipped = []

    def leave_out(file: Place) -> bool:
        if is_own := may_skip and is_inside(file, output):
            skipped.append(file)
        return is_own

    found: dict[Hashable, tuple[Place, Stamp]] = {}
    for pattern in patterns:
        files = _local(pattern, report, leave_out) if isinstance(pattern, Path) else _remote(pattern, report, leave_out)
        for file, stamp in files:
            key = os.path.realpath(file) if isinstance(file, Path) else (file.system, file.path)
            if str(first := found.setdefault(key, (file, stamp))[0]) != str(file):
                report(f"note: skipped {file}: Is the same file as {first}.")
    if skipped:
        report(f"note: skipped {output}: Is the earlier output of this command.")
    return dict(found.values())


def _local(pattern: Path, report: Report, leave_out: Callable[[Place], bool]) -> list[tuple[Place, Stamp]]:
    # Absolute, since workers run in other folders.
    files = [(file.absolute(), file.stat()) for file in find_files([pattern], report, leave_out)]
    return [(file, Stamp(status.st_size, str(status.st_mtime_ns))) for file, status in files]


def _remote(pattern: Remote, report: Report, leave_out: Callable[[Place], bool]) -> list[tuple[Place, Stamp]]:
    stamps: dict[Remote, Stamp] = {}
    hidden: dict[Remote, str] = {}
    for root in pattern.matches():
        for file, details in root.files().items():
            place, cause = root, None
            for name in file.path.lstrip("/").removeprefix(root.path.lstrip("/")).split("/")[1:]:
                place /= name
                if cause := why_hidden(name, is_folder=place.name != file.name):
                    hidden[place] = cause
                    break
            if not cause and not leave_out(file):
                version = next(filter(None, map(details.get, _VERSION_KEYS)), "")
                stamps[file] = Stamp(details.get("size") or 0, str(version))
    tables = choose_tables(str(pattern), list(stamps), report)
    for place, cause in hidden.items():
        report(f"note: skipped {place}: {cause}.")
    refuse_logged_tables(tables)
    return [(file, stamps[file]) for file in tables]


def is_inside(place: Place, folder: Place) -> bool:
    if isinstance(place, Path) and isinstance(folder, Path):
        return lies_in(place, folder)
    # Several URLs can lead to one store, and a chain of them to any, so in doubt the paths decide.
    urls = [each for each in (place, folder) if isinstance(each, Remote)]
    is_alike = len(urls) == 2 and type(urls[0].system) is type(urls[1].system)
    inner, outer = (each.path if isinstance(each, Remote) else os.path.realpath(each) for each in (place, folder))
    is_below = PurePosixPath("/", inner).is_relative_to(PurePosixPath("/", outer))
    return is_below and (is_alike or any("::" in each.url for each in urls))


def refuse_inputs_inside(folder: Place, files: Sequence[Place]) -> None:
    if inside := next((file for file in files if is_inside(file, folder)), None):
        raise HashlangError(
            f"The input {inside} lies inside {folder}, which would be replaced. Choose another --output."
        )
