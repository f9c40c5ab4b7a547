"""Count one featurizer's features in every snippet."""

from pathlib import Path

from hashlang import workflow


def main(snippets: Path, name: str, output: Path) -> None:
    tokens, vocabulary = workflow.tokenize(workflow.read_snippets(snippets), workflow.settings().featurizer(name))
    tokens.save(output, vocabulary)


if __name__ == "__main__":
    workflow.run(main)
