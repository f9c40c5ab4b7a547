"""Bug reports and the comments in threads, and what their authors' fences say about each line."""

import csv
import hashlib
import io
import json
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from markdown_it import MarkdownIt

from hashlang.text import decode, split_lines
from pipelines.detector.cloned import COMMENTS, REPORTS, cloned

_BLOCKS = MarkdownIt("commonmark", {"maxNesting": 100}).disable("inline")
_MOST_CHARACTERS = 6000
_MOST_WORDS_OF_A_REPLY = 8
_ONE_FILE_IN = 5  # is kept for validation


class Unfenced(NamedTuple):
    """A text without its fences' markers."""

    lines: list[str]
    fence_of: list[int | None]  # per line, the number of the fence that held it
    is_plain: bool  # it has fences, and all are closed, at the top level and not empty


def unfenced(text: str) -> Unfenced:
    lines = text.split("\n")
    fence_of: list[int | None] = [None] * len(lines)
    fences, markers = [token for token in _BLOCKS.parse(f"{text}\n") if token.type == "fence"], set()
    is_plain = bool(fences)
    for number, fence in enumerate(fences):
        first, end = fence.map or (0, 0)
        is_closed = fence.content.count("\n") == end - first - 2
        is_plain = is_plain and is_closed and not fence.level and bool(fence.content.strip())
        fence_of[first:end] = [number] * (end - first)
        markers |= {first, end - 1} if is_closed else {first}
    kept = [at for at in range(len(lines)) if at not in markers]
    return Unfenced([lines[at] for at in kept], [fence_of[at] for at in kept], is_plain)


def _reports(path: str, content: bytes) -> Iterator[str | None]:
    if path.endswith(".csv"):
        csv.field_size_limit(len(content))
        issues: Iterable[dict] = csv.DictReader(io.StringIO(decode(content), newline=""))
    else:
        issues = json.loads(content)["issues"]
    return (issue.get("body") for issue in issues)


def _comments(path: str, content: bytes) -> Iterator[str | None]:
    return (event.get("body") for event in json.loads(content)["events"] if event.get("event") == "commented")


def _digest(text: str) -> bytes:
    return hashlib.sha256(text.encode(errors="replace")).digest()


def _posts(reader: str, part: str) -> list[str]:
    """The distinct ones, in order of SHA-256. A file holds a project or a thread, and lies whole on one side."""
    read, bodies = {REPORTS: _reports, COMMENTS: _comments}[reader], set[str]()
    for source in cloned("test" if part == "test" else "train", reader):
        for path, content in source.files():
            if part == "test" or (_digest(path)[0] % _ONE_FILE_IN == 0) == (part == "validation"):
                bodies.update("\n".join(split_lines(body)) for body in read(path, content) if body)
    return sorted((body for body in bodies if len(body) <= _MOST_CHARACTERS), key=_digest)


def read_reports(part: str) -> list[str]:
    """The plainly fenced reports for train, validation or test."""
    return [body for body in _posts(REPORTS, part) if ("```" in body or "~~~" in body) and unfenced(body).is_plain]


def read_comments(part: str) -> list[str]:
    """The comments for train, validation or test."""
    return _posts(COMMENTS, part)


def is_short_reply(comment: str) -> bool:
    return len(comment.split()) <= _MOST_WORDS_OF_A_REPLY and "`" not in comment
