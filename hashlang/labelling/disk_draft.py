"""On a disk, a draft is a hidden folder beside the output, and takes its name in the end.

Written in place as in a store, it would make earlier output unreadable for as long as a run is unfinished.
"""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from filelock import FileLock, Timeout

from hashlang.errors import HashlangError
from hashlang.files.atomic import naming_full_disk
from hashlang.labelling.drafts import Draft
from hashlang.tables.stores import Place


class DiskDraft(Draft):
    def __init__(self, output: Path, overwrite: bool) -> None:
        super().__init__(output, overwrite)
        self._real = Path(os.path.realpath(output))
        self._work = self._real.parent / f".hashlang-unfinished-{self._real.name}"
        self._new, self._old = self._work / "new", self._work / "old"
        self.folder, self._marker = self._new, self._work / "job"

    @contextmanager
    def _alone(self) -> Iterator[None]:
        self._work.mkdir(parents=True, exist_ok=True)
        try:
            lock = FileLock(self._work / "lock").acquire(blocking=False)
        except Timeout:
            raise HashlangError(f"Another run is writing {self.output}. Wait, or choose another --output.") from None
        with lock:
            self._tidy()
            self._new.mkdir(exist_ok=True)
            try:
                yield
            finally:
                self._tidy()
                if not self._marker.exists():
                    shutil.rmtree(self._work, ignore_errors=True)

    def _tidy(self) -> None:
        """After a run that stopped at any point."""
        for partial in self._work.glob("*.partial"):
            partial.unlink(missing_ok=True)
        if not self._new.exists():
            self._marker.unlink(missing_ok=True)
            shutil.rmtree(self._old, ignore_errors=True)
        elif self._old.exists() and not self._real.exists():
            self._old.rename(self._real)

    def _drafted(self) -> list[Place]:
        return list(self._new.iterdir()) if self._new.exists() else []

    def _start_of_marker(self, size: int | None) -> bytes:
        with self._marker.open("rb") as stream:
            return stream.read(size)

    @contextmanager
    def _writing(self, file: Path) -> Iterator[BinaryIO]:
        partial = self._work / f"{os.urandom(8).hex()}.partial"
        try:
            with naming_full_disk(str(self.output)), partial.open("x+b") as stream:
                yield stream
            partial.replace(file)
        finally:
            partial.unlink(missing_ok=True)

    def _remove(self, files: list[Path]) -> None:
        for file in files:
            file.unlink()

    def _replace_output(self) -> None:
        shutil.rmtree(self._old, ignore_errors=True)
        with suppress(FileNotFoundError):
            self._real.rename(self._old)
        self._new.rename(self._real)
