"""Refuse a params.yaml with a key that no stage would read, or a value that one would fail on late."""

from pathlib import Path

from hashlang.files.atomic import write_text
from hashlang.settings import validate
from hashlang.workflow.stage import read_params
from pipelines.detector.settings import Params


def main(output: Path) -> None:
    validate(Params, read_params())
    # Always the same bytes: the other stages wait for this file, and never rerun because of it.
    write_text(output, "The settings are in order.\n")
