"""DVC's command line in one lasting process, as starting it costs more than most commands do.

Ctrl-C does not reach that process. Queueing an experiment stashes and restores the user's uncommitted work, and must
never stop half way.
"""

import json
import os
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from hashlang.errors import HashlangError
from hashlang.workflow.stage import stage_environment

Dvc = Callable[..., str]  # from a command's words to what it prints

_END = b"\0end "  # before the exit status


def detached() -> dict[str, Any]:
    """Options for a process that Ctrl-C leaves alone."""
    group = getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0)
    return {"env": stage_environment() | {"PYTHONUTF8": "1"}, "start_new_session": True, "creationflags": group}


@contextmanager
def dvc_shell() -> Iterator[Dvc]:
    pipes: dict[str, Any] = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    process = subprocess.Popen([sys.executable, "-m", __name__], **pipes, **detached())

    def dvc(*words: str) -> str:
        assert process.stdin and process.stdout
        process.stdin.write(json.dumps(words).encode() + b"\n")
        process.stdin.flush()
        lines = []
        while (line := process.stdout.readline()) and not line.startswith(_END):
            lines.append(line.decode(errors="replace"))
        if line.removeprefix(_END).strip() != b"0":
            raise HashlangError(f"`dvc {' '.join(words[:2])}` failed: {' '.join(''.join(lines).split())}")
        return "".join(lines)

    try:
        yield dvc
    finally:
        process.communicate()


def _serve() -> None:
    from dvc.cli import main

    commands = os.fdopen(os.dup(0))
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)  # so that DVC asks no questions
    for line in commands:
        status = main(json.loads(line))
        sys.stderr.flush()
        print(f"\n{_END.decode()}{status}", flush=True)


if __name__ == "__main__":
    _serve()
