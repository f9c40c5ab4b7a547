"""Bringing a project that an earlier `init` made up to date."""

import hashlib
import json
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from hashlang.errors import HashlangError
from hashlang.files.atomic import replacing
from hashlang.workflow.templates import workflow_files

# By release and path, the `fingerprint` of what its `init` wrote. A file that has one of them was never edited.
RELEASED = Path(__file__).with_name("released.json")
# What a file of the user's must no longer hold: the modules that are gone, and the list that hid corpora from DVC.
_OUTDATED = (b"hashlang.experiment", b"\n/docs\n/hashlang/tables/labelling\n")


class Upgrade(NamedTuple):
    written: list[str]
    removed: list[str]
    to_merge: list[str]  # edited files, each of which now has the new version beside it as NAME.new
    to_port: list[str]  # the user's own scripts, which import modules that are gone


def fingerprint(name: str, content: bytes) -> str:
    """The same for any line ends, and for YAML however a version of the library wrapped it."""
    parts = content.split() if name.endswith(".yaml") else content.splitlines()
    return hashlib.sha256(b"\n".join(parts)).hexdigest()[:16]


def upgrade_project(folder: Path) -> Upgrade:
    """Replace only files that are as a release wrote them. Settings, data and git are never touched."""
    _check_is_project(folder)
    releases, current = json.loads(RELEASED.read_bytes()).values(), workflow_files()
    scripts = [path.relative_to(folder).as_posix() for path in _scripts(folder)]
    names = [*dict.fromkeys([*current, *scripts])]
    found = {name: (folder / name).read_bytes() for name in names if (folder / name).exists()}
    unedited = {name for name in found if any(each.get(name) == fingerprint(name, found[name]) for each in releases)}
    outdated = [name for name in found if name not in unedited and _is_outdated(found[name])]
    upgrade = Upgrade(
        written=[name for name in current if name not in found or (name in unedited and found[name] != current[name])],
        # An edited script may still import them.
        removed=[] if outdated else sorted(unedited - current.keys()),
        to_merge=[name for name in outdated if name in current],
        to_port=[name for name in outdated if name not in current],
    )
    for name in upgrade.to_merge:
        if not (folder / f"{name}.new").exists():
            _write(folder / f"{name}.new", current[name])
    for name in upgrade.written:  # dvc.yaml is last, so after an interruption its first stage still asks for this
        _write(folder / name, current[name])
    for name in upgrade.removed:
        (folder / name).unlink()
    return upgrade


def _check_is_project(folder: Path) -> None:
    if (folder / "hashlang").is_dir():
        raise HashlangError(f"{folder} is a clone of hashlang, not a project from `init`. Update it with git.")
    pipeline = folder / "dvc.yaml"
    if not pipeline.is_file() or not (folder / "params.yaml").is_file() or b"stages.hash" not in pipeline.read_bytes():
        raise HashlangError(f"{folder} is no project of hashlang. Give the folder that `hashlang init` made.")


def _scripts(folder: Path) -> Iterator[Path]:
    for pattern in ("*.py", "stages/**/*.py", "scripts/**/*.py"):
        yield from sorted(folder.glob(pattern))


def _is_outdated(content: bytes) -> bool:
    return any(sign in content.replace(b"\r", b"") for sign in _OUTDATED)


def _write(path: Path, content: bytes) -> None:
    with replacing(path) as stream:
        stream.write(content)
