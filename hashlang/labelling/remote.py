"""Files behind fsspec URLs, with as much of `Path`'s interface as reading tables and writing parts need."""

import io
import os
import posixpath
import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path
from typing import Any, BinaryIO, TypeAlias
from urllib.parse import unquote

import fsspec
from fsspec.implementations.local import LocalFileSystem

from hashlang.errors import HashlangError

_URL = re.compile(r"(\w+::)*[A-Za-z][\w+.-]+://")
_MISTYPED_URL = re.compile(r"([A-Za-z][\w+.-]+):/(?!/)")
_LOGIN = re.compile(r"(?<=://)[^/:@]*:(?!\d+/|/)[^@]*@")
_QUERY = re.compile(r"(https?://[^?]*)\?(.*)")
_SECRET_VARIABLE = re.compile("KEY|SECRET|TOKEN|PASSWORD|CONNECTION_STRING")
_SHORTEST_SECRET = 4
# Parquet is read column by column, in turns, so a single block of read-ahead would be fetched again and again.
_READING = {"cache_type": "blockcache", "block_size": 2 * 2**20}

Place: TypeAlias = "Path | Remote"


def locate(given: str) -> Place:
    if (typo := _MISTYPED_URL.match(given)) and typo[1] in fsspec.available_protocols():
        raise HashlangError(f"A URL begins with {typo[1]}://. For a local folder called {typo[1]}:, put ./ before it.")
    if not _URL.match(given):
        return Path(given)
    system, path = _connect(given)
    return Path(path) if isinstance(system, LocalFileSystem) else Remote(given, path.rstrip("/"))


@dataclass(frozen=True)
class Remote:
    """Only the URL travels to a worker, which finds its own credentials."""

    url: str = field(repr=False)  # as the user gave it, so it may hold a password
    path: str = field(repr=False)

    def __str__(self) -> str:
        return without_login(self.system.unstrip_protocol(self.path))

    def __truediv__(self, name: str) -> "Remote":
        return replace(self, path=f"{self.path}/{name}")

    @property
    def system(self) -> Any:
        """The backend, which is one object for each server."""
        return _connect(self.url)[0]

    @property
    def name(self) -> str:
        return posixpath.basename(without_login(self.path))

    @property
    def suffix(self) -> str:
        return posixpath.splitext(self.name)[1]

    @property
    def parent(self) -> "Remote":
        return replace(self, path=posixpath.dirname(self.path))

    @property
    def parents(self) -> list["Remote"]:
        """None for a web address, since a web server may answer to any name."""
        return [self.parent, *self.parent.parents] if self.parent.name and "://" not in self.path else []

    def is_dir(self) -> bool:
        with self._asking() as system:
            return bool(system.isdir(self.path))

    def glob(self, pattern: str) -> list["Remote"]:
        with self._asking() as system:
            return [replace(self, path=path) for path in system.glob(f"{self.path}/{pattern}")]

    def matches(self) -> list["Remote"]:
        """Itself if it exists, or else what it matches as a glob."""
        with self._asking() as system:
            try:
                system.info(self.path)
            except FileNotFoundError:
                return [replace(self, path=path) for path in sorted(system.glob(self.path))]
            return [self]

    def files(self) -> dict["Remote", dict[str, Any]]:
        """The file itself or all files below the folder, each with what its store says about it."""
        with self._asking() as system:
            try:
                own = system.info(self.path)
            except FileNotFoundError:
                return {}
            found = {self.path: own} if own["type"] == "file" else system.find(self.path, detail=True)
        # Some tools make an empty object to stand for a folder.
        return {replace(self, path=path): found[path] for path in sorted(found) if not path.endswith("/")}

    def open(self, mode: str = "rb") -> BinaryIO:
        with self._asking() as system:
            return io.BufferedReader(_Download(self, system.open(self.path, mode, **_READING)))

    def read_start(self, size: int) -> bytes:
        with self._asking() as system:
            return bytes(system.cat_file(self.path, start=0, end=size))

    def upload(self, content: BinaryIO) -> None:
        with self._asking() as system, system.open(self.path, "wb") as stream:
            shutil.copyfileobj(content, stream)

    def mkdir(self, exist_ok: bool) -> None:
        """Object stores, whose backends are the asynchronous ones, need no folder and would make a mistyped bucket."""
        with self._asking() as system:
            if not system.async_impl:
                system.makedirs(self.path, exist_ok)

    def unlink(self) -> None:
        with self._asking() as system:
            system.rm_file(self.path)

    @contextmanager
    def _asking(self) -> Iterator[Any]:
        self.system.invalidate_cache()
        with self._explaining():
            yield self.system

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        try:
            yield
        except FileNotFoundError as error:
            raise FileNotFoundError(error.errno, "No such file, folder or bucket", str(self)) from None
        except Exception as error:  # each backend has errors of its own
            raise HashlangError(f"Cannot use {self}: {_cause(error, self.url)}.") from None


class _Download(io.RawIOBase):
    def __init__(self, file: Remote, stream: Any) -> None:
        self._explaining, self._stream = file._explaining, stream

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = 0) -> int:
        with self._explaining():
            if offset or whence != os.SEEK_CUR:
                self._stream.seek(offset, whence)
            return int(self._stream.tell())

    def readinto(self, buffer: Any) -> int:
        with self._explaining():
            data = self._stream.read(len(buffer))
        buffer[: len(data)] = data
        return len(data)

    def close(self) -> None:
        self._stream.close()
        super().close()


@cache
def _connect(url: str) -> tuple[Any, str]:
    try:
        return fsspec.url_to_fs(url)
    except Exception as error:  # for a backend that is not installed, fsspec names the package
        raise HashlangError(f"Cannot use {without_login(url)}: {_cause(error, url)}.") from None


def without_login(url: str) -> str:
    """
    >>> without_login("ftp://me:pa/ss@host:21/a.csv"), without_login("https://host:8080/a@b.csv?signature=1")
    ('ftp://host:21/a.csv', 'https://host:8080/a@b.csv')
    """
    return _LOGIN.sub("", _QUERY.sub(r"\1", url))


def _cause(error: Exception, url: str) -> str:
    """A backend may quote any part of the URL, or a key that it took from the environment."""
    hidden = " ".join([*_LOGIN.findall(url), *(query for _, query in _QUERY.findall(url))])
    secrets = re.split("[ :/@&=]", f"{hidden} {unquote(hidden)}")
    secrets += [value for name, value in os.environ.items() if _SECRET_VARIABLE.search(name.upper())]
    cause = " ".join(str(error).split()).rstrip(".") or type(error).__name__
    for secret in sorted(secrets, key=len, reverse=True):
        if len(secret) >= _SHORTEST_SECRET:
            cause = cause.replace(secret, "***")
    return cause
