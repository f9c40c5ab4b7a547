"""A table file's bytes and text, whatever its compression and encoding."""

import bz2
import gzip
import io
import lzma
import os
import sys
from collections.abc import Callable, Generator, Iterator
from contextlib import closing, contextmanager
from functools import partial
from typing import Any, BinaryIO, TextIO

import webencodings

from hashlang.errors import HashlangError, needs_extra
from hashlang.tables.stores import Place, opened
from hashlang.text import find_codec

_CHUNK_BYTES = 1 << 16
_LONGEST_ZSTD_WINDOW_BITS = 31


def _chunks(stream: Any) -> Iterator[bytes]:
    return iter(partial(stream.read, _CHUNK_BYTES), b"")


def _unpack_zstd(source: BinaryIO) -> Iterator[bytes]:
    with needs_extra("tables", "Reading zstd"):
        if sys.version_info >= (3, 14):
            from compression import zstd
        else:
            from backports import zstd
    options = {zstd.DecompressionParameter.window_log_max.value: _LONGEST_ZSTD_WINDOW_BITS}
    return _chunks(zstd.ZstdFile(source, options=options))


def _unpack_streams(new_decompressor: Callable[[], Any], source: BinaryIO) -> Iterator[bytes]:
    """`bz2.open` and `lzma.open` stop without a word at padding, or at damage where a further stream begins."""
    decompressor = None
    for packed in _chunks(source):
        while decompressor or (packed := packed.lstrip(b"\0")):
            decompressor = decompressor or new_decompressor()
            yield decompressor.decompress(packed, _CHUNK_BYTES)
            packed = b""
            if decompressor.eof:
                packed, decompressor = decompressor.unused_data, None
            elif decompressor.needs_input:
                break
    if decompressor:
        raise EOFError("its last stream has no end")


DECOMPRESSORS: dict[str, Callable[[BinaryIO], Iterator[bytes]]] = {
    **dict.fromkeys((".gz", ".gzip"), lambda source: _chunks(gzip.open(source))),  # noqa: SIM115
    **dict.fromkeys((".zst", ".zstd"), _unpack_zstd),
    ".bz2": partial(_unpack_streams, bz2.BZ2Decompressor),
    ".xz": partial(_unpack_streams, lzma.LZMADecompressor),
}


def is_packed(path: Place) -> bool:
    return path.name.lower().endswith(tuple(DECOMPRESSORS))


def read_bytes(path: Place) -> Generator[bytes, None, None]:
    """Unpacked, if the name ends as a compressed file's does."""
    with opened(path) as source:
        yield from DECOMPRESSORS.get(os.path.splitext(path.name.lower())[1], _chunks)(source)


@contextmanager
def open_text(path: Place, encoding: str) -> Iterator[TextIO]:
    """Line ends stay as they are. A byte-order mark overrules `encoding`, and is dropped."""
    with closing(read_bytes(path)) as chunks:
        try:
            texts = webencodings.iter_decode(chunks, find_codec(encoding), "strict")[0]
            yield io.TextIOWrapper(io.BufferedReader(_Joined(map(str.encode, texts))), "utf-8", newline="")
        except UnicodeError as error:
            name = getattr(error, "encoding", "").replace("charmap", "") or encoding
            raise HashlangError(f"{path} is not {name}. Name its encoding, such as --encoding cp1252.") from error


class _Joined(io.RawIOBase):
    def __init__(self, chunks: Iterator[bytes]) -> None:
        self._chunks, self._rest = filter(None, chunks), memoryview(b"")

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        rest = self._rest or memoryview(next(self._chunks, b""))
        size = min(len(buffer), len(rest))
        buffer[:size], self._rest = rest[:size], rest[size:]
        return size
