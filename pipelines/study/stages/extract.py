"""Fetch, label and split the study's own snippets."""

from pathlib import Path

from hashlang.corpus.cloning import bundle_corpus
from hashlang.corpus.extracting import extract_corpus
from hashlang.corpus.settings import CorpusSettings
from hashlang.corpus.split import Split
from hashlang.workflow.stage import read_section


def main(bundle: Path, output: Path) -> None:
    corpus = read_section(CorpusSettings, "study", "corpus")
    bundle_corpus(Path(corpus.source), bundle)
    extract_corpus(bundle, output, corpus, read_section(Split, "study", "split"))
