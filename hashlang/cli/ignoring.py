"""The paths that --ignore passes over."""

import os
from collections.abc import Callable, Sequence
from pathlib import PurePath

from hashlang.cli.arguments import UsageError

# Takes a path, the one on the command line that led to it, and whether it is a folder.
IsIgnored = Callable[[str, str, bool], bool]


def ignoring(patterns: Sequence[str] | None) -> IsIgnored:
    """The patterns are those of a .gitignore file, in the working folder and in each folder that was named."""
    if not patterns:
        return lambda path, given, is_folder: False
    from pathspec import GitIgnoreSpec  # here, as it would slow every start

    try:
        relative = GitIgnoreSpec.from_lines(each[1:] if each.startswith("./") else each for each in patterns)
        # A shell completes a path that lies elsewhere in one of these two ways.
        elsewhere = (each for each in patterns if os.path.isabs(each) or each.startswith("../"))
        absolute = GitIgnoreSpec.from_lines(_absolute(each).as_posix() for each in elsewhere)
    except ValueError as error:
        raise UsageError(f"--ignore takes patterns as in a .gitignore file. {error}") from error

    def is_ignored(path: str, given: str, is_folder: bool) -> bool:
        place, end = _absolute(path), "/" if is_folder else ""
        roots = (_absolute("."), place.parent if path == given else _absolute(given))
        ways = (place.relative_to(root) for root in roots if root in place.parents)
        return absolute.match_file(f"{place}{end}") or any(relative.match_file(f"{way}{end}") for way in ways)

    return is_ignored


def _absolute(path: str) -> PurePath:
    return PurePath(os.path.abspath(path))
