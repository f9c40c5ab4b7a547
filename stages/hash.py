"""Fold one featurizer's counts into buckets with one seed."""

from pathlib import Path

from hashlang import workflow


def main(tokens: Path, seed: int, output: Path) -> None:
    width = workflow.settings().hash.width
    workflow.hash_dataset(workflow.Dataset.load(tokens), workflow.Vocabulary.load(tokens), seed, width).save(output)


if __name__ == "__main__":
    workflow.run(main)
