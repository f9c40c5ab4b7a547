"""Labelled snippets, and the JSON Lines file that holds them between stages."""

import hashlib
import json
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from hashlang.files.atomic import replacing


class Snippet(NamedTuple):
    label: str
    task: str  # snippets of one task stay on one side of a split
    text: str
    held_out: bool = False  # never trained on, only scored
    validation: bool = False  # never trained on either, and used to choose between experiments
    source: str = ""  # the corpus that it came from
    path: str = ""  # where it lies in that corpus
    form: str = "file"  # a whole file, a fence, or prose


def shuffle_key(seed: int, name: str) -> bytes:
    """A random order that is the same on every platform and barely moves when names are added."""
    return hashlib.sha256(f"{seed}\0{name}".encode(errors="surrogatepass")).digest()


def save_snippets(path: Path, snippets: Iterable[Snippet]) -> None:
    with replacing(path) as stream:
        stream.writelines(json.dumps(snippet._asdict()).encode() + b"\n" for snippet in snippets)


def read_snippets(path: Path) -> Iterator[Snippet]:
    """Each has a `text` and a `label`, its group as `task`, and its side in `held_out` and `validation`."""
    with path.open("rb") as lines:
        yield from (Snippet(**json.loads(line)) for line in lines)


def load_snippets(path: Path) -> list[Snippet]:
    return list(read_snippets(path))
