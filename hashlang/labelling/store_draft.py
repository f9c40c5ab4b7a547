"""An object store cannot rename a folder, so there the parts go straight to the output.

The marker lies among them under a part's name. As it is no Parquet, every reader fails until it is deleted.
"""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from tempfile import TemporaryFile
from typing import BinaryIO

from hashlang.labelling.drafts import PROBE, Draft
from hashlang.labelling.output import PART, find_seals, list_names, parts_among
from hashlang.labelling.remote import Place, Remote

_MARKER = "part--UNFINISHED.parquet"  # sorts first, so that a reader that streams fails at once


class StoreDraft(Draft):
    def __init__(self, output: Remote, overwrite: bool) -> None:
        self._job = output / _MARKER
        super().__init__(output, output, self._job, overwrite)

    def _alone(self) -> AbstractContextManager[None]:
        return nullcontext()

    def _drafted(self) -> list[Place]:
        names = list_names(self.folder) if self._token else []
        seals = find_seals(self.folder, names)
        sealed = {seal.tag for seal in seals} - {self.tag}
        parts = [part[0] for part in map(PART.fullmatch, names) if part and part["tag"] not in sealed]
        others = [seal.name for seal in seals if seal.tag == self.tag] + [n for n in names if n.startswith(PROBE)]
        return [self.folder / name for name in others + parts]

    def _start_of_marker(self, size: int) -> bytes:
        return self._job.read_start(size)

    @contextmanager
    def _writing(self, file: Remote) -> Iterator[BinaryIO]:
        # Backends store whatever they were given when a stream closes, also after an error.
        with TemporaryFile() as stream:
            yield stream
            stream.seek(0)
            file.upload(stream)

    def _replace_output(self) -> None:
        """The old seal goes first: should the run stop here, what is left of its parts counts as drafted."""
        names = list_names(self.folder)
        for seal in find_seals(self.folder, names):
            if seal.tag != self.tag:
                self._remove([self.folder / name for name in (seal.name, *parts_among(names, seal.tag))])
        self._job.unlink()
