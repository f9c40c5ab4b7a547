"""Writing a corpus into the current folder, and running `clone` and `extract` on it."""

import csv
from pathlib import Path

from hashlang.corpus.cloning import bundle_corpus
from hashlang.corpus.extracting import extract_corpus
from hashlang.corpus.settings import CorpusSettings
from hashlang.corpus.snippets import load_snippets
from hashlang.corpus.split import Split

BUNDLE = Path("corpus.zip")


def extract(source, split=None, **corpus):
    """The counts, with only the reasons that occur, and the snippets."""
    bundle_corpus(Path(source), BUNDLE)
    counts = extract_corpus(BUNDLE, Path("s.jsonl"), CorpusSettings(source=source, **corpus), Split(**split or {}))
    return counts | {"dropped": +counts["dropped"]}, load_snippets(Path("s.jsonl"))


def write_table(rows, name="a.csv", encoding="utf-8", **dialect):
    with open(name, "w", encoding=encoding, newline="") as table:
        csv.writer(table, **dialect).writerows(rows)
    return str(name)


def write_folder(files, folder="corpus"):
    for name, content in files.items():
        Path(folder, name).parent.mkdir(parents=True, exist_ok=True)
        Path(folder, name).write_bytes(content)
    return str(folder)


def sides(snippets):
    return ["test" if each.held_out else "validation" if each.validation else "train" for each in snippets]
