"""Output while it is unfinished: where workers put its parts, how a later run finds them, and how it is published."""

import hashlib
import json
import os
import shutil
from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from tempfile import TemporaryFile
from typing import Any, BinaryIO

from hashlang.errors import HashlangError
from hashlang.labelling.job import Job
from hashlang.labelling.output import PART, Run, check_finished, find_seals, list_names, parts_among, seal_name
from hashlang.tables.finding import Report
from hashlang.tables.stores import Place

_MARKER = "part--UNFINISHED.parquet"  # sorts first, so that a reader that streams fails at once
_PROBE = ".hashlang-probe-"
_TOKEN_WITHIN_BYTES = 64


class Draft:
    """The parts gather in `folder`. A marker holds the job, and a random token by which workers know the draft.

    A store cannot rename a folder, and access may end at the output, so both lie in the output itself. The marker has
    a part's name and is no Parquet, so every reader fails until it is deleted. `DiskDraft` tells why a disk differs.
    """

    def __init__(self, output: Place, overwrite: bool) -> None:
        self.output, self.folder, self._overwrite = output, output, overwrite
        self._marker: Any = output / _MARKER
        self.tag = self._token = ""

    def earlier_patterns(self) -> set[str]:
        """The digests of the patterns from which the output, or a draft of it, was made."""
        seals, earlier = find_seals(list_names(self.output)), self._read_marker()
        return {seal["patterns"] for seal in seals} | ({earlier[2].patterns} if earlier else set())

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
        self._write(self._marker, json.dumps({"hashlang": token, "tag": tag, "job": job._asdict()}).encode())
        self._token, self.tag = token, tag

    def _read_marker(self) -> tuple[str, str, Job] | None:
        with suppress(FileNotFoundError, NotADirectoryError):
            content = self._start_of_marker(None)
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
        self._write(file := self.folder / (_PROBE + os.urandom(8).hex()), b"")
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

    def _alone(self) -> AbstractContextManager[None]:
        """Keeps other runs out, where that is possible."""
        return nullcontext()

    def _drafted(self) -> list[Place]:
        """The files in `folder`, besides the marker, that belong to no finished output."""
        names = list_names(self.folder) if self._token else []
        seals = find_seals(names)
        sealed = {seal["tag"] for seal in seals} - {self.tag}
        parts = [part[0] for part in map(PART.fullmatch, names) if part and part["tag"] not in sealed]
        others = [seal[0] for seal in seals if seal["tag"] == self.tag] + [n for n in names if n.startswith(_PROBE)]
        return [self.folder / name for name in others + parts]

    def _start_of_marker(self, size: int | None) -> bytes:
        with self._marker.asking() as system:
            return bytes(system.cat_file(self._marker.path, start=0, end=size))

    @contextmanager
    def _writing(self, file: Any) -> Iterator[BinaryIO]:
        """A stream that can also be read, and becomes `file` if the block finishes."""
        # Backends store whatever they were given when a stream closes, also after an error.
        with TemporaryFile() as stream:
            yield stream
            stream.seek(0)
            with file.asking() as system:
                if not system.async_impl:  # object stores need no folder, and would make a mistyped bucket
                    system.makedirs(os.path.dirname(file.path), exist_ok=True)
                with system.open(file.path, "wb") as upload:
                    shutil.copyfileobj(stream, upload)

    def _remove(self, files: list[Any]) -> None:
        for file in files:
            with file.asking() as system:
                system.rm_file(file.path)

    def _replace_output(self) -> None:
        """The old seal goes first: should the run stop here, what is left of its parts counts as drafted."""
        for seal in find_seals(names := list_names(self.folder)):
            if seal["tag"] != self.tag:
                self._remove([self.folder / name for name in (seal[0], *parts_among(names, seal["tag"]))])
        self._remove([self._marker])
