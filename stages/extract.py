"""Turn the corpus into labelled snippets, and split them."""

from pathlib import Path

from hashlang.corpus.extracting import extract_corpus
from hashlang.corpus.settings import CorpusSettings
from hashlang.corpus.split import Split
from hashlang.files.atomic import write_json
from hashlang.workflow.stage import read_section, run


def main(bundle: Path, output: Path, metrics: Path) -> None:
    counts = extract_corpus(bundle, output, read_section(CorpusSettings, "corpus"), read_section(Split, "split"))
    write_json(metrics, {"corpus": counts})


if __name__ == "__main__":
    run(main)
