"""Keeping a corpus out of git, until the user adds it."""

import os
import re
import shutil
import sys
from pathlib import Path

from hashlang.git import ask_git

_PUBLIC = Path("examples/corpus")


def keep_out_of_git(source: Path) -> None:
    """Have git ignore the files of the corpus `source` that it does not track.

    `dvc exp run` commits every input that git does not ignore, and `dvc exp push` then publishes it.
    """
    source = Path(os.path.abspath(source))
    is_pin = source.suffix.lower() in (".yaml", ".yml") and source.is_file()
    if is_pin or not source.is_relative_to(Path.cwd()) or source == _PUBLIC.absolute() or not shutil.which("git"):
        return
    # Git does not look through a link to a folder, but DVC does.
    path = source.relative_to(Path.cwd())
    path = next((each for each in reversed(path.parents) if each.is_symlink()), path)
    if not ask_git("--literal-pathspecs", "ls-files", "--others", "--exclude-standard", "--", path):
        return
    from_top = f"{ask_git('rev-parse', '--show-prefix')}{path.as_posix()}"
    pattern = "/" + re.sub(r"[\\*?\[\] ]", r"\\\g<0>", from_top)
    # In a linked work tree, git reads the first, and DVC the second.
    for folder in {os.path.abspath(ask_git("rev-parse", which) or "") for which in ("--git-common-dir", "--git-dir")}:
        Path(folder, "info").mkdir(exist_ok=True)
        with Path(folder, "info", "exclude").open("ab") as excluded:
            excluded.write(b"\n" + os.fsencode(pattern) + b"\n")
    print(
        f"note: git now ignores {path.as_posix()}, so that no experiment commits it. "
        "To share it, use `git add --force` or `dvc add`.",
        file=sys.stderr,
    )
