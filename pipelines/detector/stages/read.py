"""Extract each training source's labelled texts."""

from pathlib import Path

from hashlang.errors import HashlangError
from pipelines.detector.cloned import cloned, parse_yaml, read_linguist
from pipelines.detector.reading.labels import Labels
from pipelines.detector.reading.linguist import label_table
from pipelines.detector.reading.source import read_source


def main(labels: Path, output: Path) -> None:
    table = label_table(read_linguist(), parse_yaml(labels.read_bytes()))
    for source in cloned("train"):
        texts = read_source(source.name, source.reader, dict(source.files()), Labels(table, source.names))
        if not texts.snippets:
            raise HashlangError(
                f"{source.name} gives no text in a known language. Check its pin's reader, include and names."
            )
        texts.save(output / f"{source.name}.json")
