"""Count the n-grams of one of the study's featurizers."""

from pathlib import Path

from hashlang.classifier.tokenizing.counting import tokenize
from hashlang.classifier.tokenizing.featurizer import Featurizer
from hashlang.corpus.snippets import read_snippets
from hashlang.workflow.stage import read_params


def main(snippets: Path, name: str, output: Path) -> None:
    tokens, vocabulary = tokenize(read_snippets(snippets), Featurizer(**read_params("study", "featurizers", name)))
    tokens.save(output, vocabulary)
