"""Where a file lies, on a disk or behind a URL, and how it is opened. Only a URL needs fsspec, or imports it."""

import os
import posixpath
import re
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any, BinaryIO
from urllib.parse import unquote

from hashlang.errors import HashlangError, install_command, needs_extra

_URL = re.compile(r"(\w+::)*([A-Za-z][\w+.-]+):(//?)")
_WEB = ("http://", "https://")
_LOGIN = re.compile(r"(?<=://)[^/:@]*:(?!\d+/|:?/|:\w+:)[^@]*@|(?:(?<=http://)|(?<=https://))[^/@]*@")
_QUERY = re.compile(r"(https?://[^?]*)\?(.*)")
_SECRET_VARIABLE = re.compile("KEY|SECRET|TOKEN|PASSWORD|CONNECTION_STRING")
_SHORTEST_SECRET = 4
# Parquet is read column by column, in turns, so a single block of read-ahead would be fetched again and again.
_READING = {"cache_type": "blockcache", "block_size": 2 * 2**20}


class _Store(threading.local):
    """Each thread connects for itself, since the members of an archive share one position in its file."""

    def __init__(self, url: str) -> None:
        self.url = url

    def __reduce__(self) -> tuple[Any, ...]:
        return _Store, (self.url,)  # a worker finds its own credentials

    @cached_property
    def connection(self) -> tuple[Any, str]:
        import fsspec

        *outer, last = self.url.split("::")
        with _explaining(self.url, self.url):
            if not last.startswith(_WEB) or _sends_ranges(fsspec.filesystem("http"), last):
                return fsspec.url_to_fs(self.url)
            downloading = "::".join([*outer, "simplecache", last])
            return fsspec.url_to_fs(downloading, simplecache={"skip_instance_cache": True})


def _sends_ranges(web: Any, address: str) -> bool:
    with suppress(ValueError, FileNotFoundError), web.open(address, cache_type="none") as stream:
        return bool(stream.seek(1) and stream.read(1))
    return False


@dataclass(frozen=True, repr=False)
class Remote:
    """A path in one of fsspec's file systems. Its URL may hold a password, which its text and errors never show."""

    url: str
    path: str
    store: _Store = field(compare=False)

    def __str__(self) -> str:
        return without_login(self.system.unstrip_protocol(self.path) + self.archive)

    def __truediv__(self, name: str) -> "Remote":
        return self.at(posixpath.join(self.path, name))

    def at(self, path: str) -> "Remote":
        return replace(self, path=path)

    @property
    def name(self) -> str:
        return posixpath.basename(without_login(self.path))

    @property
    def parents(self) -> list["Remote"]:
        """None for a web address, since a web server may answer to any name."""
        parent = self.at(posixpath.dirname(self.path))
        is_top = not (self.name and (parent.name or self.archive)) or self.path.startswith(_WEB)
        return [] if is_top else [parent, *parent.parents]

    @property
    def archive(self) -> str:
        """What follows the path in a URL such as zip://a.csv::b.zip."""
        return "".join(self.url.partition("://")[2].partition("::")[1:])

    @property
    def system(self) -> Any:
        return self.store.connection[0]

    @contextmanager
    def asking(self) -> Iterator[Any]:
        """The file system, with no listing remembered."""
        self.system.invalidate_cache()
        with _explaining(self, self.url):
            yield self.system


Place = Path | Remote


def locate(given: str | Place) -> Place:
    """The place that a path or URL names. It need not exist."""
    if not isinstance(given, str) or not (url := _URL.match(given)):
        return Path(given) if isinstance(given, str) else given
    with needs_extra("tables", "Reading a URL"):
        import fsspec
    if url[3] == "/":
        if url[2] not in fsspec.available_protocols():
            return Path(given)
        raise HashlangError(f"A URL begins with {url[2]}://. For a local folder called {url[2]}:, put ./ before it.")
    outer, chained, archive = given.rpartition("::")
    if "://" in outer and chained and "://" not in archive:  # so that it is also found from another folder
        given = f"{outer}::{os.path.abspath(os.path.expanduser(archive))}"
    system, path = (store := _Store(given)).connection
    if "local" in system.protocol:
        return Path(path)
    if system.protocol == "tar" and system.exists("."):  # as `tar -cf a.tar .` names its members
        path = posixpath.join(".", path.removeprefix("./"))
    return Remote(given, path.rstrip("/"), store)


@contextmanager
def opened(file: Place, fault: str = "it is damaged or cut short") -> Iterator[BinaryIO]:
    """A file's bytes, with seeking. Backends and parsers have errors of their own, which all become one line."""
    try:
        with file.open("rb") if isinstance(file, Path) else _download(file) as stream:
            yield stream
    except HashlangError:
        raise
    except Exception as error:
        cause = getattr(error, "strerror", None) or f"{fault} ({str(error).strip()})"
        raise HashlangError(
            f"Cannot read {file}: {_cause(cause, file.url) if isinstance(file, Remote) else cause}."
        ) from None


def _download(file: Remote) -> Any:
    with file.asking() as system:
        return system.open(file.path, "rb", **_READING)


def without_login(url: str) -> str:
    """
    >>> without_login("ftp://me:pa/ss@host:21/a.csv"), without_login("https://host:8080/a@b.csv?signature=1")
    ('ftp://host:21/a.csv', 'https://host:8080/a@b.csv')
    """
    return _LOGIN.sub("", _QUERY.sub(r"\1", url))


@contextmanager
def _explaining(place: object, url: str) -> Iterator[None]:
    try:
        yield
    except FileNotFoundError as error:
        raise FileNotFoundError(error.errno, "No such file, folder or bucket", without_login(str(place))) from None
    except PermissionError as error:
        raise PermissionError(error.errno, _cause(error, url), without_login(str(place))) from None
    except Exception as error:
        backend = isinstance(error, ImportError) and getattr(error.__cause__, "name", None)
        advice = f" Run: {install_command(backend.partition('.')[0])}" if backend else ""
        raise HashlangError(f"Cannot use {without_login(str(place))}: {_cause(error, url)}.{advice}") from None


def _cause(error: Exception | str, url: str) -> str:
    """A backend may quote any part of the URL, or a key that it took from the environment."""
    hidden = " ".join([*_LOGIN.findall(url), *(query for _, query in _QUERY.findall(url))])
    secrets = re.split("[ :/@&=]", f"{hidden} {unquote(hidden)}")
    secrets += [value for name, value in os.environ.items() if _SECRET_VARIABLE.search(name.upper())]
    cause = " ".join(str(error).split()).rstrip(".") or type(error).__name__
    for secret in sorted(secrets, key=len, reverse=True):
        if len(secret) >= _SHORTEST_SECRET:
            cause = cause.replace(secret, "***")
    return cause
