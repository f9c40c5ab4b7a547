"""JSON Lines and JSON arrays, one object at a time."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import Any, TextIO

from hashlang.errors import HashlangError
from hashlang.tables.columns import check_columns, folded
from hashlang.tables.json_shapes import Shape, by_key
from hashlang.tables.limits import MAX_ROW_CHARACTERS, MAX_WIDE_ROW_CHARACTERS, TOO_LONG, batched, is_too_long
from hashlang.tables.stores import Place
from hashlang.tables.streams import open_text

_CHUNK_CHARACTERS = 1_000_000
# Joining files leaves their byte-order marks between the rows.
_NOT_BLANK = re.compile(r"[^\s\ufeff]")
_SURROGATE = re.compile(r"\\u[dD][89a-fA-F]")
_ADVICE = "Give one JSON object per line, or one array of objects."


class JsonFile:
    """Read twice: first to find every key and the shape of its values."""

    def __init__(self, path: Place, wanted: Sequence[str], encoding: str) -> None:
        self.path, self._encoding = path, encoding
        self._wanted = {folded(name) for name in wanted}
        self.count = 0
        self.shapes: dict[str, Shape] = defaultdict(Shape)
        for batch in batched(self.rows()):
            self.count += len(batch)
            for key, values in by_key(batch).items():
                self.shapes[key].add(values)
            check_columns(self.shapes.keys(), path)
        self.columns = list(self.shapes)

    def rows(self) -> Iterator[tuple[dict[str, Any], int]]:
        """Each row with its size. A wanted key keeps its first spelling throughout."""
        first: dict[str, str] = {}
        spelling: dict[str, str] = {}
        settled: set[str] = set()
        with open_text(self.path, self._encoding) as stream:
            for row, size in _Scanner(stream, self.path).objects():
                if not settled.issuperset(row):
                    for key in row:
                        spelling[key] = first.setdefault(folded(key), key) if folded(key) in self._wanted else key
                    settled.update(key for key in row if spelling[key] == key)
                    if len(respelt := {spelling[key]: value for key, value in row.items()}) == len(row):
                        row = respelt
                yield row, size


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(fields := dict(pairs)) < len(pairs):
        raise ValueError(f"an object has the key {Counter(key for key, _ in pairs).most_common(1)[0][0]!r} twice")
    return fields


class _Scanner:
    """Feeds the standard library's parser from a window on the file, as an array may be one endless line."""

    def __init__(self, stream: TextIO, path: Place) -> None:
        self._stream, self._path = stream, path
        self._decode = json.JSONDecoder(object_pairs_hook=_object).raw_decode
        self._window, self._at, self._lines_before = "", 0, 0

    def objects(self) -> Iterator[tuple[dict[str, Any], int]]:
        if not self._take("["):
            while self._peek():
                yield self._next_object()
            return
        while not self._take("]"):
            yield self._next_object()
            if not self._take(",") and self._peek() != "]":
                raise self._error(f"the array does not go on with ',' or end with ']'. {_ADVICE}")
        if self._peek():
            raise self._error(f"there is more after the array. {_ADVICE}")

    def _next_object(self) -> tuple[dict[str, Any], int]:
        if self._peek() != "{":
            raise self._error(f"not an object. {_ADVICE}")
        while True:
            try:
                row, end = self._decode(self._window, self._at)
                break
            except json.JSONDecodeError as error:
                # Only what the window's end cuts off can be mended by reading on.
                is_cut = error.msg.startswith("Unterminated") or len(self._window) - error.pos < len("\\ud83d\\ude00")
                if not is_cut or not self._read_on():
                    raise self._error(f"{error.msg.removesuffix(' at')}. {_ADVICE}") from error
            except (ValueError, RecursionError) as error:
                raise self._error(f"{error}. Mend that row.") from error
        self._check_length(end)
        if _SURROGATE.search(self._window, self._at, end):
            try:
                json.dumps(row, ensure_ascii=False).encode()
            except UnicodeError as error:
                raise self._error("a string holds half a surrogate pair, which is not text. Remove it.") from error
        size, self._at = end - self._at, end
        return row, size

    def _peek(self) -> str:
        """The next character that is not blank, or nothing at the end of the file."""
        while not (found := _NOT_BLANK.search(self._window, self._at)):
            self._at = len(self._window)
            if not self._read_on():
                return ""
        self._at = found.start()
        return found[0]

    def _take(self, character: str) -> bool:
        found = self._peek() == character
        self._at += found
        return found

    def _read_on(self) -> bool:
        self._check_length(len(self._window))
        kept = len(self._window) - self._at
        more = self._stream.read(min(max(_CHUNK_CHARACTERS, kept // 2), MAX_ROW_CHARACTERS - kept))
        self._lines_before += self._window.count("\n", 0, self._at)
        self._window, self._at = self._window[self._at :] + more, 0
        return bool(more)

    def _check_length(self, end: int) -> None:
        if end - self._at >= MAX_WIDE_ROW_CHARACTERS and is_too_long(self._window[self._at : end]):
            raise self._error(TOO_LONG)

    def _error(self, message: str) -> HashlangError:
        line = self._lines_before + self._window.count("\n", 0, self._at) + 1
        return HashlangError(f"{self._path}, line {line}: {message}")
