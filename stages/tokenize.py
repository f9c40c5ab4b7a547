"""Count one featurizer's n-grams in every snippet."""

from pathlib import Path

from hashlang.corpus.snippets import load_snippets
from hashlang.features.counts import tokenize
from hashlang.features.tokenizers import Featurizer
from stages.running import read_params, run


def main(snippets: Path, name: str, output: Path) -> None:
    featurizer = Featurizer(*(read_params("featurizers", name, key) for key in ("tokenizer", "ngram")))
    tokenize(load_snippets(snippets), featurizer).save(output)


if __name__ == "__main__":
    run(main)
