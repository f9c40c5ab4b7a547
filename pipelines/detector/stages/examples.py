"""Build the test sets from the test sources."""

from pathlib import Path

from hashlang.files.atomic import write_json
from hashlang.text import decode
from pipelines.detector.cloned import cloned, parse_yaml, read_linguist
from pipelines.detector.reading.pages import parse_blocks
from pipelines.detector.scoring.example_sets import (
    fence_names,
    message_sets,
    snippet_sets,
    tagged_fences,
    trees_set,
    voted_files,
    wide_set,
)


def main(common_languages: Path, tree_endings: Path, output: Path) -> None:
    languages = parse_yaml(common_languages.read_bytes())
    names = fence_names(read_linguist(), languages)
    voted = [file for source in cloned("test", "votes") for file in voted_files(dict(source.files()))]
    texts = [decode(content) for source in cloned("test", "fences") for _, content in source.files()]
    blocks = [block for text in texts for block in parse_blocks(text)]
    files = [file for file in voted if file.language in languages]
    sets = snippet_sets(files, tagged_fences(blocks, names), (each.text for each in blocks if each.kind == "paragraph"))
    trees = trees_set((source.files() for source in cloned("test", "file name")), parse_yaml(tree_endings.read_bytes()))
    write_json(output, {**sets, "trees": trees, "wide": wide_set(voted), **message_sets(texts, names)})
