"""What detect and explain both make of their flags."""

import os
from argparse import Namespace
from collections.abc import Iterator
from typing import Any, NamedTuple

from hashlang.cli.chosen_model import load_detector
from hashlang.cli.inputs import Inputs, Skip, is_version_control
from hashlang.detector.detecting import Detector


class File(NamedTuple):
    path: str
    head: bytes
    filename: str | None  # for the detector: never for standard input


def prepare(flags: Namespace) -> tuple[Detector, dict[str, Any], Inputs, Iterator[File]]:
    """The files are read as they are asked for. After the last, `inputs.failed` tells whether any could not be."""
    detector, options = load_detector(flags)
    if flags.top:
        options["top"] = flags.top
    inputs, skip = Inputs(flags.ignore), _skipping_ignored() if flags.gitignore else is_version_control
    use_names = detector.expects_filenames if flags.use_names is None else flags.use_names
    files = (
        File(path, head, os.path.basename(path) if use_names and path != "-" else None)
        for path, head in inputs.heads(flags.paths, flags.recursive, skip)
    )
    return detector, options, inputs, files


def _skipping_ignored() -> Skip:
    from hashlang.cli.gitignore import Gitignore  # here, as its imports would slow every start

    ignores = Gitignore().ignores
    return lambda path, is_folder: is_version_control(path, is_folder) or ignores(path, is_folder)
