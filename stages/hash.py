"""Fold one featurizer's counts into buckets with one seed."""

from pathlib import Path

from hashlang import workflow


def main(tokens: Path, seed: int, output: Path) -> None:
    dataset, vocabulary = workflow.Dataset.load(tokens), workflow.Vocabulary.load(tokens)
    workflow.hash_dataset(dataset, vocabulary, seed, workflow.settings().hash).save(output)


if __name__ == "__main__":
    workflow.run(main)
