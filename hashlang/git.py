"""Running git."""

import os
import subprocess
from collections.abc import Mapping
from pathlib import Path

from hashlang.errors import HashlangError


class GitError(HashlangError):
    """The first line of what git said."""


def git(*arguments: str | Path, stdin: bytes = b"", environment: Mapping[str, str] | None = None) -> bytes:
    """What the command prints. `environment` is added to this process's."""
    try:
        done = subprocess.run(
            ["git", *arguments], input=stdin, env={**os.environ, **(environment or {})}, capture_output=True
        )
    except FileNotFoundError as error:
        raise HashlangError("This needs git, which is not installed.") from error
    if done.returncode:
        raise GitError(done.stderr.decode(errors="replace").strip().partition("\n")[0])
    return done.stdout


def ask_git(*arguments: str | Path) -> str | None:
    """The answer without its last line break, or None if git fails, which is how it says no."""
    try:
        return os.fsdecode(git(*arguments)).removesuffix("\n")
    except GitError:
        return None
