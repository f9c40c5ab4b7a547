"""Whether a dvc.lock is current with code, settings, corpus and metrics, at any revision and without data.

Without data `dvc status` always complains, and it knows only the workspace. So each locked input is compared with its
source instead: a file of the revision, or the locked output of the stage that makes it.
"""

import hashlib
import json
import os
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from dvc.dependency import ParamsDependency
from dvc.exceptions import DvcException
from dvc.repo import Repo

from hashlang.errors import HashlangError
from hashlang.git import ask_git
from hashlang.workflow.library import library_version

WORKSPACE = "workspace"
_CHECK = "check"  # it reads every setting, and no result depends on it
_LIBRARY = "library"


@dataclass(frozen=True)
class Lock:
    problems: dict[str, list[str]]  # by stage
    needs: dict[str, list[str]]  # the stages whose outputs each one reads
    outputs: dict[str, str]  # DVC's hashes, by path in the project

    def why_stale(self, stage: str) -> str | None:
        """The earliest problem of a stage or of those before it. A run of some stages leaves the others behind."""
        if stage not in self.problems:
            return f"there is no stage {stage}"
        earlier = (self.why_stale(name) for name in self.needs[stage] if name != _CHECK)
        return next(filter(None, earlier), None) or next(iter(self.problems[stage]), None)


def read_lock(project: Path = Path(), revision: str = WORKSPACE, has_data_on_disk: bool = False) -> Lock:
    """With `has_data_on_disk`, data that git does not track is taken to belong to `revision`, as it is now."""
    try:
        with Repo(str(project)) as repo:
            on_disk = _Files(repo)
            if revision == WORKSPACE:
                return _Inspection(repo, on_disk, revision, True).lock()
            with Repo(str(project)) as past, past.switch(revision):
                return _Inspection(past, on_disk, revision, has_data_on_disk).lock()
    except DvcException as error:
        raise HashlangError(f"DVC cannot read the stages of {revision[:9]}: {' '.join(str(error).split())}") from error


def lock_problems(project: Path = Path()) -> list[str]:
    """Why the project's dvc.lock is not current with its code, settings and metrics. It needs no data."""
    problems = read_lock(project).problems
    return [f"{(project / 'dvc.yaml').as_posix()}:{stage}: {each}" for stage in problems for each in problems[stage]]


def hash_on_disk(path: Path) -> str | None:
    with Repo() as repo:
        return _Files(repo).hash(os.path.relpath(path, repo.root_dir))


def _md5(content: bytes) -> str:
    return hashlib.md5(content, usedforsecurity=False).hexdigest()


def _folder_hash(hashes: dict[str, str]) -> str:
    """DVC's hash of a folder, from its files' hashes by relative path."""
    listing = [{"md5": hashes[name], "relpath": name} for name in sorted(hashes)]
    return _md5(json.dumps(listing).encode()) + ".dir"


class _Files:
    """DVC's hashes of the files of one revision, by path in the project."""

    def __init__(self, repo: Repo) -> None:
        self.root, self._fs, self._ignore = repo.root_dir, repo.fs, repo.dvcignore
        self.hash = cache(self._hash)

    def _hash(self, path: str) -> str | None:
        full = self._fs.normpath(self._fs.join(self.root, path))
        if not self._fs.isdir(full):
            return self._file_hash(full) if self._fs.exists(full) else None
        files = (file for file in self._ignore.find(self._fs, full) if not self._ignore.is_ignored_file(file))
        return _folder_hash({self._fs.as_posix(self._fs.relpath(file, full)): self._file_hash(file) for file in files})

    def _file_hash(self, path: str) -> str:
        with self._fs.open(path, "rb") as stream:
            return hashlib.file_digest(stream, lambda: hashlib.md5(usedforsecurity=False)).hexdigest()


