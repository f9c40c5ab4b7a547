"""Rank one featurizer's features from the bucket importances of all seeds."""

from pathlib import Path

from hashlang import workflow


def main(tokens: Path, seeds: Path, name: str, metrics: Path) -> None:
    workflow.recover(tokens, seeds, name, metrics)


if __name__ == "__main__":
    workflow.run(main)
