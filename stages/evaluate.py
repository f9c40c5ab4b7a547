"""Score one featurizer's model on the snippets set aside, and write its manifest."""

from pathlib import Path

from hashlang import workflow


def main(snippets: Path, tokens: Path, name: str, folder: Path, losses: Path, metrics: Path) -> None:
    workflow.evaluate(snippets, tokens, name, folder, losses, metrics)


if __name__ == "__main__":
    workflow.run(main)
