"""Whether the side pipelines' locks, and the shipped model, are current. It needs no data."""

import json
from collections.abc import Iterator
from pathlib import Path

from hashlang.workflow.locks import hash_on_disk, lock_problems, read_lock
from pipelines.digests import DIGESTS, digests

_DETECTOR, _MODEL, _SHIPPED = Path("pipelines/detector"), "models/detector", Path("hashlang/detector/shipped")


def problems() -> Iterator[str]:
    for project in sorted(folder.parent for folder in Path("pipelines").glob("*/.dvc")):
        yield from lock_problems(project)
        locked = json.loads((project / DIGESTS).read_bytes()) if (project / DIGESTS).exists() else {}
        for name, digest in digests(project).items():
            if locked.get(name) != digest:
                yield f"{(project / 'stages' / name).as_posix()}.py, or code that it imports, changed"
        if project == _DETECTOR and read_lock(project).outputs.get(_MODEL) != hash_on_disk(_SHIPPED):
            yield f"{_SHIPPED.as_posix()} is not the detector's locked {_MODEL}: run `make ship`"
