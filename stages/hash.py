"""Fold one featurizer's counts into buckets with one seed."""

from pathlib import Path

from hashlang.classifier.dataset import Dataset, Vocabulary
from hashlang.classifier.hashing import as_width, hash_dataset
from hashlang.workflow.stage import read_params, run


def main(tokens: Path, seed: int, output: Path) -> None:
    width = as_width(read_params("hash", "width"))
    hash_dataset(Dataset.load(tokens), Vocabulary.load(tokens), seed, width).save(output)


if __name__ == "__main__":
    run(main)
