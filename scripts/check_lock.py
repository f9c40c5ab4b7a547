"""Fail unless every dvc.lock is current with code, parameters and metrics. It needs no data."""

import sys
from collections.abc import Iterator
from pathlib import Path

from hashlang.errors import HashlangError
from hashlang.workflow.comparing.locks import hash_on_disk, read_lock
from hashlang.workflow.stage import run

DETECTOR, MODEL, SHIPPED = Path("pipelines/detector"), "models/detector", Path("hashlang/detector/shipped")


def problems() -> Iterator[str]:
    for project in (Path(), *sorted(folder.parent for folder in Path("pipelines").glob("*/.dvc"))):
        lock = read_lock(project)
        for stage, own in lock.problems.items():
            yield from (f"{(project / 'dvc.yaml').as_posix()}:{stage}: {problem}" for problem in own)
        if project == DETECTOR and lock.outputs.get(MODEL) != hash_on_disk(SHIPPED):
            yield f"{SHIPPED.as_posix()} is not the detector's locked {MODEL}: run `make ship`"


def main() -> None:
    if found := list(problems()):
        print(*found, sep="\n", file=sys.stderr)
        raise HashlangError("A lock is stale. Run `dvc repro` beside it, and commit the lock and the metrics.")
    print("The locks are current.")


if __name__ == "__main__":
    run(main)
