"""Listing and reading a user's own corpus."""

import os
import sys
from collections.abc import Callable
from pathlib import Path

from hashlang.files.walking import walk

MAX_FILE_BYTES = 10_000_000


def _warn(path: str, cause: str) -> None:
    print(f"warning: skipped {path}: {cause}", file=sys.stderr)


def list_folder(
    folder: Path,
    skip: Callable[[str, bool], bool] = lambda path, is_folder: False,
    on_problem: Callable[[str, str], None] = _warn,
) -> dict[str, Path]:
    """Regular files by their sorted, relative names. Hidden subfolders such as .git are left out.

    `skip` and `on_problem` are those of `walk`, and get absolute paths.
    """

    def is_left_out(path: str, is_folder: bool) -> bool:
        return (is_folder and os.path.basename(path).startswith(".")) or skip(path, is_folder)

    root = os.path.abspath(folder)
    # Rosetta's layout is recognised by its Task/ prefix, so keep that when given the Task folder itself.
    prefix = "Task/" if folder.resolve().name == "Task" else ""
    paths = map(Path, walk(root, skip=is_left_out, on_problem=on_problem))
    names = ((os.fsencode(path.relative_to(root).as_posix()).decode(errors="backslashreplace"), path) for path in paths)
    return {prefix + name: path for name, path in sorted(names)}


def read_start(path: Path, size: int = MAX_FILE_BYTES + 1) -> bytes:
    """At most `size` bytes. An unreadable file reads as empty, and so is counted as dropped."""
    try:
        with path.open("rb") as stream:
            return stream.read(size)
    except OSError:
        return b""
