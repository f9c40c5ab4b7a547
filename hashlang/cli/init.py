"""hashlang init"""

import os
import shlex
from argparse import Namespace
from pathlib import Path

from hashlang.cli.arguments import UsageError
from hashlang.cli.terminal import printable
from hashlang.errors import HashlangError, needs_extra

_TABLE_KEYS = ("text", "label", "group", "encoding", "quoting", "sheet")


def run(flags: Namespace) -> int:
    with needs_extra("workflow", "hashlang init"):
        import dvc  # noqa: F401

        from hashlang.cli.training_data import open_labelled
        from hashlang.workflow.project import create_project

    corpus = {key: value for key in _TABLE_KEYS if (value := getattr(flags, key)) not in (None, "utf-8")}
    if len(corpus.get("text", ())) == 1:
        corpus["text"] = corpus["text"][0]
    if flags.corpus is not None:
        if not os.path.exists(flags.corpus):
            raise HashlangError(
                f"{flags.corpus} does not exist. DVC watches one file or folder on this disk, and no pattern or URL. "
                "For shards, give their folder."
            )
        open_labelled(Namespace(source=flags.corpus, **vars(flags)))  # refuses a missing file or column
        # Absolute, as queued experiments run in a copy of the project.
        corpus = {"source": Path(os.path.abspath(flags.corpus)).as_posix(), **corpus}
    elif corpus:
        raise UsageError(f"--{next(iter(corpus))} describes a corpus. Name it with --corpus.")
    create_project(Path(flags.folder), corpus)
    print(
        f"Made the project. Its settings are in params.yaml. Next:\n\n  cd {printable(shlex.quote(flags.folder))}\n"
        '  python -m scripts.repro\n  git add --all && git commit -m "Run the workflow"\n'
        "  python -m scripts.sweep 256 4096 65536"
    )
    return 0
