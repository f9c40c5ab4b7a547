"""The files to label, kept apart from the output."""

import hashlib
import json
import os
from collections.abc import Sequence
from pathlib import Path, PurePosixPath

from hashlang.errors import HashlangError
from hashlang.files.folders import lies_in
from hashlang.tables.finding import Report, find_stamped
from hashlang.tables.listing import Stamp
from hashlang.tables.stores import Place, Remote, locate


def digest_of_patterns(patterns: Sequence[Place], output: Place) -> str:
    """Tells a rerun of the same command, without putting a path into the output."""

    def name(pattern: Place) -> str:
        if isinstance(pattern, Remote):
            return str(pattern)
        real, base = (Path(os.path.realpath(str(place))) for place in (pattern, output))
        return os.path.relpath(real, base) if isinstance(output, Path) and real.anchor == base.anchor else str(real)

    return hashlib.sha256(json.dumps(sorted(map(name, patterns))).encode()).hexdigest()[:16]


def find_inputs(sources: Sequence[str], output: Place, is_rerun: bool, report: Report) -> dict[Place, Stamp]:
    """On a rerun, what the same command wrote into an input folder is no input."""
    patterns = list(map(locate, sources))
    may_skip = is_rerun and not any(_is_inside(pattern, output) for pattern in patterns)
    skipped = []

    def leave_out(file: Place) -> bool:
        if is_own := may_skip and _is_inside(file, output):
            skipped.append(file)
        return is_own

    found = find_stamped(patterns, report, leave_out)
    if skipped:
        report(f"note: skipped {output}: Is the earlier output of this command.")
    # Workers run in other folders.
    return {file.absolute() if isinstance(file, Path) else file: stamp for file, stamp in found.items()}


def _is_inside(place: Place, folder: Place) -> bool:
    if isinstance(place, Path) and isinstance(folder, Path):
        return lies_in(place, folder)
    # Several URLs can lead to one store, and a chain of them to any, so in doubt the paths decide.
    urls = [each for each in (place, folder) if isinstance(each, Remote)]
    is_alike = len(urls) == 2 and type(urls[0].system) is type(urls[1].system)
    inner, outer = (each.path if isinstance(each, Remote) else os.path.realpath(each) for each in (place, folder))
    is_below = PurePosixPath("/", inner).is_relative_to(PurePosixPath("/", outer))
    return is_below and (is_alike or any("::" in each.url for each in urls))


def refuse_inputs_inside(folder: Place, files: Sequence[Place]) -> None:
    if inside := next((file for file in files if _is_inside(file, folder)), None):
        raise HashlangError(
            f"The input {inside} lies inside {folder}, which would be replaced. Choose another --output."
        )
