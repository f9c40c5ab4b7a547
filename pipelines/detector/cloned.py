"""The sources as `clone` leaves them: a bundle of each one's files, and an index of how to read it."""

import json
import zipfile
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from ruamel.yaml import YAML

from hashlang.corpus.bundle import read_bundle

PROJECT = Path(__file__).parent
CLONED = PROJECT / "data" / "cloned"
INDEX = "index.json"
POSTS = REPORTS, COMMENTS = "reports", "comments"  # the readers of sources that teach and test segmenting alone
LANGUAGES_FILE = "lib/linguist/languages.yml"


class Source(NamedTuple):
    name: str
    url: str
    reader: str
    names: Mapping[str, str | None]
    bundle: str  # below CLONED

    def files(self) -> Iterator[tuple[str, bytes]]:
        return read_bundle(CLONED / self.bundle)


def cloned(use: str, reader: str | None = None) -> list[Source]:
    """The sources for `use`, which is train or test: those with this reader, or else all but reports and comments."""
    sources = [Source(**fields) for fields in json.loads((CLONED / use / INDEX).read_bytes())]
    return [source for source in sources if (source.reader == reader if reader else source.reader not in POSTS)]


def parse_yaml(content: bytes) -> Any:
    return YAML(typ="safe").load(content)


def read_linguist() -> dict[str, Any]:
    bundle = next(source.bundle for source in cloned("train") if source.name == "linguist")
    with zipfile.ZipFile(CLONED / bundle) as files:
        return parse_yaml(files.read(LANGUAGES_FILE))
