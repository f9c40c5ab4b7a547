"""The sets on which detectors are compared. docs/data.md describes each."""

import json
import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from functools import partial
from pathlib import Path, PurePosixPath
from typing import Any, NamedTuple

from hashlang.detector.results import NOT_CODE
from hashlang.text import decode
from pipelines.detector.cloned import parse_yaml
from pipelines.detector.gathering.messages import choose_messages
from pipelines.detector.reading.linguist import names_by_label
from pipelines.detector.reading.pages import Block, Message, parse_blocks, runs_in, without_markup
from pipelines.detector.reading.source import random_order

_FENCE_TAGS = {"Python": ["py"], "Kotlin": ["kt"], "C#": ["cs"], "JavaScript": ["jsx"], "TypeScript": ["tsx"]}
_SHORTEST_FENCE = 20
_FENCES_PER_LANGUAGE = 150
_LONGEST_NON_PARAGRAPH = 25
_PARAGRAPHS = 1000
_MESSAGES_PER_LANGUAGE = 40
_MARKUP = re.compile(r"[`\[\]<>{}|*_]")
VOTES_FILE = "data/dataset.yml"
# Two dialects, and three languages that Linguist spells otherwise.
_VOTED_AS = {"PL/SQL": "SQL", "PL/pgSQL": "SQL", "Coq": "Rocq Prover", "CUDA": "Cuda", "Vim Script": "Vim script"}
_TREE_FILE_BYTES = range(200, 200_001)
_PER_SOURCE_AND_ENDING = 20
_PER_ENDING = 50


class Example(NamedTuple):
    language: str
    text: str


class TreeFile(NamedTuple):
    language: str
    text: str
    name: str
    also_right: str | None


def fence_names(linguist: Mapping[str, Any], languages: Collection[str]) -> dict[str, str]:
    """From the fence tags that count to their language."""
    return {tag: name for tag, name in names_by_label(linguist, _FENCE_TAGS).items() if name in languages}


def voted_files(files: Mapping[str, bytes]) -> list[Example]:
    """The files of language-dataset that have a vote."""
    listed = parse_yaml(files[VOTES_FILE])["files"]
    votes = {f"data/{path}": fields["annotations"].get("vote") for path, fields in listed.items()}
    return [
        Example(votes[path], decode(data)) for path, data in files.items() if votes.get(path) not in (None, "Unknown")
    ]


def _language_of(block: Block, names: Mapping[str, str]) -> str | None:
    return names.get(block.info.split()[0].lower()) if block.info else None


def tagged_fences(blocks: Iterable[Block], names: Mapping[str, str]) -> list[Example]:
    return [Example(language, block.text) for block in blocks if (language := _language_of(block, names))]


def snippet_sets(
    files: list[Example], fences: Iterable[Example], paragraphs: Iterable[str]
) -> dict[str, list[Example]]:
    by_language = defaultdict(list)
    language_of = {text: language for language, text in reversed(list(fences)) if len(text.strip()) >= _SHORTEST_FENCE}
    for text in sorted(language_of, key=random_order):
        by_language[language_of[text]].append(Example(language_of[text], text))
    prose = {text for text in paragraphs if len(text) > _LONGEST_NON_PARAGRAPH and not _MARKUP.search(text)}
    return {
        "files": files,
        "five": [Example(language, _middle_five(text)) for language, text in files],
        "fences": [fence for name in sorted(by_language) for fence in by_language[name][:_FENCES_PER_LANGUAGE]],
        "prose": [Example(NOT_CODE, text) for text in sorted(prose, key=random_order)[:_PARAGRAPHS]],
    }


def _middle_five(text: str) -> str:
    lines = [line for line in text.splitlines() if line.strip()]
    first = max(len(lines) // 2 - 2, 0)
    return "\n".join(lines[first : first + 5])


def wide_set(voted: Iterable[Example]) -> list[Example]:
    return [Example(_VOTED_AS.get(language, language), text) for language, text in voted]


def trees_set(sources: Iterable[Iterable[tuple[str, bytes]]], endings: Mapping[str, list[str]]) -> list[TreeFile]:
    """`endings` gives each ending's language, and perhaps a second one that is also right."""
    by_ending: dict[str, list[TreeFile]] = defaultdict(list)
    seen = set()
    for files in sources:
        own = defaultdict(list)
        for path, content in files:
            name = PurePosixPath(path)
            if name.suffix in endings and len(content) in _TREE_FILE_BYTES and (text := decode(content)) not in seen:
                seen.add(text)
                language, also_right, *_ = (*endings[name.suffix], None)
                own[name.suffix].append(TreeFile(str(language), text, name.name, also_right))
        for ending, found in own.items():
            by_ending[ending] += _first(found, _PER_SOURCE_AND_ENDING)
    return [file for ending in sorted(by_ending) for file in _first(by_ending[ending], _PER_ENDING)]


def _first(files: list[TreeFile], count: int) -> list[TreeFile]:
    return sorted(files, key=lambda file: random_order(file.text))[:count]


def message_sets(pages: Iterable[str], names: Mapping[str, str]) -> dict[str, list[Message]]:
    language_of = partial(_language_of, names=names)
    runs = (without_markup(run) for page in pages for run in runs_in(parse_blocks(page), language_of))
    chosen = choose_messages(filter(None, runs), _MESSAGES_PER_LANGUAGE, _PARAGRAPHS)
    return {
        "messages": [message for message in chosen if message.language],
        "prose_runs": [message for message in chosen if not message.language],
    }


def load_trees(path: Path) -> list[TreeFile]:
    return [TreeFile(*row) for row in json.loads(path.read_bytes())["trees"]]


def load_wide(path: Path) -> list[Example]:
    return [Example(*row) for row in json.loads(path.read_bytes())["wide"]]


def load_messages(path: Path) -> list[Message]:
    """Those with code, and then the runs of three paragraphs."""
    sets = json.loads(path.read_bytes())
    return [
        Message(text, language, (lines[0], lines[1])) for text, language, lines in sets["messages"] + sets["prose_runs"]
    ]
