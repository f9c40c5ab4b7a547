"""Output while it is unfinished: where workers put its parts, how a later run finds them, and how it is published."""

import hashlib
import json
import os
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, suppress
from typing import Any, BinaryIO

from hashlang.errors import HashlangError
from hashlang.labelling.job import Job
from hashlang.labelling.output import Run, check_finished, find_seals, list_names, parts_among, seal_name
from hashlang.labelling.remote import Place
from hashlang.tables.finding import Report

PROBE = ".hashlang-probe-"
_TOKEN_WITHIN_BYTES = 64


class Draft(ABC):
    """The parts gather in `folder`. The `marker` holds the job, and a random token by which workers know the draft."""

    def __init__(self, output: Place, folder: Place, marker: Place, overwrite: bool) -> None:
        self.output, self.folder, self._marker, self._overwrite = output, folder, marker, overwrite
        self.tag = self._token = ""

    def earlier_patterns(self) -> set[str]:
        """The digests of the patterns from which the output, or a draft of it, was made."""
        seals, earlier = find_seals(self.output, list_names(self.output)), self._read_marker()
        return {seal.patterns for seal in seals} | ({earlier[2].patterns} if earlier else set())

    @contextmanager
    def working_on(self, job: Job, report: Report) -> Iterator[None]:
        """Begins a draft, or takes up the one of the same job. After a failure it stays, unless it holds no part."""
        with self._alone():
            self._token, self.tag, earlier = self._read_marker() or ("", "", None)
            self.check(run=None)
            if not earlier:
                self._begin(job)
            elif not (differences := job.differences(earlier)):
                report(f"note: going on with an earlier run. Parts that it finished: {len(self.finished_parts()):,}.")
            elif self._overwrite:
                report(f"note: the unfinished run to {self.output} starts again: {differences}.")
                self._begin(job)
            else:
                raise HashlangError(
                    f"The unfinished run to {self.output} cannot go on: {differences}. "
                    "Undo that, or add --overwrite to start again."
                )
            try:
                yield
            except BaseException:
                with suppress(HashlangError, OSError):
                    self.check_is_current()
                    if not self.finished_parts():
                        self._remove([*self._drafted(), self._marker])
                raise

    def _begin(self, job: Job) -> None:
        self._remove(self._drafted())
        token = os.urandom(16).hex()
        tag = f"-{token[:8]}" if self._token or list_names(self.folder) else ""
        self.folder.mkdir(exist_ok=True)
        self._write(self._marker, json.dumps({"hashlang": token, "tag": tag, "job": job._asdict()}).encode())
        self._token, self.tag = token, tag

    def _read_marker(self) -> tuple[str, str, Job] | None:
        with suppress(FileNotFoundError, NotADirectoryError), self._marker.open("rb") as stream:
            content = stream.read()
            with suppress(ValueError, TypeError, KeyError):
                fields = json.loads(content)
                return fields["hashlang"], fields["tag"], Job(**fields["job"])
        return None

    def finished_parts(self) -> list[str]:
        return parts_among(list_names(self.folder), self.tag)

    def check(self, run: Run | None) -> None:
        """Refuses to replace anything but finished output."""
        drafted = {file.name for file in [*self._drafted(), self._marker]} if self._token else set()
        names = set(list_names(self.output)) - (drafted if self.folder == self.output else set())
        check_finished(self.output, names, self._overwrite, run)

    def publish(self, patterns: str, checksums: Mapping[str, str], run: Run) -> None:
        self.check_is_current()
        if lacking := sorted(checksums.keys() - self.finished_parts()):
            raise HashlangError(f"{self.folder / lacking[0]} was written, but is not there. Run the command again.")
        self._write(self.folder / (seal := seal_name(self.tag, patterns, checksums)), b"")
        self.check(run)
        self._remove([file for file in self._drafted() if file.name != seal and file.name not in checksums])
        self._replace_output()

    def check_is_current(self) -> None:
        with suppress(FileNotFoundError):
            if self._token.encode() in self._start_of_marker(_TOKEN_WITHIN_BYTES):
                return
        raise HashlangError(f"{self._marker} is missing, or another run has replaced it.")

    def probe(self) -> None:
        """Fails unless this process sees the command's draft, and may write to it."""
        self.check_is_current()
        self._write(file := self.folder / (PROBE + os.urandom(8).hex()), b"")
        self._remove([file])

    def write_part(self, name: str, write: Callable[[BinaryIO], object]) -> str:
        """The part appears only once `write` has returned. Gives its checksum."""
        try:
            with self._writing(self.folder / name) as stream:
                write(stream)
                stream.seek(0)
                digest = hashlib.file_digest(stream, "sha256").hexdigest()  # type: ignore[call-overload]
                self.check_is_current()
        except OSError as error:
            raise HashlangError(f"Cannot write {self.output / name}: {error.strerror or error}.") from error
        return digest

    def _write(self, file: Place, content: bytes) -> None:
        with self._writing(file) as stream:
            stream.write(content)

    def _remove(self, files: list[Place]) -> None:
        for file in files:
            file.unlink()

    @abstractmethod
    def _alone(self) -> AbstractContextManager[Any]:
        """Keeps other runs out, where that is possible."""

    @abstractmethod
    def _drafted(self) -> list[Place]:
        """The files in `folder`, besides the marker, that belong to no finished output."""

    @abstractmethod
    def _start_of_marker(self, size: int) -> bytes: ...

    @abstractmethod
    def _writing(self, file: Any) -> AbstractContextManager[BinaryIO]:
        """A stream that can also be read, and becomes `file` if the block finishes."""

    @abstractmethod
    def _replace_output(self) -> None: ...
