"""Finding and reading the files that a command was given, while one failure does not stop the rest."""

import os
import sys
from collections.abc import Callable, Iterator, Sequence
from typing import BinaryIO

from hashlang.cli.arguments import UsageError
from hashlang.cli.ignoring import ignoring
from hashlang.cli.terminal import complain
from hashlang.detector.detecting import HEAD_BYTES
from hashlang.files.walking import VERSION_CONTROL, walk

Skip = Callable[[str, bool], bool]  # takes a path inside a folder, and whether it is a folder itself


def is_version_control(path: str, is_folder: bool) -> bool:
    return os.path.basename(path) in VERSION_CONTROL


def standard_input() -> BinaryIO:
    if sys.stdin is None:
        raise UsageError("No input. Name a file, or pipe text in.")
    return sys.stdin.buffer


class Inputs:
    def __init__(self, ignored: Sequence[str] | None = None) -> None:
        """`ignored` has the patterns of --ignore."""
        self._is_ignored = ignoring(ignored)
        self.failed = False

    def fail(self, path: str, cause: str | Exception) -> None:
        complain(f"{path}: {getattr(cause, 'strerror', None) or cause}")
        self.failed = True

    def files(self, given: str, skip: Skip, recursive: bool = True) -> Iterator[str]:
        """The path itself, or the files below it."""

        def passes_over(path: str, is_folder: bool) -> bool:
            return self._is_ignored(path, given, is_folder) or skip(path, is_folder)

        if given == "-":
            yield given
        elif self._is_ignored(given, given, is_folder := os.path.isdir(given)):
            return
        elif not is_folder:
            yield given
        elif recursive:
            yield from walk(given, skip=passes_over, on_problem=self.fail)
        else:
            self.fail(given, "Is a folder. Add -r to read the files in it.")

    def heads(self, paths: list[str], recursive: bool, skip: Skip) -> Iterator[tuple[str, bytes]]:
        """As much of each input as a detector looks at."""
        if (not paths or "-" in paths) and sys.stdin is None or not paths and sys.stdin.isatty():
            raise UsageError("No input. Name a file, or pipe text in.")
        for path in (path for given in paths or ["-"] for path in self.files(given, skip, recursive)):
            try:
                with open(sys.stdin.fileno() if path == "-" else path, "rb", closefd=path != "-") as stream:
                    head = stream.read(HEAD_BYTES)
            except OSError as error:
                self.fail(path, error)
            else:
                yield path, head