class _Inspection:
    def __init__(self, repo: Repo, on_disk: _Files, revision: str, has_data_on_disk: bool) -> None:
        self._repo, self._on_disk, self._revision = repo, on_disk, revision
        self._has_data_on_disk = has_data_on_disk
        self._files = on_disk if revision == WORKSPACE else _Files(repo)
        # Entries that dropped seeds left in a lock belong to no stage, and so are never seen.
        self._stages = self._stages_of("dvc.yaml")
        self._outputs = {self._path(out): out.hash_info.value for stage in self._stages for out in stage.outs}
        self._makers = {self._path(out): stage.name for stage in self._stages for out in stage.outs}

    def lock(self) -> Lock:
        problems = {stage.name: list(self._problems(stage)) for stage in self._stages}
        needs = {
            stage.name: [self._makers[made] for dep in stage.deps for made in self._made_in(self._path(dep))]
            for stage in self._stages
        }
        return Lock(problems, needs, self._outputs)

    def _stages_of(self, file: str) -> list[Any]:
        path = self._repo.fs.join(self._repo.root_dir, file)
        return list(self._repo.stage.load_file(path)) if self._repo.fs.exists(path) else []

    def _path(self, entry: Any) -> str:
        return self._repo.fs.as_posix(self._repo.fs.relpath(entry.fs_path, self._repo.root_dir))

    def _made_in(self, path: str) -> list[str]:
        return [made for made in self._outputs if made == path or made.startswith(f"{path}/")]

    def _problems(self, stage: Any) -> Iterator[str]:
        if not all(out.hash_info.value for out in stage.outs):
            yield f"{stage.name} is not in the lock"
            return
        settings = [dep for dep in stage.deps if isinstance(dep, ParamsDependency)]
        for dep in settings:
            for changed in dep.workspace_status().values():
                yield f"{', '.join(changed) if isinstance(changed, dict) else dep.def_path} changed"
        if self._revision == WORKSPACE and self._has_other_library(stage):
            yield "the installed hashlang changed"
        if stage.cmd_changed:
            yield f"the command of {stage.name} changed"
        # A path that a setting names is data, which git need not track.
        named = [value for dep in settings for value in (dep.hash_info.value or {}).values()]
        for dep in stage.deps:
            if dep not in settings and not self._is_input(dep, is_data=dep.def_path in named):
                yield f"{dep.def_path} changed"
        for out in stage.outs:
            if not out.use_cache and not self._is_output(self._path(out), out.hash_info.value):
                yield f"{out.def_path} is not what the stage wrote"

    def _has_other_library(self, stage: Any) -> bool:
        """A project that holds no copy of the library locks its version."""
        locked = [out.hash_info.value for out in stage.outs if stage.name == _LIBRARY]
        return bool(locked) and _md5(library_version().encode()) not in locked

    def _is_input(self, dep: Any, is_data: bool) -> bool:
        path, locked = self._path(dep), dep.hash_info.value
        if path in self._outputs:
            return locked == self._outputs[path]
        if made := self._made_in(path):
            return locked == _folder_hash({name.removeprefix(f"{path}/"): self._outputs[name] for name in made})
        if self._files.hash(path):
            return self._holds(path, locked)
        if added := [out.hash_info.value for stage in self._stages_of(f"{path}.dvc") for out in stage.outs]:
            return locked in added
        return is_data and (not self._has_data_on_disk or self._on_disk.hash(dep.def_path) in (None, locked))

    def _is_output(self, path: str, locked: str) -> bool:
        """One that git ignores is absent wherever its pipeline has not run, which is no fault."""
        if self._files.hash(path) is None:
            return ask_git("-C", self._on_disk.root, "check-ignore", "--", path) is not None
        return self._holds(path, locked)

    def _holds(self, path: str, locked: str) -> bool:
        """Git may have only some of a folder, a link or a pointer. If all that it has is as on disk, the disk tells."""
        if self._files.hash(path) == locked:
            return True
        unchanged = ("-C", self._on_disk.root, "diff", "--quiet", self._revision, "--", f":(literal){path}")
        return self._revision != WORKSPACE and ask_git(*unchanged) is not None and self._on_disk.hash(path) == locked
