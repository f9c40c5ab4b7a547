"""Run a stage of the DVC project in the working directory: `python ../stage.py NAME ARGUMENT..`."""

import sys
from importlib import import_module
from pathlib import Path

if __name__ == "__main__":
    # Ahead of any installed hashlang, so that a queued experiment runs the code of its own copy.
    sys.path[0] = str(Path(__file__).resolve().parent.parent)
    from hashlang.workflow.stage import run

    name = sys.argv.pop(1)
    run(import_module("pipelines.digests" if name == "code" else f"pipelines.{Path.cwd().name}.stages.{name}").main)
