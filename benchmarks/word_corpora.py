"""The documents of the benchmarks of `rank_words`. Its method was chosen on other languages and topics."""

import os
from pathlib import Path

from hashlang.corpus.pinned.fetch import fetch
from hashlang.corpus.pinned.pins import Pin
from pipelines.detector.reading.pages import parse_blocks

LANGUAGES = ("C", "Go", "Java", "Python")
TOPICS = ("dart", "kotlin", "react_native", "typescript")
_SHORTEST_PARAGRAPH = 100

Labelled = list[tuple[str, str]]  # text and label


def _texts(pin: str) -> dict[str, str]:
    files = fetch(Pin.load(Path(pin)), os.environ.get("HASHLANG_MIRROR"))
    return {path: files[path].decode(errors="replace") for path in sorted(files)}


def programs() -> Labelled:
    """All of Rosetta Code, by language."""
    return [(text, path.split("/")[2]) for path, text in _texts("sources/rosetta.yaml").items() if path.count("/") == 3]


def prose() -> Labelled:
    """The distinct paragraphs of four projects' documentation, by project."""
    paragraphs = {
        block.text: topic
        for topic in TOPICS
        for page in _texts(f"pipelines/detector/sources/pins/{topic}.yaml").values()
        for block in parse_blocks(page)
        if block.kind == "paragraph" and len(block.text) >= _SHORTEST_PARAGRAPH
    }
    return list(paragraphs.items())
